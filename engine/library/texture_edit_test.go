package library_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
)

func greyPNG(width, height int, level byte) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, &image.Gray{Pix: bytes.Repeat([]byte{level}, width*height), Stride: width, Rect: image.Rect(0, 0, width, height)})
	return file.Bytes()
}

func imageOf(l *library.Library, h library.Texture) *asset.Image {
	img, _ := l.Texture(h)
	return img
}

func TestAnEditReachesOnlyItsOwnFileAndIsUndoneByACheckpoint(t *testing.T) {
	same := &fstest.MapFile{Data: greyPNG(1, 1, 10)}
	l := library.New(library.Options{Files: fstest.MapFS{"a.png": same, "b.png": same, "c.png": same}})
	a, b := must(l.LoadTexture("a.png")), must(l.LoadTexture("b.png"))
	sharp := must(l.AddTexture(imageOf(l, a), asset.Sampler{MagFilter: asset.FilterNearest}))
	mine := &asset.Image{Width: 1, Height: 1, Pix: []byte{20, 0, 0, 0}}
	added := must(l.AddTexture(mine, asset.Sampler{}))
	reds := func(textures ...library.Texture) (reds []byte) {
		for _, h := range textures {
			reds = append(reds, imageOf(l, h).Pix[0])
		}
		return reds
	}

	l.EditTexture(a).Pix[0] = 11
	assert.Equal(t, []byte{11, 11, 10, 10}, reds(a, sharp, b, must(l.LoadTexture("c.png"))))
	assert.Same(t, imageOf(l, a), l.EditTexture(sharp), "it is copied once")

	restore := l.Host().Checkpoint()
	assert.Same(t, mine, l.EditTexture(added))
	for range 2 {
		l.EditTexture(a).Pix[0]++
		l.EditTexture(added).Pix[0]++
	}
	assert.Equal(t, []byte{13, 22}, reds(a, added))
	before := l.Host().Edited()
	assert.Empty(t, slices.Collect(l.Host().EditedSince(before)))
	restore()
	assert.Equal(t, []byte{11, 20}, reds(a, added))
	assert.ElementsMatch(t, []*asset.Image{mine, imageOf(l, a)}, slices.Collect(l.Host().EditedSince(before)))

	l.Release(added)
	assert.Nil(t, l.EditTexture(added))
	assert.Len(t, slices.Collect(l.Host().EditedSince(0)), 1)
	assert.Nil(t, l.EditTexture(library.Texture(library.Box)))
	assert.Nil(t, l.EditTexture(must(l.AddTarget(library.TargetOptions{Width: 1}))))
}

func TestATargetFile(t *testing.T) {
	file := func(keys string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`{"format": "ingot.target", "version": 1,` + "\n" + keys + "}")}
	}
	disk := fstest.MapFS{
		"map.target":      file(`"width": 30, "hdr": true`),
		"screen.material": {Data: []byte(`{"version": 1, "values": {"baseColorTexture": {"file": "map.target", "filter": "nearest"}}}`)},
	}
	l := library.New(library.Options{Files: disk, HotReload: true, Logger: slog.New(slog.DiscardHandler)})
	h := must(l.StartTexture(t.Context(), "map.target").Wait())
	sampled := must(l.Material(must(l.LoadMaterial("screen.material"))).Texture("baseColorTexture")).(library.Texture)
	options := func(h library.Texture) library.TargetOptions {
		o, ok := l.Target(h)
		assert.True(t, ok)
		return o
	}
	assert.Equal(t, library.TargetOptions{Width: 30, Height: 512, HDR: true}, options(h))
	disk["map.target"] = file(`"height": 4.0, "width": 5.12e2`)
	l.Host().Reload(false, nil)
	assert.Equal(t, library.TargetOptions{Width: 512, Height: 4}, options(sampled))
	assert.Same(t, imageOf(l, h), imageOf(l, sampled))

	for want, bad := range map[string]*fstest.MapFile{
		`bad.target:2: a target file has no key "widht"; did you mean "width"?`: file(`"widht": 4`),
		`bad.target:2: "width" must be a whole number`:                          file(`"width": 0.5`),
		`bad.target:2: "hdr" must be true or false`:                             file(`"hdr": 1`),
		"bad.target: a size of 20000 x 0 is out of range":                       file(`"width": 20000`),
		`bad.target:1: this program reads target files with`:                    {Data: []byte(`{"format": "ingot.target", "version": 2}`)},
		"bad.target:1: ": {},
	} {
		disk["bad.target"] = bad
		_, err := l.LoadTexture("bad.target")
		assert.ErrorContains(t, err, want)
	}
	_, err := l.AddTarget(library.TargetOptions{Height: -1})
	assert.ErrorContains(t, err, "0 x -1")
}

// The fixture is never written again.
func TestATargetFileOfVersion1Opens(t *testing.T) {
	l := library.New(library.Options{})
	o, _ := l.Target(must(l.LoadTexture("testdata/v1.target")))
	assert.Equal(t, library.TargetOptions{Width: 320, Height: 180, HDR: true}, o)
}

func TestAListOfImagesIsOneColumnThatReloadsAndSaves(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name string, data []byte) {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		require.NoError(t, os.WriteFile(name, data, 0o666))
	}
	write("art/1.png", greyPNG(2, 2, 1))
	write("art/2.png", greyPNG(2, 2, 2))
	write("art/land.glsl", []byte(`#pragma stage fragment
		#include "ingot/standard_fragment.glsl"
		uniform sampler2DArray layers;
		void main() { ingotOutput(texture(layers, vec3(0))); }`))
	write("art/land.material", []byte(`{"version": 1, "shader": "land.glsl", "values": {"layers": {"file": ["2.png", "1.png", "2.png"], "wrap": "clamp"}}}`))
	l := library.New(library.Options{HotReload: true, Logger: slog.New(slog.DiscardHandler)})
	land, err := l.LoadMaterial("art/land.material")
	if errors.Is(err, material.ErrNoCompiler) {
		need.NoError(t, err)
	}
	require.NoError(t, err)
	column := func(h library.Material) *asset.Image {
		return imageOf(l, must(l.Material(h).Texture("layers")).(library.Texture))
	}
	rows := func(h library.Material) (levels []byte) {
		for row := range slices.Chunk(column(h).Pix, 4*column(h).Width) {
			levels = append(levels, row[0])
		}
		return levels
	}
	assert.Equal(t, []byte{2, 2, 1, 1, 2, 2}, rows(land))

	require.NoError(t, l.SaveMaterial(land, "copy.material"))
	assert.Contains(t, string(must(os.ReadFile("copy.material"))), `"file": ["art/2.png", "art/1.png", "art/2.png"]`)

	write("art/1.png", greyPNG(40, 40, 7))
	l.Host().Reload(false, nil)
	assert.ErrorContains(t, l.MaterialError(land), "1.png: it differs in size")
	assert.Equal(t, []byte{2, 2, 1, 1, 2, 2}, rows(land))
	broken := must(l.LoadMaterial("copy.material"))
	assert.ErrorContains(t, l.MaterialError(broken), "a placeholder stands in for the list")
	assert.Equal(t, 3*column(broken).Width, column(broken).Height)

	write("art/1.png", greyPNG(2, 2, 7))
	l.Host().Reload(false, nil)
	assert.Equal(t, []byte{2, 2, 7, 7, 2, 2}, rows(land))
	assert.Equal(t, rows(land), rows(broken))
}
