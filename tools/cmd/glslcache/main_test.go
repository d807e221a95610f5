//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyTheSameCompilerArgumentsAndFilesShareAResult(t *testing.T) {
	root := t.TempDir()
	compiler, starts := filepath.Join(root, "glslc"), filepath.Join(root, "starts")
	install := func(version string) {
		script := "#!/bin/sh\nprintf . >>" + starts + "\ncat source >output\necho " + version + "\necho $1 >&2\nexit $1\n"
		require.NoError(t, os.WriteFile(compiler, []byte(script), 0o700))
	}
	compile := func(folder, source, argument string) string {
		dir, err := os.MkdirTemp(root, folder)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, "source"), []byte(source), 0o600))
		var stdout, stderr strings.Builder
		cmd := exec.Command(compiler, argument)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
		status, err := run(cmd, filepath.Join(root, "results"))
		require.NoError(t, err)
		output, err := os.ReadFile(filepath.Join(dir, "output"))
		require.NoError(t, err)
		marks, err := os.ReadFile(starts)
		require.NoError(t, err)
		return fmt.Sprintf("%s %d %s, %d starts", strings.Fields(stdout.String()+stderr.String()), status, output, len(marks))
	}

	install("old")
	for range 2 {
		assert.Equal(t, "[old 0] 0 a, 1 starts", compile(buildPrefix, "a", "0"))
	}
	assert.Equal(t, "[old 0] 0 b, 2 starts", compile(buildPrefix, "b", "0"))
	for range 2 {
		assert.Equal(t, "[old 1] 1 a, 3 starts", compile(buildPrefix, "a", "1"))
	}
	assert.Equal(t, "[old 0] 0 a, 4 starts", compile("elsewhere", "a", "0"))
	install("newer")
	assert.Equal(t, "[newer 0] 0 a, 5 starts", compile(buildPrefix, "a", "0"))
}
