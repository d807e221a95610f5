package scene_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

var bob = scene.Collider{Shape: scene.ShapeSphere, Radius: 0.05}

func (r rig) joint(e ecs.Entity) *scene.Joint { return scene.Edit[scene.Joint](r.Scene, e) }

func (r rig) jointState(e ecs.Entity) physics.JointState {
	r.t.Helper()
	state, ok := r.Physics().JointState(r.JointOf(e))
	require.True(r.t, ok)
	return state
}

func TestAPendulumSwingsAcrossInHalfItsPeriod(t *testing.T) {
	r := newRig(t)
	hook := r.Spawn(scene.At(0, 5, 0), bob)
	e := r.Spawn(scene.At(0.1, 5-2.5, 0), bob, scene.Body{}, scene.Joint{Kind: physics.JointDistance, A: hook})
	r.steps(int(math.Round(60 * math.Pi * math.Sqrt(2.5/10))))
	near(t, vec(-0.1, 2.5, 0), r.at(e), 0.01)

	r.joint(e).Length = opt.Float(2)
	r.steps(60)
	assert.InDelta(t, 2, r.at(e).Distance(r.at(hook)), 0.01)
}

func TestAHingeKeepsItsZeroWhateverIsRebuilt(t *testing.T) {
	r := newRig(t)
	post := r.Spawn(scene.At(0, 0, 0), bob)
	// Turned and scaled, its anchor is at the origin and its axis is the world's -Z.
	door := r.Spawn(scene.Transform{Position: vec(2, 0, 0), Rotation: quarterTurn, Scale: vec(2, 2, 2)}, scene.Collider{}, weightless)
	r.body(door).Mass = 4
	hinge := r.Spawn(scene.Joint{Kind: physics.JointHinge, A: post, B: door, Anchor: vec(0, 0, -1), Limit: opt.Of(physics.Range{Max: math.Pi / 2})})
	first := r.JointOf(hinge)
	r.joint(hinge).Motor = physics.Motor{Speed: 1, MaxForce: 1e3}
	r.steps(30)
	assert.Equal(t, first, r.JointOf(hinge), "a motor needs no new joint")
	assert.InDelta(t, 0.5, r.jointState(hinge).Position, 0.04)

	for _, change := range []func(){
		func() { r.body(door).Mass = 3 },
		func() { r.joint(hinge).BreakForce = 1e9 },
		func() { r.World().Add(post, scene.Collider{}) },
		func() {
			ecs.StoreOf[scene.Collider](r.World()).Remove(post)
			require.NoError(t, r.Sync())
			r.World().Add(post, bob)
		},
	} {
		before := r.jointState(hinge).Position
		change()
		require.NoError(t, r.Sync())
		require.Equal(t, 1, r.Physics().Stats().Joints)
		assert.InDelta(t, before, r.jointState(hinge).Position, 1e-3)
		r.steps(5)
	}
	r.steps(90)
	near(t, vec(0, -2, 0), r.at(door), 0.03)
}

func TestAJointLetsGoWhenItOrAnEndGoes(t *testing.T) {
	for name, end := range map[string]func(r rig, hook, e ecs.Entity){
		"removed":   func(r rig, _, e ecs.Entity) { ecs.StoreOf[scene.Joint](r.World()).Remove(e) },
		"broken":    func(r rig, _, e ecs.Entity) { r.joint(e).Broken = true },
		"destroyed": func(r rig, hook, _ ecs.Entity) { r.Destroy(hook); r.Spawn(scene.At(9, 9, 9), bob) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			hook, e := r.Spawn(scene.At(3, 0, 0), bob), r.Spawn(scene.Collider{}, scene.Body{})
			r.World().Add(e, scene.Joint{A: hook})
			r.steps(30)
			near(t, vec(0, 0, 0), r.at(e), 0.02)
			end(r, hook, e)
			r.steps(60)
			assert.InDelta(t, -5, r.at(e).Y, 0.06)
			assert.Zero(t, r.Physics().Stats().Joints)
		})
	}
}

func TestAnOverloadedJointBreaksAndCanBeMended(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(bob, scene.Body{Mass: 1}, scene.Joint{BreakForce: 50})
	r.steps(10)
	require.False(t, r.joint(e).Broken)
	r.body(e).Mass = 10
	r.steps(30)
	require.True(t, r.joint(e).Broken)
	fallen := r.at(e)
	assert.Less(t, fallen.Y, float32(-1))

	*r.joint(e) = scene.Joint{}
	r.steps(30)
	near(t, fallen, r.at(e), 0.02)
}

func TestACopyOfAJointInMidSwingKeepsItsZero(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(scene.At(1, 0, 0), scene.Collider{}, scene.Body{}, scene.Joint{Kind: physics.JointHinge, Anchor: vec(-1, 0, 0), Axis: vec(0, 0, 1)})
	require.NoError(t, r.Sync())
	assert.Zero(t, r.joint(e).Rest, "only a step writes it")
	r.steps(30)
	angle := r.jointState(e).Position
	require.Less(t, angle, float32(-0.5))

	other := newRig(t)
	twin := other.Spawn(*r.transform(e), scene.Collider{}, scene.Body{}, *r.joint(e))
	assert.InDelta(t, angle, other.jointState(twin).Position, 1e-3)

	r.joint(e).Rest = opt.Value[scene.Transform]{}
	assert.InDelta(t, 0, r.jointState(e).Position, 1e-3)
}

func TestATargetTurnsBAboutItsOwnAxes(t *testing.T) {
	for _, part := range []bool{false, true} {
		r := newRig(t)
		turned := scene.Transform{Rotation: quarterTurn, Scale: vec(1, 1, 1)}
		e := r.Spawn(turned, scene.Collider{}, weightless)
		if part {
			e = r.under(e, turned, bob)
		}
		r.World().Add(e, scene.Joint{Kind: physics.JointBall})
		rest, first := r.WorldMatrix(e), r.JointOf(e)
		var angle float32
		follow := func() {
			angle = min(angle+0.02, 1)
			r.joint(e).Target = physics.Target{Rotation: math32.QuatAxisAngle(vec(0, 0, 1), angle), Hertz: 5, Damping: 1}
			if err := r.Step(1.0 / 60); err != nil {
				t.Fatal(err)
			}
		}
		for range 10 {
			follow()
		}
		assert.Zero(t, testing.AllocsPerRun(2, func() {
			for range 15 {
				follow()
			}
		}))
		for range 60 {
			follow()
		}
		assert.Equal(t, first, r.JointOf(e), "a target needs no new joint")
		want := rest.MulPoint(vec(math32.Cos(1), math32.Sin(1), 0))
		near(t, want, r.WorldMatrix(e).MulPoint(vec(1, 0, 0)), 0.01)

		r.joint(e).BreakForce = 1e9
		r.steps(60)
		near(t, want, r.WorldMatrix(e).MulPoint(vec(1, 0, 0)), 0.01)
	}
}

func TestTheSixAxesAreInBsSpace(t *testing.T) {
	tilt := math32.QuatEuler(0.5, 1, 0.2)
	for _, c := range []struct{ axis, axisY, y math32.Vector3 }{{y: vec(0, 1, 0)}, {vec(0, 1, 0), vec(0, 0, 2), vec(0, 0, 1)}} {
		r := newRig(t)
		e := r.Spawn(scene.Transform{Rotation: tilt, Scale: vec(1, 1, 1)}, scene.Collider{}, weightless, scene.Joint{Kind: physics.JointSixAxis, Axis: c.axis, AxisY: c.axisY})
		r.steps(1)
		first := r.JointOf(e)
		r.joint(e).Axes.Y = physics.Axis{Mode: physics.AxisLimited, Limit: physics.Range{Max: 2}, Motor: physics.Motor{Speed: 4, MaxForce: 1e6}}
		r.steps(60)
		assert.Equal(t, first, r.JointOf(e))
		near(t, tilt.Rotate(c.y).Scale(2), r.at(e), 0.01)
	}
}
