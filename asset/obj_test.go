package asset_test

import (
	"fmt"
	"image/color"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

const (
	objCorners  = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	objTriangle = "mtllib my paints.mtl\n" + objCorners + "vt 0 0\nvt 1 0\nvt 0 1\nusemtl Paint #1\nf 1/1 2/2 3/3\n"
)

func loadOBJ(t *testing.T, text, library string) (*asset.Model, error) {
	t.Helper()
	return asset.Load(fstest.MapFS{
		"m/a.OBJ": {Data: []byte(text)}, "m/my paints.mtl": {Data: []byte(library)},
		"m/maps/red one.png": {Data: dotPNG(t, color.NRGBA{R: 200, A: 255})},
		"m/grey.png":         {Data: dotPNG(t, color.NRGBA{R: 70, G: 70, B: 70, A: 255})},
	}, "m/a.OBJ", asset.Options{})
}

func objModel(t *testing.T, text, library string) *asset.Model {
	t.Helper()
	model, err := loadOBJ(t, text, library)
	require.NoError(t, err)
	requireSound(t, model)
	return model
}

func TestOBJNegativeIndicesCountFromTheirLine(t *testing.T) {
	mesh := objModel(t, objCorners+"f -3 -2 -1\nv 0 0 5\nv 1 0 5\nv 0 1 5\nf -3 -2 -1", "").Meshes[0]
	var depths []float32
	for _, i := range mesh.Indices {
		depths = append(depths, mesh.Positions[i].Z)
	}
	assert.Equal(t, []float32{0, 0, 0, 5, 5, 5}, depths)
}

func TestOBJAsPeopleSaveIt(t *testing.T) {
	const library = "newmtl Paint #1\nmap_Kd maps/red one.png\n"
	clean := objModel(t, objTriangle, library)
	require.Len(t, clean.Images, 1)
	assert.Equal(t, []math32.Vector2{{Y: 1}, {X: 1, Y: 1}, {}}, clean.Meshes[0].UVs)
	for _, r := range []*strings.Replacer{
		strings.NewReplacer("\n", "\r\n", "mtllib", "\ufeffmtllib", "newmtl", "\ufeffnewmtl", "maps/red one.png", `MAPS\Red One.PNG`),
		strings.NewReplacer("\n", "\r", "v ", " V\t ", "map_Kd", "MAP_KD", "maps/red one.png", `"maps/red one.png"`),
		strings.NewReplacer("\n", " # note\n\n", "2/2", "\\\n2/2", "my paints", `C:\Users\me\My Paints`),
	} {
		assert.Equal(t, clean, objModel(t, r.Replace(objTriangle), r.Replace(library)))
	}
}

func TestOBJConcaveFacesKeepTheirArea(t *testing.T) {
	// A U of area 7, begun at each corner, in each plane, and wound each way.
	outline := [][2]int{{0, 0}, {1, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}
	for _, plane := range []string{"v %d %d 0\n", "v %d 0 %d\n", "v 0 %d %d\n"} {
		for start := range 2 * len(outline) {
			text, face := "", "f"
			for i, p := range outline {
				text += fmt.Sprintf(plane, p[0], p[1])
				face += fmt.Sprint(" ", (start+i*(1+start/9*7))%9+1)
			}
			mesh := objModel(t, text+face, "").Meshes[0]
			require.Equal(t, 7, mesh.TriangleCount())
			var area float32
			for i := range 7 {
				area += windingNormal(mesh, i).Length() / 2
				assert.GreaterOrEqual(t, windingNormal(mesh, i).Dot(mesh.Normals[0]), float32(0))
			}
			assert.InDelta(t, 7, area, 1e-5, face)
		}
	}
}

func TestOBJNormals(t *testing.T) {
	const fold = objCorners + "v 0 0 1\nvn 3 0 0\nvn -nan(ind) nan 0\n"
	for faces, want := range map[string]math32.Vector3{
		"f 1 2 3\nf 1 4 2":                vec3(0, 0, 1),
		"s 1\nf 1 2 3\ns 2\nf 1 4 2":      vec3(0, 0, 1),
		"s 1\nf 1 2 3\nusemtl b\nf 1 4 2": vec3(0, math.Sqrt2/2, math.Sqrt2/2),
		"s 1\nf 1//1 2//1 3//1":           vec3(1, 0, 0),
		"f 1//2 2//2 3//2":                vec3(0, 0, 1),
	} {
		assertNear(t, want, objModel(t, fold+faces, "").Meshes[0].Normals[0], 1e-6)
	}
}

func TestOBJObjectsLinesPointsAndColors(t *testing.T) {
	model := objModel(t, "v 0 0 0 1 0.5 0\n"+objCorners+"o a\nl 1 2 3\ng part\np 4\no b\nf 2 3 4\ncurv 0 1 1 2\n", "")
	require.Len(t, model.Nodes, 2)
	assert.Len(t, model.Nodes[0].Primitives, 2)
	assert.Equal(t, []uint32{0, 1, 1, 2}, model.Meshes[0].Indices)
	assert.InDelta(t, 0.21404, model.Meshes[0].Colors[0].G, 1e-4)
	assert.Equal(t, asset.Points, model.Meshes[1].Topology)
	assert.Equal(t, []string{`"curv" statements are ignored`}, model.Warnings)
	assert.Equal(t, asset.Points, objModel(t, objCorners, "").Meshes[0].Topology)
}

func TestMTL(t *testing.T) {
	material := func(statements string) *asset.Material {
		return objModel(t, objTriangle, "newmtl other\nKd 0\nnewmtl Paint #1\n"+statements).Materials[0]
	}
	m := material("Kd 0.5 0.25 0\nNs 250\nKe 2\nTr 0.25\nPm 1")
	assert.Equal(t, math32.RGBA(0.5, 0.25, 0, 0.75), m.BaseColor.Or(math32.Color4{}))
	assert.Equal(t, []float32{0.5, 1, 2}, []float32{m.Roughness.Or(0), m.Metallic, m.Emissive.B})
	assert.Equal(t, asset.AlphaBlend, m.AlphaMode)

	m = material("Kd 0 0 0\nmap_Kd -clamp on -s 2 3 1 -o 0.5 0.25 maps/red one.png\nmap_d grey.png\nmap_Pr grey.png\nbump grey.png")
	assert.Equal(t, math32.RGBA(1, 1, 1, 1), m.BaseColor.Or(math32.Color4{}))
	assert.Equal(t, []byte{200, 0, 0, 70}, m.BaseColorTexture.Image.Pix)
	assert.Equal(t, []byte{255, 70, 255, 255}, m.MetallicRoughnessTexture.Image.Pix)
	assert.Equal(t, asset.WrapClamp, m.BaseColorTexture.Sampler.WrapV)
	assert.Nil(t, m.NormalTexture.Image)
	// The file's (1, 1) goes to its (2.5, 3.25), and our V is 1 less the file's.
	assertNear(t, vec3(2.5, -2.25, 1), m.BaseColorTexture.Transform.Matrix().MulVector3(vec3(1, 0, 1)), 1e-6)

	model := objModel(t, objTriangle, "newmtl Paint #1\nmap_Bump -bm 0.5 maps/red one.png")
	assert.Equal(t, float32(0.5), model.Materials[0].NormalScale.Or(0))
	assert.Equal(t, math32.Vector4{X: 1, W: 1}, model.Meshes[0].Tangents[0])
}

func TestOBJWithoutItsLibraryLoadsWithAWarning(t *testing.T) {
	model := objModel(t, strings.Replace(objTriangle, "my paints", "lost", 1), "")
	assert.Equal(t, []string{`the material library "lost.mtl" is missing`, `material "Paint #1" is in no library, so is plain white`}, model.Warnings)
}

func TestBrokenOBJ(t *testing.T) {
	for text, cause := range map[string]string{
		"":                              "the file is empty",
		"<html>":                        "no vertices",
		"v 1\x002":                      "binary data",
		"v 1 2":                         "line 1: v has 2 numbers where 3",
		"\r\nv 1,5 2 3":                 `line 2: v: "1,5" is not a finite number; write decimals with a point`,
		"v nan 0 0":                     "not a finite number",
		objCorners + "f 1 2":            "line 4: f has 2 corners",
		objCorners + "f 0 1 2":          `"0" is not a corner`,
		objCorners + "f 1 2 -4":         `"-4" is not a corner`,
		objCorners + "f 1 2 2000000000": "line 4: index 2000000000 is past the 3 vertices",
		objCorners + "f 1/1 2/1 3/1":    "past the 0 texture coordinates",
		objCorners + "mtllib ../../x":   "outside the root",
	} {
		_, err := loadOBJ(t, text, "")
		require.ErrorContains(t, err, cause)
	}
	_, err := loadOBJ(t, objTriangle, "newmtl Paint #1\nmap_Kd lost.png")
	require.ErrorIs(t, err, fs.ErrNotExist)
	require.ErrorContains(t, err, `m/a.OBJ: "m/my paints.mtl": line 2: "lost.png"`)
}

func TestAnIntricateFaceIsRefused(t *testing.T) {
	var comb, face strings.Builder
	for i := range 60000 {
		fmt.Fprintln(&comb, "v", -i, 1+i%2, 0)
		fmt.Fprint(&face, " ", i+1)
	}
	_, err := loadOBJ(t, comb.String()+"v -60000 0 0\nv 0 0 0\nf"+face.String()+" -2 -1", "")
	require.ErrorContains(t, err, "a concave face of 60002 corners is too intricate")
}
