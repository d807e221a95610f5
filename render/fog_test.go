package render_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// throughFog sums the density along a line in small steps, and returns the share of light that is left.
func throughFog(e *render.Environment, from, to math32.Vector3) float64 {
	const steps = 2000
	depth := 0.0
	for i := range steps {
		y := from.Lerp(to, (float32(i)+0.5)/steps).Y
		depth += float64(e.Fog) * math.Exp(float64(-e.FogFalloff*(y-e.FogHeight))) * float64(to.Sub(from).Length()) / steps
	}
	return math.Exp(-depth)
}

func TestFogThinsWithHeightAndTakesTheSkysColour(t *testing.T) {
	g := newRig(t)
	air := &g.frame.Environment
	air.Fog, air.FogFalloff, air.FogHeight = 0.4, 1.5, 0.2
	wall := g.patch(white, placed(0, 0, 0, 2))
	for _, height := range []float32{0, 2} {
		g.frame.Camera.Height = height
		p := g.draw()
		for row := 0; row < side; row += 7 {
			at, eye := math32.Vec3(1.0/side, 1-(2*float32(row)+1)/side, 0), g.frame.Camera.Position
			if height > 0 {
				eye.Y = at.Y
			}
			p.pixelIs(side/2, row, gray(throughFog(air, eye, at)))
		}
	}

	// A mirror's view has only the fog beyond the mirror.
	g.frame.Camera.Height, g.frame.Camera.Position.Y = 0, 0
	g.frame.Views = []render.View{{Camera: g.frame.Camera, Mirror: opt.Of(render.Plane{Point: math32.Vec3(0, -0.25, 0), Normal: math32.Vec3(0, 1, 0)})}}
	const row = 56
	y := 1 - (2*float32(row)+1)/side
	g.draw().pixelIs(side/2, row, gray(throughFog(air, math32.Vec3(0, -0.25, 2-2*0.25/-y), math32.Vec3(0, -0.5-y, 0))))
	g.frame.Views = nil

	air.Fog, air.FogFalloff, air.FogSky, air.Sky, air.Ground = 100, 0, 1, opt.Of(blue), opt.Of(red)
	p := g.draw()
	p.shows(0, 0.9, blue)
	assert.Greater(t, p.RGBAAt(side/2, side-1).B, uint8(230), "fog below the horizon is lit by the sky too")
	g.scene.Remove(wall)

	// A panorama's middle is towards +X, so its first half is round -Z.
	halves := &asset.Image{Width: 64, Height: 32}
	for i := range 64 * 32 {
		halves.Pix = append(halves.Pix, byte(255*(1-i%64/32)), 0, byte(255*(i%64/32)), 255)
	}
	sky, err := g.NewEnvironmentMap(halves, render.EnvironmentMapOptions{})
	require.NoError(t, err)

	// Ground that ends in thick fog cannot be told from no ground.
	air.Fog, air.FogHeight, g.frame.Camera.Position.Y = 0.1, 0, 30
	for _, air.Map = range []*render.EnvironmentMap{nil, sky} {
		for _, air.FogFalloff = range []float32{0, 0.02} {
			air.Background = opt.Value[math32.Color]{}
			without := g.draw()
			far := placed(0, 0, -700, 1000)
			far.Rotation = faceUp
			ground := g.patch(green, far)
			assert.LessOrEqual(t, farthest(without, g.draw()), 1, "falloff %v", air.FogFalloff)
			g.scene.Remove(ground)
		}
	}
	air.Background = opt.Of(green)
	for rotation, want := range map[float32]math32.Color{0: red, math.Pi: blue} {
		air.MapRotation = rotation
		c := g.draw().RGBAAt(side/2, side/2+4)
		assert.InDelta(t, 0, math32.Vec3(want.R, want.G, want.B).Distance(math32.Vec3(float32(c.R), float32(c.G), float32(c.B)).Scale(1.0/255)), 0.3)
	}
	air.Map, air.FogFalloff, air.Background = nil, 1, opt.Of(green)
	g.draw().shows(0, 0.9, green) // from above the fog, the sky is clear
	assertNoAllocations(t, func() { _ = g.Render(g.frame) })
}
