package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
)

// asFoundry, in the environment, makes the test binary be the program.
const asFoundry = "FOUNDRY_TEST_RUN_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(asFoundry) != "" {
		main()
	}
	m.Run()
}

// process is a run of the program with a home of its own and no sound device.
type process struct {
	*exec.Cmd
	t              *testing.T
	settings       string
	stdout, stderr bytes.Buffer
}

func command(t *testing.T, display string, args ...string) *process {
	t.Helper()
	enginetest.New(t, engine.Options{Offscreen: true, Width: 1, Height: 1}, nil).Engine().Close() // skips without Vulkan
	self, err := os.Executable()
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	home := t.TempDir()
	p := &process{Cmd: exec.CommandContext(ctx, self, append(args, "-validate", "-json")...), t: t}
	p.Dir, p.Stdout, p.Stderr = home, &p.stdout, &p.stderr
	p.settings = filepath.Join(home, "ingot-foundry", "settings.json")
	p.Env = append(os.Environ(), asFoundry+"=1", "DISPLAY="+display, "WAYLAND_DISPLAY=", "ALSA_CONFIG_PATH="+os.DevNull,
		"HOME="+home, "AppData="+home, "XDG_CONFIG_HOME="+home, "XDG_RUNTIME_DIR="+home)
	return p
}

type report struct{ Frames, Score, Lives int }

// report waits for the program to succeed, which it does only if validation had nothing to say.
func (p *process) report() (r report) {
	p.t.Helper()
	require.NoError(p.t, p.Wait(), "%s", &p.stderr)
	require.NoError(p.t, json.Unmarshal(p.stdout.Bytes(), &r), "%s", &p.stdout)
	return r
}

func TestWithNoDisplayItPlaysItselfAndReadsNoSettings(t *testing.T) {
	p := command(t, "", "-size", "160x90", "-frames", "180")
	require.NoError(t, os.Mkdir(filepath.Dir(p.settings), 0o755))
	require.NoError(t, os.WriteFile(p.settings, []byte("damaged"), 0o644))
	require.NoError(t, p.Start())
	assert.Positive(t, p.report().Score)
	assert.FileExists(t, filepath.Join(p.Dir, "foundry.png"))
	assert.NotContains(t, p.stderr.String(), "settings")
}
