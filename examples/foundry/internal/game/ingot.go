package game

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/tween"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

var (
	ingotSheet = render.Sheet{Width: 16, Height: 8}
	cooling    = render.Flipbook{Sheet: ingotSheet, First: 1, Count: 4, Rate: 1.4, Once: true}

	// chimes are the pitches of a catch as the chain grows: up a minor pentatonic scale.
	chimes = [maxChain]float32{1, 1.189, 1.335, 1.498, 1.782, 2, 2.378, 2.67}
)

// Ingot is worth most in the air. Once it has landed it cools, and is lost when cold.
type Ingot struct {
	Halo   ecs.Entity
	Landed bool
}

// Reach is the sensor around the smith that takes ingots.
type Reach struct{}

// Catch is sent to an ingot within reach.
type Catch struct{}

// OnCollisionEnter catches the ingot.
func (Reach) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if roundOf(ctx).Lives > 0 {
		script.Send(ctx, hit.Other, Catch{})
	}
}

func dropIngot(ctx *script.Context, at math32.Vector2) {
	s, a, r := ctx.Scene(), &gameOf(ctx).art, roundOf(ctx)
	halo := s.Spawn(a.halo(3.5, gold.Alpha(0.7)))
	ingot := s.Spawn(scene.At(at.X, at.Y, 0), Ingot{Halo: halo},
		scene.Sprite{Texture: a.ingot, Layer: layerCast, Source: ingotSheet.Cell(0)}, scene.SpriteAnimator{},
		scene.Collider{Filter: meets(onIngot, onGround|onLake|onReach), Surface: physics.Surface{Restitution: 0.3}},
		scene.Body{Spin: math32.Vec3(0, 0, between(ctx, -4, 4)), GravityScale: opt.Float(min(0.13+0.012*float32(r.Heat), 0.3))})
	ctx.Fail(s.World().SetParent(halo, ingot))
}

// OnFixedUpdate leaves a trail while it falls, and then lets it cool.
func (i *Ingot) OnFixedUpdate(ctx *script.Context) {
	g, at := gameOf(ctx), placeOf(ctx, ctx.Entity())
	if !i.Landed {
		glitter.burst(ctx, at)
		return
	}
	if animator, _ := script.Get[scene.SpriteAnimator](ctx); animator.Finished() {
		steam.burst(ctx, at)
		g.sounds.play(ctx, g.sounds.hiss, at, 1.4)
		i.OnMelt(ctx, Melt{})
	}
}

// OnCollisionEnter starts the cooling.
func (i *Ingot) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if hit.Sensor || i.Landed {
		return
	}
	g, at := gameOf(ctx), placeOf(ctx, ctx.Entity())
	i.Landed = true
	script.Edit[scene.SpriteAnimator](ctx).Play(cooling)
	tween.Play(ctx.Scene(), i.Halo, tween.TintTo(ember.Alpha(0), cooling.Duration(), tween.Linear))
	script.Edit[scene.Body](ctx).GravityScale = opt.Float(1)
	clink.burst(ctx, at)
	g.sounds.play(ctx, g.sounds.clink, at, 1)
}

// OnCatch scores it.
func (i *Ingot) OnCatch(ctx *script.Context, _ Catch) {
	g, r, at := gameOf(ctx), roundOf(ctx), placeOf(ctx, ctx.Entity())
	g.sounds.play(ctx, g.sounds.catch, at, chimes[r.Chain-1])
	prize.burst(ctx, at)
	if i.Landed {
		r.award(ctx, 5, at)
	} else {
		r.award(ctx, 10, at)
		r.Chain = min(r.Chain+1, maxChain)
	}
	ctx.Scene().Destroy(ctx.Entity())
}

// OnMelt breaks the chain.
func (*Ingot) OnMelt(ctx *script.Context, _ Melt) {
	roundOf(ctx).Chain = 1
	ctx.Scene().Destroy(ctx.Entity())
}
