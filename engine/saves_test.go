package engine_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/script"
)

func TestSavesLastFromRunToRun(t *testing.T) {
	o := engine.Options{SaveFolder: filepath.Join(t.TempDir(), "my game")}
	g := enginetest.New(t, o, nil)
	_, err := g.Engine().ReadSave("slots/1")
	require.ErrorIs(t, err, os.ErrNotExist)
	require.NoError(t, g.Engine().Host().Play())
	everyFrame(t, g.Engine(), func(ctx *script.Context) { ctx.Fail(ctx.WriteSave("slots/1", []byte("12"))) })
	g.Run(2)
	g.Engine().Host().Stop()

	e := enginetest.New(t, o, nil).Engine()
	data, err := e.ReadSave("slots/1")
	require.NoError(t, err)
	assert.Equal(t, "12", string(data))
	for _, name := range []string{"", ".", "../other", "slots/"} {
		assert.ErrorContains(t, e.WriteSave(name, nil), "no file of the player's folder", name)
	}
	assert.ErrorContains(t, e.WriteSave("slots", nil), "not a regular file")
}

func TestANamedSaveFolderIsTheUsersExceptInATest(t *testing.T) {
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	base, err := os.UserConfigDir()
	require.NoError(t, err)
	write := func(o engine.Options) error {
		e, err := engine.New(o)
		require.NoError(t, err)
		defer e.Close()
		return e.WriteSave("best", nil)
	}
	o := engine.Options{SaveFolder: "maze"}
	require.NoError(t, enginetest.New(t, o, nil).Engine().WriteSave("best", nil))
	assert.NoDirExists(t, filepath.Join(base, "maze"))
	require.NoError(t, write(o))
	assert.FileExists(t, filepath.Join(base, "maze", "best"))
	assert.ErrorContains(t, write(engine.Options{}), "set Options.SaveFolder")
}
