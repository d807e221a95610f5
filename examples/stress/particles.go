package main

import (
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// fillParticles makes one emitter that has count alive from the first frame.
func fillParticles(e *engine.Engine, count int) error {
	const lifetime = 4
	if err := e.Use(particles.Plugin()); err != nil {
		return err
	}
	s := e.Scene()
	s.Spawn(scene.At(0, 4, 10).LookAt(math32.Vec3(0, 2, 0)), scene.Camera{})
	s.Spawn(scene.Sun{NoShadow: true}, scene.Environment{Background: opt.Of(math32.RGB(0.002, 0.002, 0.006))})
	s.Spawn(particles.Emitter{
		Rate: opt.Float(float32(count) / lifetime), Lifetime: particles.Exactly(lifetime), Prewarm: true,
		Shape: particles.Ring, Radius: 2, Spread: opt.Float(0.2), Speed: opt.Of(particles.Between(0.5, 1)), Size: particles.Exactly(0.02),
		Gravity: math32.Vec3(0, 0.8, 0), Drag: 0.3, Turbulence: 0.7, TurbulenceSize: 2.5,
		Shading: particles.Additive, Brightness: min(300_000/float32(count), 30),
		ColorOverLife: []particles.ColorKey{
			{At: 0, Color: math32.RGBA(1, 0.4, 0.1, 1)}, {At: 0.6, Color: math32.RGBA(0.2, 0.4, 1, 1)}, {At: 1, Color: math32.RGBA(0.4, 0.1, 1, 0)},
		},
	})
	return nil
}
