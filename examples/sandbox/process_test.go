package main

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/internal/need"
)

// asSandbox, in the environment, makes the test binary be the program.
const asSandbox = "SANDBOX_TEST_RUN_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(asSandbox) != "" {
		main()
	}
	m.Run()
}

// process is a run of the program in an empty folder, with no display unless it is given one.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr bytes.Buffer
}

func command(t *testing.T, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 12*time.Minute)
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, self, args...), t: t}
	p.Dir, p.Stdout, p.Stderr = t.TempDir(), &p.stdout, &p.stderr
	// Mesa complains on stderr when there is no runtime folder.
	p.Env = append(os.Environ(), asSandbox+"=1", "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="+p.Dir)
	return p
}

func (p *process) with(variables ...string) *process {
	p.Env = append(p.Env, variables...)
	return p
}

// summary is what -json prints.
type summary struct {
	Frames, Bodies, Enter, Stay, Exit, Touching, Thrown int

	DrawCalls          int     `json:"draw_calls"`
	ValidationMessages int     `json:"validation_messages"`
	AllocsPerFrame     float64 `json:"allocs_per_frame"`
	StateHash          string  `json:"state_hash"`
	Camera             [3]float32
}

// summary waits for the program to succeed, starting it if need be.
func (p *process) summary() (s summary) {
	p.t.Helper()
	if p.Process == nil {
		require.NoError(p.t, p.Start())
	}
	require.NoError(p.t, p.Wait(), "%s", &p.stderr)
	require.NoError(p.t, json.Unmarshal(p.stdout.Bytes(), &s), "%s", &p.stdout)
	return s
}

func (p *process) picture(name string) image.Image {
	p.t.Helper()
	data, err := os.ReadFile(filepath.Join(p.Dir, name))
	require.NoError(p.t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	require.NoError(p.t, err)
	return picture
}

func needVulkan(t *testing.T) {
	t.Helper()
	enginetest.New(t, engine.Options{Offscreen: true, Width: 1, Height: 1}, nil).Engine().Close()
}

// sample returns the path of one of the sample models beside the checkout.
func sample(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("../../../shared/corpus/gltf", name))
	require.NoError(t, err)
	_, err = os.Stat(path)
	need.NoError(t, err)
	return path
}
