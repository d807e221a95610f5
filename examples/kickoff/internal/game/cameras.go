package game

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// spawnCameras makes one for each seat, which the plugin uses at that player's machine, and one for whoever only watches.
func spawnCameras(s *scene.Scene) {
	s.Spawn(scene.At(halfWidth+9, 15, 0).LookAt(vec(0, 0, 0)), scene.Camera{FieldOfView: 0.8}, Chase{})
	for seat := range seats {
		s.Spawn(scene.At(0, 12, 30).LookAt(vec(0, 0, 0)), scene.Camera{FieldOfView: 1.1}, Chase{}, multiplayer.Owner{Seat: seat})
	}
}

// Chase keeps its camera behind its owner's car, or with no owner, on the ball. A camera's entity
// keeps what frames write to it, so each machine has its own Heading.
type Chase struct {
	Heading math32.Vector3 // it lags the car's, so that a slide shows
}

// OnLateUpdate follows things where they are drawn, which is between two steps, and smooths a correction.
func (c *Chase) OnLateUpdate(ctx *script.Context) {
	s, seat, place := ctx.Scene(), multiplayer.Seat(ctx), script.Edit[scene.Transform](ctx)
	m, ease := matchOf(s), 1-math32.Exp(-4*ctx.Delta())
	if seat < 0 {
		c.Heading = c.Heading.Lerp(s.DrawnMatrix(m.Ball).Translation(), ease)
		*place = scene.At(place.Position.X, place.Position.Y, c.Heading.Z/2).LookAt(c.Heading)
		return
	}
	if m.Cars[seat] == ecs.None {
		return
	}
	if m.Phase == Countdown || c.Heading == (math32.Vector3{}) {
		ease = 1
	}
	car := s.DrawnMatrix(m.Cars[seat])
	c.Heading = c.Heading.Lerp(car.MulDirection(vec(0, 0, -1)), ease)
	at, ahead := car.Translation(), level(c.Heading)
	eye := at.AddScaled(ahead, -8).Add(vec(0, 3.6, 0))
	eye.X, eye.Z = math32.Clamp(eye.X, -halfWidth-apron, halfWidth+apron), math32.Clamp(eye.Z, -halfLength-goalDepth-apron, halfLength+goalDepth+apron)
	*place = scene.Transform{Position: eye}.LookAt(at.AddScaled(ahead, 4).Add(vec(0, 1, 0)))
}

// Pointer is an arrow about a car, which shows a player at this machine where the ball is. What it writes lasts only until the next step.
type Pointer struct{}

// OnLateUpdate turns it.
func (Pointer) OnLateUpdate(ctx *script.Context) {
	s := ctx.Scene()
	if !multiplayer.Of(ctx).IsLocal(multiplayer.Seat(ctx)) {
		return
	}
	car := s.Local(s.World().Parent(ctx.Entity()))
	to := car.Rotation.Conjugate().Rotate(s.Local(matchOf(s).Ball).Position.Sub(car.Position))
	script.Edit[scene.Transform](ctx).Rotation = math32.QuatEuler(0, math32.Atan2(-to.X, -to.Z), 0)
	script.Edit[scene.Model](ctx).Hidden = to.Length() < 6
}
