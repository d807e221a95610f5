package asset_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// shiftedCorners are those of a grid that turns red, green and blue into green, blue and red.
const shiftedCorners = "0 0 0\n0 1 0\n0 0 1\n0 1 1\n1 0 0\n1 1 0\n1 0 1\n1 1 1\n"

func loadTable(name, data string) (*asset.ColorTable, error) {
	return asset.LoadColorTable(fstest.MapFS{name: {Data: []byte(data)}}, name, fuzzOptions)
}

func stripPNG(t testing.TB, width, height int, place func(r, g, b int) (x, y int)) string {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range 64 {
		r, g, b := i%4, i/4%4, i/16
		x, y := place(r, g, b)
		img.SetNRGBA(x, y, color.NRGBA{R: uint8(85 * r), G: uint8(51 * g), B: uint8(17 * b), A: 255})
	}
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, img))
	return file.String()
}

var cubeFiles = map[string]math32.Vector3{ // and what each makes of 0.2, 0.5, 0.9
	"TITLE \"No. #1\"\n# a comment\n\nLUT_3D_SIZE 2\n" + shiftedCorners:                     {X: 0.9, Y: 0.2, Z: 0.5},
	"\ufeff" + strings.ReplaceAll("LUT_3D_SIZE\t2\n"+shiftedCorners, "\n", " \r\n"):         {X: 0.9, Y: 0.2, Z: 0.5},
	strings.ReplaceAll("lut_3d_size 2\n"+shiftedCorners, "\n", "\r"):                        {X: 0.9, Y: 0.2, Z: 0.5},
	"DOMAIN_MIN -1 0 0\nDOMAIN_MAX 1 2 0.5\nLUT_3D_SIZE 2\n" + shiftedCorners:               {X: 1, Y: 0.6, Z: 0.25},
	"LUT_1D_SIZE 3\nDOMAIN_MAX 1 1 1.8\n0 0 0\n1 .25 5e-1\n1 1 1":                           {X: 0.4, Y: 0.25, Z: 0.5},
	"LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\n0 0 0\n1023 1023 1023":                              {X: 64 + 0.2*876, Y: 64 + 0.5*876, Z: 64 + 0.9*876},
	"LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n0 0 0\n1 1 1":                  {X: 0.2, Y: 0.5, Z: 0.9},
	"LUT_3D_SIZE 2\n" + strings.Repeat("0 0 0\n", 7) + "1 1 1":                              {X: 0.2, Y: 0.2, Z: 0.2}, // trilinear would give 0.09
	"LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n0 0 0\n2 2 2\n" + shiftedCorners: {X: 0.45, Y: 0.1, Z: 0.25},
}

func TestColorTablesAsToolsWriteThem(t *testing.T) {
	check := func(name, data string, want math32.Vector3) {
		table, err := loadTable(name, data)
		require.NoError(t, err, "%q", data)
		require.NoError(t, table.Validate())
		assert.InDelta(t, 0, table.Apply(vec3(0.2, 0.5, 0.9)).Distance(want), 1e-5*float64(want.Length()), "%q", data)
	}
	for data, want := range cubeFiles {
		check("a.cube", data, want)
	}
	dimmed := vec3(0.2, 0.5*0.6, 0.9*0.2)
	check("row.png", stripPNG(t, 16, 4, func(r, g, b int) (int, int) { return 4*b + r, g }), dimmed)
	check("upwards.png", stripPNG(t, 16, 4, func(r, g, b int) (int, int) { return 4*b + r, 3 - g }), dimmed)
	check("column.png", stripPNG(t, 4, 16, func(r, g, b int) (int, int) { return r, 4*b + g }), dimmed)
}

func TestABadColorTableGetsOneClearLine(t *testing.T) {
	for data, want := range map[string]string{
		"# nothing":                           "no LUT_3D_SIZE",
		"0 0 0":                               "line 1: an entry comes before",
		"LUT_3D_SIZE 2000000000":              "from 2 to 129",
		"LUT_3D_SIZE 129\n0 0 0":              "1 of the 2146689 entries",
		"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1":  "line 4: there are more than the 2",
		"LUT_1D_SIZE 2\n0 0 0\n1 nan 1":       `line 3: "nan" is not a number`,
		"LUT_1D_SIZE 2\n0,5 0 0":              `"0,5" is not a number such as 0.25`,
		"LUT_1D_SIZE 2\n0 0":                  "not 3 numbers",
		"LUT_1D_SIZE 2\nLUT_1D_SIZE 3":        "twice",
		"LUT_1D_SIZE 2\n0 0 0\nLUT_3D_SIZE 2": "after entries",
		"<html>":                              "neither a number nor a keyword",
		"LUT_3D_SIZE 2\nDOMAIN_MAX 1 0 1\n" + shiftedCorners:            "above its minimum",
		stripPNG(t, 8, 8, func(r, g, _ int) (int, int) { return r, g }): "8 x 8 pixels is not a strip",
	} {
		_, err := loadTable("a.cube", data)
		assert.ErrorContains(t, err, want)
		assert.Regexp(t, `^a\.cube: [^\n]+$`, fmt.Sprint(err))
	}
}

func FuzzColorTable(f *testing.F) {
	for data := range cubeFiles {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		table, err := loadTable("a.cube", data)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		require.NoError(t, table.Validate())
		require.True(t, table.Apply(vec3(0.2, 1, -3)).IsFinite())
	})
}
