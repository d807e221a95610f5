package editor_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/editor"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/render"
)

type Patrol struct{ Speed float32 }

func run(t *testing.T, p editor.Program, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	status = p.Run(args, &out, &errs)
	if strings.Contains(errs.String(), render.ErrUnavailable.Error()) {
		need.Missing(t, "this test needs pixels: %s", &errs)
	}
	return status, out.String(), errs.String()
}

func TestAHeadlessRunOpensAGamesSceneReportsAndLeavesTheUsersFoldersAlone(t *testing.T) {
	dir, home, logger := t.TempDir(), t.TempDir(), slog.Default()
	t.Setenv("XDG_CONFIG_HOME", home)
	level, picture := filepath.Join(dir, "hall.scene"), filepath.Join(dir, "editor.png")
	require.NoError(t, os.WriteFile(level, []byte(`{"format": "ingot.scene", "version": 1, "entities": [
		{"id": "guard", "components": {"Patrol": {"Speed": 2}}}]}`), 0o666))
	args := []string{level, "-headless", "-frames", "2", "-size", "640x400", "-screenshot", picture, "-validate", "-json"}

	status, stdout, stderr := run(t, editor.Program{Setup: func(e *engine.Engine) error { return engine.Register[Patrol](e, "Patrol") }}, args...)
	require.Zero(t, status, stderr)
	assert.Empty(t, stderr, "the game's component is known")
	var report map[string]any
	require.NoError(t, json.Unmarshal([]byte(stdout), &report))
	assert.EqualValues(t, 2, report["frames"])
	assert.EqualValues(t, 0, report["validation_messages"])
	assert.Positive(t, report["draw_calls"])

	data, err := os.ReadFile(picture)
	require.NoError(t, err)
	shown, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	assert.Equal(t, "(640,400)", shown.Bounds().Max.String())
	r, g, b, _ := shown.At(636, 300).RGBA()
	assert.Equal(t, []uint32{0x22, 0x25, 0x2b}, []uint32{r >> 8, g >> 8, b >> 8}, "the inspector's background")

	left, err := os.ReadDir(home)
	require.NoError(t, err)
	assert.Empty(t, left)
	assert.Same(t, logger, slog.Default())

	_, _, stderr = run(t, editor.Program{}, args...)
	assert.Contains(t, stderr, "Patrol", "without the game's Setup it is warned of")
}

func TestABadCommandLineOrSceneIsOneLine(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "gone.scene")
	for want, c := range map[string]struct {
		status int
		args   []string
	}{
		"gone.scene":        {1, []string{missing}},
		"opens one scene":   {2, []string{"a.scene", "b.scene"}},
		"is no such folder": {2, []string{"-assets", missing}},
	} {
		status, _, stderr := run(t, editor.Program{}, append(c.args, "-headless")...)
		assert.Equal(t, c.status, status)
		assert.Regexp(t, `^ingot-editor: .*`+want+`.*\n$`, stderr)
	}
}
