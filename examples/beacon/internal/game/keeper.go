package game

import (
	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// grace is the seconds by which a jump may come after leaving the ground, or before landing.
const grace = 0.12

// Keeper is the player. It needs a Character, and no parent.
type Keeper struct {
	Speed, JumpSpeed float32 // in metres a second
	JumpSound        library.Sound

	start, home         scene.Transform
	footing, wantToJump float32 // seconds of grace that are left
	stunned             float32 // seconds until the keeper can walk again
}

// The events that a Keeper handles.
type (
	// Knock throws the keeper.
	Knock struct{ Velocity math32.Vector3 }
	// Rest gives the keeper a new place to come back to.
	Rest struct{ At scene.Transform }
	// Fall sends the keeper back there.
	Fall struct{}
)

// OnStart remembers where the level put the keeper.
func (k *Keeper) OnStart(ctx *script.Context) {
	k.start, _ = script.Get[scene.Transform](ctx)
	k.home = k.start
}

// OnPhase goes back to the start.
func (k *Keeper) OnPhase(ctx *script.Context, p Phase) {
	if p != Finished {
		k.home = k.start
		k.OnFall(ctx, Fall{})
	}
}

// OnFixedUpdate walks as the camera faces, and jumps.
func (k *Keeper) OnFixedUpdate(ctx *script.Context) {
	body, dt := script.Edit[scene.Character](ctx), ctx.Delta()
	if body == nil {
		return
	}
	k.footing, k.wantToJump, k.stunned = k.footing-dt, k.wantToJump-dt, k.stunned-dt
	if body.Grounded {
		k.footing = grace
	}
	var stick math32.Vector2
	if inControl(ctx) && k.stunned <= 0 {
		stick = ctx.Input().ActionVector(walkLeft, walkRight, walkBack, walkForward)
		if ctx.Input().Action(jump).Pressed {
			k.wantToJump = grace
		}
	}
	if k.footing > 0 && k.wantToJump > 0 {
		body.Jump, k.footing, k.wantToJump = k.JumpSpeed, 0, 0
		ctx.PlaySound(k.JumpSound, audio.PlayOptions{})
	}

	right := ctx.Camera().Rotation.Rotate(math32.Vec3(1, 0, 0))
	way := right.Scale(stick.X).AddScaled(up.Cross(right), stick.Y)
	body.Walk = body.Walk.Lerp(way.Scale(k.Speed), ease(ctx, 14))
	if stick != (math32.Vector2{}) {
		t := script.Edit[scene.Transform](ctx)
		t.Rotation = t.Rotation.Slerp(math32.QuatLookAt(way, up), ease(ctx, 14))
	}
}

// OnKnock takes the keeper off his feet.
func (k *Keeper) OnKnock(ctx *script.Context, knock Knock) {
	if body := script.Edit[scene.Character](ctx); body != nil {
		body.Walk, body.Velocity, k.stunned = math32.Vector3{}, knock.Velocity, 0.5
	}
}

// OnRest keeps the place.
func (k *Keeper) OnRest(_ *script.Context, r Rest) { k.home = r.At }

// OnFall returns to the last checkpoint, at rest.
func (k *Keeper) OnFall(ctx *script.Context, _ Fall) {
	t := script.Edit[scene.Transform](ctx)
	t.Position, t.Rotation = k.home.Position, k.home.Rotation
	k.OnKnock(ctx, Knock{})
}
