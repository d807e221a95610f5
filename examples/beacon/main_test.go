package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
)

// asBeacon, in the environment, makes the test binary be the program.
const asBeacon = "BEACON_TEST_RUN_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(asBeacon) != "" {
		main()
	}
	m.Run()
}

func TestItRunsFromAnEmptyFolder(t *testing.T) {
	enginetest.New(t, engine.Options{Offscreen: true, Width: 1, Height: 1}, nil).Engine().Close() // skips without Vulkan
	self, err := os.Executable()
	require.NoError(t, err)
	program := exec.CommandContext(t.Context(), self, "-headless", "-size", "160x90", "-frames", "1")
	program.Dir, program.Env = t.TempDir(), append(os.Environ(), asBeacon+"=1", "PATH=")
	output, err := program.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.NotContains(t, string(output), "WARN")
	assert.FileExists(t, filepath.Join(program.Dir, "beacon.png"))
}

func TestItShipsWithoutTheEditor(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	packages := strings.Fields(string(output))
	require.Contains(t, packages, "github.com/ingot3d/ingot/engine")
	for _, name := range packages {
		assert.NotRegexp(t, `(?i)imgui|/ingot/editor`, name)
	}
}
