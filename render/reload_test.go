package render_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

const plainPaint = fragmentStage + "uniform P { vec3 paint; };\nvoid main() { ingotOutput(paint); }"

func TestAShaderIsReplacedWhileFramesAreInFlight(t *testing.T) {
	g := newRig(t)
	values := compile(t, plainPaint)
	first := values.Shader()
	// It differs in its layout, its state and its vertex input.
	second := compile(t, `
		#pragma blend add
		#pragma stage vertex
		#include "ingot/vertex.glsl"
		in vec3 position;
		void main() { ingotEmit(ingotWorldPosition(position)); }
		#pragma stage fragment
		#include "ingot/fragment.glsl"
		uniform sampler2D unset;
		uniform P { float gain; // @default(0.5)
			vec3 paint; };
		void main() { ingotOutput(paint * gain * texture(unset, vec2(0)).rgb); }`).Shader()
	paint := must(material.Find[math32.Color](values, "paint"))
	paint.Set(red)
	g.patch(blue, placed(0, 0, -0.5, 4))
	m := g.material(values)
	g.fill(m)
	g.draw().shows(0, 0, red)
	held := g.Pipelines()

	for range 3 {
		for _, s := range []*material.Shader{second, first} {
			g.render()
			values.SetShader(s)
		}
	}
	g.draw().shows(0, 0, red)
	values.SetShader(second)
	g.draw().shows(0, 0, math32.RGB(0.5, 0, 1))
	paint.Set(green)
	g.draw().shows(0, 0, math32.RGB(0, 0.5, 1))
	assert.Equal(t, held, g.Pipelines(), "the old pipeline is let go")
	assert.NoError(t, m.Err())
	assertNoAllocations(t, func() { must(0, g.Render(g.frame)) })
}

func TestReplacingAShaderLeavesItsOtherMaterials(t *testing.T) {
	g := newRig(t)
	moved := compile(t, plainPaint)
	require.NoError(t, material.Set(moved, "paint", red))
	for i, v := range []*material.Values{moved, moved.Clone()} {
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: g.material(v), Transform: placed(float32(i)-0.5, 0, 0, 1)})
	}
	g.render()
	moved.SetShader(compile(t, strings.Replace(plainPaint, "(paint)", "(paint.gbr)", 1)).Shader())
	p := g.draw()
	p.shows(-0.5, 0, blue)
	p.shows(0.5, 0, red)
}

func TestARefusedShaderLeavesTheLastGoodOneDrawing(t *testing.T) {
	g := newRig(t)
	values := compile(t, plainPaint)
	require.NoError(t, material.Set(values, "paint", red))
	m := g.material(values)
	g.fill(m)
	g.render()
	held := g.Pipelines()

	values.SetShader(compile(t, computeStage+"uniform P { vec3 paint; };\nvoid main() {}").Shader())
	g.draw().shows(0, 0, red)
	require.NoError(t, material.Set(values, "paint", green))
	g.draw().shows(0, 0, green)
	oneLine(t, m.Err(), "test.glsl", "#pragma stage fragment")
	assert.Equal(t, 1, strings.Count(g.log.String(), "\n"), "logged once")

	values.SetShader(compile(t, fragmentStage+`
		uniform P { vec3 paint; };
		layout(std430) readonly buffer More { vec4 more[]; };
		void main() { ingotOutput(paint + more[0].rgb); }`).Shader())
	require.NoError(t, values.SetBuffer("More", newBuffer(g, []uint32{1})))
	g.draw().shows(0, 0, green)
	oneLine(t, m.Err(), `"More"`)
	assert.Equal(t, held, g.Pipelines())
	assert.Equal(t, 2, strings.Count(g.log.String(), "\n"))
	g.log.Reset()

	require.NoError(t, values.SetBuffer("More", newBuffer(g, []math32.Vector4{{Z: 1}})))
	g.draw().shows(0, 0, math32.RGB(0, 1, 1))
	assert.NoError(t, m.Err())
}

func TestSetValuesSwitchesAtOnceOrNotAtAll(t *testing.T) {
	g := newRig(t)
	m := g.pbr(asset.Material{Unlit: true})
	g.fill(m)
	g.render()
	values := compile(t, plainPaint)
	require.NoError(t, material.Set(values, "paint", red))
	require.NoError(t, m.SetValues(values))
	g.render()

	bad := compile(t, bands("uniform sampler2D map;", "texture(map, vec2(0)).rgb"))
	require.NoError(t, bad.SetTexture("map", "wood.png"))
	held := g.Pipelines()
	oneLine(t, m.SetValues(bad), `"map"`, "a string is no texture")
	oneLine(t, m.SetValues(nil), "nil")
	assert.Equal(t, held, g.Pipelines())
	assert.Same(t, values, m.Values())
	g.draw().shows(0, 0, red)
	m.Close()
	oneLine(t, m.SetValues(values), "closed")
}

func TestAComputeShaderIsReplacedBetweenDispatches(t *testing.T) {
	g := newRig(t)
	values := compile(t, computeStage+"buffer Total { uint total; };\nuniform Step { uint by; };\nvoid main() { total += by; }")
	total := newBuffer(g, []uint32{1})
	require.NoError(t, values.SetBuffer("Total", total))
	require.NoError(t, material.Set(values, "by", 3))
	c := g.compute(values)
	require.NoError(t, c.Dispatch(1, 1, 1))
	values.SetShader(compile(t, computeStage+"uniform Step { vec4 spare; uint by; };\nbuffer Total { uint total; };\nvoid main() { total *= by; }").Shader())
	oneLine(t, c.ReadBack(c.Values()), "dispatch again")
	require.NoError(t, c.Dispatch(1, 1, 1))
	assert.Equal(t, []uint32{12}, readAll(t, total))
}
