// Package character moves upright capsules through a world by casting and sliding, after Fauerby's
// collide and slide. It sees the world only through [World], and trusts its arguments.
package character

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

type vec = math32.Vector3

// World is what a character needs of the world that it is in. Bodies go by their index, and 0 is none.
type World interface {
	Body(i int32) *wide.Body
	Shape(i int32) *geom.Shape
	Traits(i int32) Traits
	Present(b Handle) bool // it is in the world, and enabled
	Flying(i int32) bool   // it is in free fall
	Turn(i int32) math32.Quaternion
	Belt(i, part, rider int32) math32.Vector3
	Friction(i, ground, part int32) float32
	Settings() Settings
	Scratch() *Scratch

	// Cast moves an unturned shape along a unit direction, and CastDown a point.
	Cast(shape *geom.Shape, from, direction math32.Vector3, distance float32, f Filter) (Hit, bool)
	CastDown(from math32.Vector3, distance float32, f Filter) (Hit, bool)
	MeshBelow(from math32.Vector3, distance float32, f Filter) bool
	// Overlaps appends where an unturned shape would touch bodies, and Contacts where a body did when the step began.
	Overlaps(to []Touch, shape *geom.Shape, at math32.Vector3, f Filter) []Touch
	Contacts(to []Contact, i int32) []Contact
	Pass(contact int32) // keeps it from the solver in this step

	// Strike applies an impulse to a dynamic body, and Load a force that does not wake it.
	Strike(i int32, point, impulse math32.Vector3)
	Load(i int32, point, force math32.Vector3)
}

// Handle is a physics.Body, which unlike an index never names a later body.
type Handle uint64

// Index is that of the body, if it is still in the world.
func (h Handle) Index() int32 { return int32(h) }

// Traits is what a character asks about a body that it meets.
type Traits struct {
	Mass                     float32
	Dynamic, Character, Belt bool // a character is dynamic while the solver has it
	Yields                   bool
	Planar                   bool // it is locked along Z
}

// Settings are those of the world.
type Settings struct {
	Gravity   float32 // along Y
	MaxSpeed  float32
	RestSpeed float32 // below which a body may sleep
	MinMass   float32
}

// Filter finds the solid parts that a character's own filter meets.
type Filter struct {
	Self    int32
	Ignore  Handle
	Fixed   bool // it finds no dynamic body
	Through bool // see collide.Mover
}

// Hit is a physics.Hit.
type Hit struct {
	Body          Handle
	Part          int32
	Distance      float32
	Point, Normal math32.Vector3
}

// Touch is a place where a body touches a character.
type Touch struct {
	Body   int32
	Normal math32.Vector3 // out of the body
	Gap    float32
}

// Contact is a patch of a character's that the solver could be given.
type Contact struct {
	ID, Body int32
	Normal   math32.Vector3 // out of the body
	Manifold *wide.Manifold
}

// Scratch is the working memory that a world keeps for its characters.
type Scratch struct {
	walker   walker
	touches  []Touch
	contacts []Contact
	met      []Hit
}

func level(v vec) vec { return vec{X: v.X, Z: v.Z} }

func capped(v vec, limit float32) vec {
	if v.LengthSq() > limit*limit {
		return v.Normalize().Scale(limit)
	}
	return v
}
