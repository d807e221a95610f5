package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommittedFilesAreUpToDate(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, write(dir))
	written, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, written, maxArity)
	for _, file := range written {
		assert.Equal(t, read(t, dir, file.Name()), read(t, "../../../ecs", file.Name()), "run go generate in ecs")
	}
}

func read(t *testing.T, dir, name string) string {
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
