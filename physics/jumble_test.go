package physics_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// The scenes here must be the same on every processor, so products that feed sums are rounded.

func useProcessors(t testing.TB, n int) {
	before := runtime.GOMAXPROCS(n)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func scatter(rng *rand.Rand, reach float32) vec {
	part := func() float32 { return float32(rng.IntN(2001)-1000) / 1000 }
	return v3(part(), part(), part()).Scale(reach)
}

var assortment = []*physics.Shape{
	sphere(0.4), box(0.3, 0.4, 0.5), must(physics.NewCapsule(0.25, 1.1)), must(physics.NewCylinder(0.4, 0.4)),
	must(physics.NewHull([]vec{{X: 0.6}, {Y: 0.5}, {Z: 0.4}, {X: -0.3, Y: -0.3}, {Y: -0.2, Z: -0.5}, {X: -0.4, Y: 0.2, Z: 0.1}}, physics.HullOptions{})),
	compound(
		physics.Part{Shape: box(0.5, 0.1, 0.2)},
		physics.Part{Shape: sphere(0.25), Position: v3(0.4, 0.2, 0), Surface: opt.Of(physics.Surface{Restitution: 0.5})},
		physics.Part{Shape: sphere(0.4), Position: v3(-0.4, 0, 0), Sensor: true, Filter: opt.Of(physics.Filter{Layers: 3})},
	),
}

func randomBody(rng *rand.Rand, at vec) options {
	turn := scatter(rng, 3)
	o := options{
		Shape: assortment[rng.IntN(len(assortment))], Position: at, Rotation: math32.QuatEuler(turn.X, turn.Y, turn.Z),
		Velocity: scatter(rng, 2), Spin: scatter(rng, 3), Listen: physics.Listen(rng.IntN(3)), User: rng.Uint64(), AngularDamping: 0.5,
	}
	switch rng.IntN(12) {
	case 0:
		o.Surface = physics.Surface{Restitution: 0.6, RollingResistance: 0.1}
	case 1:
		o.Locks = physics.Locks(rng.IntN(64))
	case 2:
		o.Fast, o.Velocity.Y = true, -60
	case 3:
		o.Surface.Velocity = scatter(rng, 1)
	}
	return o
}

func randomJoint(rng *rand.Rand, a, b physics.Body) joint {
	o := joint{Kind: physics.JointKind(rng.IntN(6)), A: a, B: b, Axis: scatter(rng, 1), Collide: rng.IntN(3) == 0}
	if o.Kind == physics.JointSixAxis {
		o.AxisY, o.Axes = o.Axis.Perpendicular(), randomAxes(rng)
	} else if o.Kind != physics.JointFixed && rng.IntN(2) == 0 {
		o.Limit, o.Motor, o.Spring = limit(0, 1.5), physics.Motor{Speed: 1, MaxForce: 50}, physics.Spring{}
		if hertz := rng.IntN(3); hertz > 0 {
			o.Spring = physics.Spring{Hertz: float32(hertz), Damping: 0.5}
		}
	}
	if o.Spring.Hertz > 1 {
		o.Limit, o.Spring.Mass = limit(0, math32.Inf(1)), 100
	}
	if o.Kind == physics.JointBall && o.Spring.Hertz == 0 && rng.IntN(3) > 0 {
		o.Target = randomTarget(rng)
	}
	if rng.IntN(4) == 0 {
		o.BreakForce = 5000
	}
	return o
}

func randomTarget(rng *rand.Rand) physics.Target {
	turn := scatter(rng, 2)
	return physics.Target{
		Rotation: math32.QuatEuler(turn.X, turn.Y, turn.Z), Hertz: 2, Damping: 1, Inertia: float32(20 * rng.IntN(2)), MaxTorque: opt.Float(500),
	}
}

func randomAxes(rng *rand.Rand) physics.Axes {
	axis := func() physics.Axis {
		return [...]physics.Axis{
			{}, {}, limited(-0.2, 0.4), limited(-0.3, math32.Inf(1)),
			{Mode: physics.AxisFree, Motor: physics.Motor{Speed: 0.2, MaxForce: 50}},
			{Mode: physics.AxisFree, Spring: physics.Spring{Target: 0.1, Hertz: 2, Damping: 0.5}},
		}[rng.IntN(6)]
	}
	return physics.Axes{X: axis(), Y: axis(), Z: axis(), AboutX: axis(), AboutY: axis(), AboutZ: axis()}
}

// steerJoints changes some targets and axes.
func steerJoints(r *rig, rng *rand.Rand) {
	for j := range r.Joints() {
		switch s := r.joint(j); {
		case rng.IntN(8) > 0:
		case s.Kind == physics.JointSixAxis:
			r.ok(r.SetJointAxes(j, randomAxes(rng)))
		case s.Target.Hertz > 0 && rng.IntN(4) == 0:
			r.ok(r.SetJointTarget(j, physics.Target{}))
		case s.Kind == physics.JointBall && s.Spring.Hertz == 0:
			r.ok(r.SetJointTarget(j, randomTarget(rng)))
		}
	}
}

// jumble drops some of everything into a bowl.
func jumble(r *rig, seed uint64, count int) {
	rng := rand.New(rand.NewPCG(seed, 0))
	mesh, field, corner := terrain(24, 1, func(x, z float32) float32 { return v3(x, 0, z).LengthSq() / 20 })
	r.add(options{Shape: mesh, Motion: physics.Static})
	r.add(options{Shape: field, Motion: physics.Kinematic, Position: corner.Add(v3(3, 0, 0))})
	r.add(options{Shape: box(2, 1, 2), Motion: physics.Static, Position: v3(0, 1, 0), Sensor: true, Listen: touch})
	r.add(options{Shape: box(1.5, 0.3, 0.1), Motion: physics.Kinematic, Position: v3(-3, 1, 0), Spin: v3(0, 1, 0)})
	r.add(options{Shape: box(3, 0.2, 3), Position: v3(2, 2.5, 0)})
	r.person(v3(0, 4, 7), v3(0.3, 0, -1))
	var last physics.Body
	for i := range count {
		b := r.add(randomBody(rng, v3(float32(i%8)-3, float32(i/64)+3, float32(i/8%8)-4).Scale(1.2)))
		if i%4 == 1 {
			r.join(randomJoint(rng, last, b))
		}
		last = b
	}
}

// meddle makes one random change.
func meddle(r *rig, rng *rand.Rand) {
	if rng.IntN(8) == 0 {
		steerJoints(r, rng)
	}
	bodies := slices.Collect(r.Bodies())[2:]
	b, other := bodies[rng.IntN(len(bodies))], bodies[rng.IntN(len(bodies))]
	at := scatter(rng, 3).Add(v3(0, 3.5, 0))
	_, character := r.CharacterState(b)
	switch motion, choice := r.state(b).Motion, rng.IntN(19); {
	case choice > 16:
		r.ok(r.SetEnabled(b, r.state(b).Disabled || choice == 17))
	case choice < 2:
		o := randomBody(rng, at)
		o.Sensor = rng.IntN(8) == 0
		r.add(o)
	case choice < 4 && len(bodies) > 10:
		r.ok(r.RemoveBody(b))
	case choice == 4:
		r.ok(r.SetPose(b, at, upright))
	case choice == 5:
		r.ok(r.SetListen(b, physics.Listen(rng.IntN(3))))
	case choice == 6:
		r.ok(r.SetFilter(b, physics.Filter{Layers: physics.Layers(1 + rng.IntN(3)), Mask: opt.Of(physics.Layers(1 + 2*rng.IntN(2)))}))
	case choice == 7 && !character:
		r.ok(r.SetMotion(b, physics.Motion(max(rng.IntN(5)-2, 0))))
	case choice == 8 && b != other && r.Position(b).Distance(r.Position(other)) < 2:
		r.join(randomJoint(rng, b, other))
	case choice == 9:
		r.ok(r.SetSurface(b, physics.Surface{RollingResistance: float32(rng.IntN(2)) / 8, Velocity: vec{X: float32(rng.IntN(2))}}))
	case choice == 10:
		r.ok(r.SetLocks(b, physics.Locks(rng.IntN(64))))
	case choice < 13 && choice > 10 && !character:
		r.ok(r.SetShape(b, assortment[rng.IntN(len(assortment))]))
	case choice == 13 && !character:
		r.ok(r.SetSensor(b, rng.IntN(4) == 0))
	case choice < 14 && character:
		r.ok(second(r.SetCharacterSize(b, float32(1+rng.IntN(2))/4, float32(1+rng.IntN(2)))))
	case character:
		r.ok(r.Jump(b, 3))
	case motion == physics.Kinematic:
		r.ok(r.MoveTo(b, r.Position(b).Add(scatter(rng, 0.05)), r.state(b).Rotation))
	default:
		r.ok(r.ApplyForceAt(b, scatter(rng, 5000), at))
	}
}
