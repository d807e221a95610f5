package host_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/material/shadergen"
	"github.com/ingot3d/ingot/render/internal/host"
)

func TestTheRenderersCompiledShadersAreFresh(t *testing.T) {
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	generate := regexp.MustCompile(`(?m)^//go:generate (?:compile|go run \S+/ingot-shader) (.*)$`)
	checked, embedded := 0, 0
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".shader" {
			embedded++
		}
		if filepath.Ext(path) != ".go" {
			return err
		}
		t.Chdir(filepath.Join(root, filepath.Dir(path)))
		source, err := os.ReadFile(filepath.Base(path))
		for _, args := range generate.FindAllStringSubmatch(string(source), -1) {
			var complaint strings.Builder
			assert.Zero(t, shadergen.Run(host.Host, strings.Fields("-check "+args[1]), &complaint), complaint.String())
			checked += strings.Count(args[1], ".glsl")
		}
		return err
	}))
	assert.Positive(t, checked)
	assert.Equal(t, embedded, checked, "each has a go:generate line")
}
