package library_test

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/render/text"
)

const click = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x04\x00\x00\x00\x00\x40\x00\x40"

func loader[H library.Handle](load func(string) (H, error)) func(string) (library.Handle, error) {
	return func(path string) (library.Handle, error) { return load(path) }
}

func TestEveryKindOfAssetIsFoundInAnotherLetterCase(t *testing.T) {
	font, err := os.ReadFile(dejaVu(t))
	require.NoError(t, err)
	disk := files(t)
	disk["Sounds/Jump.wav"] = &fstest.MapFile{Data: []byte(click)}
	disk["Fonts/Mono.ttf"] = &fstest.MapFile{Data: font}
	disk["Rock.material"] = &fstest.MapFile{Data: []byte(`{"format": "ingot.material", "version": 1, "values": {"baseColorTexture": "TEXTURES/CLOTH.png"}}`)}
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, disk))
	t.Chdir(dir)
	for _, fsys := range []fs.FS{disk, nil} {
		l := library.New(library.Options{Files: fsys})
		for _, c := range []struct {
			typed, stored string
			load          func(string) (library.Handle, error)
		}{
			{"sounds/jump.wav", "Sounds/Jump.wav", loader(l.LoadSound)},
			{`SOUNDS\jump.wav`, "Sounds/Jump.wav", loader(l.StreamSound)},
			{"fonts/mono.TTF", "Fonts/Mono.ttf", loader(l.LoadFont)},
			{"Models/Sail.gltf", "models/sail.gltf", loader(l.LoadModel)},
			{"Textures/Cloth.png", "textures/cloth.png", loader(l.LoadTexture)},
			{"rock.material", "Rock.material", loader(l.LoadMaterial)},
		} {
			h, err := c.load(c.typed)
			require.NoError(t, err)
			assert.Equal(t, h, must(c.load(c.stored)), "one file is one asset")
			assert.Equal(t, disk[c.stored].Data, must(l.ReadFile(c.typed, 1<<20)))
			if m, ok := h.(library.Material); ok {
				require.NoError(t, l.MaterialError(m))
			}
			l.Release(h)
			l.Release(h)
			assert.False(t, alive(l, h))
			assert.True(t, alive(l, must(c.load(c.typed))))
		}
	}
	_, err = text.LoadFont(disk, "fonts/mono.ttf", text.FontOptions{})
	require.NoError(t, err)
}

func TestANameThatTwoFilesMatchIsRefused(t *testing.T) {
	l := library.New(library.Options{Files: fstest.MapFS{"ab.material": {}, "AB.material": {}}})
	for _, load := range []func(string) (library.Handle, error){
		loader(l.LoadSound), loader(l.StreamSound), loader(l.LoadFont), loader(l.LoadModel), loader(l.LoadTexture), loader(l.LoadMaterial),
	} {
		_, err := load("Ab.material")
		require.EqualError(t, err, `Ab.material: "Ab.material" could be "AB.material" or "ab.material"; match the letter case of one`)
	}
}
