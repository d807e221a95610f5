package scene

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// Bodies is what a scene needs of the plugin that simulates it, which gives it with [Provide].
// A game calls the scene's methods instead.
type Bodies interface {
	// World returns the simulation as it stands, and Lend readies that for a game's own queries and impulses.
	World() *physics.World
	Lend()

	// These are as the methods of [Scene] and [Tools], for a scene that is open.
	BodyOf(ecs.Entity) physics.Body
	JointOf(ecs.Entity) physics.Joint
	PartOf(e ecs.Entity, index int) ecs.Entity
	MoveCharacter(hits []physics.Hit, e ecs.Entity, displacement math32.Vector3) ([]physics.Hit, error)
	StepCharacter(hits []physics.Hit, e ecs.Entity, dt float32) ([]physics.Hit, error)
	FitShape(model library.Model, scale math32.Vector3) (*physics.Shape, error)
	DecomposedShape(model library.Model, scale math32.Vector3) (*physics.Shape, error)

	// Spawned tells of a new solid entity, whose hooks may have yet to run.
	Spawned(ecs.Entity)
	// CatchUp precedes a read of an entity's Body or Character, and Touch a write.
	CatchUp(ecs.Entity)
	Touch(ecs.Entity)
	// Listen chooses which of an entity's contacts are reported, whenever it has or is part of a body.
	Listen(ecs.Entity, physics.Listen)
	// Hook follows Listen, and has hooks asked about that body until the next, whatever its components say.
	Hook(ecs.Entity)

	// Between returns the world pose of a body part of the way through the last step, if it moved in that.
	Between(e ecs.Entity, blend float32) (Transform, bool)
	// Unsheared returns the world matrix of a body that keeps its shape beneath an uneven scale.
	Unsheared(ecs.Entity) (math32.Matrix4, bool)
	// Rotation returns the product of the rotations of an entity and its ancestors.
	Rotation(ecs.Entity) math32.Quaternion
}

// Physics returns the scene's simulation, for impulses, forces and statistics.
// Each body's User value is its [ecs.Entity]. Leave adding, removing, disabling,
// placing and stepping to the scene.
//
// Ask each time: the call gives bodies to the entities that have become solid, and
// passes on the velocities written through [Edit].
func (s *Scene) Physics() *physics.World {
	if !s.closed {
		s.bodies.Lend()
	}
	return s.bodies.World()
}

// BodyOf returns the body that e has or is a part of, brought up to date with its
// components, or zero if there is none. [Body] and [Character] say which changes replace it.
func (s *Scene) BodyOf(e ecs.Entity) (body physics.Body) {
	if s.closed {
		return body
	}
	return s.bodies.BodyOf(e)
}

// JointOf returns e's joint, brought up to date with its component, or zero if
// it holds nothing. Ask each time: a change may replace it.
func (s *Scene) JointOf(e ecs.Entity) (joint physics.Joint) {
	if s.closed {
		return joint
	}
	return s.bodies.JointOf(e)
}

// PartOf returns the entity whose [Collider] is the given part of e's body, as a
// [physics.Hit] or [physics.Contact] numbers them. For a body with only a
// collider of its own, or a number that it lacks, that is e.
func (s *Scene) PartOf(e ecs.Entity, index int) ecs.Entity { return s.bodies.PartOf(e, index) }
