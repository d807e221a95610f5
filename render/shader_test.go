package render_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const fragmentStage = "#pragma stage fragment\n#include \"ingot/standard_fragment.glsl\"\n"

func checkStripes(t *testing.T, shader *material.Shader) {
	g := newRig(t)
	values := material.NewValues(shader)
	g.fill(g.material(values))
	p := g.draw()
	p.shows(-0.9, 0, math32.RGB(1, 0.4, 0))
	p.shows(-0.6, 0, black)

	require.NoError(t, material.Set(values, "glow", blue))
	require.NoError(t, material.Set(values, "count", 1))
	require.NoError(t, material.Set(values, "speed", 0.25))
	require.NoError(t, values.SetTexture("paint", pixels(1, 0, 255, 0, 255)))
	air := &g.frame.Environment
	air.Time, air.Sky, air.Ground = 2, opt.Of(gray(0.5)), opt.Of(gray(0.5))
	p = g.draw()
	const sheen = 0.04 * 0.5
	p.shows(-0.1, 0, math32.RGB(sheen, 0.5, sheen))
	p.shows(0.1, 0, math32.RGB(sheen, 0.5, 1))
}

func TestACustomShaderTakesParametersByName(t *testing.T) {
	need.Program(t, "glslc")
	shader, err := render.CompileShader(os.DirFS("testdata"), "stripes.glsl", render.ShaderOptions{})
	require.NoError(t, err)
	checkStripes(t, shader)
}

// The fixture stands for a shader in a shipped game. Never compile it again.
func TestAShaderCompiledForInterface1StillDraws(t *testing.T) {
	t.Setenv("PATH", "")
	compiled, err := os.ReadFile("testdata/stripes.v1.shader")
	require.NoError(t, err)
	shader, err := render.ParseShader(compiled)
	require.NoError(t, err)
	require.Equal(t, 1, shader.HostVersion())
	checkStripes(t, shader)

	_, err = render.ParseShader(compiled[:len(compiled)/2])
	oneLine(t, err)
}

func TestEveryKindOfParameterReachesTheGPU(t *testing.T) {
	g := newRig(t)
	values := compile(t, fragmentStage+`
		struct Lamp { float gain; vec3 color; };
		uniform A { float weights[3]; Lamp lamps[2]; bool on; };
		uniform B { mat3 swap; };
		layout(std430) readonly buffer C { vec3 extra; int pick; };
		uniform sampler2D layers[2]; // @default(black)
		uniform texture2D plain;
		uniform sampler how;
		void main() {
			vec3 bands[4] = {
				on ? lamps[1].color * lamps[1].gain * weights[2] : vec3(0),
				swap * extra,
				texture(layers[0], ingotUV()).rgb + texture(layers[1], ingotUV()).rgb * pick,
				texture(sampler2D(plain, how), ingotUV()).rgb * ingotUser().xyz,
			};
			ingotOutput(bands[int(ingotUV().x * 4)]);
		}`)
	for _, err := range []error{
		material.Set(values, "on", true), material.Set(values, "weights[2]", 0.25),
		material.Set(values, "lamps[1].gain", 2), material.Set(values, "lamps[1].color", red),
		material.Set(values, "swap", math32.Matrix3{0, 1, 0, 0, 0, 1, 1, 0, 0}),
		material.Set(values, "extra", math32.Vec3(0.1, 0.2, 0.3)), material.Set(values, "pick", 1),
		values.SetTexture("layers[1]", pixels(1, 0, 255, 0, 255)),
	} {
		require.NoError(t, err)
	}
	g.scene.SetLook(g.fill(g.material(values)), render.Look{User: math32.Vec4(0, 0, 0.7, 0)})
	p := g.draw()
	for n, want := range []math32.Color{red.Scale(0.5), math32.RGB(0.3, 0.1, 0.2), green, blue.Scale(0.7)} {
		p.shows(float32(n)/2-0.75, 0, want)
	}
}

func TestAVertexStageOfOnesOwnReadsMeshesByName(t *testing.T) {
	g := newRig(t)
	values := compile(t, `
		uniform Slide { float by; };
		#pragma stage vertex
		#include "ingot/vertex.glsl"
		in vec4 color;
		in vec2 uv;
		in vec3 position;
		out vec3 paint;
		void main() {
			paint = vec3(uv, 1) * color.rgb;
			ingotEmit(ingotWorldPosition(position) + vec3(by, 0, 0));
		}
		#pragma stage fragment
		#include "ingot/fragment.glsl"
		in vec3 paint;
		void main() { ingotOutput(vec3(step(0.5, paint.xy), paint.z)); }`)
	require.NoError(t, material.Set(values, "by", -10))
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: g.material(values), Transform: placed(10, 0, 0, 1)})
	assert.Zero(t, g.draw().lit(), "culled where the mesh's bounds are")

	g.quad.SetBounds(math32.Box3{Min: math32.Vec3(math32.Inf(-1), -1, -1), Max: math32.Vec3(1, 1, 1)})
	p := g.draw()
	p.shows(-0.25, 0.25, blue)
	p.shows(0.25, -0.25, white)
}

func TestDisplacingTheStandardVertexStage(t *testing.T) {
	g := newRig(t)
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: g.material(compile(t, `
		uniform P { vec4 position, normal, tangent, uv, uv2, color; }; // these names are the user's
		#pragma stage vertex
		#define INGOT_DISPLACE
		#include "ingot/standard_vertex.glsl"
		void ingotDisplace(inout IngotVertex v) { v.position.y += 0.5; }
		`+fragmentStage+"void main() { ingotOutput(vec3(1)); }"))})
	p := g.draw()
	p.shows(0, 0.9, white)
	p.shows(0, -0.1, black)
}

func TestAFragmentStageWithItsOwnOutputCastsShadows(t *testing.T) {
	g := newRig(t)
	g.fromAfar()
	g.frame.Environment.Sun = sunAt(math.Pi / 4)
	g.fill(nil)
	values := compile(t, "#pragma stage fragment\nout vec4 color;\nvoid main() { color = vec4(0, 1, 0, 1); }")
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: g.material(values), Transform: placed(0.5, 0, 1, 0.5)})
	p := g.draw()
	p.shows(0.5, 0, green)
	p.shows(-0.5, 0, black)
}

func TestPragmasAndOverridesSetTheState(t *testing.T) {
	g := newRig(t)
	g.patch(gray(0.5), placed(0, 0, 0.1, 1))
	values := compile(t, "#pragma blend add\n#pragma depth greater\n"+fragmentStage+"void main() { ingotOutput(vec4(0.5, 0, 0, 0.5)); }")
	g.fill(g.material(values))
	p := g.draw()
	p.shows(0, 0, math32.RGB(0.75, 0.5, 0.5))
	p.shows(0.9, 0, black)

	for blend, want := range map[material.Blend]math32.Color{
		material.BlendOff:           math32.RGB(0.5, 0, 0),
		material.BlendAlpha:         math32.RGB(0.5, 0.25, 0.25),
		material.BlendPremultiplied: math32.RGB(0.75, 0.25, 0.25),
		material.BlendMultiply:      math32.RGB(0.25, 0, 0),
	} {
		values.SetStateOverride(material.StateOverride{Blend: opt.Of(blend)})
		g.draw().shows(0, 0, want)
	}
}

func TestShadersThatCannotBeDrawnAreRefusedInOneLine(t *testing.T) {
	g := newRig(t)
	const main = "\nvoid main() { ingotOutput(vec3(1)); }"
	vertex := func(input, position string) string {
		return "#pragma stage vertex\n#include \"ingot/vertex.glsl\"\nin " + input + ";\nvoid main() { ingotEmit(" + position + "); }\n" +
			"#pragma stage fragment\n#include \"ingot/fragment.glsl\"" + main
	}
	for want, source := range map[string]string{
		"test.glsl:3":                        fragmentStage + "void main() { ingotOutput(colour); }",
		`"Camera"`:                           fragmentStage + "layout(set = 0) uniform Camera { mat4 view; };" + main,
		`test.glsl:3: vertex input "weight"`: vertex("vec3 weight", "weight"),
		"declare it as float":                vertex("ivec3 position", "position"),
		"leave the component out":            strings.Replace(vertex("vec2 uv", "uv.xyy"), "in vec2", "layout(location = 0, component = 2) in vec2", 1),
		"or a sampler2D":                     fragmentStage + "uniform sampler1D ramp;" + main,
		"make it a readonly buffer":          fragmentStage + "uniform Big { vec4 rows[1000000]; };" + main,
		"#pragma stage fragment":             "#pragma stage compute\nvoid main() {}",
	} {
		shader, err := tryCompile(t, source)
		if err == nil {
			_, err = g.NewMaterial(material.NewValues(shader), render.MaterialOptions{})
		}
		if err == nil && strings.Contains(source, "Big") {
			continue // some devices take a block of any size
		}
		oneLine(t, err, "test.glsl", want)
	}
}

func TestTheCompilerCanBeNamed(t *testing.T) {
	files := fstest.MapFS{"test.glsl": {Data: []byte(computeStage + "void main() {}")}}
	_, err := render.CompileShader(files, "test.glsl", render.ShaderOptions{Compiler: filepath.Join(t.TempDir(), "absent")})
	oneLine(t, err, "absent")
}
