package main

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

const (
	firstDolls = 3 // which drop by themselves, one a second
	maxDolls   = 12
)

var cloths = [...]uint32{0xd9482b, 0xf0b429, 0x8e5bd0}

// Director drops dolls from the top of the stair, and handles the input that is not the walker's.
type Director struct {
	Dolls   []ecs.Entity // oldest first
	Dropped int
}

// OnFixedUpdate drops the first dolls.
func (d *Director) OnFixedUpdate(ctx *script.Context) {
	if d.Dropped < firstDolls && ctx.Time() > float64(d.Dropped) {
		d.drop(ctx)
	}
}

// OnInput drops, shoves and quits.
func (d *Director) OnInput(ctx *script.Context, event input.Event) {
	if event.Kind != input.Press {
		return
	}
	switch event.Button {
	case input.KeyEscape:
		ctx.Quit()
	case input.KeyR:
		d.drop(ctx)
	case input.MouseLeft:
		ray := ctx.CursorRay()
		if hit, ok := ctx.Physics().CastRay(ray, 100, physics.QueryFilter{}); ok {
			script.Send(ctx, ecs.Entity(hit.User), Shove{ray.Direction.Scale(60).Add(vec(0, 120, 0)), hit.Point})
		}
	}
}

func (d *Director) drop(ctx *script.Context) {
	if len(d.Dolls) == maxDolls {
		ctx.Scene().Destroy(d.Dolls[0])
		d.Dolls = d.Dolls[1:]
	}
	lane := d.Dropped % len(cloths)
	place := scene.Transform{
		Position: vec(0.4+1.1*float32(lane), deckHeight+0.2, -1.5),
		Rotation: math32.QuatEuler(-0.45, math32.Pi, 0.25*float32(lane-1)),
	}
	doll, err := script.Resource[figure](ctx).spawnDoll(ctx.Scene(), place, vec(0, 0.8, 1.3), cloths[lane])
	ctx.Fail(err)
	d.Dolls = append(d.Dolls, doll)
	d.Dropped++
}
