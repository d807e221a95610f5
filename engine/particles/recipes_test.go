package particles_test

import (
	"math"

	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func fire() particles.Emitter {
	return particles.Emitter{
		Rate: opt.Float(70), Prewarm: true, Shape: particles.Disc, Radius: 0.25,
		Lifetime: particles.Between(0.6, 1.1), Speed: opt.Of(particles.Between(0.4, 0.9)), Size: particles.Between(0.4, 0.6),
		Gravity: math32.Vec3(0, 2, 0), Turbulence: 0.3, TurbulenceSize: 0.6,
		Shading: particles.Additive, Noise: 1, Softness: 0.15, Stretch: 0.25, SortOffset: 1,
		SizeOverLife: []particles.Key{{At: 0, Value: 0.8}, {At: 0.2, Value: 1}, {At: 1, Value: 0.2}},
		ColorOverLife: []particles.ColorKey{
			{At: 0, Color: math32.RGBA(1, 0.6, 0.1, 0)},
			{At: 0.15, Color: math32.RGBA(1, 0.48, 0.02, 0.5)},
			{At: 0.6, Color: math32.RGBA(1, 0.22, 0, 0.45)},
			{At: 1, Color: math32.RGBA(0.6, 0.04, 0, 0)},
		},
	}
}

func smoke() particles.Emitter {
	return particles.Emitter{
		Rate: opt.Float(14), Prewarm: true, Spread: opt.Float(0.2),
		Lifetime: particles.Between(4, 5), Speed: opt.Of(particles.Between(0.7, 1)), Size: particles.Between(0.6, 0.9),
		Angle: particles.Between(0, 2*math.Pi), Spin: particles.Between(-0.5, 0.5),
		Gravity: math32.Vec3(0.15, 0.15, 0), Drag: 0.4, Turbulence: 0.15, TurbulenceSize: 1.5,
		Shading: particles.Lit, Noise: 1, Softness: 0.5, Color: opt.Of(math32.RGBA(0.4, 0.4, 0.4, 0.5)),
		SizeOverLife: []particles.Key{{At: 0, Value: 0.7}, {At: 1, Value: 2.8}},
	}
}

func sparks() particles.Emitter {
	return particles.Emitter{
		Rate: opt.Float(200), Spread: opt.Float(0.5),
		Lifetime: particles.Between(0.5, 1.2), Speed: opt.Of(particles.Between(3, 7)), Size: particles.Between(0.015, 0.03),
		Gravity: math32.Vec3(0, -9.8, 0), Drag: 0.8,
		Shading: particles.Additive, Stretch: 0.05, Brightness: 4,
		ColorOverLife: []particles.ColorKey{
			{At: 0, Color: math32.RGBA(1, 0.7, 0.2, 1)},
			{At: 0.5, Color: math32.RGBA(1, 0.35, 0.02, 1)},
			{At: 1, Color: math32.RGBA(0.5, 0.06, 0, 0)},
		},
	}
}
