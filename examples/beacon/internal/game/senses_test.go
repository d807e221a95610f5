package game

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// The buoy lies to the left of the start.
func TestTheBellIsHeardFromItsSide(t *testing.T) {
	p := start(t)
	p.level().Destroy(p.level().ByID("music"))
	listen := func() (left, right float32) {
		p.Run(second / 4)
		samples := p.Record(func() { p.Run(3 * second) })
		for i := 0; i < len(samples); i += 2 {
			left, right = left+samples[i]*samples[i], right+samples[i+1]*samples[i+1]
		}
		return left, right
	}
	left, right := listen()
	assert.Greater(t, left, 2*right)

	p.Engine().Input().MoveBy(math32.Vec2(math32.Pi/mouseRate, 0))
	left, right = listen()
	assert.Greater(t, right, 2*left, "after turning round")
}

func TestThePictureNeedsNoShaderCompiler(t *testing.T) {
	t.Setenv("PATH", "")
	p := open(t, engine.Options{Width: 320, Height: 180, Samples: 1, Validate: true})
	assert.Empty(t, p.level().Warnings())
	scene.Edit[scene.Sun](p.level(), p.level().ByID("sun")).ShadowResolution = 256
	p.Tap(input.KeyEnter)
	p.Run(second)
	picture := p.Screenshot()
	color := func(point math32.Vector3) (r, g, b int) {
		at := p.Pixel(point)
		c := picture.RGBAAt(int(at.X), int(at.Y))
		return int(c.R), int(c.G), int(c.B)
	}
	r, g, b := color(p.at().Add(math32.Vec3(0, 0.72, 0)))
	assert.Greater(t, min(r, g), b+50, "the hat is yellow")
	r, g, b = color(p.at().Add(math32.Vec3(1, -0.7, 1.5)))
	assert.Greater(t, g, max(r, b)+20, "the grass is green")
	r, g, b = color(math32.Vec3(-16, 0, -14))
	assert.Greater(t, min(g, b), r+30, "the sea is blue")
}
