package physics_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestFreeFall(t *testing.T) {
	r := newRig(t, physics.Options{})
	plain := r.add(options{Shape: sphere(0.5), Velocity: v3(3, 0, 0)})
	light := r.add(options{Shape: sphere(0.5), Position: v3(0, 0, 5), GravityScale: opt.Float(0.5)})
	floating := r.add(options{Shape: sphere(0.5), Position: v3(0, 0, 10), GravityScale: opt.Float(0)})
	r.step(120)
	near(t, v3(3, -20, 0), r.Velocity(plain), 1e-3)
	near(t, v3(6, -20, 0), r.Position(plain), 0.05)
	near(t, v3(0, -10, 5), r.Position(light), 0.025)
	assert.Equal(t, v3(0, 0, 10), r.Position(floating))
}

func TestDampingIsExponential(t *testing.T) {
	r := newRig(t, weightless)
	b := r.add(options{Shape: sphere(1), Velocity: v3(10, 0, 0), Spin: v3(0, 10, 0), LinearDamping: 1, AngularDamping: 2})
	r.step(60)
	assert.InEpsilon(t, 10*math.Exp(-1), r.Velocity(b).X, 0.01)
	assert.InEpsilon(t, 10*math.Exp(-2), r.state(b).Spin.Y, 0.01)
}

func TestPendulumPeriod(t *testing.T) {
	const length, swing = 2, 0.1
	for name, kind := range map[string]physics.JointKind{"ball": physics.JointBall, "hinge": physics.JointHinge, "distance": physics.JointDistance} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{NoSleep: true})
			start := v3(math32.Sin(swing), -math32.Cos(swing), 0).Scale(length)
			bob := r.add(options{Shape: sphere(0.05), Position: start})
			r.join(physics.JointOptions{Kind: kind, B: bob, Anchor: opt.Of(vec{}), Axis: v3(0, 0, 1)})
			var crossings []float32
			var widest float32
			for last := start.X; len(crossings) < 11 && r.steps < 3000; {
				r.step(1)
				x := r.Position(bob).X
				if (x < 0) != (last < 0) {
					crossings = append(crossings, (float32(r.steps)-x/(x-last))*dt)
				}
				if last = x; len(crossings) == 10 {
					widest = max(widest, x)
				}
			}
			assert.InEpsilon(t, 2*math.Pi*math.Sqrt(length/10.0), (crossings[10]-crossings[0])/5, 0.005)
			assert.InEpsilon(t, start.X, widest, 0.03, "five swings lose little height")
		})
	}
}

func TestSlopes(t *testing.T) {
	const angle = math.Pi / 9
	sin, cos := math.Sin(angle), math.Cos(angle)
	lying := math32.QuatAxisAngle(v3(1, 0, 0), math32.Pi/2)
	for _, c := range []struct {
		name              string
		shape             *physics.Shape
		friction, rolling float32
		accel             float64 // in gravities
	}{
		{"a sphere rolls", sphere(0.5), 1, 0, sin / 1.4},
		{"a cylinder rolls", must(physics.NewCylinder(0.5, 0.8)), 1, 0, sin / 1.5},
		{"a wheel rolls", must(physics.NewCylinder(0.5, 0.1)), 1, 0, sin / 1.5},
		{"a sphere rolls against resistance", sphere(0.5), 1, 0.1, (sin - 0.1*cos) / 1.4},
		{"resistance holds a sphere", sphere(0.5), 1, 0.5, 0},
		{"a frictionless sphere slides", sphere(0.5), 0, 0, sin},
		{"a cube slides", unitCube, 0.2, 0, sin - 0.2*cos},
		{"friction holds a cube", unitCube, 0.4, 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(t, physics.Options{NoSleep: true})
			tilt := math32.QuatAxisAngle(v3(0, 0, 1), -angle)
			surface := physics.Surface{Friction: opt.Of(c.friction), RollingResistance: c.rolling}
			r.add(options{Shape: box(50, 1, 5), Motion: physics.Static, Position: tilt.Rotate(v3(0, -1, 0)), Rotation: tilt, Surface: surface})
			b := r.add(options{Shape: c.shape, Position: tilt.Rotate(v3(0, 0.5, 0)), Rotation: tilt.Mul(lying), Surface: surface})
			r.step(180)
			near(t, tilt.Rotate(v3(float32(30*c.accel), 0, 0)), r.Velocity(b), float32(0.3*c.accel+0.002))
			near(t, tilt.Rotate(v3(float32(45*c.accel), 0.5, 0)), r.Position(b), float32(0.5*c.accel+0.005))
		})
	}
}

func TestCollisionsKeepMomentum(t *testing.T) {
	for _, restitution := range []float32{0, 0.5, 1} {
		r := newRig(t, weightless)
		surface := physics.Surface{Restitution: restitution}
		a := r.add(options{Shape: sphere(0.5), Mass: 1, Position: v3(-2, 0, 0), Velocity: v3(4, 0, 0), Surface: surface})
		b := r.add(options{Shape: sphere(0.5), Mass: 3, Surface: surface})
		r.step(60)
		assert.InDelta(t, 1-3*restitution, r.Velocity(a).X, 0.02)
		assert.InDelta(t, 1+restitution, r.Velocity(b).X, 0.02)
	}

	r := newRig(t, weightless)
	a := r.add(options{Shape: box(0.3, 0.5, 0.7), Mass: 2, Position: v3(-3, 0.3, 0), Velocity: v3(5, 0, 0), Spin: v3(1, 2, 3)})
	b := r.add(options{Shape: must(physics.NewCapsule(0.3, 1.8)), Mass: 5})
	r.step(90)
	assert.Greater(t, r.Velocity(b).X, float32(0.5))
	near(t, v3(10, 0, 0), r.Velocity(a).Scale(2).AddScaled(r.Velocity(b), 5), 1e-3)
}

func TestFreeSpinKeepsAngularMomentum(t *testing.T) {
	r := newRig(t, weightless)
	inertia := v3(1, 2, 2.5)
	b := r.add(options{Shape: unitCube, Mass: 1, Inertia: math32.Mat3Diagonal(inertia), Spin: v3(0.3, 3, 0.2)})
	momentum := func() vec {
		s := r.state(b)
		return s.Rotation.Rotate(s.Rotation.Conjugate().Rotate(s.Spin).Mul(inertia))
	}
	start, flipped := momentum(), false
	for range 600 {
		r.step(1)
		flipped = flipped || r.state(b).Rotation.Rotate(v3(0, 1, 0)).Y < -0.9
	}
	near(t, start, momentum(), 0.05*start.Length())
	assert.True(t, flipped, "a spin about the middle axis is unstable")
}

func TestBounceHeight(t *testing.T) {
	for _, shape := range []*physics.Shape{sphere(0.5), unitCube} {
		for _, restitution := range []float32{0.3, 0.6, 0.9} {
			r := newRig(t, physics.Options{})
			r.floor()
			b := r.add(options{Shape: shape, Position: v3(0, 5.5, 0), Surface: physics.Surface{Restitution: restitution}})
			r.step(65)
			var top float32
			for range 100 {
				r.step(1)
				top = max(top, r.Position(b).Y-0.5)
			}
			assert.InDelta(t, 5*restitution*restitution, top, 0.15)
		}
	}
}

func TestForcesAndImpulses(t *testing.T) {
	r := newRig(t, weightless)
	b := r.add(options{Shape: unitCube, Mass: 6}) // its inertia is 1
	r.ok(r.ApplyImpulseAt(b, v3(0, 0, 6), v3(0.5, 0, 0)))
	near(t, v3(0, 0, 1), r.Velocity(b), 1e-6)
	near(t, v3(0, -3, 0), r.state(b).Spin, 1e-4)
	near(t, v3(0, 0, 2.5), r.VelocityAt(b, v3(0.5, 0, 0)), 1e-4)
	r.ok(r.ApplyAngularImpulse(b, v3(0, 3, 0)))
	r.ok(r.ApplyImpulse(b, v3(0, 0, -6)))
	for range 60 {
		r.ok(r.ApplyForce(b, v3(6, 0, 0)))
		r.ok(r.ApplyForceAt(b, v3(6, 0, 0), r.Position(b).Add(v3(0, 0.5, 0))))
		r.ok(r.ApplyTorque(b, v3(0, 0, 1)))
		r.step(1)
	}
	r.step(10)
	near(t, v3(2, 0, 0), r.Velocity(b), 1e-3)
	near(t, v3(0, 0, -2), r.state(b).Spin, 1e-3)
}

func TestLocks(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	tilted := math32.QuatEuler(0.4, 0.3, 0.2)
	flat := r.add(options{
		Shape: box(0.2, 0.5, 0.8), Position: v3(0, 3, 0), Rotation: tilted, Velocity: v3(1, 0, 5),
		Locks: physics.LockZ | physics.LockSpinX | physics.LockSpinY,
	})
	stiff := r.add(options{Shape: unitCube, Position: v3(10, 3, 0), Rotation: tilted, Spin: v3(1, 1, 1), Locks: physics.LockSpin})
	r.step(240)
	s := r.state(flat)
	assert.Zero(t, s.Position.Z)
	turn := s.Rotation.Mul(tilted.Conjugate())
	near(t, vec{}, v3(turn.X, turn.Y, 0), 1e-4)
	assert.Greater(t, math32.Abs(turn.Z), float32(0.01), "it settles by turning about Z")
	assert.Equal(t, tilted, r.state(stiff).Rotation)

	r.ok(r.SetLocks(stiff, 0))
	r.step(180)
	assert.InDelta(t, 0.5, r.Position(stiff).Y, 0.01)
}

func TestBallsPartAlongTheirLineOfCenters(t *testing.T) {
	const radius = 0.03
	for i := range 30 {
		r, speed := newRig(t, weightless), float32(2+i%3*4)
		surface := physics.Surface{Friction: opt.Float(0), Restitution: 1}
		r.add(options{Shape: sphere(radius), Position: v3(-0.5-float32(i)/150, 0, 0), Velocity: v3(speed, 0, 0), Surface: surface})
		struck := r.add(options{Shape: sphere(radius), Position: v3(0, 0, radius), Surface: surface})
		r.step(30)
		near(t, v3(0.75, 0, 0.433).Scale(speed), r.Velocity(struck), 0.01*speed)
	}
}

func TestARoundBodyThatClearsACornerIsNotTurned(t *testing.T) {
	mesh, _, _ := terrain(2, 1, level)
	for _, obstacle := range []options{{Shape: unitCube, Position: v3(0, -0.5, 0)}, {Shape: sphere(0.1), Position: v3(0, -0.1, 0)}, {Shape: mesh}} {
		for i := range 20 {
			r := newRig(t, weightless)
			obstacle.Motion = physics.Static
			r.add(obstacle)
			b := r.add(options{Shape: sphere(0.25), Position: v3(-2-float32(i)/240, 0.26, 0), Velocity: v3(5, 0, 0)})
			r.step(40)
			assert.Equal(t, v3(5, 0, 0), r.Velocity(b))
		}
	}
}

func TestAFastBallKeepsRolling(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	b := r.add(options{Shape: sphere(0.05), Position: v3(0, 0.05, 0), Velocity: v3(20, 0, 0), Spin: v3(0, 0, -400)})
	r.step(120)
	near(t, v3(20, 0, 0), r.Velocity(b), 0.1)
	near(t, v3(0, 0, -400), r.Spin(b), 2)
	assert.Equal(t, r.state(b).Rotation, r.Rotation(b))
}
