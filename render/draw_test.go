package render_test

import (
	"image/color"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// madeUp is a square of side 1 for each instance, a unit apart, with no mesh.
const madeUp = `#pragma stage vertex
	#include "ingot/vertex.glsl"
	void main() {
		int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexIndex];
		ingotEmit(ingotWorldPosition(vec3((corner & 1) + gl_InstanceIndex, corner >> 1, 0)));
	}
	` + fragmentStage + `void main() { ingotOutput(ingotTint()); }`

func matrixAt(x, y, z, size float32) math32.Matrix4 {
	return math32.Mat4Compose(math32.Vec3(x, y, z), math32.Quaternion{}, math32.Vec3(size, size, size))
}

func TestDrawsHaveTheirOwnCountsPlacesAndLooks(t *testing.T) {
	g := newRig(t)
	m := g.material(compile(t, madeUp))
	g.patch(blue, placed(0.5, 0.5, 0.01, 0.25))
	g.frame.Draws = []render.Draw{
		{Material: m, Vertices: 6, Instances: opt.Of(3), Matrix: matrixAt(-1, 0.5, 0, 0.25), Look: tinted(red)},
		{Material: m, Indirect: newBuffer(g, []render.DrawCommand{{Vertices: 6, Instances: 2}}), Matrix: matrixAt(-1, 0, 0, 0.25), Look: tinted(green)},
		{Material: g.flat, Mesh: g.quad, Matrix: matrixAt(0.5, -0.5, 0, 0.25)},
		{Material: m, Vertices: 6, Instances: opt.Of(0)},
		{Material: m, Vertices: 6, Bounds: opt.Of(math32.Box3{Min: math32.Vec3(5, 0, 0), Max: math32.Vec3(6, 1, 0)})},
		{Material: m, Vertices: 6, Mask: 2},
	}
	g.frame.Mask = 1
	p := g.draw()
	p.allIs(0, 8, 24, 8, red)
	p.allIs(0, 24, 16, 8, green)
	p.allIs(44, 44, 8, 8, white)
	assert.Equal(t, 7*64, p.lit())
	assertNoAllocations(t, g.render)
}

func TestADrawCastsAShadowUnlessToldNotTo(t *testing.T) {
	g := newRig(t)
	g.frame.Environment.Sun = render.Sun{Direction: math32.Vec3(1, 0, -1), ShadowResolution: 128}
	g.fill(nil)
	g.frame.Draws = []render.Draw{{Material: g.material(compile(t, madeUp)), Vertices: 6, Matrix: matrixAt(-3.5, -0.5, 3, 1)}}
	g.draw().shows(0, 0, black)
	g.frame.Draws[0].NoShadow = true
	assert.Equal(t, side*side, g.draw().lit())
}

func TestBlendedDrawsAreSortedAmongInstances(t *testing.T) {
	g := newRig(t)
	glass, half := g.pbr(asset.Material{Unlit: true, AlphaMode: asset.AlphaBlend}), func(c math32.Color) render.Look { return render.Look{Tint: opt.Of(c.Alpha(0.5))} }
	far := g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: glass, Transform: placed(0, 0, -1, 1), Look: half(red)})
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: glass, Transform: placed(0, 0, 1, 1), Look: half(blue)})
	g.frame.Draws = []render.Draw{{Material: glass, Mesh: g.quad, Look: half(green)}}
	g.draw().shows(0, 0, math32.RGB(0.125, 0.25, 0.5))
	g.scene.SetSortOffset(far, 1.5)
	g.draw().shows(0, 0, math32.RGB(0.25, 0.125, 0.5))
	g.frame.Draws[0].SortOffset = 1.5
	g.draw().shows(0, 0, math32.RGB(0.125, 0.5, 0.25))
}

func TestADrawInALayerIsInItsUnitsAndItsOrder(t *testing.T) {
	g := newRig(t)
	m := g.material(compile(t, madeUp))
	world := g.layer(render.LayerOptions{Order: 1})
	screen := g.layer(onScreen, block(0, 0, 16, 16, blue))
	g.layer(render.LayerOptions{Screen: true, Order: 2}, block(32, 24, 4, 8, white))
	g.frame.Camera2D = render.Camera2D{Position: v2(100, 0), Zoom: 8}
	g.frame.Draws = []render.Draw{
		{Material: m, Vertices: 6, Instances: opt.Of(2), Matrix: matrixAt(100, 0, 0, 1), Look: tinted(red), Layer: world},
		{Material: m, Vertices: 6, Matrix: matrixAt(4, 8, 0, 4), Look: tinted(green), Layer: screen},
	}
	p := g.draw()
	p.allIs(36, 24, 12, 8, red)
	p.allIs(32, 24, 4, 8, white)
	p.allIs(4, 8, 4, 4, green)
	assert.Equal(t, 16*8+16*16, p.lit())
	assert.Equal(t, 4, g.Stats().DrawCalls, "no 3D pass")
}

func TestADrawThatCannotBeDrawnIsRefused(t *testing.T) {
	g := newRig(t)
	old := g.material(material.NewValues(storedFixture(t, "mesh", "")))
	for want, d := range map[string]render.Draw{
		"has no Mesh":      {Vertices: 3},
		"give one":         {Mesh: g.quad, Vertices: 3},
		"-1 instances":     {Mesh: g.quad, Instances: opt.Of(-1)},
		"another renderer": {Mesh: newRig(t).quad},
		"compile it again": {Mesh: g.quad, Material: old},
		"is empty":         {Mesh: g.quad, Indirect: newBuffer(g, []render.DrawCommand{})},
	} {
		g.frame.Draws = []render.Draw{d}
		oneLine(t, g.Render(g.frame), "draw 0", want)
	}
	g.frame.Draws = nil
	assert.Zero(t, g.draw().lit())
}

func TestADrawInALayerThatDoesNotBlendLeavesThePictureOpaque(t *testing.T) {
	g := newRig(t)
	look := render.Look{Tint: opt.Of(red.Alpha(0.25))}
	g.frame.Draws = []render.Draw{{Material: g.flat, Mesh: g.quad, Matrix: matrixAt(8, 8, 0, 8), Look: look, Layer: g.layer(onScreen)}}
	assert.Equal(t, color.RGBA{R: 255, A: 255}, g.draw().RGBAAt(8, 8))
}

func TestADrawThatForgetsItsBufferOrItsVerticesIsRefused(t *testing.T) {
	g := newRig(t)
	values := compile(t, fragmentStage+`readonly buffer Blades { vec4 blades[]; };
		void main() { ingotOutput(blades.length() > 0 ? blades[0].rgb : vec3(0, 0, 1)); }`)
	g.frame.Draws = []render.Draw{{Material: g.material(values), Mesh: g.quad}}
	oneLine(t, g.Render(g.frame), "draw 0", "Blades.blades", "SetBuffer")
	oneLine(t, values.SetBuffer("blades", nil), `SetBuffer takes the block's name, "Blades"`)
	g.frame.Draws[0].Instances = opt.Of(0)
	assert.Zero(t, g.draw().lit(), "there is nothing to read it")

	g.frame.Draws[0].Instances = opt.Of(1)
	blades := newBuffer(g, []math32.Vector4{{X: 1}})
	require.NoError(t, values.SetBuffer("Blades", blades))
	g.draw().shows(0, 0, red)
	blades.Close()
	oneLine(t, g.Render(g.frame), "draw 0", "Blades.blades")
	require.NoError(t, values.SetLength("blades", 0))
	values.SetShader(values.Shader())
	g.draw().shows(0, 0, blue) // it is meant to be empty

	g.frame.Draws = []render.Draw{{Material: g.material(compile(t, madeUp)), Instances: opt.Of(4096)}}
	oneLine(t, g.Render(g.frame), "draw 0", "4096 instances", "Mesh, Vertices or Indirect")
}

func TestATwoSidedBlendedDrawShowsItsBackFacesFirst(t *testing.T) {
	g := newRig(t)
	sheets := &asset.Mesh{ // the near one faces the camera, and comes first
		Positions: []math32.Vector3{{X: -1, Y: -1, Z: 0.1}, {X: 1, Y: -1, Z: 0.1}, {Y: 1, Z: 0.1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {Y: 1}},
		Indices:   []uint32{0, 1, 2, 3, 4, 5},
	}
	glass := g.material(compile(t, "#pragma blend alpha\n#pragma cull none\n"+fragmentStage+
		"void main() { ingotOutput(gl_FrontFacing ? vec4(1, 0, 0, 0.5) : vec4(0, 0, 1, 0.5)); }"))
	for _, indirect := range []*render.Buffer[render.DrawCommand]{nil, newBuffer(g, []render.DrawCommand{{Vertices: 6, Instances: 1}})} {
		g.frame.Draws = []render.Draw{{Material: glass, Mesh: g.mesh(sheets), Indirect: indirect}}
		g.draw().shows(0, 0, math32.RGB(0.5, 0, 0.25))
	}
}

func TestABlockOfOneStructTakesThatStruct(t *testing.T) {
	g := newRig(t)
	values := compile(t, computeManual(t)[2])
	command := newBuffer(g, []render.DrawCommand{{}})
	require.NoError(t, values.SetBuffer("Command", command))
	c := g.compute(values)
	require.NoError(t, c.Dispatch(1, 1, 1))
	assert.Equal(t, []render.DrawCommand{{Vertices: 6, Instances: 1000}}, readAll(t, command))

	require.NoError(t, values.SetBuffer("Command", newBuffer(g, []struct{ Command render.DrawCommand }{{}})))
	require.NoError(t, c.Dispatch(1, 1, 1), "a mirror of the whole block")
	require.NoError(t, values.SetBuffer("Command", newBuffer(g, []struct{ Vertexes [5]uint32 }{{}})))
	oneLine(t, c.Dispatch(1, 1, 1), "Command.command has no member for the field Vertexes")
}

func TestAFunctionOfAnotherKindOfShaderIsExplained(t *testing.T) {
	_, err := tryCompile(t, "#pragma stage fragment\n#include \"ingot/standard_fragment.glsl\"\nvoid main() {\ningotOutput(ingotSceneNormal(vec2(0)));\n}")
	oneLine(t, err, "test.glsl:4:", "ingotSceneNormal", "only for a full-screen pass")
}

func TestEachOfManyLayersHasItsOwnDrawsOnceAndInOrder(t *testing.T) {
	g := newRig(t)
	m := g.material(compile(t, "#pragma blend alpha\n"+madeUp))
	for range side {
		g.layer(onScreen)
	}
	for _, c := range []math32.Color{red, blue} {
		for x, l := range g.frame.Layers {
			g.frame.Draws = append(g.frame.Draws, render.Draw{Material: m, Vertices: 6, Matrix: matrixAt(float32(x), 0, 0, 1), Look: render.Look{Tint: opt.Of(c.Alpha(0.5))}, Layer: l})
		}
	}
	g.frame.Layers = append(g.frame.Layers, g.frame.Layers...)
	g.draw().allIs(0, 0, side, 1, math32.RGB(0.25, 0, 0.5))
	assertNoAllocations(t, g.render)
}

func BenchmarkAThousandLayersWithADrawEach(b *testing.B) {
	g := newRigWith(b, render.Options{})
	for range 1000 {
		g.frame.Draws = append(g.frame.Draws, render.Draw{Material: g.flat, Mesh: g.quad, Layer: g.layer(onScreen)})
	}
	var busy time.Duration
	for b.Loop() {
		start := time.Now()
		g.render()
		busy += time.Since(start) - g.Stats().WaitTime
	}
	b.ReportMetric(float64(busy.Microseconds())/float64(b.N), "cpu-µs/frame")
}
