package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

var weightless = scene.Body{GravityScale: opt.Float(0)}

// floor spawns one whose top is at y = 0.
func (r rig) floor() ecs.Entity {
	return r.Spawn(scene.Transform{Position: vec(0, -0.5, 0), Scale: vec(100, 1, 100)}, scene.Collider{})
}

func (r rig) untilAsleep() {
	r.t.Helper()
	r.steps(1)
	for n := 0; r.Physics().Stats().Awake > 0; n++ {
		require.Less(r.t, n, 600, "still awake")
		r.steps(1)
	}
}

// simulated returns where physics has e's body.
func (r rig) simulated(e ecs.Entity) math32.Vector3 {
	state, _ := r.Physics().BodyState(r.BodyOf(e))
	return state.Position
}

func TestAStepWritesPoseAndVelocityBack(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(scene.Collider{}, scene.Body{Velocity: vec(2, 0, 0), Spin: vec(0, math32.Pi/2, 0)})
	r.steps(60)
	near(t, vec(2, -5, 0), r.at(e), 0.03)
	near(t, vec(2, -10, 0), r.body(e).Velocity, 1e-3)
	near(t, vec(-1, 0, 0), r.transform(e).Forward(), 1e-3)
}

func TestAWeightlessWorldAndAFrictionlessBodyAreChoices(t *testing.T) {
	space, err := scenetest.New(scene.Options{Physics: physics.Options{Gravity: opt.Of(math32.Vector3{})}})
	require.NoError(t, err)
	defer space.Close()
	r := rig{space, t}
	e := r.Spawn(scene.Collider{}, scene.Body{})
	r.steps(30)
	assert.Zero(t, r.at(e))

	r = newRig(t)
	r.floor()
	slide := scene.Body{Velocity: vec(3, 0, 0)}
	ice := r.Spawn(scene.At(0, 0.5, 0), scene.Collider{Surface: physics.Surface{Friction: opt.Float(0)}}, slide)
	wood := r.Spawn(scene.At(0, 0.5, 5), scene.Collider{}, slide)
	r.steps(120)
	near(t, vec(6, 0.5, 0), r.at(ice), 0.02)
	assert.Less(t, r.at(wood).X, float32(2))
}

func TestEachShapeRestsAtItsOwnHeight(t *testing.T) {
	r := newRig(t)
	r.floor()
	add := func(mesh *asset.Mesh) library.Model {
		h, err := r.Assets().AddModel(asset.NewModel(asset.Primitive{Mesh: mesh}))
		require.NoError(t, err)
		return h
	}
	huge := add(asset.NewBox(asset.BoxOptions{Size: vec(4000, 1000, 4000)}))
	cases := []struct {
		name     string
		collider scene.Collider
		model    library.Model
		scale    math32.Vector3
		height   float32
	}{
		{name: "the default", height: 0.5},
		{name: "a box", collider: scene.Collider{Shape: scene.ShapeBox, Size: vec(0, 0.4, 0)}, scale: vec(1, 2, 1), height: 0.4},
		{name: "a sphere", collider: scene.Collider{Shape: scene.ShapeSphere, Radius: 0.3}, scale: vec(2, 2, 2), height: 0.6},
		{name: "a capsule", collider: scene.Collider{Shape: scene.ShapeCapsule, Radius: 0.2, Height: 1.6}, height: 0.8},
		{name: "a capsule with no middle", collider: scene.Collider{Shape: scene.ShapeCapsule, Height: 1}, height: 0.5},
		{name: "a cylinder", collider: scene.Collider{Shape: scene.ShapeCylinder, Height: 0.6}, height: 0.3},
		{name: "the capsule model", model: library.Capsule, height: 1},
		{name: "the cylinder model", model: library.Cylinder, scale: vec(1, 0.5, 1), height: 0.25},
		{name: "a squashed sphere model", model: library.Sphere, scale: vec(2, 1, 2), height: 0.5},
		{name: "a mirrored model", model: library.Cylinder, scale: vec(-1, 1, 1), height: 0.5},
		{name: "a flat model", model: library.Plane, height: 0.01},
		{name: "a model in millimetres", model: huge, scale: vec(0.0005, 0.0005, 0.0005), height: 0.25},
		{name: "another model's shape", collider: scene.Collider{Model: library.Capsule}, model: library.Box, height: 1},
	}
	var entities []ecs.Entity
	for i, c := range cases {
		place := scene.Transform{Position: vec(float32(4*i-24), c.height+0.1, 0), Scale: c.scale}
		entities = append(entities, r.Spawn(place, c.collider, scene.Model{Asset: c.model}, scene.Body{}))
	}
	r.steps(25)
	for i, c := range cases {
		assert.InDelta(t, c.height, r.at(entities[i]).Y, 0.03, c.name)
		assert.Equal(t, c.scale.OrOne(), r.transform(entities[i]).Scale, c.name)
	}
}

func TestMassGrowsWithScaleUnlessItIsGiven(t *testing.T) {
	r := newRig(t)
	dense, fixed := weightless, weightless
	dense.Density, fixed.Mass = 10, 10
	for i, c := range []struct {
		body  scene.Body
		speed float32
	}{{dense, 1}, {fixed, 8}} {
		e := r.Spawn(scene.Transform{Position: vec(0, float32(10*i), 0), Scale: vec(2, 2, 2)}, scene.Collider{}, c.body)
		require.NoError(t, r.Physics().ApplyImpulse(r.BodyOf(e), vec(80, 0, 0)))
		r.steps(1)
		assert.InDelta(t, c.speed, r.body(e).Velocity.X, 1e-3)
	}
}

func TestWritingATransformTeleportsADynamicBodyAndKeepsItsMotion(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(scene.Collider{}, scene.Body{})
	r.steps(30)
	r.transform(e).Position = vec(7, 100, 0)
	r.steps(30)
	near(t, vec(7, 100-3.75, 0), r.at(e), 0.03)
	near(t, vec(0, -10, 0), r.body(e).Velocity, 1e-3)
}

func TestWritingATransformDrivesAKinematicBodyWithItsLoad(t *testing.T) {
	r := newRig(t)
	deck := r.Spawn(scene.Transform{Scale: vec(20, 1, 20)}, scene.Collider{}, scene.Body{Motion: physics.Kinematic})
	crate := r.Spawn(scene.At(0, 1, 0), scene.Collider{}, scene.Body{})
	r.untilAsleep()
	for n := range 120 {
		r.transform(deck).Position.X = float32(n+1) / 60
		r.steps(1)
	}
	near(t, vec(1, 0, 0), r.body(crate).Velocity, 0.02)
	near(t, vec(2, 1, 0), r.at(crate), 0.15)

	r.steps(30)
	assert.Equal(t, vec(2, 0, 0), r.at(deck), "it stops where it was put")
	near(t, vec(2, 0, 0), r.simulated(deck), 1e-5)
}

func TestAKinematicBodyAlsoMovesByItsVelocity(t *testing.T) {
	r := newRig(t)
	lift := r.Spawn(scene.Collider{}, scene.Body{Motion: physics.Kinematic, Velocity: vec(0, 2, 0)})
	r.steps(30)
	near(t, vec(0, 1, 0), r.at(lift), 1e-4)

	r.transform(lift).Position = vec(5, 0, 0)
	r.steps(1)
	near(t, vec(5, 0, 0), r.simulated(lift), 1e-4)
	r.steps(30)
	near(t, r.simulated(lift), r.at(lift), 1e-4)
	near(t, vec(5, 0, 0).AddScaled(r.body(lift).Velocity, 0.5), r.at(lift), 1e-4)
}

func TestASleepingBodyCostsNoWritesAndWakesOnlyForARealChange(t *testing.T) {
	r := newRig(t)
	r.floor()
	group := r.Spawn(scene.Transform{Rotation: quarterTurn})
	e := r.under(group, scene.At(1, 0.6, 0), scene.Model{Asset: library.Box}, scene.Collider{}, scene.Body{})
	r.untilAsleep()
	assert.Zero(t, r.body(e).Velocity)

	written := ecs.NewTracker[scene.Transform](r.World())
	written.Chunks()(func(ecs.Chunk1[scene.Transform]) bool { return true })
	r.steps(5)
	for e := range written.All() {
		t.Errorf("%v was written", e)
	}

	before := r.BodyOf(e)
	r.transform(e)
	r.transform(group)
	scene.Edit[scene.Model](r.Scene, e).Glow.R = 1
	r.steps(1)
	assert.Zero(t, r.Physics().Stats().Awake)
	assert.Equal(t, before, r.BodyOf(e))

	r.body(e).Velocity.Y = 5
	r.steps(30)
	near(t, vec(0, 0.5+1.25, -1), r.at(e), 0.04)
}

func TestComponentsComeChangeAndGoAtRunTime(t *testing.T) {
	r := newRig(t)
	ground := r.floor()
	e := r.Spawn(scene.At(0, 2, 0), scene.Collider{})
	r.steps(10)
	assert.Equal(t, vec(0, 2, 0), r.at(e), "static without a Body")

	r.World().Add(e, scene.Body{})
	r.untilAsleep()
	near(t, vec(0, 0.5, 0), r.at(e), 0.02)

	r.transform(e).Scale = vec(0.5, 0.5, 0.5)
	r.untilAsleep()
	near(t, vec(0, 0.25, 0), r.at(e), 0.02)

	ecs.StoreOf[scene.Collider](r.World()).Remove(ground)
	r.steps(30)
	near(t, vec(0, 0.25-1.25, 0), r.at(e), 0.04)

	r.body(e).Mass = 7
	r.steps(30)
	near(t, vec(0, -10, 0), r.body(e).Velocity, 0.01)

	ecs.StoreOf[scene.Body](r.World()).Remove(e)
	stopped := r.at(e)
	r.steps(10)
	assert.Equal(t, stopped, r.at(e))

	r.Destroy(e)
	assert.Zero(t, r.Physics().Stats().Bodies)
	assert.Zero(t, r.BodyOf(e))
}

func TestAParentedBodyIsSimulatedInTheWorldsSpace(t *testing.T) {
	r := newRig(t)
	r.floor()
	group := r.Spawn(scene.Transform{Position: vec(5, 0, 0), Rotation: quarterTurn, Scale: vec(2, 2, 2)})
	e := r.under(group, scene.At(1, 1, 0), scene.Collider{}, scene.Body{})
	r.untilAsleep()
	near(t, vec(5, 1, -2), r.simulated(e), 0.02)
	near(t, vec(1, 0.5, 0), r.transform(e).Position, 0.02)

	r.transform(group).Position.X = -5
	r.steps(1)
	near(t, vec(-5, 1, -2), r.simulated(e), 0.02)

	require.NoError(t, r.World().SetParent(e, ecs.None))
	r.steps(1)
	near(t, vec(1, 0.5, 0), r.simulated(e), 0.02)
}

func TestAMovingParentCarriesKinematicChildrenAndLeavesDynamicOnes(t *testing.T) {
	r := newRig(t)
	flying := weightless
	flying.Velocity = vec(6, 0, 0)
	ship := r.Spawn(scene.Collider{}, flying)
	radar := r.under(ship, scene.At(0, 3, 0), scene.Collider{Sensor: true}, scene.Body{Motion: physics.Kinematic})
	cargo := r.under(ship, scene.At(0, -3, 0), scene.Collider{}, weightless)
	r.steps(60)

	near(t, vec(6, 3, 0), r.at(radar), 1e-3)
	near(t, vec(6, 3, 0), r.simulated(radar), 0.101) // a step behind
	near(t, vec(0, -3, 0), r.at(cargo), 1e-3)
	near(t, vec(0, -3, 0), r.simulated(cargo), 0)
}

func TestARefusedEntityIsNamedOnceAndTheRestGoOn(t *testing.T) {
	nan := math32.NaN()
	for name, spawn := range map[string]func(rig) ecs.Entity{
		"a negative radius":      func(r rig) ecs.Entity { return r.Spawn(scene.Collider{Shape: scene.ShapeSphere, Radius: -1}) },
		"a short capsule":        func(r rig) ecs.Entity { return r.Spawn(scene.Collider{Shape: scene.ShapeCapsule, Height: 0.2}) },
		"an unknown shape":       func(r rig) ecs.Entity { return r.Spawn(scene.Collider{Shape: 99}) },
		"a stale model":          func(r rig) ecs.Entity { return r.Spawn(scene.Collider{Model: 999}) },
		"a flat scale":           func(r rig) ecs.Entity { return r.Spawn(scene.Collider{}, scene.Transform{Scale: vec(1, 0, 1)}) },
		"a NaN position":         func(r rig) ecs.Entity { return r.Spawn(scene.Collider{}, scene.At(nan, 0, 0)) },
		"a NaN velocity":         func(r rig) ecs.Entity { return r.Spawn(scene.Collider{}, scene.Body{Velocity: vec(nan, 0, 0)}) },
		"a NaN mass":             func(r rig) ecs.Entity { return r.Spawn(scene.Collider{}, scene.Body{Mass: nan}) },
		"a character's collider": func(r rig) ecs.Entity { return r.under(r.Spawn(scene.Character{}), scene.Collider{}) },
		"no heights":             func(r rig) ecs.Entity { return r.Spawn(scene.Collider{Shape: scene.ShapeHeightField}) },
		"a dynamic mesh":         func(r rig) ecs.Entity { return r.Spawn(scene.Collider{Shape: scene.ShapeMesh}, scene.Body{}) },
		"a thin character":       func(r rig) ecs.Entity { return r.Spawn(scene.Character{Radius: -1}) },
		"a joint with no body":   func(r rig) ecs.Entity { return r.Spawn(scene.Joint{}) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			bad, good := spawn(r), r.Spawn(scene.At(9, 0, 0), scene.Collider{}, scene.Body{})
			err := r.Step(1.0 / 60)
			require.ErrorContains(t, err, "entity "+bad.String()+": ")
			t.Log(err)
			r.steps(59)
			near(t, vec(9, -5, 0), r.at(good), 0.03)
			assert.Zero(t, r.BodyOf(bad))
		})
	}
}

func TestARefusedEntityGetsItsBodyOnceItIsMended(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(scene.Collider{}, scene.Body{Velocity: vec(math32.NaN(), 0, 0)})
	require.Error(t, r.Sync())
	r.body(e).Velocity = vec(1, 0, 0)
	r.steps(60)
	near(t, vec(1, -5, 0), r.at(e), 0.03)

	r.transform(e).Position.X = math32.NaN()
	require.Error(t, r.Step(1.0/60))
	r.steps(59)
	near(t, vec(2, -20, 0), r.at(e), 0.06)
}
