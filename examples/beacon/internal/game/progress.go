package game

import (
	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// Ember is a sensor that the keeper gathers.
type Ember struct {
	Flame ecs.Entity // the Model that shows until then
	Sound library.Sound

	taken bool
}

// OnPhase puts the ember back, and counts it.
func (e *Ember) OnPhase(ctx *script.Context, p Phase) {
	if p != Finished {
		e.taken = false
		show(ctx, e.Flame, true)
		runOf(ctx).Total++
	}
}

// OnCollisionEnter gathers it.
func (e *Ember) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if byKeeper(ctx, hit) && !e.taken {
		e.taken = true
		show(ctx, e.Flame, false)
		runOf(ctx).Embers++
		ctx.PlaySound(e.Sound, audio.PlayOptions{})
	}
}

// Checkpoint is a sensor at whose middle the keeper comes back after a fall.
type Checkpoint struct {
	Flame ecs.Entity // the Model that shows once it has been reached
	Sound library.Sound

	lit bool
}

// OnPhase puts the flame out.
func (c *Checkpoint) OnPhase(ctx *script.Context, p Phase) {
	if p != Finished {
		c.lit = false
		show(ctx, c.Flame, false)
	}
}

// OnCollisionEnter lights it.
func (c *Checkpoint) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if byKeeper(ctx, hit) && !c.lit {
		c.lit = true
		show(ctx, c.Flame, true)
		at, facing, _ := ctx.Scene().WorldMatrix(ctx.Entity()).Decompose()
		script.Send(ctx, hit.Other, Rest{At: scene.Transform{Position: at, Rotation: facing}})
		ctx.PlaySound(c.Sound, audio.PlayOptions{})
	}
}

// Goal is a sensor that ends the run.
type Goal struct{ Sound library.Sound }

// OnCollisionEnter stops the clock.
func (g *Goal) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if byKeeper(ctx, hit) {
		runOf(ctx).Phase = Finished
		script.Broadcast(ctx, Finished)
		ctx.PlaySound(g.Sound, audio.PlayOptions{})
	}
}

// Lamp is a Model that is dark while the keeper is on his way.
type Lamp struct{}

// OnPhase lights it, or puts it out.
func (Lamp) OnPhase(ctx *script.Context, p Phase) { show(ctx, ctx.Entity(), p != Playing) }

func show(ctx *script.Context, e ecs.Entity, shown bool) {
	if model := scene.Edit[scene.Model](ctx.Scene(), e); model != nil {
		model.Hidden = !shown
	}
}
