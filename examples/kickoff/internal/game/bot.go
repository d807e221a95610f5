package game

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// think gets behind the ball, and drives it at the other goal. It is part of the step, so every machine runs the bot and nothing of it is sent.
func (c *Car) think(ctx *script.Context, place scene.Transform, speed float32, ball ecs.Entity) controls {
	s := ctx.Scene()
	body, _ := scene.Get[scene.Body](s, ball)
	at := s.Local(ball).Position
	distance := at.Distance(place.Position)
	at = at.AddScaled(body.Velocity, min(distance/25, 0.6))
	shot := level(vec(0, 0, -halfLength*Team(c.Seat%2).end()).Sub(at))
	lined := level(at.Sub(place.Position)).Dot(shot)

	aim := at.AddScaled(shot, -max(distance/3, 1.2))
	if lined < 0.2 { // go round, and not through it towards its own goal
		across := vec(shot.Z, 0, -shot.X)
		if across.Dot(place.Position.Sub(at)) < 0 {
			across = across.Scale(-1)
		}
		aim = at.AddScaled(shot, -7).AddScaled(across, 4)
	}
	aim.X, aim.Z = math32.Clamp(aim.X, 1.5-halfWidth, halfWidth-1.5), math32.Clamp(aim.Z, 1.5-halfLength, halfLength-1.5)
	ahead := place.Rotation.Conjugate().Rotate(aim.Sub(place.Position))
	turn := math32.Atan2(ahead.X, -ahead.Z)
	steer := math32.Clamp(3*turn, -1, 1)

	if c.Stuck++; math32.Abs(speed) > 1.5 || c.Backing > 0 {
		c.Stuck = 0
	} else if c.Stuck > second/2 {
		c.Backing = second/2 + ctx.Random().IntN(second/2) // so that two bots do not mirror each other for ever
	}
	if c.Backing > 0 {
		c.Backing--
		return controls{pedal: -1, steer: -steer}
	}
	wanted := float32(15)
	if math32.Abs(turn) > 0.6 {
		wanted = 8
	}
	return controls{pedal: math32.Clamp(wanted-speed, -1, 1), steer: steer, boost: lined > 0.9 && math32.Abs(turn) < 0.1 && distance < 9}
}

// level returns a direction along the ground.
func level(v math32.Vector3) math32.Vector3 { return vec(v.X, 0, v.Z).Normalize() }
