package render_test

import (
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

var faceUp = math32.QuatAxisAngle(math32.Vec3(1, 0, 0), -math.Pi/2)

func (g *rig) aim(from, at math32.Vector3) {
	g.frame.Camera.Position, g.frame.Camera.Rotation = from, math32.QuatLookAt(at.Sub(from), math32.Vector3{})
}

// redAt returns the linear red of the pixel that shows a point.
func (g *rig) redAt(p picture, point math32.Vector3) float64 {
	at, _ := g.frame.Camera.WorldToScreen(point, p.Rect.Dx(), p.Rect.Dy())
	return float64(math32.Hex(uint32(p.RGBAAt(int(at.X), int(at.Y)).R) << 16).R)
}

// farthest returns the largest difference between two pictures, in levels.
func farthest(a, b picture) (most int) {
	for i := range a.Pix {
		most = max(most, int(a.Pix[i])-int(b.Pix[i]), int(b.Pix[i])-int(a.Pix[i]))
	}
	return most
}

func TestAmbientOcclusion(t *testing.T) {
	for _, samples := range []int{1, 4} {
		g := newRigWith(t, render.Options{Validate: true, Samples: samples, Width: 96, Height: 96})
		air, matt := &g.frame.Environment, g.pbr(asset.Material{})
		add := func(m *render.Material, at render.Transform, turn math32.Quaternion) render.Instance {
			at.Rotation = turn
			return g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: m, Transform: at})
		}
		change := func() int {
			air.Occlusion = 0
			plain := g.draw()
			air.Occlusion = 1
			return farthest(plain, g.draw())
		}
		air.Sky, air.Ground, air.OcclusionRadius = opt.Of(white), opt.Of(white), 1
		add(matt, placed(0, 0, 0, 40), faceUp)
		for _, height := range []float32{0, 3} {
			g.frame.Camera.Height = height
			for _, y := range []float32{0.2, 2} {
				g.aim(math32.Vec3(0.7, y, 2), math32.Vector3{})
				assert.Zero(t, change(), "a flat floor, from %v m up", y)
			}
		}

		g.frame.Camera.Height = 0
		g.aim(math32.Vec3(0.5, 2.5, 2.5), math32.Vector3{})
		hovering := add(matt, placed(0.3, 1.5, 1.5, 0.5), math32.QuatAxisAngle(math32.Vec3(0, 0, 1), 0.3))
		assert.LessOrEqual(t, change(), 1, "no halo round what is farther from the floor than the radius")
		g.scene.Remove(hovering)

		add(matt, placed(0, 0, 0, 40), math32.Quaternion{})
		air.OcclusionRadius = 2
		for _, height := range []float32{3, 0} {
			g.frame.Camera.Height = height
			p := g.draw()
			// A long, high wall hides half of the sky from the floor at its foot.
			low, high := 1.0, 0.0
			for x := float32(-0.6); x < 0.6; x += 0.02 {
				seen := g.redAt(p, math32.Vec3(x, 0, 0.07))
				low, high = min(low, seen), max(high, seen)
			}
			assert.InDelta(t, 0.55, low, 0.07)
			assert.Less(t, high-low, 0.06, "noise")
			assert.InDelta(t, 1, g.redAt(p, math32.Vec3(0, 0, 1.7)), 0.02)
		}
		full := g.redAt(g.draw(), math32.Vec3(0, 0, 0.07))
		air.Occlusion = 0.5
		assert.InDelta(t, (1+full)/2, g.redAt(g.draw(), math32.Vec3(0, 0, 0.07)), 0.02)
		if samples == 1 {
			// The corner goes on unchanged in a mirror across it, which is here the second of two views, at another scale.
			g.frame.RenderScale, air.Occlusion = 1.5, 1
			g.frame.Views = []render.View{{}, {Camera: g.frame.Camera, Mirror: opt.Of(render.Plane{Point: math32.Vec3(0.6, 0, 0), Normal: math32.Vec3(1, 0, 0)})}}
			p := g.draw()
			assert.InDelta(t, full, g.redAt(p, math32.Vec3(1.2, 0, 0.07)), 0.07)
			assert.InDelta(t, 1, g.redAt(p, math32.Vec3(0.9, 0, 1.5)), 0.03)
			g.Resize(16, 16)
			assertNoAllocations(t, func() { _ = g.Render(g.frame) })
			continue
		}

		// A white sheet, far from the corner, takes none of its darkness on any sample, and leaves none out round it.
		air.Occlusion, air.OcclusionRadius = 1, 1
		slanted := math32.QuatAxisAngle(math32.Vec3(0, 0, 1), 0.3)
		sheet := add(g.flat, placed(0.3, 1.5, 1.5, 0.5), slanted)
		unlit := g.draw()
		g.scene.Remove(sheet)
		for name, m := range map[string]*render.Material{
			"opaque": matt, "masked": g.pbr(asset.Material{AlphaMode: asset.AlphaMask}),
		} {
			sheet = add(m, placed(0.3, 1.5, 1.5, 0.5), slanted)
			assert.LessOrEqual(t, farthest(unlit, g.draw()), 2, name)
			g.scene.Remove(sheet)
		}
		sheet = add(g.pbr(asset.Material{AlphaMode: asset.AlphaBlend}), placed(0, 0.1, 0.1, 1), slanted)
		assert.InDelta(t, 1, g.redAt(g.draw(), math32.Vec3(0, 0.1, 0.1)), 0.01, "a blended sheet, just before the corner")
		g.scene.Remove(sheet)
		bare := g.draw()
		sheet = add(g.pbr(asset.Material{AlphaMode: asset.AlphaMask, BaseColor: opt.Of(white.Alpha(0))}), placed(0, 0.3, 0.3, 1), slanted)
		assert.Zero(t, farthest(bare, g.draw()), "a hole hides nothing")
		g.scene.Remove(sheet)

		air.Sky, air.Ground = opt.Of(black), opt.Of(black)
		air.Sun = render.Sun{NoShadow: true}
		stored, err := os.ReadFile("testdata/stripes.v1.shader")
		require.NoError(t, err)
		shader, err := render.ParseShader(stored)
		require.NoError(t, err)
		add(g.material(material.NewValues(shader)), placed(0, 0.5, 0.4, 1), slanted)
		assert.Zero(t, change(), "direct light, and a shader of interface 1")
	}
}
