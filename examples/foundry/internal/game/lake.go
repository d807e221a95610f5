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
	g.sparks.burst(ctx, at, 24, spray{color: gold, speed: 4, lift: 6, weight: 18, life: 0.8})
	g.sounds.play(ctx, g.sounds.hiss, at, 1)
	script.Send(ctx, hit.Other, Melt{})
}

// OnFixedUpdate sends embers up from the part that is in view.
func (Lake) OnFixedUpdate(ctx *script.Context) {
	if s := gameOf(ctx).sparks; s.random.IntN(4) == 0 {
		at := math32.Vec2(ctx.Camera2D().Position.X+14*(2*s.random.Float32()-1), lakeLevel)
		s.burst(ctx, at, 1, spray{color: ember, speed: 0.7, lift: 0.8, weight: -0.3, life: 5})
	}
}
