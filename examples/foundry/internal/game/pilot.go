package game

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// pilot plays the round behind the title.
type pilot struct {
	scene  *scene.Scene
	ingots *ecs.Query2[scene.Transform, Ingot]
	slag   *ecs.Query2[scene.Transform, scene.Body]
}

func newPilot(s *scene.Scene) pilot {
	return pilot{
		scene:  s,
		ingots: ecs.NewQuery2(s.World(), ecs.Read[scene.Transform](), ecs.Read[Ingot]()),
		slag:   ecs.NewQuery2(s.World(), ecs.Read[scene.Transform](), ecs.Read[scene.Body](), ecs.With[Slag]()),
	}
}

// steer returns which way to run, from -1 to 1, and whether to hold jump.
func (p pilot) steer(smith ecs.Entity) (run float32, jump bool) {
	place, _ := scene.Get[scene.Transform](p.scene, smith)
	body, _ := scene.Get[scene.Body](p.scene, smith)
	at := flat(place.Position)

	goal, nearest := math32.Vec2(0, at.Y), math32.Inf(1)
	for _, row := range p.ingots.All() {
		if to := flat(row.A.Position); to.Distance(at) < nearest && (!row.B.Landed || to.Y > at.Y-2) {
			goal, nearest = to, to.Distance(at)
		}
	}
	gap := goal.Sub(at)
	run = math32.Clamp(1.5*gap.X, -1, 1)
	jump = math32.Abs(gap.X) < 2.5 && gap.Y > 1 && gap.Y < 4.5

	for _, row := range p.slag.All() {
		gap, closing := flat(row.A.Position).Sub(at), flat(row.B.Velocity.Sub(body.Velocity))
		soon := gap.AddScaled(closing, 0.25)
		switch near := math32.Abs(soon.X) < 1.3 || soon.X*gap.X < 0; {
		case near && gap.Y > 0.7 && gap.Y < 5: // overhead: step aside
			run, jump = math32.Copysign(1, -gap.X), false
		case near && gap.Y > -1.5 && gap.Y <= 0.7: // in the way: hop over
			jump = true
		}
	}
	if math32.Abs(at.X) > quayEdge-1.2 {
		run = math32.Copysign(1, -at.X)
	}
	return run, jump
}
