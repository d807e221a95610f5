package game

import (
	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// Pendulum keeps a hinge swinging, by moving the target of its spring.
type Pendulum struct {
	Angle  float32       // radians to each side
	Period float32       // seconds, there and back
	Offset float32       // the share of a period by which it is ahead
	Sound  library.Sound // played as it comes down
}

// OnFixedUpdate drives the hinge.
func (p *Pendulum) OnFixedUpdate(ctx *script.Context) {
	hinge := script.Edit[scene.Joint](ctx)
	if hinge == nil || p.Period <= 0 {
		return
	}
	before := hinge.Spring.Target
	now := p.Angle * math32.Sin(2*math32.Pi*(float32(ctx.Time())/p.Period+p.Offset))
	hinge.Spring.Target = now
	if half := p.Angle / 2; math32.Abs(before) > half && math32.Abs(now) <= half {
		ctx.PlaySoundAt(p.Sound, position(ctx), audio.PlayOptions{})
	}
}

// Bumper throws the keeper, who as a Character does not yield to bodies.
type Bumper struct {
	Speed float32 // metres a second
	Sound library.Sound
}

// OnCollisionEnter throws the keeper up and away.
func (b *Bumper) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if byKeeper(ctx, hit) {
		away := math32.Vec3(-hit.Normal.X, 0, -hit.Normal.Z).Add(up.Scale(0.9))
		script.Send(ctx, hit.Other, Knock{Velocity: away.Scale(b.Speed)})
		ctx.PlaySound(b.Sound, audio.PlayOptions{})
	}
}

// Sea is a sensor that sends the keeper back to the last checkpoint.
type Sea struct{ Sound library.Sound }

// OnCollisionEnter counts a fall.
func (s *Sea) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if byKeeper(ctx, hit) {
		runOf(ctx).Falls++
		script.Send(ctx, hit.Other, Fall{})
		ctx.PlaySound(s.Sound, audio.PlayOptions{})
	}
}
