package render_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func spriteShader(declarations, color string) string {
	return "#pragma stage fragment\n#include \"ingot/sprite_fragment.glsl\"\n" +
		declarations + "\nvoid main() { ingotOutput(" + color + "); }\n"
}

func TestALayersMaterialHasParametersAndReloads(t *testing.T) {
	g := newRig(t)
	const gain = "uniform Look { float gain; };"
	values := compile(t, spriteShader(gain, "vec4(ingotSpriteColor().bgr * gain + ingotUser().rgb, 1)"))
	require.NoError(t, material.Set(values, "gain", float32(0.5)))
	m := g.material(values)
	s := stretched(drawing("r"), 0, 0, side, side)
	s.User, s.Clip = math32.Vec4(0, 1, 0, 0), opt.Of(math32.Rect(0, 0, 32, side))
	g.layer(render.LayerOptions{Screen: true, Material: m}, s)
	p := g.draw()
	p.pixelIs(31, 0, math32.RGB(0, 1, 0.5))
	p.pixelIs(32, 0, black)

	values.SetShader(compile(t, spriteShader(gain, "vec3(gain, ingotLayerPosition().y / 64, ingotUV().x)")).Shader())
	want := math32.RGB(0.5, 20.5/64, 10.5/64)
	g.draw().pixelIs(10, 20, want)

	values.SetShader(compile(t, "#pragma stage fragment\n#include \"ingot/fragment.glsl\"\n"+gain+"void main() { ingotOutput(vec3(gain)); }").Shader())
	g.draw().pixelIs(10, 20, want)
	oneLine(t, m.Err(), "between meshes and layers")
	g.log.Reset()

	m.Close()
	assert.Zero(t, g.draw().lit())
}

func TestALayersMaterialChoosesItsBlending(t *testing.T) {
	g := newRig(t)
	g.layer(onScreen, block(0, 0, side, side, gray(0.5)))
	l := g.layer(onScreen, block(0, 0, side, side, white))
	for pragma, want := range map[string]math32.Color{
		"":                            math32.RGB(0.45, 0.25, 0.25),
		"#pragma blend premultiplied": math32.RGB(0.65, 0.25, 0.25),
		"#pragma blend add":           math32.RGB(0.7, 0.5, 0.5),
		"#pragma blend multiply":      math32.RGB(0.35, 0.25, 0.25),
	} {
		l.SetOptions(render.LayerOptions{Screen: true, Material: g.material(compile(t, spriteShader(pragma, "vec4(0.4, 0, 0, 0.5)")))})
		g.draw().pixelIs(5, 5, want)
	}
}

func TestAMaterialOfTheWrongKindIsAnError(t *testing.T) {
	g := newRig(t)
	sprites := g.material(compile(t, spriteShader("", "vec3(1)")))
	l := g.layer(render.LayerOptions{Order: 2, Material: g.flat}, render.Sprite{})
	oneLine(t, g.Render(g.frame), "layer 2", "pbr", "ingot/sprite_fragment.glsl")
	l.SetOptions(render.LayerOptions{Material: newRig(t).flat})
	oneLine(t, g.Render(g.frame), "another renderer")
	l.SetOptions(render.LayerOptions{Material: sprites})

	i := g.fill(sprites)
	oneLine(t, g.Render(g.frame), "test.glsl", "give it to a layer")
	g.scene.Remove(i)
	g.frame.Post = []*render.Material{sprites}
	oneLine(t, g.Render(g.frame), "test.glsl", "draws sprites")
	g.frame.Post = nil
	g.render()

	_, err := tryCompile(t, spriteShader("layout(set = 1) uniform sampler2D ingotPostSource_;", "texture(ingotPostSource_, ingotUV())"))
	oneLine(t, err, "ingotPostSource_", "layers lack")
}

func TestTheManualsSpriteShadersDraw(t *testing.T) {
	text, err := os.ReadFile("../docs/2d.md")
	need.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```glsl(.*?)```").FindAllStringSubmatch(string(text), -1)
	require.Len(t, blocks, 2)
	g := newRig(t)
	s := stretched(drawing("r"), 20, 20, 20, 20)
	s.User.X = 0.5
	l := g.layer(onScreen, s)

	l.SetOptions(render.LayerOptions{Screen: true, Material: g.material(compile(t, blocks[0][1]))})
	g.draw().allIs(20, 20, 20, 20, math32.RGB(1, 0.5, 0.5))

	l.SetOptions(render.LayerOptions{Screen: true, Material: g.material(compile(t, blocks[1][1]))})
	g.frame.Environment.Time = math32.Pi / 2
	p := g.draw()
	p.pixelIs(43, 20, red)
	p.pixelIs(43, 39, black)
}
