package game

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/tween"
	"github.com/ingot3d/ingot/math32"
)

// Follow leans the camera towards the smith, and shakes it at a [Quake].
type Follow struct {
	X     float32
	Shake tween.Float
}

// Quake shakes the view by that many metres.
type Quake struct{ Size float32 }

// OnQuake starts the shaking.
func (f *Follow) OnQuake(_ *script.Context, q Quake) {
	f.Shake = tween.Float{From: q.Size, Timing: tween.Timing{Duration: 0.75, Ease: tween.OutExpo}}
}

// OnUpdate places the camera. A tall window's spare height goes mostly to the sky.
func (f *Follow) OnUpdate(ctx *script.Context) {
	smith := placeOf(ctx, roundOf(ctx).smith)
	f.X = math32.Lerp(0.33*smith.X, f.X, math32.Exp(-6*ctx.Delta()))
	f.Shake.Tick(ctx.Delta())
	camera := script.Edit[scene.Camera2D](ctx)
	spare := ctx.Camera2D().Bounds(ctx.Size()).Size().Y - camera.View.Y
	t := float32(ctx.Time())
	script.Edit[scene.Transform](ctx).Position = math32.Vec3(
		f.X+f.Shake.Value()*math32.Sin(71*t),
		viewFloor+camera.View.Y/2+0.2*spare+f.Shake.Value()*math32.Sin(53*t), 0)
}
