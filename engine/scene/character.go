package scene

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// Character makes its entity an upright capsule that walks, climbs slopes and
// steps, rides platforms and pushes bodies. The zero value is a grown person,
// standing still. It takes the place of any [Collider] and [Body] on the entity.
//
// The entity's position is the capsule's middle, but for AtFeet and Offset, and writing it teleports.
// Its rotation and scale are the game's own: physics neither reads nor writes them.
//
// Once it has been through a step, a new Radius or Height is taken at the start
// of the first step in which there is room. Its feet stay put, so its position
// moves unless it is AtFeet, and it keeps its ground and contacts. Changing MaxSlope, StepHeight,
// Strength or Yields, or Mass to 0, makes a new physics body, whose contacts Exit and Enter again.
type Character struct {
	// These are as in [physics.CharacterOptions]. On a flat one (see [Collider]) MaxSlope is 46° unless set.
	Radius, Height       float32
	MaxSlope, StepHeight opt.Value[float32]
	Mass, Strength       opt.Value[float32]
	Yields               bool
	Filter               physics.Filter

	AtFeet bool           // the entity's position is the capsule's lowest point, at any Height
	Offset math32.Vector3 // moves the capsule from there; like its size, it is in metres along the world's axes

	GravityScale opt.Value[float32] // unset means 1
	Hooked       bool               // as in [Collider]

	Walk math32.Vector3 // the velocity it tries for, in the world's space, until changed; Y is ignored
	Jump float32        // a speed at which to leave upward, grounded or not; it is taken, and set back to 0

	// Each step updates the rest. Velocity includes the walk, and changing it throws the character until it lands.
	// [Get] and [Edit] show an impulse in it at once.
	Velocity     math32.Vector3
	Grounded     bool
	Ground       ecs.Entity // that it stands on
	GroundNormal math32.Vector3
	Cramped      bool // it has no room for its Radius and Height, and is still the size it was

	// What a copy needs besides, to go on as this does. Each step updates them.
	Stepped                 math32.Vector3 // Velocity as the step left it
	Thrown, Carried, Pushed math32.Vector3 // as in [physics.CharacterState]
	Size                    [2]float32     // the radius and height that it has
}

// MoveCharacter is [physics.World.MoveCharacter] for an entity, whose [Transform] and [Character] show the result at once.
// Each hit's User is an [ecs.Entity]. The move is drawn over the next step, so make it in OnFixedUpdate.
func (s *Scene) MoveCharacter(hits []physics.Hit, e ecs.Entity, displacement math32.Vector3) ([]physics.Hit, error) {
	if s.closed {
		return hits, errClosed
	}
	return s.bodies.MoveCharacter(hits, e, displacement)
}

// StepCharacter is [physics.World.StepCharacter] likewise. It takes the character's Jump.
func (s *Scene) StepCharacter(hits []physics.Hit, e ecs.Entity, dt float32) ([]physics.Hit, error) {
	if s.closed {
		return hits, errClosed
	}
	return s.bodies.StepCharacter(hits, e, dt)
}
