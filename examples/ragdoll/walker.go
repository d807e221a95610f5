package main

import (
	"errors"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

const (
	walkSpeed = 2 // metres a second
	jumpSpeed = 4.5
)

// route goes up the stair, down the ramp and round again.
var route = []math32.Vector3{vec(-1, 0, 3), vec(-1, 0, -2), vec(-7, 0, -2), vec(-5, 0, 3)}

// Walker steers a character: along the route, or by the keys once one has been pressed.
type Walker struct {
	Goal    int // in route
	Steered bool
	Phase   float32 // of the stride, in radians
	Pace    float32 // from 0, standing, to 1
}

// OnFixedUpdate sets the walk, and turns to face it.
func (w *Walker) OnFixedUpdate(ctx *script.Context) {
	in, c, t := ctx.Input(), script.Edit[scene.Character](ctx), script.Edit[scene.Transform](ctx)
	way := vec(
		in.Axis(input.KeyA, input.KeyD)+in.Axis(input.KeyLeft, input.KeyRight), 0,
		in.Axis(input.KeyW, input.KeyS)+in.Axis(input.KeyUp, input.KeyDown),
	)
	if w.Steered = w.Steered || way.LengthSq() > 0; !w.Steered {
		if way = route[w.Goal].Sub(vec(t.Position.X, 0, t.Position.Z)); way.Length() < 0.2 {
			w.Goal = (w.Goal + 1) % len(route)
		}
	}
	c.Walk = way.Normalize().Scale(walkSpeed)
	if in.Pressed(input.KeySpace) && c.Grounded {
		c.Jump = jumpSpeed
	}
	if way.LengthSq() > 0 {
		t.Rotation = t.Rotation.Slerp(math32.QuatLookAt(way, vec(0, 1, 0)), 10*ctx.Delta())
	}
	w.Pace = math32.Lerp(w.Pace, c.Walk.Length()/walkSpeed, 10*ctx.Delta())
	w.Phase = math32.Mod(w.Phase+8*w.Pace*ctx.Delta(), 2*math32.Pi)
}

// Stride swings one of a walker's joints, within the limits that a doll's has.
type Stride struct {
	Walker          ecs.Entity
	Swing, Min, Max float32
}

// OnUpdate turns the joint.
func (s *Stride) OnUpdate(ctx *script.Context) {
	w, _ := scene.Get[Walker](ctx.Scene(), s.Walker)
	angle := math32.Clamp(s.Swing*w.Pace*math32.Sin(w.Phase), s.Min, s.Max)
	script.Edit[scene.Transform](ctx).Rotation = math32.QuatAxisAngle(vec(1, 0, 0), angle)
}

// spawnWalker hangs the bones, as models alone, from pivots beneath a character.
func (f figure) spawnWalker(s *scene.Scene) (err error) {
	middle := vec(0, figureHeight/2, 0)
	walker := s.Spawn(scene.Transform{Position: vec(-3.5, 0, 3.5).Add(middle)}, scene.Character{Height: figureHeight}, Walker{})
	models := make([]ecs.Entity, len(f))
	for i, b := range f {
		parent, origin := walker, middle
		if b.parent >= 0 {
			parent, origin = models[b.parent], f[b.parent].middle
		}
		pivot := s.Spawn(scene.Transform{Position: b.middle.Add(b.joint.Anchor).Sub(origin)})
		if limit, ok := b.joint.Limit.Get(); ok && b.swing != 0 {
			s.World().Add(pivot, Stride{walker, b.swing, limit.Min, limit.Max})
		}
		models[i] = s.Spawn(scene.Transform{Position: b.joint.Anchor.Neg()}, b.look(0x1f8fd6))
		err = errors.Join(err, s.World().SetParent(pivot, parent), s.World().SetParent(models[i], pivot))
	}
	return err
}
