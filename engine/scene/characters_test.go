package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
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
