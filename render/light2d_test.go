package render_test

import (
	"math"
	"math/rand/v2"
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

var litLayer = render.LayerOptions{Lit: true, Filter: asset.FilterNearest}

// middleOf returns the point of the world at a pixel, for the zero camera.
func middleOf(x, y int) math32.Vector2 { return v2(float32(x)+0.5-side/2, side/2-float32(y)-0.5) }

func falloff(l render.Light2D, at math32.Vector2) float64 {
	return math.Pow(max(1-float64(at.Distance(l.Position)/l.Range), 0), 2)
}

func (p picture) light(x, y int) float64 { return float64(math32.Hex(uint32(p.RGBAAt(x, y).R)).B) }

func outline(rim float32, points ...math32.Vector2) (edges []render.ShadowEdge) {
	for i, p := range points {
		edges = append(edges, render.ShadowEdge{From: p, To: points[(i+1)%len(points)], Rim: rim})
	}
	return edges
}

func TestLights2D(t *testing.T) {
	g := newRig(t)
	start := func(l render.Lighting2D) *render.Layer {
		g.frame.Layers, g.frame.Lighting2D, g.frame.Camera2D = nil, l, render.Camera2D{}
		return g.layer(litLayer, block(-99, -99, 198, 198, white))
	}

	t.Run("sum over the ambient light", func(t *testing.T) {
		random, lighting := rand.New(rand.NewPCG(1, 2)), render.Lighting2D{Ambient: gray(0.05)}
		for range 70 {
			at := v2(random.Float32()*100-50, random.Float32()*100-50)
			lighting.Lights = append(lighting.Lights, render.Light2D{Position: at, Range: 5 + 25*random.Float32(), Intensity: opt.Float(0.2)})
		}
		start(lighting)
		g.frame.Lighting2D.Lights = append(g.frame.Lighting2D.Lights, render.Light2D{}, render.Light2D{Range: 9, Position: v2(math32.NaN(), 0)})
		g.layer(onScreen, block(0, 0, side, 1, green))
		p := g.draw()
		p.allIs(0, 0, side, 1, green)
		for i := side; i < side*side; i++ {
			want := 0.05
			for _, l := range lighting.Lights {
				want += 0.2 * falloff(l, middleOf(i%side, i/side))
			}
			require.InDelta(t, want, p.light(i%side, i/side), 0.008)
		}
	})

	t.Run("have cones that turn with the world", func(*testing.T) {
		cone := render.Light2D{Range: 60, Direction: math32.Pi / 2, InnerAngle: 0.3, OuterAngle: 0.5}
		start(render.Lighting2D{Lights: []render.Light2D{cone}})
		p := g.draw()
		p.pixelIs(32, 12, gray(falloff(cone, middleOf(32, 12))))
		p.pixelIs(46, 12, black)
		p.pixelIs(32, 52, black)
		g.frame.Camera2D.Rotation = math32.Pi / 2
		g.draw().pixelIs(52, 32, gray(falloff(cone, middleOf(52, 32))))
	})

	// A slope that faces the light gets cos(a) + sin(a) × distance / height of what flat ground does.
	t.Run("follow normal maps through flips and turns", func(t *testing.T) {
		const sine, cosine = 0.6, 0.8
		sheet := painted(4, 2, func(x, _ int) uint32 { return [...]uint32{0xcc80e6ff, 0x80cce6ff}[x/2] }) // right, and up
		for _, c := range []struct {
			cell   float32
			sprite render.Sprite
			faces  math32.Vector2
		}{
			{0, render.Sprite{}, v2(1, 0)}, {1, render.Sprite{}, v2(0, 1)},
			{0, render.Sprite{FlipX: true}, v2(-1, 0)}, {1, render.Sprite{FlipY: true}, v2(0, -1)},
			{0, render.Sprite{Rotation: math32.Pi / 2}, v2(0, 1)}, {1, render.Sprite{Rotation: math32.Pi / 2, Scale: v2(2, -1)}, v2(1, 0)},
		} {
			at, s := middleOf(32, 32), c.sprite
			lamp := render.Light2D{Position: at.AddScaled(c.faces, 20), Range: 50, Height: 20}
			s.Image, s.Normals, s.Source, s.Size = solid(2, 1, white), sheet, math32.Rect(c.cell, 0, 1, 1), v2(20, 20)
			l := start(render.Lighting2D{Lights: []render.Light2D{lamp}})
			require.Equal(t, s, l.At(l.Add(s)))
			assert.InDelta(t, falloff(lamp, at)*(cosine+sine), g.draw().light(32, 32), 0.015, "%+v", c)
		}
	})

	// The expected share comes from rays to points across the light, which is brightest in its middle.
	t.Run("cast soft shadows", func(t *testing.T) {
		for turn := float32(0); turn < 6; turn += 0.7 {
			lamp := render.Light2D{Position: v2(-15, 1).Rotate(turn), Range: 400, Radius: 3}
			edges := outline(0, v2(-4, -5).Rotate(turn), v2(3, -3).Rotate(turn), v2(0, 6).Rotate(turn))
			start(render.Lighting2D{Lights: []render.Light2D{lamp}, Edges: edges})
			p := g.draw()
			for i := range side * side {
				if at := middleOf(i%side, i/side); at.Length() > 8 {
					require.InDelta(t, falloff(lamp, at)*unblocked(at, lamp, edges), p.light(i%side, i/side), 0.025, "at %v, turned %v", at, turn)
				}
			}
		}
	})

	t.Run("reach into a solid's rim, and not through it", func(t *testing.T) {
		lamp := render.Light2D{Position: v2(-20, 0), Range: 400, Radius: 1}
		wall := func(rim float32) []render.ShadowEdge {
			return outline(rim, v2(0, -50), v2(10, -50), v2(10, 50), v2(0, 50))
		}
		start(render.Lighting2D{Lights: []render.Light2D{lamp}, Edges: wall(20)})
		p := g.draw()
		assert.InDelta(t, falloff(lamp, middleOf(37, 32))*(1-5.5/20)*(1-5.5/20), p.light(37, 32), 0.01)
		p.allIs(43, 0, 21, side, black)
		g.frame.Lighting2D.Edges = wall(math32.Inf(1))
		p = g.draw()
		p.pixelIs(40, 32, gray(falloff(lamp, middleOf(40, 32))))
		p.allIs(43, 0, 21, side, black)

		lamp.Position = v2(5, 0)
		g.frame.Lighting2D.Lights[0] = lamp
		g.draw().pixelIs(60, 32, gray(falloff(lamp, middleOf(60, 32))))
	})

	t.Run("fall on a material, and not on what is additive", func(*testing.T) {
		l := start(render.Lighting2D{Ambient: gray(0.25)})
		l.SetOptions(render.LayerOptions{Lit: true, Material: g.material(compile(t, spriteShader("", "ingotSpriteColor().bgra")))})
		l.Add(render.Sprite{Size: v2(8, 8), Tint: opt.Of(math32.RGBA(0.5, 0, 0, 1)), Additive: true})
		p := g.draw()
		p.pixelIs(5, 5, gray(0.25))
		p.pixelIs(32, 32, math32.RGB(0.25, 0.25, 0.75))
	})
}

func unblocked(at math32.Vector2, l render.Light2D, edges []render.ShadowEdge) (share float64) {
	const rays = 200
	across := l.Position.Sub(at).Normalize().Rotate(math32.Pi / 2).Scale(l.Radius)
	for i := range rays {
		u := (float32(i)+0.5)/rays*2 - 1
		ray, weight := l.Position.AddScaled(across, u).Sub(at), 1.5*float64(1-u*u)/rays
		for _, e := range edges {
			along, to := e.To.Sub(e.From), e.From.Sub(at)
			if s, r := to.Cross(along)/ray.Cross(along), to.Cross(ray)/ray.Cross(along); s > 0 && s < 1 && r >= 0 && r <= 1 {
				weight = 0
			}
		}
		share += weight
	}
	return share
}

func TestPassesAndBloomSeeChosenLayers(t *testing.T) {
	g := newRigWith(t, render.Options{Validate: true, Samples: 4})
	checks := painted(side, 8, func(x, y int) uint32 { return [...]uint32{0xff0000ff, 0x0000ffff}[(x+y)%2] })
	g.layer(crisp, stretched(checks, 0, 0, side, 8))
	chosen := g.layer(render.LayerOptions{Screen: true, PostProcess: true}, block(28, 28, 8, 8, red.Scale(3)))
	g.layer(onScreen, block(0, 56, side, 8, red))
	g.frame.Post = []*render.Material{g.material(compile(t, "#pragma stage fragment\n#include \"ingot/post_fragment.glsl\"\n"+
		"void main() { ingotOutput(ingotSceneColor(ingotUV()).grb / 4); }"))}
	check := func(behind math32.Color) {
		t.Helper()
		p := g.draw()
		p.pixelIs(10, 4, green.Scale(0.25))
		p.pixelIs(11, 4, blue.Scale(0.25))
		p.allIs(28, 28, 8, 8, green.Scale(0.75))
		p.pixelIs(27, 28, behind)
		p.allIs(0, 56, side, 8, red)
	}
	g.frame.RenderScale = 0.5
	check(black)
	g.patch(blue, placed(0, 0, 0, 2))
	check(blue.Scale(0.25))
	g.frame.RenderScale = 1
	chosen.SetOptions(render.LayerOptions{Screen: true, PostProcess: true, BlendSRGB: true})
	check(blue.Scale(0.25))

	g.frame.Views = []render.View{{NoScene: true, Post: g.frame.Post, Layers: g.frame.Layers[:2]}}
	g.frame.Layers = g.frame.Layers[2:]
	check(black)

	g.frame.Views[0].Post, g.frame.Environment.Bloom = nil, 0.3
	p := g.draw()
	assert.Greater(t, p.light(38, 32), 0.01, "beside the bright sprite")
	assert.Less(t, p.light(5, 54), 0.01, "beside the HUD")
}

func TestASteadyFrameOfLights2DAllocatesNothing(t *testing.T) {
	g := newRigWith(t, render.Options{})
	g.layer(litLayer, render.Sprite{Size: v2(side, side), Normals: solid(1, 1, blue)})
	g.frame.Lighting2D = render.Lighting2D{Lights: []render.Light2D{{Range: 40}}, Edges: outline(1, v2(4, 4), v2(9, 4), v2(9, 9))}
	for range 8 {
		g.render()
	}
	assertNoAllocations(t, g.render)
}

func TestAShaderFromBeforeLightsIsNamed(t *testing.T) {
	compiled, err := os.ReadFile("testdata/interface1/plain_sprite.shader")
	require.NoError(t, err)
	old, err := material.ParseShader(compiled)
	require.NoError(t, err)
	g := newRig(t)
	g.layer(render.LayerOptions{Order: 3, Lit: true, Material: g.material(material.NewValues(old))}, render.Sprite{})
	oneLine(t, g.Render(g.frame), "layer 3", "compile it again")
}
