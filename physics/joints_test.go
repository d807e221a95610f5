package physics_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

type joint = physics.JointOptions

func limit(low, high float32) opt.Value[physics.Range] {
	return opt.Of(physics.Range{Min: low, Max: high})
}

func TestAFixedJointCarriesItsLoad(t *testing.T) {
	r := newRig(t, physics.Options{})
	beam := r.add(options{Shape: box(1, 0.1, 0.1), Mass: 3, Position: v3(1, 0, 0)})
	j := r.join(joint{B: beam, Anchor: opt.Of(vec{})})
	r.step(25)
	near(t, v3(1, 0, 0), r.Position(beam), 0.002)
	near(t, v3(0, 30, 0), r.joint(j).Force, 0.3)
	near(t, v3(0, 0, 30), r.joint(j).Torque, 0.3)
}

func TestLimitsStopEachKind(t *testing.T) {
	for name, c := range map[string]struct {
		joint           joint
		position, swing float32
		at              vec
	}{
		"hinge":  {joint{Kind: physics.JointHinge, Axis: v3(0, 0, 1), Limit: limit(-0.5, 1)}, -0.5, 0, v3(math32.Cos(0.5), -math32.Sin(0.5), 0)},
		"slider": {joint{Kind: physics.JointSlider, Axis: v3(3, -4, 0), Limit: limit(0, 1)}, 1, 0, v3(1.6, -0.8, 0)},
		"cone":   {joint{Kind: physics.JointBall, Cone: opt.Float(0.5)}, 0, 0.5, v3(math32.Cos(0.5), -math32.Sin(0.5), 0)},
		"twist":  {joint{Kind: physics.JointBall, Axis: v3(0, 0, 1), Cone: opt.Float(0.01), Limit: limit(-0.3, 0)}, -0.3, 0, v3(math32.Cos(0.3), -math32.Sin(0.3), 0)},
		"rope":   {joint{Kind: physics.JointDistance, Limit: limit(0, 2)}, 2, 0, v3(0, -2, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{NoSleep: true})
			c.joint.B, c.joint.Anchor = r.add(options{Shape: sphere(0.2), Position: v3(1, 0, 0), LinearDamping: 2}), opt.Of(vec{})
			j := r.join(c.joint)
			r.step(600)
			assert.InDelta(t, c.position, r.joint(j).Position, 0.005)
			assert.InDelta(t, c.swing, r.joint(j).Swing, 0.015)
			near(t, c.at, r.Position(c.joint.B), 0.015)
		})
	}
}

func TestMotors(t *testing.T) {
	r := newRig(t, weightless)
	wheel := r.add(options{Shape: unitCube, Mass: 6}) // its inertia is 1
	hinge := r.join(joint{Kind: physics.JointHinge, B: wheel, Axis: v3(0, 1, 0), Motor: physics.Motor{Speed: 10, MaxForce: 4}})
	cart := r.add(options{Shape: unitCube, Mass: 2, Position: v3(0, 5, 0)})
	r.join(joint{Kind: physics.JointSlider, B: cart, Motor: physics.Motor{Speed: -3, MaxForce: 4}})
	r.step(60)
	near(t, v3(0, 4, 0), r.state(wheel).Spin, 0.02)
	near(t, v3(-2, 0, 0), r.Velocity(cart), 0.02)
	r.step(120)
	near(t, v3(0, 10, 0), r.state(wheel).Spin, 0.02)
	near(t, v3(-3, 0, 0), r.Velocity(cart), 0.02)

	r.ok(r.SetJointMotor(hinge, physics.Motor{MaxForce: 20}))
	r.step(120)
	require.False(t, r.state(wheel).Awake)
	r.ok(r.SetJointMotor(hinge, physics.Motor{Speed: -1, MaxForce: 20}))
	r.step(30)
	near(t, v3(0, -1, 0), r.state(wheel).Spin, 0.02)
}

func TestSprings(t *testing.T) {
	for name, kind := range map[string]physics.JointKind{"slider": physics.JointSlider, "hinge": physics.JointHinge, "ball": physics.JointBall, "distance": physics.JointDistance} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, weightless)
			o, rest := joint{Kind: kind, B: r.cube(2, 0, 0)}, 0.0
			if kind == physics.JointDistance {
				rest = 2
			}
			j := r.join(o)
			r.ok(r.SetJointSpring(j, physics.Spring{Target: 0.5, Hertz: 0.5}))
			r.step(60)
			assert.InDelta(t, rest+1, r.joint(j).Position, 0.02, "half a swing")
			r.step(30)
			assert.InDelta(t, rest+0.5, r.joint(j).Position, 0.02)
			r.ok(r.SetJointSpring(j, physics.Spring{Target: -0.5, Hertz: 2, Damping: 1}))
			r.step(120)
			assert.InDelta(t, rest-0.5, r.joint(j).Position, 0.002)
		})
	}
	r := newRig(t, physics.Options{})
	j := r.join(joint{Kind: physics.JointSlider, B: r.cube(0, 0, 0), Axis: v3(0, 1, 0), Spring: physics.Spring{Hertz: 1, Damping: 1}})
	r.step(180)
	assert.InEpsilon(t, -10/(4*math.Pi*math.Pi), r.joint(j).Position, 0.02, "it sags by g/ω²")
}

func TestAWinchAndANewLimit(t *testing.T) {
	r := newRig(t, physics.Options{})
	load := r.cube(0, -3, 0)
	j := r.join(joint{Kind: physics.JointDistance, B: load})
	r.step(60)
	r.ok(r.SetJointLength(j, 2.5))
	r.step(60)
	near(t, v3(0, -2.5, 0), r.Position(load), 0.005)
	r.ok(r.SetJointLimit(j, limit(0, 4)))
	r.step(90)
	near(t, v3(0, -4, 0), r.Position(load), 0.005)
}

func TestJointsBreakBeyondTheirStrength(t *testing.T) {
	for _, c := range []joint{{Kind: physics.JointBall, BreakForce: 100}, {Kind: physics.JointHinge, BreakForce: 100}, {BreakTorque: 100, Anchor: opt.Of(v3(1, 0, 0))}} {
		r := newRig(t, physics.Options{})
		c.B, c.User = r.add(options{Shape: unitCube, Mass: 7}), 5
		j := r.join(c)
		r.step(60)
		r.joint(j)
		r.ok(r.SetMass(c.B, 12))
		var breaks []physics.Break
		for range 30 {
			r.step(1)
			breaks = append(breaks, r.Breaks()...)
		}
		assert.Equal(t, []physics.Break{{Joint: j, B: c.B, User: 5}}, breaks)
		assert.ErrorIs(t, r.RemoveJoint(j), physics.ErrNotFound)
		assert.Less(t, r.Position(c.B).Y, float32(-1))
	}
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	for _, collide := range []bool{false, true} {
		r := newRig(t, weightless)
		a, b := r.cube(0, 0, 0), r.cube(0.5, 0, 0)
		j := r.join(joint{Kind: physics.JointSlider, A: a, B: b, Collide: collide})
		apart := func() float32 { r.step(90); return r.Position(a).Distance(r.Position(b)) }
		assert.Equal(t, collide, apart() > 0.99)
		r.ok(r.RemoveJoint(j))
		assert.Greater(t, apart(), float32(0.99))

		r.join(joint{A: a, B: b})
		r.ok(r.RemoveBody(a))
		assert.Zero(t, r.Stats().Joints)
	}
}

func TestAChainOfHingesHoldsTogether(t *testing.T) {
	r := newRig(t, physics.Options{})
	var joints []physics.Joint
	var last physics.Body
	for i := range 20 {
		link := r.add(options{Shape: box(0.25, 0.05, 0.1), Position: v3(float32(i)/2+0.25, 0, 0), Velocity: v3(0, 0, 1)})
		joints = append(joints, r.join(joint{Kind: physics.JointHinge, A: last, B: link, Anchor: opt.Of(v3(float32(i)/2, 0, 0)), Axis: v3(0, 0, 1)}))
		last = link
	}
	for range 600 {
		r.step(1)
		for _, j := range joints {
			s := r.joint(j)
			require.Less(t, s.AnchorA.Distance(s.AnchorB), float32(0.03))
			require.Less(t, s.Swing, float32(0.2))
		}
		require.Less(t, r.Position(last).Y, float32(0.5), "it gains no energy")
	}
}

// A joint of 60 Hz sags by g/ω², and that of a tip by a third as much.
func TestTheLastJointOfALimbIsStiffer(t *testing.T) {
	r := newRig(t, physics.Options{Gravity: opt.Of(v3(0, -100, 0)), NoSleep: true})
	hinge := func(a, b physics.Body) physics.Joint {
		return r.join(joint{Kind: physics.JointHinge, A: a, B: b, Anchor: opt.Of(vec{}), Axis: v3(0, 0, 1)})
	}
	limb := r.add(options{Shape: sphere(0.1), Mass: 1})
	j := hinge(0, limb)
	sag := func() float32 {
		r.step(60)
		s := r.joint(j)
		return s.AnchorA.Distance(s.AnchorB) * (2 * math32.Pi * 60) * (2 * math32.Pi * 60) / 100
	}
	assert.InEpsilon(t, 1.0/3, sag(), 0.1)
	next := hinge(limb, r.add(options{Shape: sphere(0.1), Mass: 0.01}))
	assert.InEpsilon(t, 1, sag(), 0.1)
	r.ok(r.RemoveJoint(next))
	assert.InEpsilon(t, 1.0/3, sag(), 0.1)
}

func TestAStrongMotorStopsAtTheLimit(t *testing.T) {
	for _, force := range []float32{100, 1e4, 1e6} {
		r := newRig(t, weightless)
		b := r.add(options{Shape: sphere(0.1), Mass: 3, Position: v3(2, 0, 0)})
		j := r.join(joint{
			Kind: physics.JointHinge, B: b, Anchor: opt.Of(vec{}), Axis: v3(0, 1, 0),
			Limit: limit(0, math32.Pi/2), Motor: physics.Motor{Speed: 1, MaxForce: force},
		})
		r.step(240)
		assert.InDelta(t, math.Pi/2, r.joint(j).Position, 0.01)
		near(t, v3(0, 0, -2), r.Position(b), 0.02)
	}
}

func TestAJointCanBeMadeAwayFromItsRest(t *testing.T) {
	r, turn := newRig(t, weightless), func(angle float32) math32.Quaternion { return math32.QuatAxisAngle(v3(0, 1, 0), angle) }
	a := r.add(options{Shape: unitCube, Motion: physics.Static, Rotation: turn(0.2)})
	b := r.add(options{Shape: unitCube, Position: v3(0, 2, 0), Rotation: turn(1)})
	j := r.join(joint{Kind: physics.JointHinge, A: a, B: b, Axis: v3(0, 1, 0), Rest: opt.Of(turn(0.3))})
	assert.InDelta(t, 0.5, r.joint(j).Position, 1e-5)
}

func TestLimitsAndMotorsMayBeInfinite(t *testing.T) {
	inf := math32.Inf(1)
	for _, c := range []struct {
		kind              physics.JointKind
		low, high         float32
		forward, backward float32 // where 2 s at 4 a second and then 3 s back leave it
	}{
		{physics.JointSlider, -1, inf, 8, -1}, {physics.JointSlider, -inf, 1, 1, -11}, {physics.JointSlider, -inf, inf, 8, -4},
		{physics.JointHinge, -1, inf, 8, -1}, {physics.JointHinge, -inf, 1, 1, -11}, {physics.JointHinge, -inf, inf, 8 - 2*math.Pi, 2*math.Pi - 4},
	} {
		r := newRig(t, weightless)
		j := r.join(joint{Kind: c.kind, B: r.cube(0, 0, 0), Limit: limit(c.low, c.high), Motor: physics.Motor{Speed: 4, MaxForce: inf}, BreakForce: inf})
		r.step(120)
		assert.InDelta(t, c.forward, r.joint(j).Position, 0.03, "%v", c)
		r.ok(r.SetJointMotor(j, physics.Motor{Speed: -4, MaxForce: inf}))
		r.load(r.bytes())
		r.step(180)
		assert.InDelta(t, c.backward, r.joint(j).Position, 0.03, "%v", c)
		assert.Equal(t, limit(c.low, c.high), r.joint(j).Limit)
	}
}

// A load hangs from a light hub, which alone is what the spring's joint feels.
func TestASpringIsTunedForItsMass(t *testing.T) {
	const hertz, ratio = 1.5, 0.2
	const omega = 2 * math.Pi * hertz
	r := newRig(t, physics.Options{NoSleep: true})
	hub := r.add(options{Shape: sphere(0.3), Mass: 20})
	r.join(joint{A: hub, B: r.add(options{Shape: unitCube, Mass: 230})})
	j := r.join(joint{Kind: physics.JointSlider, B: hub, Axis: v3(0, 1, 0), Spring: physics.Spring{Hertz: hertz, Damping: ratio, Mass: 250}})
	sag, lowest, when := 10/(omega*omega), float32(0), 0
	for range 300 {
		if r.step(1); r.joint(j).Position < lowest {
			lowest, when = r.joint(j).Position, r.steps
		}
	}
	damped := math.Sqrt(1 - ratio*ratio)
	assert.InEpsilon(t, -sag, r.joint(j).Position, 0.01)
	assert.InEpsilon(t, -sag*(1+math.Exp(-math.Pi*ratio/damped)), lowest, 0.05)
	assert.InDelta(t, 60/(2*hertz*damped), when, 1.5)
}

func TestAJointClosesAfterOneBodyIsMovedAway(t *testing.T) {
	for _, o := range []joint{{}, {Kind: physics.JointHinge}, {Kind: physics.JointBall}, {Kind: physics.JointBall, Cone: opt.Float(1)}} {
		r := newRig(t, physics.Options{})
		o.B, o.Anchor = r.add(options{Shape: box(0.3, 0.3, 0.2), Position: v3(0.2, 0, 0)}), opt.Of(vec{})
		j := r.join(o)
		r.ok(r.SetPose(o.B, v3(1, 3, 1.5), math32.QuatEuler(1, 1, 0)))
		r.step(15)
		near(t, vec{}, r.joint(j).AnchorB, 0.02)
	}
}
