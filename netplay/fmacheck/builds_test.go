package fmacheck_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
)

// The manual's table of builds comes from here. The flag is one for debugging the compiler, so a new Go may change it.
func TestWhichBuildsAgree(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it builds for arm64, and runs that under QEMU on Linux and amd64")
	}
	need.Program(t, "qemu-aarch64")
	const unfused = "-gcflags=all=-d=fmahash=qn"
	probe := func(t *testing.T, arch, level string, flags ...string) []string {
		program := filepath.Join(t.TempDir(), "probe")
		build := exec.CommandContext(t.Context(), "go", append(append([]string{"build", "-buildvcs=false", "-o", program}, flags...), "./testdata/probe")...)
		build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=", "GOARCH="+arch, "GOAMD64="+level)
		out, err := build.CombinedOutput()
		require.NoError(t, err, "%s", out)
		assert.NotContains(t, string(out), "fmahash", "the flag should print nothing")
		run := exec.CommandContext(t.Context(), program)
		if arch == "arm64" {
			run = exec.CommandContext(t.Context(), "qemu-aarch64", program)
		}
		if out, err = run.CombinedOutput(); strings.Contains(string(out), "v3 microarchitecture") {
			need.Missing(t, "%s", out)
		}
		require.NoError(t, err, "%s", out)
		return strings.Split(strings.TrimSpace(string(out)), "\n")
	}
	plain := probe(t, "amd64", "v1")
	for _, c := range []struct {
		name, arch, level string
		flags             []string
		differ            string
	}{
		{"arm64", "arm64", "v1", nil, "bare sin exp overflow"},
		{"arm64 unfused", "arm64", "v1", []string{unfused}, "exp overflow"},
		{"v3", "amd64", "v3", nil, "bare sin"},
		{"v3 unfused", "amd64", "v3", []string{unfused}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			var differ []string
			lines := probe(t, c.arch, c.level, c.flags...)
			require.Len(t, lines, len(plain))
			for i, line := range lines {
				if line != plain[i] {
					differ = append(differ, strings.Fields(line)[0])
				}
			}
			assert.Equal(t, c.differ, strings.Join(differ, " "))
		})
	}
}
