package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestADisabledBodyIsAsIfAbsent(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor := r.floor()
	under := r.add(options{Shape: box(2, 0.5, 2), Position: v3(0, 0.5, 0), Listen: physics.ListenTouch})
	crate, person := r.cube(1, 1.5, 0), r.person(v3(-1, 1, 0), vec{})
	r.step(120)
	r.take()
	r.ok(r.SetEnabled(under, false))
	r.ok(r.SetVelocity(under, v3(3, 0, 0)))
	r.ok(r.ApplyForce(under, v3(0, 1e9, 0)))
	r.step(120)
	exits := r.take()
	assert.Len(t, exits, 3)
	for _, e := range exits {
		assert.Equal(t, physics.Exit, e.Kind)
	}
	assert.InDelta(t, 0.5, r.Position(crate).Y, 0.01)
	assert.InDelta(t, 0, r.feet(person).Y, 0.02)
	assert.InDelta(t, 0, r.Position(under).Distance(v3(0, 0.5, 0)), 0.01)
	hit, _ := r.CastRay(math32.Ray{Origin: v3(0, 5, 1.5), Direction: down}, 9, anything)
	assert.Equal(t, floor, hit.Body)

	r.load(r.bytes())
	r.ok(r.SetPose(under, v3(0, 20, 0), upright))
	r.ok(r.SetEnabled(under, true))
	r.step(30)
	assert.InDelta(t, 0, r.Velocity(under).Distance(v3(3, -5, 0)), 0.01)
}

func TestAJointToADisabledBodyIsSlack(t *testing.T) {
	r := newRig(t, physics.Options{})
	hook := r.add(options{Shape: sphere(0.1), Position: v3(0, 10, 0), Motion: physics.Static})
	weight := r.cube(0, 8, 0)
	r.join(physics.JointOptions{Kind: physics.JointBall, A: hook, B: weight, Anchor: opt.Of(v3(0, 10, 0))})
	r.step(120)
	r.ok(r.SetEnabled(hook, false))
	r.step(30)
	assert.InDelta(t, -5, r.Velocity(weight).Y, 0.01)

	r.ok(r.SetPose(weight, v3(0, 8, 0), upright))
	r.ok(r.SetEnabled(hook, true))
	r.step(60)
	assert.InDelta(t, 8, r.Position(weight).Y, 0.01)
}

func TestADisabledCharacterWaits(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	person := r.person(vec{}, v3(2, 0, 0))
	for _, enabled := range []bool{true, false, true} {
		r.ok(r.SetEnabled(person, enabled))
		r.step(60)
		r.load(r.bytes())
	}
	assert.InDelta(t, 0, r.feet(person).Distance(v3(4, 0, 0)), 0.05)
	assert.True(t, r.grounded(person))
}
