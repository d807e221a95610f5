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

type target = physics.Target

func angleBetween(a, b math32.Quaternion) float64 {
	q := a.Conjugate().Mul(b)
	return 2 * math.Atan2(float64(v3(q.X, q.Y, q.Z).Length()), math.Abs(float64(q.W)))
}

// An uneven box on an arm swings at the same rate about any axis, or with an Inertia at √(Inertia/I) times that.
func TestATargetSwingsAtItsFrequency(t *testing.T) {
	for i, axis := range []vec{{X: 1}, {Y: 1}, {Z: 1}, v3(1, 2, -2).Normalize()} {
		for _, tuned := range []bool{false, i < 3} {
			r := newRig(t, weightless)
			b := r.addBox(v3(1, 0.2, 0.4), options{Position: v3(0.6, 0, 0), Mass: 5})
			o := target{Rotation: math32.QuatAxisAngle(axis, 0.1), Hertz: 0.5}
			if tuned {
				o.Hertz, o.Inertia = 0.25, 4*b.moments.Add(v3(0, 1, 1).Scale(5*0.6*0.6)).Dot(axis)
			}
			r.join(joint{Kind: physics.JointBall, B: b.Body, Anchor: opt.Of(vec{}), Axis: v3(1, 1, 0), Target: o})
			for _, angle := range []float32{0.1, 0.2, 0.1, 0} {
				r.step(30)
				tolerance := []float64{0.005, 0.02}[i/3] // the last is no principal axis
				assert.Less(t, angleBetween(math32.QuatAxisAngle(axis, angle), r.Rotation(b.Body)), tolerance, "about %v in step %d", axis, r.steps)
			}
		}
	}
}

func TestATargetOvershootsAsItsDampingSays(t *testing.T) {
	for _, damping := range []float64{0.2, 0.5, 1} {
		r := newRig(t, weightless)
		b := r.cube(0, 0, 0)
		r.join(joint{Kind: physics.JointBall, B: b, Target: target{Rotation: math32.QuatEuler(0, 1, 0), Hertz: 1, Damping: float32(damping)}})
		var widest float64
		for range 120 {
			r.step(1)
			widest = max(widest, angleBetween(upright, r.Rotation(b)))
		}
		assert.InDelta(t, 1+math.Exp(-math.Pi*damping/math.Sqrt(1-damping*damping)), widest, 0.025)
	}
}

// A level arm of 4 kg, with its centre 0.5 m out, rests where the joint's torque is 20 cos(angle).
func TestATargetDroopsUnderALoadAndYieldsAtItsGreatestTorque(t *testing.T) {
	const inertia, omega = 4*0.25 + 4*1.01/12, 2 * math.Pi * 2
	for name, c := range map[string]struct {
		target target
		torque func(angle float64) float64
	}{
		"its own inertia": {target{Hertz: 2, Damping: 1}, func(angle float64) float64 { return inertia * omega * omega * angle }},
		"a given inertia": {target{Hertz: 2, Damping: 1, Inertia: 0.3}, func(angle float64) float64 { return 0.3 * omega * omega * angle }},
		"too weak":        {target{Hertz: 30, Damping: 1, MaxTorque: opt.Float(10)}, func(float64) float64 { return 10 }},
		"limp":            {target{Hertz: 30, MaxTorque: opt.Float(0)}, func(float64) float64 { return 0 }},
	} {
		r := newRig(t, physics.Options{NoSleep: true})
		b := r.addBox(v3(1, 0.1, 0.1), options{Position: v3(0.5, 0, 0), Mass: 4, LinearDamping: 5})
		j := r.join(joint{Kind: physics.JointBall, B: b.Body, Anchor: opt.Of(vec{}), Axis: v3(0, 1, 1), Target: c.target})
		r.step(400)
		angle := angleBetween(upright, r.Rotation(b.Body))
		assert.InDelta(t, 20*math.Cos(angle), c.torque(angle), 0.1, name)
		near(t, v3(0, 0, float32(c.torque(angle))), r.joint(j).Torque, 0.1)
	}
}

func TestATargetIsReachedTheShortestWayWithItsGreatestTorque(t *testing.T) {
	axis := v3(2, -1, 2).Normalize()
	for _, c := range []struct{ angle, way float32 }{{3, 1}, {3.3, -1}, {-2, -1}} {
		r := newRig(t, weightless)
		rest := math32.QuatEuler(0.4, 1, -0.7)
		a, b := r.add(options{Shape: unitCube, Mass: 6}), r.add(options{Shape: unitCube, Mass: 6, Rotation: rest}) // their inertias are 1
		turn := math32.QuatAxisAngle(axis, c.angle)
		r.join(joint{Kind: physics.JointBall, A: a, B: b, Axis: axis.Perpendicular(), Target: target{Rotation: turn, Hertz: 3, Damping: 2, MaxTorque: opt.Float(2)}})
		r.step(30)
		near(t, rest.Rotate(axis).Scale(c.way), r.Spin(b), 0.01)
		near(t, rest.Rotate(axis).Scale(-c.way), r.Spin(a), 0.01)
		r.step(900)
		assert.Less(t, angleBetween(r.Rotation(a).Mul(rest).Mul(turn), r.Rotation(b)), 0.01)
	}
}

func TestATargetStaysWithinTheConeAndTheTwistLimit(t *testing.T) {
	across := v3(0, 0.6, 0.8)
	turn := func(swing, twist float32) math32.Quaternion {
		return math32.QuatAxisAngle(across, swing).Mul(math32.QuatAxisAngle(v3(1, 0, 0), twist))
	}
	r := newRig(t, weightless)
	b := r.add(options{Shape: box(0.3, 0.05, 0.05), Position: v3(0.3, 0, 0)})
	j := r.join(joint{Kind: physics.JointBall, B: b, Anchor: opt.Of(vec{}), Cone: opt.Float(0.8), Limit: limit(-0.2, 0.5)})
	for _, c := range [][4]float32{{0.5, 0.3, 0.5, 0.3}, {2, 0.3, 0.8, 0.3}, {0.5, -1, 0.5, -0.2}, {-2.5, 2, -0.8, 0.5}} {
		r.step(60)
		require.False(t, r.state(b).Awake)
		r.ok(r.SetJointTarget(j, r.joint(j).Target))
		require.False(t, r.state(b).Awake, "the same target wakes nothing")
		r.ok(r.SetJointTarget(j, target{Rotation: turn(c[0], c[1]), Hertz: 5, Damping: 0.3, Inertia: 1}))
		for range 60 {
			r.step(1)
			s := r.joint(j)
			require.Less(t, s.Swing, float32(0.82))
			require.InDelta(t, 0.15, s.Position, 0.37)
		}
		assert.Less(t, angleBetween(turn(c[2], c[3]), r.Rotation(b)), 0.005)
	}
	r.ok(r.SetJointTarget(j, target{Hertz: 1, Damping: 1}))
	for range 120 {
		r.ok(r.ApplyTorque(b, v3(1, 0, 0).Scale(3).AddScaled(across, 100)))
		r.step(1)
	}
	assert.InDelta(t, 0.8, r.joint(j).Swing, 0.01, "a load takes it to the cone and no farther")
}

func TestTargetsAndAxesAreInSnapshotsAndTheHash(t *testing.T) {
	r := newRig(t, physics.Options{})
	aim := target{Rotation: math32.QuatEuler(1, 0, 1), Hertz: 2, Damping: 0.3, Inertia: 200, MaxTorque: opt.Float(9e3)}
	ball := r.join(joint{Kind: physics.JointBall, B: r.cube(1, 0, 0), Anchor: opt.Of(vec{}), Target: aim})
	six := r.join(joint{Kind: physics.JointSixAxis, B: r.cube(0, 5, 0), Axes: axes{Y: limited(-0.1, 0), AboutZ: free}})
	r.step(20)
	var saved physics.Snapshot
	r.Save(&saved)
	stored, hash := r.bytes(), r.Hash()
	r.step(20)
	later := r.Hash()
	for _, restore := range []func(){func() { r.ok(r.Restore(&saved)) }, func() { r.load(stored) }} {
		for _, change := range []func() error{
			func() error { return r.SetJointTarget(ball, target{Hertz: 2}) }, func() error { return r.SetJointAxes(six, axes{}) },
		} {
			before := r.Hash()
			r.ok(change())
			assert.NotEqual(t, before, r.Hash())
		}
		restore()
		assert.Equal(t, hash, r.Hash())
		assert.Equal(t, aim, r.joint(ball).Target)
		r.step(20)
		assert.Equal(t, later, r.Hash())
	}
}

// The figure hangs by its hips, and every joint sways about an axis of its own. A critically
// damped spring follows a slow sine late by 2/ω, and the weight of a limb bends it a little.
func TestARagdollFollowsAMovingPose(t *testing.T) {
	type bone struct {
		parent                  int
		middle                  vec
		radius, height, inertia float32
	}
	bones := []bone{{-1, v3(0, 1, 0), 0.15, 0.32, 0}, {0, v3(0, 1.29, 0), 0.17, 0.48, 8}, {1, v3(0, 1.66, 0), 0.115, 0.28, 0.4}}
	for _, side := range []float32{-1, 1} {
		bones = append(bones,
			bone{1, v3(0.3*side, 1.29, 0), 0.06, 0.38, 1}, bone{len(bones), v3(0.3*side, 0.98, 0), 0.05, 0.4, 0.2},
			bone{0, v3(0.1*side, 0.7, 0), 0.085, 0.52, 5}, bone{len(bones) + 2, v3(0.1*side, 0.27, 0), 0.07, 0.54, 0.8})
	}
	const hertz = 10
	pose := func(i int, time float32) math32.Quaternion {
		return math32.QuatAxisAngle(v3(1, float32(i%3)-1, float32(i%2)), 0.7*math32.Sin(time*(2+float32(i)/4)))
	}
	r := newRig(t, physics.Options{})
	bodies, joints := make([]physics.Body, len(bones)), make([]physics.Joint, len(bones))
	for i, b := range bones {
		o := options{Shape: must(physics.NewCapsule(b.radius, b.height)), Position: b.middle, Filter: physics.Filter{Mask: opt.Of(physics.Layers(2))}}
		if i == 0 {
			o.Motion = physics.Kinematic
		}
		if bodies[i] = r.add(o); i > 0 {
			anchor := b.middle.Add(v3(0, math32.Copysign(0.4*b.height, bones[b.parent].middle.Y-b.middle.Y+0.01), 0))
			joints[i] = r.join(joint{
				Kind: physics.JointBall, A: bodies[b.parent], B: bodies[i], Anchor: opt.Of(anchor), Axis: v3(0, 1, 0),
				Cone: opt.Float(1), Limit: limit(-0.8, 0.8), Motor: physics.Motor{MaxForce: 0.1},
			})
		}
	}
	var time float32
	follow := func() {
		time += dt
		for i := 1; i < len(bones); i++ {
			aim := target{Rotation: pose(i, time), Hertz: hertz, Damping: 1, Inertia: bones[i].inertia, MaxTorque: opt.Float(400)}
			if err := r.SetJointTarget(joints[i], aim); err != nil {
				t.Fatal(err)
			}
		}
		if err := r.Step(dt); err != nil {
			t.Fatal(err)
		}
	}
	var worst float64
	var widest float32
	for step := range 600 {
		if step == 300 {
			r.ok(r.ApplyImpulse(bodies[4], v3(0, 10, 30)))
		}
		follow()
		for i := 1; i < len(bones); i++ {
			s := r.joint(joints[i])
			widest = max(widest, s.AnchorA.Distance(s.AnchorB))
			if step%300 > 45 { // a target is held for a step, so it leads by half of one
				worst = max(worst, angleBetween(r.Rotation(s.A).Mul(pose(i, time+dt/2-2/(2*math.Pi*hertz))), r.Rotation(s.B)))
			}
		}
	}
	t.Logf("it strays by %.4f rad, and opens by %.4f m", worst, widest)
	assert.Less(t, worst, 0.03)
	assert.Less(t, widest, float32(0.02))
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 10 {
			follow()
		}
	}))
}

// However stiff they are asked to be, six links end where their targets put them, less a droop.
func TestAChainOfStiffTargetsComesToRest(t *testing.T) {
	turn := math32.QuatEuler(0.2, 0.3, 0)
	for _, aim := range []target{{Hertz: 5, Inertia: 100}, {Hertz: 30, Inertia: 1}, {Hertz: 1000}, {Hertz: 1e6, Inertia: 1e9}} {
		r := newRig(t, physics.Options{})
		aim.Rotation, aim.Damping = turn, 1
		var last physics.Body
		var anchor vec
		rotation := upright
		for i := range 6 {
			link := r.add(options{Shape: box(0.15, 0.04, 0.04), Position: v3(0.3*float32(i)+0.15, 0, 0), LinearDamping: 1})
			r.join(joint{Kind: physics.JointBall, A: last, B: link, Anchor: opt.Of(v3(0.3*float32(i), 0, 0)), Target: aim})
			last, rotation = link, rotation.Mul(turn)
			anchor = anchor.Add(rotation.Rotate(v3(0.3, 0, 0)))
		}
		r.step(900)
		assert.Less(t, r.Velocity(last).Length(), float32(0.05), "%v", aim)
		near(t, anchor.Sub(rotation.Rotate(v3(0.15, 0, 0))), r.Position(last), 0.2)
	}
}

// The twist has no meaning where B is folded right back on A.
func TestALockedTwistAddsNoEnergyAsTheJointFoldsBack(t *testing.T) {
	for _, o := range []joint{{Kind: physics.JointBall, Limit: limit(0, 0)}, {Kind: physics.JointSixAxis, Axes: axes{AboutY: free, AboutZ: free}}} {
		for _, miss := range []float32{0, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1} {
			r := newRig(t, weightless)
			a, b := r.addBox(v3(1, 0.6, 0.8), options{Mass: 8, Spin: v3(0, miss, 0)}), r.addBox(v3(0.8, 0.2, 0.3), options{Spin: v3(0, 0, 6)})
			o.A, o.B = a.Body, b.Body
			r.join(o)
			_, before := r.conserved(a, b)
			most := before
			for range 240 {
				r.step(1)
				_, energy := r.conserved(a, b)
				most = max(most, energy)
			}
			assert.Less(t, most, 1.1*before, "%v, %v", o.Kind, miss)
		}
	}
}
