package game

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

const (
	turnRate  = 2.4    // radians a second, for keys and sticks
	mouseRate = 0.0025 // radians a pixel

	// solidToCamera is the default layer. Trees and obstacles are in another, so that they do not jolt the view.
	solidToCamera physics.Layers = 1
)

// Follow makes a camera with no parent orbit its target, as the player steers it.
type Follow struct {
	Target   ecs.Entity
	Distance float32 // metres
	Pitch    float32 // radians at the start; negative looks down

	focus             math32.Vector3
	yaw, pitch, reach float32
}

// OnPhase cuts to behind the target.
func (f *Follow) OnPhase(ctx *script.Context, _ Phase) {
	var facing math32.Quaternion
	f.focus, facing, _ = ctx.Scene().WorldMatrix(f.Target).Decompose()
	_, f.yaw, _ = facing.Euler()
	f.pitch, f.reach = f.Pitch, f.Distance
}

// OnUpdate trails the target as it is drawn, and comes closer where a wall is in the way.
func (f *Follow) OnUpdate(ctx *script.Context) {
	if in := ctx.Input(); inControl(ctx) {
		turn := in.ActionVector(turnLeft, turnRight, turnDown, turnUp).Scale(turnRate * ctx.Delta())
		turn = turn.AddScaled(in.ActionVector(lookLeft, lookRight, lookDown, lookUp), mouseRate)
		f.yaw, f.pitch = f.yaw-turn.X, math32.Clamp(f.pitch+turn.Y, -1.2, 0.1)
	}
	target := ctx.Scene().DrawnMatrix(f.Target)
	f.focus = f.focus.Lerp(target.Translation(), ease(ctx, 8))

	rotation := math32.QuatEuler(f.pitch, f.yaw, 0)
	back := math32.Ray{Origin: f.focus.Add(up), Direction: rotation.Rotate(math32.Vec3(0, 0, 1))}
	f.reach = math32.Lerp(f.reach, f.Distance, ease(ctx, 3))
	if hit, ok := ctx.Physics().CastRay(back, f.reach+0.3, physics.QueryFilter{Mask: opt.Of(solidToCamera)}); ok {
		f.reach = max(hit.Distance-0.3, 0.5)
	}
	*script.Edit[scene.Transform](ctx) = scene.Transform{Position: back.Origin.AddScaled(back.Direction, f.reach), Rotation: rotation}
}

// Shot makes a camera the one in use during a phase.
type Shot struct{ During Phase }

// OnPhase cuts to the camera, or away from it.
func (s *Shot) OnPhase(ctx *script.Context, p Phase) {
	if camera := script.Edit[scene.Camera](ctx); camera != nil {
		camera.Priority = -1
		if p == s.During {
			camera.Priority = 1
		}
	}
}
