package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

type axes = physics.Axes

var free = physics.Axis{Mode: physics.AxisFree}

func limited(low, high float32) physics.Axis {
	return physics.Axis{Mode: physics.AxisLimited, Limit: physics.Range{Min: low, Max: high}}
}

// only returns axes of which one, counted from X to AboutZ, is not locked.
func only(i int, axis physics.Axis) (a axes) {
	*[]*physics.Axis{&a.X, &a.Y, &a.Z, &a.AboutX, &a.AboutY, &a.AboutZ}[i] = axis
	return a
}

// sixPositions is a joint's offset and then its angles.
func (r *rig) sixPositions(j physics.Joint) [6]float32 {
	s := r.joint(j)
	return [6]float32{s.Offset.X, s.Offset.Y, s.Offset.Z, s.Angles.X, s.Angles.Y, s.Angles.Z}
}

func TestSixAxesCanBeEachOtherKind(t *testing.T) {
	x, y, z := v3(2, 2, 1).Scale(1.0/3), v3(-2, 1, 2).Scale(1.0/3), v3(1, -2, 2).Scale(1.0/3)
	driven := physics.Axis{Mode: physics.AxisLimited, Limit: physics.Range{Min: -0.4, Max: 0.7}, Motor: physics.Motor{Speed: 1, MaxForce: 2}, Spring: physics.Spring{Target: 0.3, Hertz: 0.5}}
	type pair struct {
		plain joint
		axes  axes
	}
	cases := map[string]pair{"weld": {}, "ball": {joint{Kind: physics.JointBall}, axes{AboutX: free, AboutY: free, AboutZ: free}}}
	for i, axis := range []vec{x, y, z, x, y, z} {
		o := joint{Kind: []physics.JointKind{physics.JointSlider, physics.JointHinge}[i/3], Axis: axis}
		cases[fmt.Sprint("free ", o.Kind, i%3)] = pair{o, only(i, free)}
		o.Limit, o.Motor, o.Spring = opt.Of(driven.Limit), driven.Motor, driven.Spring
		cases[fmt.Sprint("driven ", o.Kind, i%3)] = pair{o, only(i, driven)}
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			var ends [2][2]physics.BodyState
			for i, o := range []joint{c.plain, {Kind: physics.JointSixAxis, Axis: x, AxisY: y.AddScaled(x, 0.3), Axes: c.axes}} {
				r := newRig(t, weightless)
				o.A = r.add(options{Shape: box(0.5, 0.3, 0.4), Mass: 8, Spin: v3(1, 0, -1)})
				o.B = r.add(options{Shape: box(0.4, 0.2, 0.3), Mass: 3, Position: v3(1, 0, 0), Velocity: v3(1, 2, -1), Spin: v3(6, -5, 7)})
				o.Anchor = opt.Of(v3(0.7, 0.1, 0))
				r.join(o)
				r.step(90)
				ends[i] = [2]physics.BodyState{r.state(o.A), r.state(o.B)}
			}
			for body, want := range ends[0] {
				near(t, want.Position, ends[1][body].Position, 0.01)
				near(t, want.Spin, ends[1][body].Spin, 0.05)
				assert.Less(t, angleBetween(want.Rotation, ends[1][body].Rotation), 0.02)
			}
		})
	}
}

func TestEachOfSixAxesHasItsOwnMotorAndSpring(t *testing.T) {
	for i := range 6 {
		r := newRig(t, weightless)
		a, axis := axes{X: free, Y: free, Z: free, AboutX: free, AboutY: free, AboutZ: free}, free
		pick := []*physics.Axis{&a.X, &a.Y, &a.Z, &a.AboutX, &a.AboutY, &a.AboutZ}[i]
		axis.Spring = physics.Spring{Target: 0.5, Hertz: 0.5}
		*pick = axis
		j := r.join(joint{Kind: physics.JointSixAxis, B: r.add(options{Shape: unitCube, Mass: 6}), Axes: a}) // its inertia is 1
		var want [6]float32
		r.step(60)
		want[i] = 1
		got := r.sixPositions(j)
		assert.InDeltaSlice(t, want[:], got[:], 0.02, "half a swing on axis %d", i)

		pick.Spring, pick.Motor = physics.Spring{}, physics.Motor{Speed: -10, MaxForce: []float32{6, 1}[i/3]}
		r.ok(r.SetJointAxes(j, a))
		r.step(120)
		want[i] = -1
		got = r.sixPositions(j)
		assert.InDeltaSlice(t, want[:], got[:], 0.04, "2 s at an acceleration of 1 on axis %d", i)
	}
}

// A hub of 10 kg, limited on all six axes at once, takes a load of a tonne towards each corner of its range.
func TestSixLimitsHoldUnderAHeavyLoad(t *testing.T) {
	a := axes{
		X: limited(-0.1, 0.2), Y: limited(-0.3, 0.1), Z: limited(-0.2, 0.3),
		AboutX: limited(-0.4, 0.3), AboutY: limited(-0.7, 0.5), AboutZ: limited(-0.3, 0.6),
	}
	ranges := []physics.Range{a.X.Limit, a.Y.Limit, a.Z.Limit, a.AboutX.Limit, a.AboutY.Limit, a.AboutZ.Limit}
	for corner := range 8 {
		r := newRig(t, weightless)
		hub := r.add(options{Shape: unitCube, Mass: 10})
		j := r.join(joint{Kind: physics.JointSixAxis, B: hub, Axes: a})
		sign := v3(float32(corner&1*2-1), float32(corner&2-1), float32(corner&4/2-1))
		for step := range 120 {
			load := sign.Scale(min(float32(step)/60, 1) * 1e4 / math32.Sqrt(3))
			r.ok(r.ApplyForce(hub, load))
			r.ok(r.ApplyTorque(hub, load.Scale(0.1)))
			r.step(1)
			for i, at := range r.sixPositions(j) {
				require.InDelta(t, math32.Clamp(at, ranges[i].Min, ranges[i].Max), at, 0.02, "axis %d in step %d", i, step)
			}
		}
		for i, at := range r.sixPositions(j) {
			end := ranges[i].Max
			if corner>>(i%3)&1 == 0 {
				end = ranges[i].Min
			}
			assert.InDelta(t, end, at, 0.01, "axis %d in corner %d", i, corner)
		}
		near(t, sign.Scale(-1e4/math32.Sqrt(3)), r.joint(j).Force, 100)
	}
}

// A wheel that spins about X and steers about Y keeps its axle level, and its spin, however far it is steered.
func TestAUniversalJointSteersASpinningWheel(t *testing.T) {
	r := newRig(t, physics.Options{})
	steer := limited(-2, 2)
	steer.Motor = physics.Motor{Speed: 1.5, MaxForce: 1e4}
	wheel := r.add(options{Shape: sphere(0.4), Mass: 20, Position: v3(0.3, 0, 0), Spin: v3(20, 0, 0)})
	j := r.join(joint{Kind: physics.JointSixAxis, B: wheel, Anchor: opt.Of(vec{}), Axes: axes{AboutX: free, AboutY: steer}})
	for step := 1; step <= 120; step++ {
		r.step(1)
		angle := min(1.5*float32(step)*dt, 2)
		axle := v3(math32.Cos(angle), 0, -math32.Sin(angle))
		near(t, axle, r.Rotation(wheel).Rotate(v3(1, 0, 0)), 0.02)
		require.InDelta(t, angle, r.joint(j).Angles.Y, 0.02)
		require.InDelta(t, 20, r.Spin(wheel).Dot(axle), 0.4)
	}
}

// With one part of the swing locked at an angle and the other free, the lock's axis is no axis of A.
func TestALimitOnOnePartOfAWideSwingDoesNoWork(t *testing.T) {
	r := newRig(t, weightless)
	swinging := free
	swinging.Spring = physics.Spring{Hertz: 0.5}
	b := r.add(options{Shape: unitCube, Rotation: math32.QuatAxisAngle(v3(0, 1.5, 1), math32.Sqrt(3.25))})
	j := r.join(joint{Kind: physics.JointSixAxis, B: b, Rest: opt.Of(upright), Axes: axes{AboutX: free, AboutY: swinging, AboutZ: limited(1, 1)}})
	near(t, v3(0, 1.5, 1), r.joint(j).Angles, 1e-4)
	var least float32
	for range 90 {
		r.step(1)
		require.InDelta(t, 1, r.joint(j).Angles.Z, 0.002)
		least = min(least, r.joint(j).Angles.Y)
	}
	assert.InDelta(t, -1.5, least, 0.1)
}

func TestAxesCanBeChangedAndKeepTheirRest(t *testing.T) {
	r := newRig(t, weightless)
	b := r.cube(0, 0, 0)
	j := r.join(joint{Kind: physics.JointSixAxis, B: b})
	for _, i := range []int{4, 3, 5, 1, 4, 5, 2} {
		r.step(60)
		require.False(t, r.state(b).Awake)
		axis := limited(float32(math.Inf(-1)), 4)
		axis.Motor = physics.Motor{Speed: 4, MaxForce: 1e6}
		r.ok(r.SetJointAxes(j, only(i, axis)))
		r.step(30)
		r.load(r.bytes())
		r.step(60)
		direction := []vec{{X: 1}, {Y: 1}, {Z: 1}}[i%3]
		assert.InDelta(t, 4, r.sixPositions(j)[i], 0.01)
		assert.Equal(t, only(i, axis), r.joint(j).Axes)
		near(t, direction.Scale(float32(4*(1-i/3))), r.Position(b), 0.01)
		assert.Less(t, angleBetween(math32.QuatAxisAngle(direction, float32(4*(i/3))), r.Rotation(b)), 0.01)
		r.ok(r.SetJointAxes(j, axes{}))
		r.step(30)
	}
}

func TestBadTargetsAndAxesAreRefused(t *testing.T) {
	r, nan := newRig(t, weightless), float32(math.NaN())
	b := r.cube(0, 0, 0)
	ball, six := r.join(joint{Kind: physics.JointBall, B: b}), r.join(joint{Kind: physics.JointSixAxis, B: b})
	before := r.bytes()
	for message, err := range map[string]error{
		"without its Hertz":                  r.SetJointTarget(ball, physics.Target{Rotation: math32.QuatEuler(1, 0, 0)}),
		"Target.Rotation":                    r.SetJointTarget(ball, physics.Target{Rotation: math32.Quaternion{X: nan}, Hertz: 1}),
		"Target.MaxTorque is -1":             r.SetJointTarget(ball, physics.Target{Hertz: 1, MaxTorque: opt.Float(-1)}),
		"Target.Hertz is NaN":                r.SetJointTarget(ball, physics.Target{Hertz: nan}),
		"only a Ball joint can have a Targe": r.SetJointTarget(six, physics.Target{Hertz: 1}),
		"not both":                           second(r.AddJoint(joint{Kind: physics.JointBall, B: b, Spring: physics.Spring{Hertz: 1}, Target: physics.Target{Hertz: 1}})),
		"only a SixAxis joint can have Axes": r.SetJointAxes(ball, axes{X: free}),
		"in its Axes":                        r.SetJointLimit(six, limit(0, 1)),
		"AxisLimited (in Axes.Y)":            r.SetJointAxes(six, axes{Y: physics.Axis{Limit: physics.Range{Max: 1}}}),
		"set its Mode (in Axes.AboutZ)":      r.SetJointAxes(six, axes{AboutZ: physics.Axis{Spring: physics.Spring{Hertz: 1}}}),
		"Mode must be":                       r.SetJointAxes(six, axes{X: physics.Axis{Mode: 3}}),
		"Limit.Max is 0":                     r.SetJointAxes(six, axes{X: limited(1, 0)}),
		"AboutZ is part of the swing":        r.SetJointAxes(six, axes{AboutY: free, AboutZ: limited(0, 4)}),
		"AxisY lies along":                   second(r.AddJoint(joint{Kind: physics.JointSixAxis, B: b, AxisY: v3(-2, 0, 0)})),
		"can have an AxisY":                  second(r.AddJoint(joint{B: b, AxisY: v3(0, 1, 0)})),
	} {
		require.ErrorIs(t, err, physics.ErrInvalid, message)
		assert.ErrorContains(t, err, message)
	}
	assert.Equal(t, before, r.bytes())
}
