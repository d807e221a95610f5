package render_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func manual(t *testing.T) string {
	text, err := os.ReadFile("../docs/shaders.md")
	need.NoError(t, err)
	return string(text)
}

func TestTheManualsShadersDraw(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```glsl(.*?)```").FindAllStringSubmatch(manual(t), -1)
	require.NotEmpty(t, blocks)
	need.Program(t, "glslc")
	noise, err := os.ReadFile("../examples/livematerial/assets/noise.glsl")
	need.NoError(t, err)
	files := fstest.MapFS{"noise.glsl": {Data: noise}}
	g := newRig(t)
	g.frame.Environment = render.Environment{Background: opt.Of(black)}
	i := g.scene.Add(render.InstanceOptions{Mesh: g.quad})
	for _, block := range blocks {
		if strings.Contains(block[1], `"noise.glsl"`) {
			continue // examples/livematerial has that file, and draws this shader
		}
		files["test.glsl"] = &fstest.MapFile{Data: []byte(block[1])}
		shader, err := render.CompileShader(files, "test.glsl", render.ShaderOptions{})
		require.NoError(t, err)
		g.scene.SetMaterial(i, g.material(material.NewValues(shader)))
		assert.InDelta(t, 32*32, g.draw().lit(), 32, block[1])
	}
}

func TestTheManualsFullScreenPassDraws(t *testing.T) {
	text, err := os.ReadFile("../docs/rendering.md")
	need.NoError(t, err)
	g := newRig(t)
	g.frame.Environment.Background = opt.Of(white)
	source := regexp.MustCompile("(?s)```glsl(.*?)```").FindStringSubmatch(string(text))[1]
	g.frame.Post = []*render.Material{g.material(compile(t, source))}
	g.draw().shows(-1, 0, gray(1-0.8*0.5))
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

func TestTheManualNamesEveryPBRParameter(t *testing.T) {
	text := manual(t)
	for _, p := range render.PBR(asset.Material{Transmission: 1}, render.PBROptions{}).Shader().Parameters() {
		assert.Contains(t, text, "`"+p.Path+"`")
	}
}
