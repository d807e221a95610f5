package physics_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func TestMoveCharacterTakesStepsSlopesAndWalls(t *testing.T) {
	stairs := func(r *rig) {
		for i := range 5 {
			r.block(1+0.4*float32(i), 0.2*float32(i+1))
		}
	}
	for name, c := range map[string]struct {
		build      func(r *rig)
		move, feet vec
		grounded   bool
	}{
		"stairs":         {stairs, v3(5, 0, 0), v3(5, 1, 0), true},
		"a slope":        {func(r *rig) { r.ramp(30) }, v3(5, 0, 0), v3(5, 4*math32.Tan(math32.Pi/6)+0.3/math32.Cos(math32.Pi/6)-0.3, 0), true},
		"a steep slope":  {func(r *rig) { r.ramp(60) }, v3(5, 0, 0), v3(0.825, 0, 0), true},
		"a wall":         {func(r *rig) { r.block(1, 3) }, v3(4, 0, 3), v3(0.7, 0, 3), true},
		"a crate":        {func(r *rig) { r.cube(2, 0.5, 0) }, v3(4, 0, 0), v3(1.2, 0, 0), true},
		"into the floor": {func(*rig) {}, v3(2, -1, 0), v3(2, 0, 0), true},
		"up":             {func(*rig) {}, v3(2, 1, 0), v3(2, 1, 0), false},
		"off a ledge":    {func(*rig) {}, v3(110, 0, 0), v3(110, -0.3, 0), false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{})
			r.floor()
			c.build(r)
			b := r.person(vec{}, vec{})
			must(r.MoveCharacter(nil, b, c.move))
			tolerance := float32(0.02)
			if name == "off a ledge" { // its round foot follows the edge part of the way down
				tolerance = 0.3
			}
			near(t, c.feet, r.feet(b), tolerance)
			assert.Equal(t, c.grounded, r.grounded(b))
			assert.Zero(t, r.Velocity(b))
			hit, _ := r.CastRay(math32.Ray{Origin: r.Position(b).Add(v3(0, 5, 0)), Direction: down}, 9, anything)
			assert.Equal(t, b, hit.Body, "queries find it where it has got to")
		})
	}
}

func TestMoveCharacterSaysWhatItMet(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor, wall := r.floor(), r.block(2, 5)
	r.ok(r.SetUser(wall, 9))
	b := r.person(v3(0, 2, 0), vec{})
	hits := must(r.MoveCharacter(nil, b, v3(3, -3, 0)))
	require.Len(t, hits, 2)
	assert.Equal(t, []physics.Body{wall, floor}, []physics.Body{hits[0].Body, hits[1].Body})
	assert.EqualValues(t, 9, hits[0].User)
	near(t, v3(-1, 0, 0), hits[0].Normal, 1e-3)
	assert.InDelta(t, 2, hits[0].Point.X, 0.005)
	assert.InDelta(t, 1.7*math32.Sqrt(2), hits[0].Distance, 0.1)
	near(t, v3(1.7, 0, 0), hits[1].Point, 0.01)
	assert.Zero(t, testing.AllocsPerRun(2, func() { hits, _ = r.MoveCharacter(hits[:0], b, v3(1, 0, 1)) }))
}

func TestStepCharacterIsAStepOfTheWorldForOne(t *testing.T) {
	build := func() (*rig, physics.Body, physics.Body) {
		r := newRig(t, physics.Options{})
		r.floor()
		r.block(1, 0.25)
		r.block(6, 4)
		return r, r.person(vec{}, v3(3, 0, 1)), r.cube(-5, 9, 0)
	}
	whole, walker, _ := build()
	r, b, cube := build()
	for i := range 180 {
		if i == 50 {
			r.ok(r.Jump(b, 5))
			whole.ok(whole.Jump(walker, 5))
		}
		whole.step(1)
		must(r.StepCharacter(nil, b, dt))
		require.Equal(t, whole.Position(walker), r.Position(b), "step %d", i)
		require.Equal(t, whole.Velocity(walker), r.Velocity(b))
	}
	near(t, v3(5.7, 0.25, 3), r.feet(b), 0.02)
	assert.Equal(t, v3(-5, 9, 0), r.Position(cube))
}

func TestACharacterMovedAloneLeavesOthersAndTheLastStepAlone(t *testing.T) {
	r := newRig(t, physics.Options{})
	lift := r.add(options{Shape: box(9, 1, 9), Motion: physics.Kinematic, Position: v3(0, -1, 0), Velocity: v3(0, 0, 1)})
	b := r.person(vec{}, v3(2, 0, 0))
	crate := r.add(options{Shape: unitCube, Mass: 1, Position: v3(2, 0.5, 0), Velocity: v3(0, 0, 1), Listen: touch})
	r.step(2)
	from, before := r.Position(b), r.state(crate)
	var hits []physics.Hit
	for range 60 {
		hits = must(r.StepCharacter(hits[:0], b, dt))
	}
	near(t, v3(1.2, from.Y, from.Z), r.Position(b), 0.01)
	assert.Equal(t, []physics.Body{crate, lift}, []physics.Body{hits[0].Body, hits[1].Body})
	assert.Equal(t, before, r.state(crate))
	assert.Equal(t, from, r.Moves()[1].Position)

	r.take()
	r.step(1)
	assert.True(t, slices.ContainsFunc(r.take(), func(e event) bool { return e.Kind == physics.Enter && e.Other(crate) == b }))
}

func TestMovingACharacterAloneRefusesBadInput(t *testing.T) {
	r := newRig(t, physics.Options{})
	b := r.person(vec{}, vec{})
	assert.ErrorContains(t, second(r.MoveCharacter(nil, r.floor(), v3(1, 0, 0))), "not a character")
	assert.ErrorContains(t, second(r.MoveCharacter(nil, b, v3(math32.Inf(1), 0, 0))), "displacement")
	assert.ErrorContains(t, second(r.StepCharacter(nil, b, -1)), "time step")
	r.ok(r.SetEnabled(b, false))
	assert.ErrorContains(t, second(r.StepCharacter(nil, b, dt)), "disabled")
}

func TestACharacterMovedAloneHeedsOneWayPlatforms(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	r.add(options{Shape: box(5, 0.1, 5), Motion: physics.Static, Position: v3(0, 2.4, 0), OneWay: v3(0, 1, 0)})
	b := r.person(vec{}, vec{})
	must(r.MoveCharacter(nil, b, v3(0, 4, 0)))
	near(t, v3(0, 4, 0), r.feet(b), 0.01)
	must(r.MoveCharacter(nil, b, v3(0, -4, 0)))
	near(t, v3(0, 2.5, 0), r.feet(b), 0.01)
}
