package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func second[T any](_ T, err error) error { return err }

func TestBadValuesAreRefusedAndChangeNothing(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor, cube, gone := r.floor(), r.cube(0, 0.5, 0), r.cube(5, 5, 5)
	fixed, person := r.join(joint{B: cube}), r.person(v3(9, 0, 0), vec{})
	r.ok(r.RemoveBody(gone))
	r.step(90)
	before := r.bytes()

	nan := math32.NaN()
	bad := v3(0, nan, 0)
	mesh, field, _ := terrain(2, 1, level)
	hull := func(points ...vec) error { return second(physics.NewHull(points, physics.HullOptions{})) }
	add := func(o options) error {
		if o.Shape == nil {
			o.Shape = unitCube
		}
		return second(r.AddBody(o))
	}
	join := func(o joint) error { o.B = cube; return second(r.AddJoint(o)) }
	for cause, err := range map[string]error{
		"radius is 0":          second(physics.NewSphere(0)),
		"depth is -1":          second(physics.NewBox(v3(1, 1, -1))),
		"tip is NaN":           second(physics.NewCapsule(1, nan)),
		"tip is 1.5":           second(physics.NewCapsule(1, 1.5)),
		"radius is +Inf":       second(physics.NewCylinder(math32.Inf(1), 1)),
		"plane":                hull(vec{}, vec{X: 1}, vec{Z: 1}, vec{X: 1, Z: 1}),
		"line":                 hull(vec{}, vec{X: 1}, vec{X: 2}, vec{X: 3}),
		"point 1":              hull(vec{}, bad, vec{X: 2}, vec{Y: 3}),
		"MaxVertices is 3":     second(physics.NewHull(cubeCorners(vec{}), physics.HullOptions{MaxVertices: 3})),
		"uses vertex 7 of 3":   second(physics.NewMesh(make([]vec, 3), []uint32{0, 1, 7})),
		"has an area":          second(physics.NewMesh(make([]vec, 3), []uint32{0, 1, 2})),
		"whole rows":           second(physics.NewHeightField(make([]float32, 5), physics.HeightFieldOptions{Columns: 2})),
		"height 3 is NaN":      second(physics.NewHeightField([]float32{0, 0, 0, nan}, physics.HeightFieldOptions{Columns: 2})),
		"Scale.X is -1":        second(field.Scaled(v3(-1, 1, 1))),
		"must be convex":       second(physics.NewCompound([]physics.Part{{Shape: mesh}}, physics.CompoundOptions{})),
		"number of parts is 0": second(physics.NewCompound(nil, physics.CompoundOptions{})),
		"Substeps is -1":       second(physics.NewWorld(physics.Options{Substeps: -1})),
		"no shape":             second(r.AddBody(options{Shape: &physics.Shape{}})),
		"cannot be dynamic":    add(options{Shape: mesh}),
		"Velocity is":          add(options{Velocity: bad}),
		"rotation is":          add(options{Rotation: math32.Quaternion{X: nan}}),
		"Mass is -1":           add(options{Mass: -1}),
		"about every axis":     add(options{Mass: 1, Inertia: math32.Mat3Diagonal(v3(1, 0, 1))}),
		"Restitution is 2":     add(options{Surface: physics.Surface{Restitution: 2}}),
		"Friction is -1":       r.SetSurface(cube, physics.Surface{Friction: opt.Float(-1)}),
		"position is":          r.SetPose(cube, bad, upright),
		"force is":             r.ApplyForce(cube, bad),
		"point is":             r.ApplyImpulseAt(cube, down, bad),
		"LinearDamping is -1":  r.SetDamping(cube, -1, 0),
		"static body cannot":   r.SetVelocity(floor, down),
		"needs a kinematic":    r.MoveTo(cube, vec{}, upright),
		"time step is -1":      r.Step(-1),
		"Gravity is":           r.SetGravity(bad),
		"two different bodies": join(joint{A: cube}),
		"Limit.Max is 0":       join(joint{Kind: physics.JointHinge, Limit: limit(1, 0)}),
		"only a Ball":          join(joint{Kind: physics.JointHinge, Cone: opt.Float(1)}),
		"Anchor is":            join(joint{Anchor: opt.Of(bad)}),
		"Fixed joint cannot":   r.SetJointMotor(fixed, physics.Motor{MaxForce: 1}),
		"Height is 0.5":        second(r.AddCharacter(physics.CharacterOptions{Height: 0.5})),
		"is not a character":   r.Jump(cube, 1),
		"always kinematic":     r.SetMotion(person, physics.Dynamic),
		"always a capsule":     r.SetShape(person, unitCube),
		"or use hulls":         r.SetShape(cube, mesh),
		"no shape was given":   r.SetShape(cube, nil),
		"cannot be a sensor":   r.SetSensor(person, true),
		"Height is 0.25":       second(r.SetCharacterSize(person, 0, 0.25)),
		"Surface.Velocity is":  r.SetSurface(cube, physics.Surface{Velocity: bad}),
		"Limit.Min is +Inf":    join(joint{Kind: physics.JointSlider, Limit: limit(math32.Inf(1), math32.Inf(1))}),
		"Limit.Max is NaN":     join(joint{Kind: physics.JointSlider, Limit: limit(math32.Inf(-1), nan)}),
		"Spring.Mass is -1":    join(joint{Kind: physics.JointSlider, Spring: physics.Spring{Mass: -1}}),
		"probe cannot":         second(r.Overlap(nil, physics.Probe{Shape: mesh}, anything)),
	} {
		assert.ErrorIs(t, err, physics.ErrInvalid, cause)
		assert.ErrorContains(t, err, cause)
	}
	for _, b := range []physics.Body{gone, 0, 1<<63 + 1<<31} {
		for i, err := range []error{
			r.RemoveBody(b), r.SetPose(b, vec{}, upright), r.SetSpin(b, down), r.ApplyTorque(b, down), r.SetUser(b, 1),
			r.SetFilter(b, physics.Filter{}), r.Wake(b), r.SetShape(b, unitCube), r.SetSensor(b, true), r.SetWalk(b, down), r.SetJointMotor(physics.Joint(b), physics.Motor{}),
		} {
			assert.ErrorIs(t, err, physics.ErrNotFound, i)
		}
	}
	assert.ErrorIs(t, join(joint{A: gone}), physics.ErrNotFound)
	require.Equal(t, before, r.bytes())
}

func TestRotationsAreMadeUnit(t *testing.T) {
	r := newRig(t, weightless)
	assert.Equal(t, upright, r.state(r.cube(0, 0, 0)).Rotation)
	assert.Equal(t, math32.Quaternion{Y: 1}, r.state(r.add(options{Shape: unitCube, Rotation: math32.Quaternion{Y: 1e30}})).Rotation)
}

func TestAZeroWorldNamesNewWorld(t *testing.T) {
	var w physics.World
	var saved physics.Snapshot
	newRig(t, weightless).Save(&saved)
	for i, err := range []error{
		w.Step(dt), second(w.AddBody(options{Shape: unitCube})), second(w.AddCharacter(physics.CharacterOptions{})),
		second(w.AddJoint(joint{B: 1})), w.SetGravity(down), w.Restore(&saved), w.Wake(1), w.RemoveJoint(1),
	} {
		assert.ErrorIs(t, err, physics.ErrInvalid, i)
		assert.ErrorContains(t, err, "NewWorld", i)
	}
	_, hit := w.CastRay(math32.Ray{Direction: down}, 1, anything)
	assert.False(t, hit)
	assert.Empty(t, must(w.OverlapSphere(nil, vec{}, 1, anything)))
	assert.Empty(t, w.Moves())
	assert.Zero(t, w.Stats())
	assert.NotPanics(t, w.Close)
}

func TestASettingThatWouldDoNothingAloneIsRefused(t *testing.T) {
	r := newRig(t, physics.Options{})
	o := joint{Kind: physics.JointHinge, B: r.cube(0, 0, 0)}
	j := r.join(o)
	assert.ErrorContains(t, r.SetJointMotor(j, physics.Motor{Speed: 3}), "without a MaxForce")
	assert.ErrorContains(t, r.SetJointSpring(j, physics.Spring{Target: 1}), "without its Hertz")
	o.Motor.Speed = 3
	_, err := r.AddJoint(o)
	assert.ErrorContains(t, err, "without a MaxForce")
}
