package render

import (
	"math"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/texture"
)

// SkyImage returns a new copy of the built-in panorama, for [Renderer.NewEnvironmentMap]:
// a hazy day with a few bright clouds, over grey ground. It has no sun, so that a [Sun] can be anywhere.
func SkyImage() *asset.Image {
	const width, height = 256, 128
	zenith, horizon, ground := math32.Vec3(0.42, 0.52, 0.72), math32.Vec3(0.9, 0.9, 0.9), math32.Vec3(0.26, 0.245, 0.23)
	clouds := [...]math32.Vector3{{X: 0.5, Y: 0.6, Z: 0.7}, {X: -0.9, Y: 0.4, Z: 0.3}, {X: 0.2, Y: 0.5, Z: -0.9}}
	return texture.FloatImage("sky", width, height, func(x, y int) (r, g, b float32) {
		around, down := ((float32(x)+0.5)/width-0.5)*2*math.Pi, (float32(y)+0.5)/height*math.Pi
		d := math32.Vec3(math32.Cos(around)*math32.Sin(down), math32.Cos(down), math32.Sin(around)*math32.Sin(down))
		c := zenith.Lerp(horizon, math32.Exp(-4*d.Y))
		if d.Y < 0 {
			c = ground.Lerp(horizon, math32.Exp(25*d.Y))
		}
		for _, center := range clouds {
			away := d.Sub(center.Normalize())
			away.Y *= 2
			spread := away.LengthSq() / 0.12
			c = c.Lerp(math32.Vec3(3, 2.9, 2.75), math32.Exp(-spread*spread))
		}
		return c.X, c.Y, c.Z
	})
}
