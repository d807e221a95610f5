package main

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

const (
	clickSlop = 6  // pixels that the cursor may move during a click, before it is a drag
	ballLife  = 20 // seconds
)

// Orbit keeps its entity looking at a point, from where the mouse and arrow keys put it.
type Orbit struct {
	Target               math32.Vector3
	Distance, Yaw, Pitch float32
	Dragging             bool
}

// OnInput follows events, not state, so that a whole drag within one slow frame counts exactly.
func (o *Orbit) OnInput(ctx *script.Context, event input.Event) {
	switch {
	case event.Button == input.KeyEscape:
		ctx.Quit()
	case event.Button == input.MouseLeft || event.Button == input.MouseRight:
		o.Dragging = event.Kind != input.Release
	case event.Kind == input.Move && o.Dragging:
		_, height := ctx.Size()
		o.Yaw -= 3 * event.Delta.X / float32(height)
		o.Pitch += 3 * event.Delta.Y / float32(height)
	case event.Kind == input.Scroll:
		o.Distance = math32.Clamp(o.Distance*math32.Exp(-0.1*event.Delta.Y), 2, ctx.Camera().Far/4)
	}
}

// OnUpdate places the entity.
func (o *Orbit) OnUpdate(ctx *script.Context) {
	in, turn := ctx.Input(), 1.5*ctx.RealDelta()
	o.Yaw += turn * in.Axis(input.KeyLeft, input.KeyRight)
	o.Pitch = math32.Clamp(o.Pitch+turn*in.Axis(input.KeyDown, input.KeyUp), 0.02, 1.5)

	t := script.Edit[scene.Transform](ctx)
	t.Rotation = math32.QuatEuler(-o.Pitch, o.Yaw, 0)
	t.Position = o.Target.AddScaled(t.Forward(), -o.Distance)
}

// Thrower throws a ball from the camera at whatever is clicked.
type Thrower struct {
	Speed  float32 // metres a second
	Travel float32 // of the cursor since the button went down, in pixels
}

// OnInput tells a click from a drag.
func (t *Thrower) OnInput(ctx *script.Context, event input.Event) {
	switch {
	case event.Kind == input.Move:
		t.Travel += event.Delta.Length()
	case event.Button == input.MouseLeft && event.Kind == input.Press:
		t.Travel = 0
	case event.Button == input.MouseLeft && event.Kind == input.Release && t.Travel <= clickSlop:
		width, height := ctx.Size()
		t.throw(ctx, ctx.Camera().Ray(event.Cursor, width, height))
	}
}

func (t *Thrower) throw(ctx *script.Context, ray math32.Ray) {
	script.Resource[Totals](ctx).Thrown++
	ctx.Scene().Spawn(
		scene.Transform{Position: ray.At(1.5), Scale: math32.Vec3(0.6, 0.6, 0.6)},
		scene.Model{Asset: library.Sphere, Tint: opt.Of(math32.Hex(0x40c8ff).Alpha(1)), Glow: math32.RGB(0.02, 0.25, 0.5)},
		scene.Collider{Surface: physics.Surface{Restitution: 0.3, RollingResistance: 0.1}},
		// The lift makes up for the fall on the way to the heap.
		scene.Body{Mass: 12, Fast: true, Velocity: ray.Direction.Scale(t.Speed).Add(math32.Vec3(0, 1.8, 0))},
		Ball{Expires: ctx.Time() + ballLife},
	)
}

// Ball removes its entity when its time is up.
type Ball struct{ Expires float64 }

// OnFixedUpdate checks the time.
func (b *Ball) OnFixedUpdate(ctx *script.Context) {
	if ctx.Time() > b.Expires {
		ctx.Scene().Destroy(ctx.Entity())
	}
}
