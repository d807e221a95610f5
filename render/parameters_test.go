package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// bands returns a fragment stage that shows each colour in a strip of its own, from left to right.
func bands(declarations string, colors ...string) string {
	return fmt.Sprintf("%s%s\nvoid main() { vec3 bands[] = {%s}; ingotOutput(bands[int(ingotUV().x * %d)]); }",
		fragmentStage, declarations, strings.Join(colors, ", "), len(colors))
}

func (p picture) showsBands(want ...math32.Color) {
	p.t.Helper()
	for n, c := range want {
		p.shows(float32(2*n+1)/float32(len(want))-1, 0, c)
	}
}

func TestManyBlocksAndSamplersKeepTheirPlaces(t *testing.T) {
	g := newRig(t)
	declarations := "uniform U { float u; } us[4];\nreadonly buffer B { float b; } bs[4];\nuniform texture2D ts[8];\nuniform sampler how;\n"
	var colors []string
	for i := range 8 {
		declarations += fmt.Sprintf("uniform Own%d { float own%[1]d; };\nlayout(binding = %d) uniform sampler2D map%[1]d;\n", i, 100-7*i)
		block := fmt.Sprintf("us[%d].u", i)
		if i >= 4 {
			block = fmt.Sprintf("bs[%d].b", i-4)
		}
		colors = append(colors, fmt.Sprintf("vec3(own%d * texture(map%[1]d, vec2(0)).r, %s, texture(sampler2D(ts[%[1]d], how), vec2(0)).r)", i, block))
	}
	values := compile(t, bands(declarations, colors...))
	var want []math32.Color
	for i := range 8 {
		level, block := float32(i+1)/8, fmt.Sprintf("us[%d].u", i)
		if i >= 4 {
			block = fmt.Sprintf("bs[%d].b", i-4)
		}
		shade := byte(255 - 30*i)
		require.NoError(t, material.Set(values, fmt.Sprint("own", i), level/2))
		require.NoError(t, material.Set(values, block, level))
		require.NoError(t, values.SetTexture(fmt.Sprint("map", i), pixels(1, shade, 0, 0, 255)))
		require.NoError(t, values.SetTexture(fmt.Sprintf("ts[%d]", i), pixels(1, 255-shade, 0, 0, 255)))
		want = append(want, math32.RGB(level/2*float32(shade)/255, level, float32(255-shade)/255))
	}
	g.fill(g.material(values))
	g.draw().showsBands(want...)
}

func TestEveryKindOfUnsetTextureIsNeutral(t *testing.T) {
	g := newRig(t)
	for word, want := range map[string]math32.Color4{
		"":                      math32.RGBA(1, 1, 1, 1),
		"@default(black)":       math32.RGBA(0, 0, 0, 1),
		"@default(transparent)": {},
		"@default(normal)":      math32.RGBA(0.5, 0.5, 1, 1),
	} {
		declarations := fmt.Sprintf("uniform sampler2D one; // %s\nuniform sampler2D many[2]; // %[1]s\n"+
			"uniform texture2D bare[2]; // %[1]s\nuniform sampler how[2];\n", word)
		i := g.fill(g.material(compile(t, bands(declarations,
			"texture(one, vec2(0.3)).rgb", "texture(many[1], vec2(7)).rgb", "texture(sampler2D(bare[1], how[1]), vec2(-2)).rgb", "texture(one, vec2(0)).aaa"))))
		c := math32.RGB(want.R, want.G, want.B)
		g.draw().showsBands(c, c, c, gray(float64(want.A)))
		g.scene.Remove(i)
	}
}

func TestASeparateSamplerSaysHowATextureIsRead(t *testing.T) {
	g := newRig(t)
	values := compile(t, bands("uniform texture2D image;\nuniform sampler how;", "texture(sampler2D(image, how), vec2(1.375, 0.5)).rgb"))
	require.NoError(t, values.SetTexture("image", pixels(2, 255, 0, 0, 255, 0, 255, 0, 255)))
	g.fill(g.material(values))
	g.draw().showsBands(math32.RGB(0.75, 0.25, 0))
	require.NoError(t, values.SetTexture("how", asset.Sampler{MagFilter: asset.FilterNearest}))
	g.draw().showsBands(red)
	require.NoError(t, values.SetTexture("how", asset.Sampler{WrapU: asset.WrapClamp}))
	g.draw().showsBands(green)
}

func TestAnArrayOfNoFixedLengthHasThatOfItsBuffer(t *testing.T) {
	g := newRig(t)
	values := compile(t, bands("layout(std430) readonly buffer B { float gain; float items[]; };", "vec3(items.length() / 8.0, gain, 0)"))
	require.NoError(t, material.Set(values, "gain", 0.25))
	g.fill(g.material(values))
	g.draw().showsBands(math32.RGB(0, 0.25, 0))
	b := newBuffer(g, []float32{1, 0, 0, 0, 0})
	require.NoError(t, values.SetBuffer("B", b))
	g.draw().showsBands(math32.RGB(0.5, 1, 0))
	g.render()
	b.Close()
	g.draw().showsBands(math32.RGB(0, 0.25, 0))
}

func TestOnlyTheBlocksThatChangedAreSent(t *testing.T) {
	g := newRig(t)
	values := compile(t, bands("readonly buffer Big { vec4 rows[4096]; };\nuniform Small { float gain; };", "rows[4095].rgb * gain"))
	require.NoError(t, material.Set(values, "rows[4095]", math32.Vec4(0, 1, 0, 0)))
	g.fill(g.material(values))
	g.render()
	assert.Greater(t, g.Stats().UploadedBytes, 4096*16)
	require.NoError(t, material.Set(values, "gain", 1))
	g.draw().showsBands(green)
	assert.Less(t, g.Stats().UploadedBytes, 4096)
}

func TestAMeshThatLacksAnInputGivesItsDefault(t *testing.T) {
	g := newRig(t)
	values := compile(t, `
		#pragma stage vertex
		#include "ingot/vertex.glsl"
		in vec2 uv2; in vec4 tangent; in vec4 position; in vec3 color; in vec3 normal; in vec2 uv;
		flat out vec3 seen[4];
		void main() {
			seen = vec3[](normal, tangent.xyw, vec3(uv.x, uv2), color * position.w);
			ingotEmit(ingotWorldPosition(position.xyz));
		}
		#pragma stage fragment
		#include "ingot/fragment.glsl"
		flat in vec3 seen[4];
		void main() { ingotOutput(0.25 + 0.5 * seen[int(4 * gl_FragCoord.x / ingotResolution().x)]); }`)
	data := &asset.Mesh{Indices: quad().Indices, Positions: quad().Positions}
	require.NoError(t, g.quad.Update(data))
	g.fill(g.material(values))
	g.draw().showsBands(gray(0.25), gray(0.25), gray(0.25), gray(0.75))

	for range data.Positions {
		data.Normals, data.Tangents = append(data.Normals, math32.Vec3(0, 0, 1)), append(data.Tangents, math32.Vec4(1, 0, 0, 1))
		data.UVs, data.UVs2 = append(data.UVs, math32.Vec2(1, 0)), append(data.UVs2, math32.Vec2(0.5, 0))
		data.Colors = append(data.Colors, math32.RGBA(0, 1, 0, 1))
	}
	require.NoError(t, g.quad.Update(data))
	g.draw().showsBands(math32.RGB(0.25, 0.25, 0.75), math32.RGB(0.75, 0.25, 0.75), math32.RGB(0.75, 0.5, 0.25), math32.RGB(0.25, 0.75, 0.25))
}

// These need no device, so an editor or a build finds them too.
func TestWhatTheRendererCannotSupplyIsAnErrorNamingBothSides(t *testing.T) {
	const output = "\nout vec4 color;\nvoid main() { color = vec4(1); }"
	const vertex = "#pragma stage vertex\nvoid main() { gl_Position = vec4(0); }\n#pragma stage fragment\n"
	for declaration, parts := range map[string][]string{
		"layout(set = 0) uniform IngotFrames { float time; };":           {`"IngotFrames"`, "set 0", `"IngotFrame"`},
		"layout(set = 1) uniform sampler2D sceneDepth;":                  {`"sceneDepth"`, "set 1", "renderer"},
		"layout(set = 1) uniform sampler2D ingotShadowMap_;":             {"as a sampler2D,", "supplies a sampler2DShadow"},
		"layout(set = 1) uniform sampler2DShadow ingotShadowMap_[2];":    {"sampler2DShadow[2]", "supplies one"},
		"layout(set = 1) readonly buffer IngotPass { mat4 m; };":         {"storage buffer", "uniform buffer"},
		"layout(set = 0) uniform IngotFrame { float time; };":            {`"IngotFrame" in set 0`, "ShadowMatrices"},
		"layout(set = 0) readonly buffer IngotTransforms { mat4 m[]; };": {"64 bytes", "48"},
		"uniform samplerCubeArray skies;":                                {"samplerCubeArray", "or a sampler2D"},
		"uniform sampler2DShadow depths;":                                {"sampler2DShadow", "or a sampler2D"},
		"uniform sampler2D grid[2][3];":                                  {"one dimension", "[6]"},
		"uniform sampler2DMS samples;":                                   {"sampler2DMS", "or a sampler2D"},
		"layout(location = 1) out vec4 second;":                          {`"second"`, "one target"},
	} {
		_, err := tryCompile(t, vertex+declaration+output)
		oneLine(t, err, append(parts, "test.glsl:4")...)
	}
}

func TestValuesForOneOfTheRenderersSetsAreRefused(t *testing.T) {
	_, err := newRig(t).NewMaterial(material.NewSetValues(render.PBR(asset.Material{}, render.PBROptions{}).Shader(), 0), render.MaterialOptions{})
	oneLine(t, err, "material.NewValues")
}

func TestAMaterialCanWriteToABuffer(t *testing.T) {
	g := newRig(t)
	g.frame.Environment.Sun = sunAt(0.5)
	values := compile(t, fragmentStage+"buffer Counts { uint covered; };\nvoid main() { atomicOr(covered, 1u << int(4 * ingotUV().x)); ingotOutput(vec3(1)); }")
	counts := newBuffer(g, []uint32{0})
	require.NoError(t, values.SetBuffer("Counts", counts))
	m := g.material(values)
	g.fill(m)
	g.scene.Add(render.InstanceOptions{Mesh: g.mesh(quad()), Material: m, Transform: placed(0, 0, 0.5, 1)})
	g.render()
	g.render()
	assert.EqualValues(t, 0b1111, readAll(t, counts)[0]&0b1111)
}
