package builtin

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/material/shadergen"
	"github.com/ingot3d/ingot/render/internal/host"
)

func TestCompiledShadersAreFresh(t *testing.T) {
	source, err := os.ReadFile("builtin.go")
	require.NoError(t, err)
	checked := 0
	for line := range strings.Lines(string(source)) {
		if args, ok := strings.CutPrefix(line, "//go:generate compile "); ok {
			var complaint strings.Builder
			assert.Zero(t, shadergen.Run(host.Host, strings.Fields("-check "+args), &complaint), complaint.String())
			checked += strings.Count(args, ".glsl")
		}
	}
	embedded, err := filepath.Glob("*.shader")
	require.NoError(t, err)
	assert.Len(t, embedded, checked, "each has a go:generate line")
}
