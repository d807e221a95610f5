package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestASleeperFallsWhenItsSupportGoes(t *testing.T) {
	for name, away := range map[string]func(r *rig, b physics.Body) error{
		"removed":    func(r *rig, b physics.Body) error { return r.RemoveBody(b) },
		"teleported": func(r *rig, b physics.Body) error { return r.SetPose(b, v3(9, 0.5, 0), upright) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{})
			r.floor()
			lower, upper, apart := r.cube(0, 0.5, 0), r.cube(0, 1.5, 0), r.cube(3, 0.5, 0)
			r.step(90)
			require.Zero(t, r.Stats().Awake)
			r.ok(away(r, lower))
			r.step(18)
			assert.InDelta(t, -3, r.Velocity(upper).Y, 0.02)
			assert.InDelta(t, 1.05, r.Position(upper).Y, 0.03)
			assert.False(t, r.state(apart).Awake)
		})
	}
}

func TestASlowAnchorLiftsASleeper(t *testing.T) {
	useProcessors(t, 8)
	hashes := map[uint64]bool{}
	for _, workers := range []int{1, 2, 8} {
		r := newRig(t, physics.Options{Workers: workers})
		anchor := r.add(options{Shape: sphere(0.1), Motion: physics.Kinematic, Position: v3(0, 5, 0)})
		ball := r.add(options{Shape: sphere(0.1), Mass: 1, Position: v3(0, 4, 0)})
		r.join(physics.JointOptions{Kind: physics.JointDistance, A: anchor, B: ball})
		r.step(90)
		require.Zero(t, r.Stats().Awake)
		r.ok(r.SetVelocity(anchor, v3(0, 0.01, 0)))
		r.step(600)
		assert.InDelta(t, 4.1, r.Position(ball).Y, 0.002)
		hashes[r.Hash()] = true
	}
	assert.Len(t, hashes, 1)
}

func TestWhatWakesASleeper(t *testing.T) {
	for name, disturb := range map[string]func(r *rig, b physics.Body){
		"a blow": func(r *rig, _ physics.Body) {
			r.add(options{Shape: sphere(0.4), Position: v3(-2, 0.5, 0), Velocity: v3(9, 0, 0)})
		},
		"a force":         func(r *rig, b physics.Body) { r.ok(r.ApplyForce(b, v3(1e6, 0, 0))) },
		"gravity":         func(r *rig, _ physics.Body) { r.ok(r.SetGravity(v3(0, 10, 0))) },
		"its own gravity": func(r *rig, b physics.Body) { r.ok(r.SetGravityScale(b, -1)) },
		"a new wall": func(r *rig, _ physics.Body) {
			r.add(options{Shape: unitCube, Motion: physics.Static, Position: v3(0.8, 0.5, 0)})
		},
		"a moved wall": func(r *rig, _ physics.Body) {
			wall := r.add(options{Shape: unitCube, Motion: physics.Static, Position: v3(1.05, 0.5, 0)})
			r.step(90)
			r.ok(r.SetPose(wall, v3(0.8, 0.5, 0), upright))
		},
		"a pusher": func(r *rig, _ physics.Body) {
			r.add(options{Shape: unitCube, Motion: physics.Kinematic, Position: v3(1.2, 0.5, 0), Velocity: v3(-1, 0, 0)})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{})
			r.floor()
			cube := r.cube(0, 0.5, 0)
			r.step(90)
			require.False(t, r.state(cube).Awake)
			disturb(r, cube)
			r.step(30)
			assert.Greater(t, r.Position(cube).Distance(v3(0, 0.5, 0)), float32(0.1))
		})
	}
}

func TestMovesListsWhatWasAwake(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	offset := must(physics.NewCompound([]physics.Part{{Shape: unitCube, Position: v3(0, 0.5, 0)}}, physics.CompoundOptions{}))
	resting := r.add(options{Shape: offset, User: 1})
	falling := r.add(options{Shape: unitCube, Position: v3(0, 900, 0), User: 2})
	var last physics.Move
	for range 90 {
		r.step(1)
		if moves := r.Moves(); len(moves) == 2 {
			last = moves[0]
		}
	}
	s := r.state(resting)
	assert.Equal(t, physics.Move{Body: resting, User: 1, Position: s.Position, Rotation: s.Rotation}, last)
	near(t, vec{}, s.Position, 0.002)
	near(t, v3(0, 0.5, 0), s.CenterOfMass, 0.002)
	require.Len(t, r.Moves(), 1)
	assert.Equal(t, falling, r.Moves()[0].Body)
	r.ok(r.Step(0))
	assert.Empty(t, r.Moves())
}

func TestMoveToCarriesALoadAndStops(t *testing.T) {
	r := newRig(t, physics.Options{})
	tray := r.add(options{Shape: box(2, 0.5, 2), Motion: physics.Kinematic})
	load := r.add(options{Shape: unitCube, Position: v3(0, 1, 0), Surface: physics.Surface{Friction: opt.Float(2)}})
	r.step(90)
	var target vec
	var turn math32.Quaternion
	for i := range 120 {
		ease := (1 - math32.Cos(float32(i+1)*math32.Pi/120)) / 2
		target, turn = v3(3, 1, 0).Scale(ease), math32.QuatAxisAngle(v3(0, 1, 0), ease)
		r.ok(r.MoveTo(tray, target, turn))
		r.step(1)
		require.Equal(t, target, r.Position(tray))
	}
	r.step(90)
	assert.Equal(t, target, r.Position(tray))
	near(t, v3(3, 2, 0), r.Position(load), 0.02)
	assert.InDelta(t, 1, r.state(load).Rotation.Dot(turn), 1e-4)
	assert.Zero(t, r.Stats().Awake)
}
