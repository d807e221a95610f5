package engine

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/render"
)

func TestOnlyAWindowedGameKeepsPipelinesUnasked(t *testing.T) {
	window := WindowSystem(platform.NewDriver(func(platform.Options, *input.Queue) (platform.Window, error) { return nil, ErrNoDisplay }))
	folder, err := os.UserCacheDir()
	need.NoError(t, err)
	own := newPipelineCache(&Options{Window: window}, "/games/maze.exe").path
	assert.Equal(t, filepath.Join(folder, "ingot"), filepath.Dir(own))
	assert.Regexp(t, `^maze-[0-9a-f]{8}\.pipelines$`, filepath.Base(own))

	assert.Empty(t, newPipelineCache(&Options{}, "maze").path)
	assert.Empty(t, newPipelineCache(&Options{Window: window}, "maze.test.exe").path)
	assert.Empty(t, newPipelineCache(&Options{Window: window, NoPipelineCache: true, PipelineCache: "mine"}, "maze").path)
	assert.Equal(t, "mine", newPipelineCache(&Options{PipelineCache: "mine"}, "maze.test").path)
}

func TestAPipelineCacheIsKeptAndABadOneStopsNothing(t *testing.T) {
	run := func(path string) string {
		var log bytes.Buffer
		e, err := New(Options{Width: 8, Height: 8, Offscreen: true, Validate: true, PipelineCache: path, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		if errors.Is(err, render.ErrUnavailable) {
			need.NoError(t, err)
		}
		require.NoError(t, err)
		require.NoError(t, e.Frame())
		e.Close()
		return log.String()
	}
	path := filepath.Join(t.TempDir(), "new", "maze.pipelines")
	assert.Empty(t, run(path))
	first, err := os.Stat(path)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, first.Size(), int64(32), "the size of Vulkan's header")

	require.NoError(t, os.WriteFile(path, bytes.Repeat([]byte("damaged"), 100), 0o666))
	assert.Empty(t, run(path))
	mended, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.NotContains(t, string(mended), "damaged")

	assert.Contains(t, run(filepath.Join(path, "under a file")), "cannot be kept")
}
