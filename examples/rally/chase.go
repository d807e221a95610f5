package main

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// Chase keeps its camera behind a target, and above the ground.
type Chase struct {
	Target  ecs.Entity
	Heading math32.Vector3 // it lags the target's, so that a slide shows
}

// OnLateUpdate follows the target where it is drawn, which is between two steps.
func (c *Chase) OnLateUpdate(ctx *script.Context) {
	target := ctx.Scene().DrawnMatrix(c.Target)
	c.Heading = c.Heading.Lerp(target.MulDirection(vec(0, 0, -1)), 1-math32.Exp(-2.5*ctx.Delta()))
	at := target.Translation()
	eye := at.AddScaled(vec(c.Heading.X, 0, c.Heading.Z).Normalize(), -7.5)
	eye.Y = max(at.Y+2.6, ground(eye.X, eye.Z).Y+1)
	*script.Edit[scene.Transform](ctx) = scene.Transform{Position: eye}.LookAt(at.Add(vec(0, 1, 0)))

	if ctx.Input().Pressed(input.KeyEscape) {
		ctx.Quit()
	}
}
