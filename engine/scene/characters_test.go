package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func (r rig) character(e ecs.Entity) *scene.Character { return scene.Edit[scene.Character](r.Scene, e) }

func TestACharacterWalksTurnsChangesAndGoes(t *testing.T) {
	r := newRig(t)
	ground := r.floor()
	e := r.Spawn(scene.At(0, 0.9, 0))
	r.World().Add(e, scene.Character{Walk: vec(2, 0, 0)})
	r.steps(30)
	r.transform(e).Rotation = quarterTurn
	drawn := r.DrawnMatrix(e)
	near(t, vec(0, 0, -1), drawn.Column(0).XYZ(), 1e-5)
	r.steps(30)
	near(t, vec(2, 0.9, 0), r.at(e), 0.03)
	assert.Equal(t, quarterTurn, r.transform(e).Rotation)
	assert.Equal(t, ground, r.character(e).Ground)

	r.character(e).Height = 1
	r.steps(60)
	near(t, vec(4, 0.5, 0), r.at(e), 0.03)

	r.character(e).Jump = 5
	r.steps(30)
	near(t, vec(5, 0.5+1.25, 0), r.at(e), 0.06)
	assert.False(t, r.character(e).Grounded)

	r.character(e).Radius = 0.2 // in mid-air
	r.steps(30)
	near(t, vec(6, 0.5, 0), r.at(e), 0.1)

	r.transform(e).Position.X = -9
	r.steps(30)
	near(t, vec(-8, 0.5, 0), r.at(e), 0.03)

	ecs.StoreOf[scene.Character](r.World()).Remove(e)
	r.steps(1)
	assert.Equal(t, 1, r.Physics().Stats().Bodies)
}

func TestACharacterRidesAPlatformAndHandsOverToItsBody(t *testing.T) {
	r := newRig(t)
	r.Spawn(scene.Transform{Position: vec(0, -0.5, 0), Scale: vec(9, 1, 9)}, scene.Collider{}, scene.Body{Motion: physics.Kinematic, Velocity: vec(1, 0, 0)})
	e := r.Spawn(scene.At(0, 0.9, 0), scene.Character{}, scene.Collider{}, scene.Body{})
	r.steps(60)
	near(t, vec(1, 0.9, 0), r.at(e), 0.05)

	ecs.StoreOf[scene.Character](r.World()).Remove(e)
	r.steps(60)
	assert.InDelta(t, 0.5, r.at(e).Y, 0.02)
}

func TestACharacterThatIsSavedInTheAirLandsWhereItWouldHave(t *testing.T) {
	for _, throw := range []math32.Vector3{{}, vec(-8, 0, 2)} {
		p := newProject(t)
		r := rig{p.empty(), t}
		r.floor()
		e := r.Spawn(scene.At(0, 0.9, 0), scene.Character{Walk: vec(5, 0, 0)})
		r.steps(5)
		scene.Edit[scene.Character](r.Scene, e).Jump = 6
		r.steps(10)
		require.NoError(t, r.Physics().ApplyImpulse(r.BodyOf(e), throw.Scale(70)))
		r.steps(10)
		copies := []rig{{p.reload(r.Scene), t}, {p.keep(r.Clone()), t}}
		r.steps(90)
		for _, c := range copies {
			c.steps(90)
			near(t, r.at(e), c.at(c.ByID(r.ID(e))), 0.001)
		}
	}
}

func TestACharacterThatIsSavedCrampedStaysCrouched(t *testing.T) {
	p := newProject(t)
	r := rig{p.empty(), t}
	r.floor()
	r.Spawn(scene.At(0, 1.6, 0), scene.Collider{Shape: scene.ShapeBox, Size: vec(4, 1, 4)})
	e := r.Spawn(scene.At(0, 0.5, 0), scene.Character{Height: 1})
	r.steps(5)
	c := scene.Edit[scene.Character](r.Scene, e)
	c.Height, c.Walk = 1.8, vec(1, 0, 0)
	r.steps(30)
	loaded := rig{p.reload(r.Scene), t}
	e = loaded.ByID(r.ID(e))
	loaded.steps(30)
	near(t, vec(1, 0.5, 0), loaded.at(e), 0.01)
	loaded.steps(120)
	near(t, vec(3, 0.9, 0), loaded.at(e), 0.01)
}

func TestACharacterClimbsTheKitsWalledStairs(t *testing.T) {
	p := newProject(t)
	stairs, err := p.assets.LoadModel(need.Shared(t, "corpus/kit/dungeon/stairs_walled.gltf.glb"))
	require.NoError(t, err)
	for _, speed := range []float32{1.5, 5} {
		r := rig{p.empty(), t}
		r.floor()
		r.Spawn(scene.Collider{Shape: scene.ShapeMesh, Model: stairs})
		e := r.Spawn(scene.At(0, 0.9, 5), scene.Character{StepHeight: opt.Float(0.6), Walk: vec(0, 0, -speed)})
		var highest float32
		for range 300 {
			r.steps(1)
			highest = max(highest, r.at(e).Y-0.9)
		}
		assert.InDelta(t, 4, highest, 0.1)
	}
}

func TestACharacterThatIsSavedAsItTakesOffGoesOnTheSame(t *testing.T) {
	for name, write := range map[string]func(r rig, e ecs.Entity){
		"nothing": func(rig, ecs.Entity) {},
		"a jump":  func(r rig, e ecs.Entity) { r.character(e).Jump = 6 },
		"Y alone": func(r rig, e ecs.Entity) { r.character(e).Velocity.Y = 7 },
		"a throw": func(r rig, e ecs.Entity) { r.character(e).Velocity = vec(-4, 7, 0) },
		"a stop":  func(r rig, e ecs.Entity) { r.character(e).Velocity = vec(0, 7, 0) },
		"a throw and a new walk": func(r rig, e ecs.Entity) {
			r.character(e).Velocity, r.character(e).Walk = vec(-4, 7, 0), vec(0, 0, 1)
		},
		"an impulse": func(r rig, e ecs.Entity) {
			require.NoError(t, r.Physics().ApplyImpulse(r.BodyOf(e), vec(-490, 490, 0)))
		},
	} {
		for _, ground := range []string{"floor", "platform", "lift", "belt", "air"} {
			t.Run(name+" on "+ground, func(t *testing.T) {
				p := newProject(t)
				r := rig{p.empty(), t}
				deck := scene.Collider{Shape: scene.ShapeBox, Size: vec(90, 1, 90)}
				body := scene.Body{Motion: physics.Kinematic}
				switch ground {
				case "platform":
					body.Velocity = vec(2, 0, 1)
				case "lift":
					body.Velocity = vec(0, 2, 0)
				case "belt":
					deck.Surface.Velocity = vec(2, 0, 1)
				}
				e := r.Spawn(scene.At(0, 0.9, 0), scene.Character{Walk: vec(3, 0, 0)})
				r.Spawn(scene.At(0, -0.5, 0), deck, body)
				if r.steps(20); ground == "air" {
					r.character(e).Jump = 5
					r.steps(5)
				}
				write(r, e)
				copies := []rig{{p.reload(r.Scene), t}, {p.keep(r.Clone()), t}}
				r.steps(100)
				for _, c := range copies {
					c.steps(100)
					near(t, r.at(e), c.at(c.ByID(r.ID(e))), 0.002)
				}
			})
		}
	}
}
