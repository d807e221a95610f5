package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestABodyChangesShapeAndKeepsItsContacts(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor := r.floor()
	r.add(options{Shape: box(3, 3, 3), Motion: physics.Static, Sensor: true})
	b := r.add(options{Shape: sphere(0.5), Position: v3(0, 0.5, 0), Listen: touch})
	r.step(60)
	require.Equal(t, happened{enter, enter}, kinds(r.take()))

	// These lie on both sides of the floor's box in the order of a pair.
	for _, shape := range []*physics.Shape{must(physics.NewCylinder(1, 1)), unitCube, compound(physics.Part{Shape: unitCube}), sphere(0.5)} {
		r.ok(r.SetShape(b, shape))
		r.load(r.bytes())
		r.step(60)
	}
	for i := range 100 {
		r.ok(r.SetShape(b, sphere(0.5+float32(i+1)/200)))
		r.step(1)
	}
	r.step(60)
	near(t, v3(0, 1, 0), r.Position(b), 0.005)
	assert.Empty(t, r.take())

	require.False(t, r.state(b).Awake)
	r.ok(r.SetShape(floor, box(100, 0.2, 100)))
	r.step(60)
	near(t, v3(0, 0.2, 0), r.Position(b), 0.005)
	assert.Equal(t, happened{exit, enter}, kinds(r.take()))
}

func TestANewShapeKeepsTheMassOrTheDensityThatWasGiven(t *testing.T) {
	r := newRig(t, weightless)
	dense := r.add(options{Shape: unitCube, Density: 3, Velocity: v3(1, 2, 3)})
	weighed := r.add(options{Shape: unitCube, Mass: 3, Position: v3(9, 0, 0)})
	r.load(r.bytes())
	for b, mass := range map[physics.Body]float32{dense: 24, weighed: 3} {
		r.ok(r.SetShape(b, box(1, 1, 1)))
		assert.Equal(t, mass, r.state(b).Mass)
		r.ok(r.ApplyAngularImpulse(b, v3(0, mass*4/6, 0))) // I = ma²/6
		near(t, v3(0, 1, 0), r.Spin(b), 1e-4)
	}
	assert.Equal(t, v3(1, 2, 3), r.Velocity(dense))
	r.ok(r.SetMass(dense, 5))
	r.ok(r.SetShape(dense, unitCube))
	assert.Equal(t, float32(5), r.state(dense).Mass)
}

func TestANewCentreOfMassMovesNoOriginAnchorOrTarget(t *testing.T) {
	r := newRig(t, physics.Options{})
	turned := math32.QuatAxisAngle(v3(0, 0, 1), math32.Pi/2)
	lopsided := compound(physics.Part{Shape: unitCube, Position: v3(0, -2, 0)}) // turned, it lies along +X
	b := r.add(options{Shape: unitCube, Mass: 3, Position: v3(1, 0, 0), Rotation: turned})
	j := r.join(joint{B: b, Anchor: opt.Of(vec{})})
	lift := r.add(options{Shape: unitCube, Motion: physics.Kinematic, Position: v3(0, 0, 9)})
	r.ok(r.MoveTo(lift, v3(0, 0.1, 9), turned))
	r.ok(r.SetShape(b, lopsided))
	r.ok(r.SetShape(lift, lopsided))
	near(t, vec{}, r.joint(j).AnchorB, 1e-5)
	r.step(25)
	near(t, v3(1, 0, 0), r.Position(b), 0.01)
	near(t, v3(0, 0, 3*10*3), r.joint(j).Torque, 1)
	near(t, v3(0, 0.1, 9), r.Position(lift), 1e-5)
}

func TestAFloorBecomesASensorAndSolidAgain(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor, cube := r.floor(), r.add(options{Shape: unitCube, Position: v3(0, 0.5, 0)})
	r.step(60)
	r.ok(r.SetSensor(floor, true))
	r.step(12)
	assert.InDelta(t, -2, r.Velocity(cube).Y, 0.01)
	r.ok(r.SetSensor(floor, false))
	r.step(90)
	assert.InDelta(t, 0.5, r.Position(cube).Y, 0.005)
	var sensed, solid happened
	for _, e := range r.take() {
		if e.Sensor {
			sensed = append(sensed, e.Kind)
		} else {
			solid = append(solid, e.Kind)
		}
	}
	assert.Equal(t, happened{enter, exit}, sensed)
	assert.Equal(t, happened{enter}, solid)
}

func TestACharacterCrouchesAndStandsWhereThereIsRoom(t *testing.T) {
	mesh, _, _ := terrain(2, 1, level)
	for name, roof := range map[string]options{
		"box":  {Shape: box(1, 0.05, 1), Position: v3(3, 0.85, 0)},
		"mesh": {Shape: mesh, Position: v3(3, 0.8, 0), Rotation: math32.QuatAxisAngle(v3(1, 0, 0), math32.Pi)},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{})
			r.floor()
			roof.Motion = physics.Static
			r.add(roof)
			r.add(options{Shape: box(9, 9, 9), Motion: physics.Static, Sensor: true})
			b := r.person(vec{}, v3(3, 0, 0))
			r.ok(r.SetListen(b, touch))
			r.step(5)
			require.Equal(t, happened{enter, enter}, kinds(r.take()))

			require.True(t, must(r.SetCharacterSize(b, 0, 0.6)))
			assert.True(t, r.grounded(b))
			near(t, v3(0.25, 0.3, 0), r.Position(b), 0.005)
			r.step(55)
			before := r.bytes()
			assert.Zero(t, testing.AllocsPerRun(2, func() {
				for range 3 {
					assert.False(t, must(r.SetCharacterSize(b, 0, 1.8)))
				}
			}))
			assert.Equal(t, before, r.bytes())
			r.step(30)
			require.True(t, must(r.SetCharacterSize(b, 0, 1.8)))
			r.step(10)
			assert.True(t, r.grounded(b))
			near(t, v3(5, 0, 0), r.feet(b), 0.005)
			assert.Empty(t, r.take())
		})
	}
}

func TestAWiderCharacterStepsAsideIfItCan(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	r.block(0.31, 3)
	r.block(-20.7, 3)
	b := r.person(vec{}, vec{})
	r.step(5)
	assert.False(t, must(r.SetCharacterSize(b, 0.55, 0)), "the gap is 1.01 m")
	require.True(t, must(r.SetCharacterSize(b, 0.45, 0)))
	r.step(5)
	near(t, v3(0.31-0.45, 0, 0), r.feet(b), 0.01)
	assert.True(t, r.grounded(b))
}
