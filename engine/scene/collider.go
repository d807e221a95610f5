package scene

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// Collider makes its entity solid. The zero value fits the entity's [Model], or
// else its [Sprite]. The entity's scale in the world stretches the shape.
//
// Fitted to a sprite it is that rectangle, or a disc if the sprite is round, and weighs what it would if it were a metre deep.
//
// A body or [Character] is flat if a collider of its fits a sprite or uses an [Outline]. So is one that has a Sprite of a layer
// in the world, and no Model or [Camera], on it or beneath it. One that has none of these takes after its parent.
// A flat body is simulated at Z = 0 whatever its [Transform] says, and locked to that plane. Its boxes need no depth.
//
// It belongs to the [Body] on its entity, or else is a part of the nearest one
// above it, with its own surface, filter and sensor status. With neither it is static.
type Collider struct {
	Shape  Shape
	Model  library.Model  // for ShapeFit, ShapeMesh and ShapeDecomposed; zero means that of the entity's Model, or else a 1 m cube
	Size   math32.Vector3 // of ShapeBox: whole edges, in metres; each 0 means 1
	Radius float32        // of ShapeSphere, ShapeCapsule and ShapeCylinder; 0 means 0.5
	Height float32        // end to end; 0 means four radii for ShapeCapsule, and two for ShapeCylinder
	Offset math32.Vector3 // of any shape from its entity's origin, in the entity's space, so that it turns and scales with that

	Surface physics.Surface
	Filter  physics.Filter
	Sensor  bool // it reports what overlaps it, and stops nothing

	// OneWay makes it a platform that is solid only from that direction, in the entity's space: (0, 1, 0) for
	// one that is jumped up through and stood on. See [physics.World.DropThrough].
	OneWay math32.Vector3
	Hooked bool // each [physics.Hook] is asked about its body, as if a script there had OnPreSolve
}

// DefaultColliderRadius is what a [Collider]'s Radius of 0 means, in metres.
const DefaultColliderRadius = 0.5

// Shape is the kind of a [Collider].
type Shape uint8

// The shapes. Boxes and round ones are centred on their entity, or on Offset. A mesh, height
// field or chain must be static or kinematic, and cannot be a part of a larger body.
const (
	ShapeFit Shape = iota // the convex hull of a model; a flat one is given a fiftieth of its length as thickness
	ShapeBox
	ShapeSphere
	ShapeCapsule     // along Y
	ShapeCylinder    // along Y
	ShapeMesh        // a model's triangles, solid from the front
	ShapeHeightField // the entity's [HeightField]
	ShapeDecomposed  // up to 32 convex hulls that follow a concave model, which can be dynamic
	ShapePolygon     // the area within the entity's [Outline], concave or not, which can be dynamic
	ShapeChain       // the edges of the entity's [Outline], each solid from its right
)

// HeightField is the ground of a [Collider] with [ShapeHeightField]. The first
// height is at the entity's origin, and the rows follow each other along Z, one
// unit apart; the entity's scale spreads them. Each write builds it afresh.
type HeightField struct {
	Columns int // heights in each row, along X
	Heights []float32
	Holes   []bool // one for each cell, row by row; empty means none

	// Kinds has an index into Surfaces for each cell, row by row. With both empty, all have the collider's Surface.
	Surfaces []physics.Surface
	Kinds    []uint8
}

// MeshSurfaces gives the triangles of a [Collider] with [ShapeMesh] surfaces of their own, such as ice or mud.
type MeshSurfaces struct {
	// Materials is keyed by the names that the model's file gives its materials. A triangle of any other has the collider's Surface.
	Materials map[string]physics.Surface
}
