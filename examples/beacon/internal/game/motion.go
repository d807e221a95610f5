package game

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

var up = math32.Vec3(0, 1, 0)

// Limb swings an arm or a leg in time with the Character above it.
type Limb struct {
	Swing  float32 // radians at a run; negative is the opposite stride
	Spread float32 // radians sideways, in the air

	stride float32
}

// OnUpdate poses the limb.
func (l *Limb) OnUpdate(ctx *script.Context) {
	body, _ := scene.Get[scene.Character](ctx.Scene(), ctx.Scene().World().Parent(ctx.Entity()))
	speed := body.Walk.Length()
	l.stride += 3 * speed * ctx.Delta()
	pose := math32.QuatEuler(0.7*l.Swing, 0, l.Spread)
	if body.Grounded {
		pose = math32.QuatEuler(l.Swing*min(speed/4, 1)*math32.Sin(l.stride), 0, 0.25*l.Spread)
	}
	t := script.Edit[scene.Transform](ctx)
	t.Rotation = t.Rotation.Slerp(pose, ease(ctx, 25))
}

// Spin turns an ornament about Y.
type Spin struct {
	Speed float32 // radians a second
}

// OnUpdate turns it.
func (s *Spin) OnUpdate(ctx *script.Context) {
	t := script.Edit[scene.Transform](ctx)
	t.Rotation = math32.QuatAxisAngle(up, s.Speed*ctx.Delta()).Mul(t.Rotation.OrIdentity()).Normalize()
}
