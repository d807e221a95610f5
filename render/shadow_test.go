package render_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// shadeAWall leaves x and y from -0.25 to 0.25 in the shadow of a square that is out of view.
func (g *rig) shadeAWall() {
	g.frame.Environment.Sun = sunAt(math.Pi / 4)
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(0, 0, 0, 8)})
	g.scene.Add(render.InstanceOptions{Mesh: g.quad, Transform: placed(50, 0, 50, 0.5)})
}

func TestAShadowsEdgeIsWithinAPixelInEveryCascade(t *testing.T) {
	g := newRig(t)
	g.shadeAWall()
	sunlit := reflected(1, 0, 1, math.Pi/4)
	for _, distance := range []float32{2, 9, 25} {
		g.frame.Camera = render.Camera{Position: math32.Vec3(0, 0, distance), FieldOfView: 2 * math32.Atan(1/distance)}
		p := g.draw()
		for at, want := range map[int]math32.Color{22: sunlit, 25: black, 38: black, 41: sunlit} { // the edges are at 24 and 40
			p.pixelIs(at, side/2, want)
			p.pixelIs(side/2, at, want)
		}
	}
}

func TestCoarseShadowsHoldStillAsTheCameraMoves(t *testing.T) {
	g := newRig(t)
	g.shadeAWall()
	g.frame.Environment.Sun.ShadowResolution = 64
	g.frame.Camera.Height = 2
	before := g.draw()
	before.shows(0, 0, black)
	for pixels := 1; pixels < 4; pixels++ {
		g.frame.Camera.Position.X = float32(pixels) * 2 / side
		after := g.draw()
		for x := 8; x < side-8; x++ {
			assert.InDelta(t, before.RGBAAt(x+pixels, side/2).R, after.RGBAAt(x, side/2).R, 2)
		}
	}
}
