package particles_test

import (
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/timer"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func setup(e *engine.Engine) error {
	if err := e.Use(particles.Plugin()); err != nil {
		return err
	}
	e.Scene().Spawn(scene.At(0, 0, 0), particles.Emitter{
		Rate:    opt.Float(200),
		Speed:   opt.Of(particles.Between(4, 5)),
		Gravity: math32.Vec3(0, -9.8, 0),
	})
	return nil
}

// Puffer is a script for an entity with an Emitter whose Rate is 0.
type Puffer struct{}

func (Puffer) OnFixedUpdate(ctx *script.Context) {
	if ctx.Input().Pressed(input.KeySpace) {
		particles.Emit(ctx, ctx.Entity(), 30)
	}
}

func explode(s *scene.Scene, at scene.Transform) {
	s.Spawn(at, timer.Lifetime{Seconds: 1}, particles.Emitter{
		Rate: opt.Float(0), Bursts: []particles.Burst{{Count: 300}}, Once: true,
		Shape: particles.Point, Lifetime: particles.Between(0.4, 1), Speed: opt.Of(particles.Between(2, 9)), Drag: 3,
	})
}
