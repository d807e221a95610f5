package main

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Sway swings a camera slowly to and fro about what it looks at.
type Sway struct{ From, Target math32.Vector3 }

func (s *Sway) OnUpdate(ctx *script.Context) {
	if ctx.Input().Pressed(input.KeyEscape) {
		ctx.Quit()
	}
	turn := math32.QuatAxisAngle(math32.Vec3(0, 1, 0), 0.16*math32.Sin(0.2*float32(ctx.Time())))
	*scene.Edit[scene.Transform](ctx.Scene(), ctx.Entity()) = scene.Transform{Position: s.Target.Add(turn.Rotate(s.From.Sub(s.Target)))}.LookAt(s.Target)
}

// Flicker varies a point light about an intensity.
type Flicker struct{ Intensity float32 }

func (f *Flicker) OnUpdate(ctx *script.Context) {
	t := float32(ctx.Time())
	scene.Edit[scene.PointLight](ctx.Scene(), ctx.Entity()).Intensity = opt.Of(f.Intensity * (1 + 0.12*math32.Sin(11*t) + 0.08*math32.Sin(27*t)))
}
