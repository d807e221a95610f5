package game

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

const slagGravity = 0.4 // as a share of the smith's

var smoldering = render.Flipbook{Sheet: render.Sheet{Width: 18, Height: 18}, Count: 3, Rate: 8, PingPong: true}

// Slag bounces and rolls until it is smashed, or goes off the end of the quay.
type Slag struct{ Roll float32 }

// Smash is sent to slag that has met the smith.
type Smash struct{ Stomped bool }

func dropSlag(ctx *script.Context, at math32.Vector2) {
	s, a, r := ctx.Scene(), &gameOf(ctx).art, roundOf(ctx)
	roll := math32.Copysign(min(2.2+0.3*float32(r.Heat), 7), placeOf(ctx, r.smith).X-at.X)
	slag := s.Spawn(scene.At(at.X, at.Y, 0), Slag{Roll: roll},
		scene.Sprite{Texture: a.slag, Layer: layerCast}, scene.SpriteAnimator{Clip: smoldering},
		scene.Collider{
			Shape: scene.ShapeSphere, Radius: 0.47,
			Filter: meets(onSlag, onGround|onLake|onSmith), Surface: physics.Surface{Restitution: 0.45},
		},
		scene.Body{Spin: math32.Vec3(0, 0, -roll), GravityScale: opt.Float(slagGravity)})
	ctx.Fail(s.World().SetParent(s.Spawn(a.halo(3.5, blood.Alpha(0.9))), slag))
}

// OnFixedUpdate keeps it rolling.
func (s *Slag) OnFixedUpdate(ctx *script.Context) {
	v := &script.Edit[scene.Body](ctx).Velocity
	v.X = approach(v.X, s.Roll, 4*ctx.Delta())
	fumes.burst(ctx, placeOf(ctx, ctx.Entity()))
}

// OnCollisionEnter makes a thud of a hard landing.
func (*Slag) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if body, _ := script.Get[scene.Body](ctx); !hit.Sensor && body.Velocity.Y > 2 {
		g, at := gameOf(ctx), placeOf(ctx, ctx.Entity())
		thud.burst(ctx, at.Sub(math32.Vec2(0, 0.4)))
		g.sounds.play(ctx, g.sounds.thud, at, 1)
		script.Broadcast(ctx, Quake{Size: 0.06})
	}
}

// OnSmash breaks it.
func (*Slag) OnSmash(ctx *script.Context, smash Smash) {
	g, at := gameOf(ctx), placeOf(ctx, ctx.Entity())
	shards.burst(ctx, at)
	if smash.Stomped {
		roundOf(ctx).award(ctx, 15, at)
		g.sounds.play(ctx, g.sounds.smash, at, 1)
		script.Broadcast(ctx, Quake{Size: 0.18})
	}
	ctx.Scene().Destroy(ctx.Entity())
}

// OnMelt is the end of it.
func (*Slag) OnMelt(ctx *script.Context, _ Melt) { ctx.Scene().Destroy(ctx.Entity()) }
