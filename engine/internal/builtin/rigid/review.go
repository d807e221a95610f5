package rigid

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// What a game can do to an entity that has no effect, as its warning puts it.
const (
	hollowBody     = "it has a Body but no Collider, so it will not move; give it or a child one"
	flatCollider   = "its scale is flat, so its Collider stops nothing; give it a thickness"
	unusedSize     = "its Collider has a Size, Radius or Height that its Shape does not use; set Shape to the one meant"
	unusedHeights  = "it has a HeightField but no Collider of ShapeHeightField, so it is not solid; give it one"
	unusedSurfaces = "it has MeshSurfaces but no Collider of ShapeMesh, so they do nothing; give it one, or set the collider's Surface"
	unusedOutline  = "its Collider does not use its Outline; set Shape to ShapePolygon or ShapeChain"
	noCollider     = "it has a script that handles collisions but no Collider, Body or Character, so it hears none; give it one"
)

// reviewer holds what has changed since the last review.
type reviewer struct {
	colliders *ecs.Tracker[scene.Collider]
	fields    *ecs.Tracker[scene.HeightField]
	surfaces  *ecs.Tracker[scene.MeshSurfaces]
	outlines  *ecs.Tracker[scene.Outline]
}

// Review warns of what a game has left unfinished, after the last Sync of a frame.
func (b *Bodies) Review() {
	for _, e := range b.withoutCollider {
		if r := b.records.Get(e); r != nil && r.entity == e && len(r.parts) == 0 && b.motions.Has(e) && !b.characters.Has(e) {
			b.scene.Warn(e, hollowBody)
		}
	}
	for _, e := range b.withoutBody {
		if b.scene.Enabled(e) && !b.solid(e) && (b.request(e).listen != 0 || b.request(e).hooked) {
			b.scene.Warn(e, noCollider)
		}
	}
	b.withoutCollider, b.withoutBody = b.withoutCollider[:0], b.withoutBody[:0]
	for e, c := range b.reviewer.colliders.All() {
		if ignoresItsSize(c) {
			b.scene.Warn(e, unusedSize)
		}
	}
	for e := range b.reviewer.fields.All() {
		if c := b.colliders.Read(e); c == nil || c.Shape != scene.ShapeHeightField {
			b.scene.Warn(e, unusedHeights)
		}
	}
	for e := range b.reviewer.surfaces.All() {
		if c := b.colliders.Read(e); c == nil || c.Shape != scene.ShapeMesh {
			b.scene.Warn(e, unusedSurfaces)
		}
	}
	for e := range b.reviewer.outlines.All() {
		if c := b.colliders.Read(e); c != nil && !usesOutline(c.Shape) {
			b.scene.Warn(e, unusedOutline)
		}
	}
}

// ignoresItsSize reports whether c was given measures, and its shape uses none of them.
func ignoresItsSize(c *scene.Collider) bool {
	size, radius, height := c.Size != math32.Vector3{}, c.Radius != 0, c.Height != 0
	switch c.Shape {
	case scene.ShapeBox:
		return !size && (radius || height)
	case scene.ShapeSphere:
		return !radius && (size || height)
	case scene.ShapeCapsule, scene.ShapeCylinder:
		return !radius && !height && size
	}
	return size || radius || height
}
