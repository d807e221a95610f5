package render_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/need"
)

func manual(t *testing.T) string {
	text, err := os.ReadFile("../docs/shaders.md")
	need.NoError(t, err)
	return string(text)
}

func TestTheManualsShadersDraw(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```glsl(.*?)```").FindAllStringSubmatch(manual(t), -1)
	require.NotEmpty(t, blocks)
	g := newRig(t)
	g.frame.Environment = render.Environment{Background: opt.Of(black)}
	i := g.scene.Add(render.InstanceOptions{Mesh: g.quad})
	for _, block := range blocks {
		g.scene.SetMaterial(i, g.material(compile(t, block[1])))
		assert.InDelta(t, 32*32, g.draw().lit(), 32, block[1])
	}
}

func TestTheManualNamesEveryPublicShaderFunction(t *testing.T) {
	text := manual(t)
	files, err := filepath.Glob("internal/host/ingot/*.glsl")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	function := regexp.MustCompile(`(?m)^\w+ (ingot[A-Za-z0-9]+\()`)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, m := range function.FindAllStringSubmatch(string(source), -1) {
			assert.Contains(t, text, m[1], file)
		}
	}
}
