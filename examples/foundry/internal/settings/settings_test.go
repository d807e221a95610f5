package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
)

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func savingTo(t *testing.T, path string) *engine.Engine {
	return enginetest.New(t, engine.Options{SaveFolder: filepath.Dir(path)}, nil).Engine()
}

func TestVersion1IsReadAndWritten(t *testing.T) {
	want := Settings{Version: 1, Music: 0.25, Effects: 1, Fullscreen: true, Bindings: "ingot bindings 1\njump = KeyJ, PadSouth\n", Best: 4210}
	fixture := contents(t, "testdata/version1.json")
	path := filepath.Join(t.TempDir(), "new", "settings.json")
	f, err := Open(savingTo(t, path))
	require.NoError(t, err)
	f.Settings = want
	require.NoError(t, f.Save())
	assert.Equal(t, fixture, contents(t, path))

	edited := "\ufeff" + strings.NewReplacer("\n", "\r\n", "music", "Music", `"effects": 1`, `"effects": 7`).Replace(fixture)
	for _, text := range []string{fixture, edited} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
		f, err = Open(savingTo(t, path))
		require.NoError(t, err)
		assert.Equal(t, want, f.Settings)
	}
}

func TestAnUnusableFileIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	cases := [][2]string{
		{`{"version": 1, "best": 99`, "unexpected end"},
		{`{"version": 2, "best": 99}`, "version 2"},
		{`{"version": 1, "best": 99, "bindings": "jump"}`, "line 1"},
		{strings.Repeat("[", maxSize+1), "64 KiB"},
	}
	for _, c := range cases {
		require.NoError(t, os.WriteFile(path, []byte(c[0]), 0o644))
		f, err := Open(savingTo(t, path))
		require.ErrorContains(t, err, c[1])
		assert.Equal(t, defaults, f.Settings)
		require.NoError(t, f.Save())
		require.NoError(t, f.Save())
	}
	files, err := filepath.Glob(path + ".unread-*")
	require.NoError(t, err)
	require.Len(t, files, len(cases))
	for i, c := range cases {
		assert.Equal(t, c[0], contents(t, files[i]))
	}
}
