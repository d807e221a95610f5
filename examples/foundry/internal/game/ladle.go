package game

import (
	"errors"
	"strconv"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

const ladleRange = quayEdge - 2

// Ladle runs along the rail, and drops an ingot or slag wherever it stops.
type Ladle struct {
	Bucket ecs.Entity
	Target float32 // where it will stop
	Wait   float32 // seconds from then until the drop
	Foul   bool    // the drop will be slag

	Speed, Swing, SwingSpeed float32
}

func spawnLadle(s *scene.Scene, a *art) error {
	bucket := s.Spawn(scene.Sprite{Texture: a.ladle, Layer: layerCast, Order: 2, Pivot: opt.Of(math32.Vec2(0.5, 0))})
	light := s.Spawn(scene.At(0, -1, 0), a.halo(5, ember.Alpha(0.6)))
	trolley := s.Spawn(scene.At(-7, railY+0.1, 0), scene.Sprite{Texture: a.trolley, Layer: layerCast, Order: 3}, Ladle{Bucket: bucket, Target: -3})
	return errors.Join(s.World().SetParent(light, bucket), s.World().SetParent(bucket, trolley))
}

// OnUpdate moves the trolley, and lets the bucket swing behind it.
func (l *Ladle) OnUpdate(ctx *script.Context) {
	at, dt := &script.Edit[scene.Transform](ctx).Position, ctx.Delta()
	top := min(5+0.8*float32(roundOf(ctx).Heat), 13)
	l.Speed = math32.Clamp(7*(l.Target-at.X), -top, top)
	at.X += l.Speed * dt
	l.SwingSpeed += (-2*l.Speed - 60*l.Swing - 6*l.SwingSpeed) * dt
	l.Swing += l.SwingSpeed * dt
	rattle, tint := float32(0), math32.RGBA(1, 1, 1, 1)
	if l.Foul { // a warning
		rattle, tint = 0.07*math32.Sin(60*float32(ctx.Time())), math32.RGBA(2.5, 0.45, 0.3, 1)
	}
	scene.Edit[scene.Sprite](ctx.Scene(), l.Bucket).Tint = opt.Of(tint)
	*scene.Edit[scene.Transform](ctx.Scene(), l.Bucket) = scene.At(rattle, 0, 0).WithAngle(l.Swing)
}

// OnFixedUpdate raises the heat, and makes the drops.
func (l *Ladle) OnFixedUpdate(ctx *script.Context) {
	g, r := gameOf(ctx), roundOf(ctx)
	at := placeOf(ctx, ctx.Entity()).Sub(math32.Vec2(0, 1.5))
	if r.Lives == 0 {
		return
	}
	if !r.demo && ctx.Time() > float64(r.Heat*heatSeconds) {
		r.Heat++
		popup{gold, 1.8}.show(ctx, "Heat "+strconv.Itoa(r.Heat)+"!", math32.Vec2(ctx.Camera2D().Position.X, 5.5), 2)
		g.sounds.play(ctx, g.sounds.heat, ctx.Camera2D().Position, 1)
	}
	if l.Foul {
		sputter.burst(ctx, at.Add(math32.Vec2(0, 0.5)))
	}
	if math32.Abs(l.Target-at.X) > 0.2 {
		return
	}
	if l.Wait -= ctx.Delta(); l.Wait > 0 {
		return
	}
	if l.Foul {
		dropSlag(ctx, at)
	} else {
		dropIngot(ctx, at)
	}
	pour.burst(ctx, at)
	l.plan(ctx)
}

// plan chooses the next drop: sooner, and more often slag, as the heat rises.
func (l *Ladle) plan(ctx *script.Context) {
	heat := float32(roundOf(ctx).Heat)
	step := math32.Copysign(between(ctx, 2, 6), between(ctx, -1, 1))
	if math32.Abs(l.Target+step) > ladleRange {
		step = -step
	}
	l.Target += step
	l.Wait = max(0.4-0.05*heat, 0)
	l.Foul = between(ctx, 0, 1) < min(0.24+0.04*heat, 0.65)
}
