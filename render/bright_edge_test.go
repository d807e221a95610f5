package render_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func TestBrightEdgesDoNotStep(t *testing.T) {
	g := newRigWith(t, render.Options{Validate: true, Samples: 4})
	air, at := &g.frame.Environment, placed(0, 0, 0, 1)
	at.Rotation = math32.QuatAxisAngle(math32.Vec3(0, 0, 1), 0.1)
	square := g.patch(white, at)
	paint := func(c math32.Color) picture {
		g.scene.Remove(square)
		square = g.patch(c, at)
		return g.draw()
	}
	linear := func(p picture, x, y int) math32.Color {
		c := p.RGBAAt(x, y)
		return math32.Hex(uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B))
	}
	coverage := g.draw()
	var edge []image.Point
	for i := range side * side {
		if c := coverage.Pix[4*i]; c != 0 && c != 255 {
			edge = append(edge, image.Pt(i%side, i/side))
		}
	}
	assert.Greater(t, len(edge), side)
	follows := func(p picture, want func(covered float32) math32.Color) {
		t.Helper()
		for _, e := range edge {
			p.pixelIs(e.X, e.Y, want(math32.Round(4*linear(coverage, e.X, e.Y).R)/4))
		}
	}
	follows(paint(gray(3)), gray(3).Scale) // with no tone map, light stays linear
	for _, air.ToneMap = range []render.ToneMap{render.ToneMapACES, render.ToneMapNeutral} {
		for _, c := range []math32.Color{gray(50), math32.RGB(9, 4, 1)} {
			p := paint(c)
			follows(p, linear(p, side/2, side/2).Scale)
		}
	}
	// Within the display's range it is the light that is averaged, and Neutral takes 0.04 from that.
	follows(paint(gray(0.75)), func(covered float32) math32.Color { return gray(0.75*float64(covered) - 0.04) })

	// The glow is that of the plain average, with or without a full-screen pass.
	at.Scale, air.Bloom = math32.Vec3(0.5, 0.02, 1), 0.5
	air.ToneMap = render.ToneMapNone
	glow := linear(paint(gray(100)), side/2, side/2-8).R
	assert.InDelta(t, 0.4, glow, 0.3)
	air.ToneMap = render.ToneMapNeutral
	g.draw().pixelIs(side/2, side/2-8, gray(float64(glow)-0.04))
	g.frame.Post = []*render.Material{g.material(compile(t, `#pragma stage fragment
#include "ingot/post_fragment.glsl"
void main() { ingotOutput(ingotSceneColor(ingotUV())); }`))}
	g.draw().pixelIs(side/2, side/2-8, gray(float64(glow)-0.04))
	assertNoAllocations(t, func() { _ = g.Render(g.frame) })
}
