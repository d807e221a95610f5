package vehicle_test

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/physics/vehicle"
)

func TestAStoredStateRollsBackExactly(t *testing.T) {
	r := setup{}.build(t)
	r.box(vec(6, 0.1, 2), physics.BodyOptions{Mass: 80, Position: vec(1, 0.05, -12)})
	play := func() (uint64, vehicle.State) {
		r.run(2, vehicle.Input{Throttle: 1, Steer: 0.1})
		r.run(1, vehicle.Input{HandBrake: 1, Steer: -1})
		r.run(4, brake)
		return r.world.Hash(), r.State
	}
	r.run(1, vehicle.Input{Throttle: 1})
	var snapshot physics.Snapshot
	r.world.Save(&snapshot)
	stored := must(binary.Append(nil, binary.LittleEndian, r.State))
	hash, state := play()

	require.NoError(t, r.world.Restore(&snapshot))
	r.Vehicle = must(vehicle.New(r.chassis, fourWheels(), vehicle.Options{}))
	must(binary.Decode(stored, binary.LittleEndian, &r.State))
	hashAgain, stateAgain := play()
	assert.Equal(t, hash, hashAgain)
	assert.Equal(t, state, stateAgain)
}

func TestNothingIsAllocated(t *testing.T) {
	r, wheels := setup{}.build(t), fourWheels()
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		onStack := must(vehicle.New(r.chassis, wheels, vehicle.Options{}))
		require.NoError(t, onStack.Step(r.world, coast, r.dt))
		r.run(1, vehicle.Input{Throttle: 1, Steer: 1})
		r.run(3, brake)
	}))
}

func TestErrorsNameTheField(t *testing.T) {
	bad := opt.Float(-1)
	for name, options := range map[string]vehicle.Options{
		"Travel": {Travel: -1}, "Hertz": {Hertz: math32.NaN()}, "Damping": {Damping: bad}, "AntiRoll": {AntiRoll: bad},
		"RollCenter": {RollCenter: opt.Float(2)}, "Friction": {Friction: bad}, "RollingResistance": {RollingResistance: bad},
		"WheelInertia": {WheelInertia: -1}, "DriveTorque": {DriveTorque: bad}, "BrakeTorque": {BrakeTorque: bad},
		"HandBrakeTorque": {HandBrakeTorque: bad}, "TopSpeed": {TopSpeed: math32.Inf(1)}, "MaxSteer": {MaxSteer: opt.Float(35)}, "SteerTime": {SteerTime: bad},
	} {
		_, err := vehicle.New(0, fourWheels(), options)
		assert.ErrorIs(t, err, physics.ErrInvalid)
		assert.ErrorContains(t, err, ": "+name+" is")
	}
	for want, wheels := range map[string][]vehicle.Wheel{
		"has 0 wheels": nil, "has 9 wheels": make([]vehicle.Wheel, 9),
		"wheel 1: .*Radius": {{}, {Radius: -1}}, "wheel 0: .*Position.Y": {{Position: vec(0, math32.NaN(), 0)}},
	} {
		_, err := vehicle.New(0, wheels, vehicle.Options{})
		assert.Regexp(t, want, err)
	}

	r := setup{}.build(t)
	assert.ErrorContains(t, r.Step(r.world, vehicle.Input{Steer: math32.NaN()}, r.dt), "Input.Steer")
	assert.ErrorContains(t, r.Step(r.world, coast, -1), "time step")
	require.NoError(t, r.world.RemoveBody(r.chassis))
	assert.ErrorIs(t, r.Step(r.world, coast, r.dt), physics.ErrNotFound)
	assert.Zero(t, r.State)
}

func TestExtremeSettingsStayWithinReason(t *testing.T) {
	none := opt.Float(0)
	for i, s := range []setup{
		{Options: vehicle.Options{Hertz: 100, Damping: none, AntiRoll: opt.Float(100)}},
		{Options: vehicle.Options{Hertz: 0.01, Travel: 1e-4, Damping: opt.Float(100)}},
		{Options: vehicle.Options{Friction: none, SteerTime: none, MaxSteer: opt.Float(1.5)}},
		{Options: vehicle.Options{DriveTorque: opt.Float(1e15), BrakeTorque: opt.Float(1e15), WheelInertia: 1e-9, NoABS: true, NoTractionControl: true}},
		{wheels: fourWheels()[:1]},
		{wheels: []vehicle.Wheel{{Position: vec(0, -0.3, -1)}, {Position: vec(0, -0.3, 1)}}},
		{chassis: physics.BodyOptions{Locks: physics.LockX | physics.LockSpinY | physics.LockSpinZ}},
		{chassis: physics.BodyOptions{GravityScale: none}},
	} {
		s.hertz = 30
		r := s.build(t)
		for _, in := range []vehicle.Input{coast, {Throttle: 9, Steer: 9}, brake} {
			r.run(2, in)
			assert.Less(t, r.speed(), float32(2*g), i)
			assert.Less(t, r.at().Y, float32(1.5), i)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	r := setup{}.build(b)
	for b.Loop() {
		r.step(vehicle.Input{Throttle: 0.2, Steer: 1})
	}
}
