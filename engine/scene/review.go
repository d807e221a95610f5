package scene

import (
	"fmt"
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
)

// mistake is something that a game can do to an entity, which has no effect or a wrong one, as its warning puts it.
type mistake string

const (
	notFinite      mistake = "its Transform has a NaN or an infinity, so it has no place; look for a division by zero"
	hollowBody     mistake = "it has a Body but no Collider, so it will not move; give it or a child one"
	flatCollider   mistake = "its scale is flat, so its Collider stops nothing; give it a thickness"
	unusedSize     mistake = "its Collider has a Size, Radius or Height that its Shape does not use; set Shape to the one meant"
	unusedHeights  mistake = "it has a HeightField but no Collider of ShapeHeightField, so it is not solid; give it one"
	noCollider     mistake = "it has a script that handles collisions but no Collider, Body or Character, so it hears none; give it one"
	secondSun      mistake = "the scene has another Sun, so this one gives no light; remove one"
	secondSettings mistake = "the scene has another Environment, so this one does nothing; remove one"
)

// maxComplaints is how many entities a scene names for one mistake.
const maxComplaints = 100

// reviewer finds the mistakes that nothing refuses, and warns of each once.
type reviewer struct {
	colliders    *ecs.Tracker[Collider]
	fields       *ecs.Tracker[HeightField]
	suns         *ecs.Query1[Sun]
	environments *ecs.Query1[Environment]

	named map[mistake]map[ecs.Entity]bool
}

func newReviewer(w *ecs.World) reviewer {
	return reviewer{
		colliders: ecs.NewTracker[Collider](w), fields: ecs.NewTracker[HeightField](w),
		suns: ecs.NewQuery1(w, ecs.Read[Sun]()), environments: ecs.NewQuery1(w, ecs.Read[Environment]()),
		named: map[mistake]map[ecs.Entity]bool{},
	}
}

func (s *Scene) complain(e ecs.Entity, m mistake) {
	named := s.reviewer.named[m]
	if named[e] || len(named) >= maxComplaints {
		return
	}
	if named == nil {
		named = map[ecs.Entity]bool{}
		s.reviewer.named[m] = named
	}
	named[e] = true
	err := fmt.Errorf("entity %s: %s", s.describe(e), m)
	if len(named) == maxComplaints {
		err = fmt.Errorf("%w (no more of these will be named)", err)
	}
	s.warn(err.Error(), err)
}

// review warns of what a game has left unfinished at the end of a frame.
func (s *Scene) review() {
	s.reviewBodies()
	reviewOnly(s, s.reviewer.suns, secondSun)
	reviewOnly(s, s.reviewer.environments, secondSettings)
}

func (s *Scene) reviewBodies() {
	b := s.bodies
	for _, e := range b.hollow {
		if r := b.records.Get(e); r != nil && r.entity == e && len(r.parts) == 0 && b.motions.Has(e) && !b.characters.Has(e) {
			s.complain(e, hollowBody)
		}
	}
	for _, e := range b.deaf {
		if s.world.Alive(e) && !b.solid(e) && b.wished(e) != 0 {
			s.complain(e, noCollider)
		}
	}
	b.hollow, b.deaf = b.hollow[:0], b.deaf[:0]
	for e, c := range s.reviewer.colliders.All() {
		if c.ignoresItsSize() {
			s.complain(e, unusedSize)
		}
	}
	for e := range s.reviewer.fields.All() {
		if c := b.colliders.Read(e); c == nil || c.Shape != ShapeHeightField {
			s.complain(e, unusedHeights)
		}
	}
}

// reviewOnly names all but the first entity with a component of which only that one counts.
func reviewOnly[T any](s *Scene, all *ecs.Query1[T], m mistake) {
	if all.Len() < 2 {
		return
	}
	first := true
	for e := range all.All() {
		if !first {
			s.complain(e, m)
		}
		first = false
	}
}

// ignoresItsSize reports whether c was given measures, and its shape uses none of them.
func (c *Collider) ignoresItsSize() bool {
	size, radius, height := c.Size != math32.Vector3{}, c.Radius != 0, c.Height != 0
	switch c.Shape {
	case ShapeBox:
		return !size && (radius || height)
	case ShapeSphere:
		return !radius && (size || height)
	case ShapeCapsule, ShapeCylinder:
		return !radius && !height && size
	}
	return size || radius || height
}

// inspect fills in the literals among Transforms that were written, and warns of those that are
// not finite. Filling in changes no meaning, so it need not mark them again.
func (s *Scene) inspect(run ecs.Chunk1[Transform]) {
	if allSound(run.A) {
		return
	}
	for i, e := range run.Entities() {
		t := &run.A[i]
		if t.isLiteral() {
			*t = t.filled()
		}
		if !t.isFinite() && (!s.bodies.colliders.Has(e) || s.bodies.characters.Has(e)) { // physics refuses a collider's
			s.complain(e, notFinite)
		}
	}
}

// allSound reports whether the Transforms are surely finite and filled in. It is run on all that move,
// so it has no branch: a NaN or an infinity stays in a sum.
func allSound(transforms []Transform) bool {
	var a, b, c, d, e float32
	sized := ^uint32(0)
	for i := range transforms {
		t := &transforms[i]
		a += t.Position.X + t.Position.Y
		b += t.Position.Z + t.Rotation.X
		c += t.Rotation.Y + t.Rotation.Z
		d += t.Rotation.W + t.Scale.X
		e += t.Scale.Y + t.Scale.Z
		sized &= math.Float32bits(t.sized)
	}
	return sized != 0 && math32.IsFinite(a+b+c+d+e)
}
