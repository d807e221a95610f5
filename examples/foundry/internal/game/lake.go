package game

import (
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// Lake is a sensor that melts whatever falls in.
type Lake struct{}

// Melt is sent to what has fallen into the lake.
type Melt struct{}

// OnCollisionEnter makes the splash.
func (Lake) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if !ctx.Scene().World().Alive(hit.Other) {
		return
	}
	g, at := gameOf(ctx), math32.Vec2(placeOf(ctx, hit.Other).X, lakeLevel)
	splash.burst(ctx, at)
	g.sounds.play(ctx, g.sounds.hiss, at, 1)
	script.Send(ctx, hit.Other, Melt{})
}
