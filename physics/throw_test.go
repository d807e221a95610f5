package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/physics"
)

func TestACharacterMovesByTheVelocityThatIsSet(t *testing.T) {
	for name, throw := range map[string]func(r *rig, c physics.Body, v vec){
		"set":        func(r *rig, c physics.Body, v vec) { r.ok(r.SetVelocity(c, v)) },
		"an impulse": func(r *rig, c physics.Body, v vec) { r.ok(r.ApplyImpulse(c, v.Sub(r.Velocity(c)).Scale(70))) },
		"a new walk before": func(r *rig, c physics.Body, v vec) {
			r.ok(r.SetWalk(c, vec{}))
			r.ok(r.SetVelocity(c, v))
		},
		"a new walk after a load": func(r *rig, c physics.Body, v vec) {
			r.ok(r.SetVelocity(c, v))
			r.load(r.bytes())
			r.ok(r.SetWalk(c, v3(0, 0, 1)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, v := range []vec{v3(-4, 7, 0), v3(0, 7, 0), v3(1, 7, 0), v3(8, 7, 0), v3(0, 7, 5), v3(3, 7, 5)} {
				r := newRig(t, physics.Options{})
				r.floor()
				c := r.person(vec{}, v3(3, 0, 0))
				r.step(30)
				throw(r, c, v)
				near(t, v, r.Velocity(c), 1e-3)
				for range 30 {
					r.step(1)
					r.ok(r.SetVelocity(c, r.Velocity(c)))
				}
				near(t, v3(1.5, -1.25, 0).AddScaled(v, 0.5), r.feet(c), 0.01)
				state, _ := r.CharacterState(c)
				r.ok(r.SetWalk(c, state.Walk.Add(v3(2, 0, 0))))
				r.step(1)
				assert.InDelta(t, v.X+2, r.Velocity(c).X, 1e-3, "it can still be steered")
			}
		})
	}
}

func TestThrowingACharacterThatAWallHasStopped(t *testing.T) {
	stopped := func() (*rig, physics.Body) {
		r := newRig(t, physics.Options{})
		r.floor()
		r.block(1, 1)
		c := r.person(vec{}, v3(3, 0, 0))
		r.step(30)
		return r, c
	}
	r, c := stopped()
	r.ok(r.SetVelocity(c, r.Velocity(c).Add(v3(0, 7, 0))))
	r.step(30)
	near(t, v3(3, 2, 0), r.Velocity(c), 1e-3)

	r, c = stopped()
	r.ok(r.SetVelocity(c, v3(-4, 7, 0)))
	r.step(6)
	near(t, v3(-4, 6, 0), r.Velocity(c), 1e-3)

	r, c = stopped()
	r.ok(r.ApplyImpulse(c, v3(-7, 7, 0).Scale(70)))
	near(t, v3(-4, 7, 0), r.Velocity(c), 1e-3)
	r.step(6)
	near(t, v3(-4, 6, 0), r.Velocity(c), 1e-3)
}

func TestAPlacedCharacterHasItsGroundFromTheFirstStep(t *testing.T) {
	for name, ground := range map[string]options{
		"a platform": {Motion: physics.Kinematic, Velocity: v3(3, 0, 0)},
		"a belt":     {Motion: physics.Static, Surface: physics.Surface{Velocity: v3(3, 0, 0)}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{})
			stands, jumps, teleported := r.person(vec{}, vec{}), r.person(v3(0, 0, 2), vec{}), r.person(v3(0, 50, 0), vec{})
			ground.Shape, ground.Position = box(9, 1, 9), v3(0, -1, 0)
			r.add(ground)
			r.ok(r.SetPose(teleported, v3(0, 0.9, 4), upright))
			r.load(r.bytes())
			r.ok(r.Jump(jumps, 5))
			r.step(30)
			near(t, v3(1.5, 0, 0), r.feet(stands), 0.01)
			near(t, v3(1.5, 1.25, 2), r.feet(jumps), 0.01)
			near(t, v3(1.5, 0, 4), r.feet(teleported), 0.01)
		})
	}
}
