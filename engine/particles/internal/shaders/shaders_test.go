package shaders

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCompiledShadersAreFresh(t *testing.T) {
	source, err := os.ReadFile("shaders.go")
	require.NoError(t, err)
	checked := 0
	for line := range strings.Lines(string(source)) {
		if args, ok := strings.CutPrefix(line, "//go:generate compile "); ok {
			complaint, err := exec.Command("go", strings.Fields("run github.com/ingot3d/ingot/render/cmd/ingot-shader -check "+args)...).CombinedOutput()
			assert.NoError(t, err, "%s", complaint)
			checked += strings.Count(args, ".glsl")
		}
	}
	embedded, err := filepath.Glob("*.shader")
	require.NoError(t, err)
	assert.Len(t, embedded, checked, "each has a go:generate line")
}
