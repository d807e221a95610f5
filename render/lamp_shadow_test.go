package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// lampRig looks straight at a wall in the plane z = 0, from -2 to 2, with a lamp 1 m in front of it.
type lampRig struct {
	*rig
	cube *render.Mesh
}

func (g lampRig) run(t *testing.T, name string, test func(t *testing.T)) {
	t.Run(name, func(t *testing.T) {
		g.t, g.scene = t, g.NewScene()
		g.frame.Scene, g.frame.Views, g.frame.Draws = g.scene, nil, nil
		g.frame.Camera = render.Camera{Position: math32.Vec3(0, 0, 0.2), Height: 4, Near: 0.01, Far: 10}
		g.frame.Lights = []render.Light{{Position: math32.Vec3(0, 0, 1), Intensity: opt.Of[float32](3), Range: 1000, Shadow: true}}
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(0, 0, 0, 40)})
		test(t)
	})
}

func (g lampRig) box(center, size math32.Vector3) render.Instance {
	return g.scene.Add(render.InstanceOptions{Mesh: g.cube, Transform: render.Transform{Position: center, Scale: size}})
}

// unshadowed draws the frame with plain lights.
func (g lampRig) unshadowed() picture {
	lights := g.frame.Lights
	defer func() { g.frame.Lights = lights }()
	g.frame.Lights = nil
	for _, l := range lights {
		l.Shadow = false
		g.frame.Lights = append(g.frame.Lights, l)
	}
	return g.draw()
}

// shadeIs compares each pixel with the unshadowed one, wherever want knows the share of light, from 0 to 1, at its place on the wall.
func (g lampRig) shadeIs(want func(x, y float64) (share float64, known bool)) {
	g.t.Helper()
	got, plain := g.draw(), g.unshadowed()
	require.NotZero(g.t, plain.lit())
	for i := range side * side {
		px, py := i%side, i/side
		x, y := (float64(px)+0.5)/side*4-2, 2-(float64(py)+0.5)/side*4
		if share, known := want(x, y); known {
			require.InDelta(g.t, share*float64(plain.RGBAAt(px, py).R), got.RGBAAt(px, py).R, 1, "at %v, %v", x, y)
		}
	}
}

func allLit(_, _ float64) (float64, bool) { return 1, true }

// square is the shadow of one, whose edge is known to within 15 cm.
func square(cx, cy, half float64) func(x, y float64) (float64, bool) {
	return func(x, y float64) (float64, bool) {
		out := max(math.Abs(x-cx), math.Abs(y-cy)) - half
		return math.Ceil(min(max(out, 0), 1)), math.Abs(out) > 0.15
	}
}

func (g lampRig) faces() int {
	g.t.Helper()
	g.render()
	return g.Stats().ShadowFaces
}

func TestLampShadows(t *testing.T) {
	g := lampRig{rig: newRig(t)}
	g.cube = g.mesh(asset.NewBox(asset.BoxOptions{}))
	g.run(t, "a bare wall has no acne and no seams", func(*testing.T) {
		for _, l := range []render.Light{
			{Position: math32.Vec3(0.3, -0.2, 1)}, {Position: math32.Vec3(0, 0, 0.1)}, {Position: math32.Vec3(30, 10, 60), Intensity: opt.Of[float32](8000)},
			{Position: math32.Vec3(-2, 0, 0.5), Direction: math32.Vec3(1, 0, -0.3)}, {Position: math32.Vec3(0, 0, 1), Direction: math32.Vec3(0, 1, -1), OuterAngle: 1.5},
		} {
			l.Range, l.Shadow = 1000, true
			g.frame.Lights[0] = l
			g.shadeIs(allLit)
		}
	})
	g.run(t, "a square half way to the lamp casts one twice as large, over three faces", func(t *testing.T) {
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(0.4, 0.4, 0.5, 0.6)})
		g.shadeIs(square(0.8, 0.8, 0.6))
		g.frame.Lights[0].Direction, g.frame.Lights[0].OuterAngle = math32.Vec3(0.5, 0.3, -1), 0.7
		assert.Equal(t, 1, g.faces())
		g.shadeIs(square(0.8, 0.8, 0.6))
	})
	g.run(t, "nothing passes a wall of 15 cm, even at its foot", func(*testing.T) {
		g.box(math32.Vec3(0.075, 0, 1.5), math32.Vec3(0.15, 40, 3))
		for _, at := range []math32.Vector3{{X: -0.1, Z: 1}, {X: -1, Y: 1, Z: 2.5}, {X: -5, Y: -3, Z: 0.5}} {
			g.frame.Lights[0].Position, g.frame.Lights[0].Intensity = at, opt.Of[float32](100)
			g.shadeIs(func(x, _ float64) (float64, bool) { return 0, x > 0.15 })
		}
	})
	g.run(t, "a torch does not hide its own flame", func(*testing.T) {
		torch := g.box(math32.Vec3(0, 0, 0.9), math32.Vec3(0.3, 0.3, 0.8))
		g.shadeIs(allLit)
		g.scene.SetTransform(torch, render.Transform{Position: math32.Vec3(0, 0, 0.6), Scale: math32.Vec3(0.3, 0.3, 0.6)})
		g.shadeIs(allLit)
	})
	g.run(t, "views share faces, and each has the shadows of its mask", func(t *testing.T) {
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(0, 0, 0.5, 0.6), Mask: 2})
		g.frame.Views = []render.View{{Camera: g.frame.Camera, Viewport: image.Rect(0, 0, 9, 9), Mask: 3}, {Camera: g.frame.Camera}}
		assert.Equal(t, 6, g.faces())
		g.shadeIs(square(0, 0, 0.6))
		g.frame.Views[1].Mask = 1
		g.shadeIs(allLit)
	})
	g.run(t, "still torches redraw nothing", func(t *testing.T) {
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(0, 0, 0.5, 0.6), Material: g.pbr(asset.Material{AlphaMode: asset.AlphaMask})})
		far := g.box(math32.Vec3(30, 0, 1), math32.Vec3(1, 1, 1))
		g.frame.Draws = []render.Draw{{Mesh: g.quad}}
		g.frame.Lights = nil
		for i := range 32 {
			g.frame.Lights = append(g.frame.Lights, render.Light{Position: math32.Vec3(float32(i)/16-1, 0, 1), Range: 5, Shadow: true})
		}
		assert.Equal(t, 32*6, g.faces())
		for frame := range 6 {
			l := g.frame.Lights
			l[0], l[frame] = l[frame], l[0]
			for i := range l {
				l[i].Intensity, l[i].Color = opt.Of(float32((i+frame)%4*50)), opt.Of(math32.RGB(1, float32(frame), 0))
			}
			g.frame.Environment.Time++
			g.frame.Camera.Position.X += 0.01
			g.scene.SetTransform(far, placed(30, float32(frame), 1, 1))
			assert.Zero(t, g.faces())
		}
	})
	g.run(t, "a change redraws the face that it touches", func(t *testing.T) {
		mesh, values := g.mesh(quad()), render.PBR(asset.Material{AlphaMode: asset.AlphaMask}, render.PBROptions{})
		o := render.InstanceOptions{Mesh: mesh, Material: g.material(values), Transform: placed(0, 0, 0.3, 0.42)}
		var i render.Instance
		g.render()
		for n, step := range []struct {
			change func()
			want   func(x, y float64) (float64, bool)
		}{
			{func() { i = g.scene.Add(o) }, square(0, 0, 0.3)},
			{func() { g.scene.SetTransform(i, placed(0.14, 0, 0.3, 0.42)) }, square(0.2, 0, 0.3)},
			{func() { g.scene.SetHidden(i, true) }, allLit},
			{func() { g.scene.SetHidden(i, false) }, square(0.2, 0, 0.3)},
			{func() { g.scene.SetLook(i, render.Look{Tint: opt.Of(white.Alpha(0.3))}) }, allLit},
			{func() { require.NoError(t, material.Set(values, "alphaCutoff", float32(0.1))) }, square(0.2, 0, 0.3)},
			{func() { require.NoError(t, mesh.Update(&asset.Mesh{})) }, allLit},
			{func() { require.NoError(t, mesh.Update(quad())) }, square(0.2, 0, 0.3)},
			{func() { g.scene.Remove(i) }, allLit},
			{func() {
				box := math32.Box3{Min: math32.Vec3(-0.21, -0.21, 0.3), Max: math32.Vec3(0.21, 0.21, 0.3)}
				g.frame.Draws = []render.Draw{{Mesh: mesh, Matrix: math32.Mat4Compose(o.Transform.Position, math32.Quaternion{}, o.Transform.Scale), Bounds: opt.Of(box)}}
			}, square(0, 0, 0.3)},
			{func() { g.frame.Draws = nil }, allLit},
		} {
			step.change()
			assert.Equal(t, 1, g.faces(), "step %d", n)
			assert.Zero(t, g.faces(), "step %d", n)
			g.shadeIs(step.want)
		}
	})
	g.run(t, "a shadow follows a shader that reads the time", func(t *testing.T) {
		sliding := g.material(compile(t, `#pragma stage vertex
			#define INGOT_DISPLACE
			#include "ingot/standard_vertex.glsl"
			void ingotDisplace(inout IngotVertex v) { v.position.x += ingotTime(); }
			#pragma stage fragment
			#include "ingot/standard_fragment.glsl"
			void main() { ingotOutput(vec3(1)); }`))
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: sliding, Transform: placed(0, 0, 0.5, 0.6)})
		for _, seconds := range []float32{0, 0.25} {
			g.frame.Environment.Time = seconds
			g.shadeIs(square(2*float64(seconds), 0, 0.6))
			assert.Zero(t, g.faces())
		}
	})
	g.run(t, "a caster behind the camera is in sight, and is deformed in time", func(t *testing.T) {
		data := quad()
		data.Targets = []asset.MorphTarget{{Positions: []math32.Vector3{{X: 1}, {X: 1}, {X: 1}, {X: 1}}}}
		mesh, err := g.NewDeformable(g.mesh(data))
		require.NoError(t, err)
		g.scene.Add(render.InstanceOptions{Mesh: mesh, Transform: placed(0, 0, 0.5, 0.5)})
		g.shadeIs(square(0, 0, 0.5))
		g.scene.OnSight(func(s *render.Sight) {
			if s.Sees(math32.Vec3(0, 0, 0.5), 0.1, 0, false) {
				require.NoError(t, mesh.Deform(nil, []float32{1}))
			}
		})
		g.shadeIs(square(1, 0, 0.5))
	})
	g.run(t, "a shadow fades when brighter lights take its place", func(t *testing.T) {
		g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(0, 0, 0.5, 0.6)})
		g.frame.Lights[0].Intensity = opt.Of[float32](0.5)
		lit := g.unshadowed().RGBAAt(side/2, side/2).R
		last := g.draw().RGBAAt(side/2, side/2).R
		require.Zero(t, last)
		for i := range 64 { // behind the wall
			g.frame.Lights = append(g.frame.Lights, render.Light{Position: math32.Vec3(float32(i)/64, 0, -1), Direction: math32.Vec3(0, 0, -1), Shadow: true})
		}
		for range 16 {
			now := g.draw().RGBAAt(side/2, side/2).R
			assert.Greater(t, now, last)
			assert.Less(t, now-last, lit/4)
			last = now
		}
		assert.InDelta(t, lit, last, 1)
	})
	g.run(t, "a moving lamp allocates nothing", func(t *testing.T) {
		i := g.box(math32.Vec3(1, 0, 1), math32.Vec3(1, 1, 1))
		frame := func() {
			g.frame.Lights[0].Position.X += 0.01
			g.scene.SetTransform(i, placed(1, g.frame.Lights[0].Position.X, 1, 1))
			if err := g.Render(g.frame); err != nil {
				t.Fatal(err)
			}
		}
		assertNoAllocations(t, frame)
		assert.Equal(t, 6, g.Stats().ShadowFaces)
	})
}
