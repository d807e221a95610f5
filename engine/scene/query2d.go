package scene

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// Hit2D is what a ray met in the plane of a 2D game.
type Hit2D struct {
	Entity   ecs.Entity // whose Collider or Character it is
	Distance float32
	Point    math32.Vector2
	Normal   math32.Vector2 // out of the collider
}

// overlaps2D is what lets overlaps allocate nothing.
type overlaps2D struct {
	hits  []physics.Hit // nil while lent, as a filter may make queries
	boxes map[math32.Vector2]*physics.Shape
}

// CastRay2D returns the first thing on the line between two points, as [physics.World.CastRay] finds it.
func (s *Scene) CastRay2D(from, to math32.Vector2, filter physics.QueryFilter) (Hit2D, bool) {
	way := to.Sub(from)
	hit, ok := s.Physics().CastRay(math32.Ray{Origin: inPlane(from), Direction: inPlane(way).Normalize()}, way.Length(), filter)
	if !ok {
		return Hit2D{}, false
	}
	return Hit2D{s.PartOf(ecs.Entity(hit.User), hit.Part), hit.Distance, math32.Vec2(hit.Point.X, hit.Point.Y), math32.Vec2(hit.Normal.X, hit.Normal.Y)}, true
}

// OverlapCircle appends to found the entity of each body that a disc overlaps, or a point if radius is zero.
// A chain has no inside, so only its edges count.
func (s *Scene) OverlapCircle(found []ecs.Entity, center math32.Vector2, radius float32, filter physics.QueryFilter) ([]ecs.Entity, error) {
	return s.overlap(found, func(hits []physics.Hit) ([]physics.Hit, error) {
		return s.Physics().OverlapSphere(hits, inPlane(center), radius, filter)
	})
}

// OverlapRect is [Scene.OverlapCircle] for an upright rectangle, which must have an area.
func (s *Scene) OverlapRect(found []ecs.Entity, rect math32.Box2, filter physics.QueryFilter) ([]ecs.Entity, error) {
	box, err := s.overlaps.box(rect.Size())
	if err != nil {
		return found, err
	}
	return s.overlap(found, func(hits []physics.Hit) ([]physics.Hit, error) {
		return s.Physics().Overlap(hits, physics.Probe{Shape: box, Position: inPlane(rect.Center())}, filter)
	})
}

func (s *Scene) overlap(found []ecs.Entity, find func([]physics.Hit) ([]physics.Hit, error)) ([]ecs.Entity, error) {
	hits := s.overlaps.hits[:0]
	s.overlaps.hits = nil
	hits, err := find(hits)
	for _, hit := range hits {
		found = append(found, ecs.Entity(hit.User))
	}
	s.overlaps.hits = hits
	return found, err
}

func (o *overlaps2D) box(size math32.Vector2) (*physics.Shape, error) {
	const mostKept = 256
	if box := o.boxes[size]; box != nil {
		return box, nil
	}
	box, err := physics.NewBox(math32.Vec3(size.X, size.Y, size.X+size.Y))
	if err != nil {
		return nil, err
	}
	if o.boxes == nil || len(o.boxes) >= mostKept {
		o.boxes = map[math32.Vector2]*physics.Shape{}
	}
	o.boxes[size] = box
	return box, nil
}

func inPlane(v math32.Vector2) math32.Vector3 { return math32.Vec3(v.X, v.Y, 0) }
