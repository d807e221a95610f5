package game

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

const (
	smithHeight = 1.125
	runSpeed    = 9
	jumpSpeed   = 14
	grace       = 0.1 // seconds by which a jump may come early or late
)

var (
	smithSheet = render.Sheet{Width: 24, Height: 24}
	resting    = render.Flipbook{Sheet: smithSheet, Count: 4, Rate: 5}
	running    = render.Flipbook{Sheet: smithSheet, First: 4, Count: 6, Rate: 18}
	rising     = render.Flipbook{Sheet: smithSheet, First: 10}
	falling    = render.Flipbook{Sheet: smithSheet, First: 11}
)

// Smith is the player. Each field is the seconds that something has left.
type Smith struct {
	Footing float32 // in which he can still jump
	Urge    float32 // in which a press of jump still counts
	Dazed   float32 // in which he cannot steer
	Safe    float32 // in which nothing hurts him
}

func spawnSmith(s *scene.Scene, a *art, r *Round) error {
	r.smith = s.Spawn(scene.At(0, smithHeight/2, 0), Smith{},
		scene.Sprite{Texture: a.smith, Layer: layerCast, Order: 1, Pivot: opt.Of(math32.Vec2(0.5, 14.0/24))},
		scene.SpriteAnimator{Clip: resting},
		scene.Collider{Shape: scene.ShapeCapsule, Radius: 0.3, Height: smithHeight, Surface: physics.Surface{Friction: opt.Float(0)}},
		scene.Body{Locks: physics.LockSpin})
	reach := s.Spawn(scene.At(0, 0.1, 0), block(1.3, 1.5), Reach{},
		scene.Collider{Sensor: true, Filter: meets(onReach, onIngot)}, scene.Body{Motion: physics.Kinematic})
	return s.World().SetParent(reach, r.smith)
}

// OnStart tells the player which buttons to press.
func (*Smith) OnStart(ctx *script.Context) {
	if roundOf(ctx).demo {
		return
	}
	key := func(action string) string { return ctx.Window().ButtonLabel(shownButton(ctx.Actions(), action)) }
	hint := "Run: " + key(actionLeft) + " / " + key(actionRight) + "     Jump: " + key(actionJump)
	popup{white, 4}.show(ctx, hint, math32.Vec2(0, 5.5), 0.75)
}

// OnFixedUpdate runs and jumps.
func (s *Smith) OnFixedUpdate(ctx *script.Context) {
	g, r, dt, at := gameOf(ctx), roundOf(ctx), ctx.Delta(), placeOf(ctx, ctx.Entity())
	s.Footing, s.Urge, s.Dazed, s.Safe = s.Footing-dt, s.Urge-dt, s.Dazed-dt, s.Safe-dt
	script.Edit[scene.Collider](ctx).Filter = meets(onSmith, s.solids(r))
	if r.Lives == 0 || s.Dazed > 0 {
		return
	}
	run, jump := ctx.Input().ActionAxis(actionLeft, actionRight), ctx.Input().Action(actionJump)
	if r.demo {
		run, jump.Held = scene.Service[pilot](ctx.Scene()).steer(r.smith)
		jump.Pressed = jump.Held
	}
	if jump.Pressed {
		s.Urge = grace
	}
	v := &script.Edit[scene.Body](ctx).Velocity
	v.X = approach(v.X, run*runSpeed, 70*dt)
	if s.Urge > 0 && s.Footing > 0 {
		s.Urge, s.Footing, v.Y = 0, 0, jumpSpeed
		g.sounds.play(ctx, g.sounds.jump, at, 1)
		dust.burst(ctx, at.Sub(math32.Vec2(0, smithHeight/2)))
	} else if v.Y > 0 && !jump.Held {
		v.Y -= gravity * dt // letting go cuts a jump short
	}
}

// solids returns what he bumps into.
func (s *Smith) solids(r *Round) physics.Layers {
	mask := onLake
	if r.Lives == 0 {
		return mask
	}
	if s.Safe <= 0 {
		mask |= onSlag
	}
	return mask | onGround
}

// OnCollisionEnter smashes slag that he lands on. Any other slag hurts.
func (s *Smith) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	if _, slag := scene.Get[Slag](ctx.Scene(), hit.Other); !slag {
		return
	}
	stomped := hit.Normal.Y > 0.45
	script.Send(ctx, hit.Other, Smash{Stomped: stomped})
	if stomped {
		script.Edit[scene.Body](ctx).Velocity.Y = jumpSpeed
	} else {
		s.hurt(ctx, math32.Vec3(math32.Copysign(4, hit.Normal.X), 8, 0))
	}
}

// OnCollisionStay finds his footing.
func (s *Smith) OnCollisionStay(ctx *script.Context, hit script.Collision) {
	if body, _ := script.Get[scene.Body](ctx); !hit.Sensor && hit.Normal.Y > 0.6 && body.Velocity.Y < 1 {
		s.Footing = grace
	}
}

// OnMelt throws him back on to the quay, while he has lives.
func (s *Smith) OnMelt(ctx *script.Context, _ Melt) {
	if roundOf(ctx).Lives == 0 {
		script.Edit[scene.Body](ctx).LinearDamping = 30
		return
	}
	x := placeOf(ctx, ctx.Entity()).X
	s.hurt(ctx, math32.Vec3(1.1*(math32.Copysign(quayEdge-3, x)-x), 17, 0))
	s.Dazed = 0.8
}

func (s *Smith) hurt(ctx *script.Context, thrown math32.Vector3) {
	if g := gameOf(ctx); s.Safe <= 0 {
		roundOf(ctx).loseLife(ctx)
		g.sounds.play(ctx, g.sounds.hurt, placeOf(ctx, ctx.Entity()), 1)
		script.Broadcast(ctx, Quake{Size: 0.35})
		s.Dazed, s.Safe = 0.25, 1.8
	}
	script.Edit[scene.Body](ctx).Velocity = thrown
}

// OnUpdate chooses his pose.
func (s *Smith) OnUpdate(ctx *script.Context) {
	body, _ := script.Get[scene.Body](ctx)
	v, clip, out := body.Velocity, resting, roundOf(ctx).Lives == 0
	switch {
	case s.Footing <= 0 && v.Y > 0:
		clip = rising
	case s.Footing <= 0:
		clip = falling
	case math32.Abs(v.X) > 0.5:
		clip = running
	}
	script.Edit[scene.SpriteAnimator](ctx).Play(clip)

	sprite := script.Edit[scene.Sprite](ctx)
	if math32.Abs(v.X) > 0.5 && s.Dazed <= 0 {
		sprite.FlipX = v.X < 0
	}
	sprite.FlipY, sprite.Tint = out, opt.Value[math32.Color4]{}
	if s.Safe > 0 && int(s.Safe*12)%2 == 0 {
		sprite.Tint = opt.Of(math32.RGBA(4, 0.5, 0.5, 1))
	}
}
