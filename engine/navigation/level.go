package navigation

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
	"github.com/ingot3d/ingot/physics"
)

// solid is a static body, or one part of one.
type solid struct {
	entity   ecs.Entity
	shape    *physics.Shape
	position math32.Vector3
	rotation math32.Quaternion
	layers   physics.Layers
	area     nav.Area
}

func (s *solid) matrix() math32.Matrix4 {
	return math32.Mat4Compose(s.position, s.rotation, math32.Vec3(1, 1, 1))
}

func (s *solid) bounds() math32.Box3 { return s.shape.Bounds().Transform(s.matrix()) }

// level follows the scene's static colliders, as physics has them.
type level struct {
	scene     *scene.Scene
	grounds   *ecs.Store[Ground]
	obstacles *ecs.Store[Obstacle]
	agents    *ecs.Store[Agent]
	edited    *ecs.Tracker[Ground]

	solids   []solid // by entity
	version  uint64  // of those, from 1
	revision uint64  // physics', when they were listed
	stale    *bool   // a component that bears on them has come or gone
	spare    []solid
}

func newLevel(s *scene.Scene) level {
	w := s.World()
	l := level{
		scene: s, grounds: ecs.StoreOf[Ground](w), obstacles: ecs.StoreOf[Obstacle](w), agents: ecs.StoreOf[Agent](w),
		edited: ecs.NewTracker[Ground](w), stale: new(bool),
	}
	colliders := ecs.StoreOf[scene.Collider](w)
	mark := func(e ecs.Entity) { *l.stale = *l.stale || colliders.Has(e) || w.FirstChild(e) != ecs.None }
	watch(l.grounds, mark)
	watch(l.obstacles, mark)
	watch(l.agents, mark)
	w.OnReparent(func(child, _, _ ecs.Entity) { mark(child) })
	return l
}

func watch[T any](store *ecs.Store[T], mark func(ecs.Entity)) {
	hook := func(e ecs.Entity, _ *T) { mark(e) }
	store.OnAdd(hook)
	store.OnRemove(hook)
}

func (l *level) update() {
	world := l.scene.Physics()
	for range l.edited.All() {
		*l.stale = true
	}
	if l.version != 0 && l.revision == world.StaticRevision() && !*l.stale {
		return
	}
	l.revision, *l.stale, l.spare = world.StaticRevision(), false, l.spare[:0]
	for body := range world.Bodies() {
		if state, _ := world.BodyState(body); state.Motion == physics.Static && !state.Disabled && !state.Sensor {
			l.addBody(&state)
		}
	}
	slices.SortStableFunc(l.spare, func(a, b solid) int { return cmp.Compare(a.entity, b.entity) })
	if l.version == 0 || !slices.Equal(l.spare, l.solids) {
		l.solids, l.spare, l.version = l.spare, l.solids, l.version+1
	}
}

func (l *level) addBody(body *physics.BodyState) {
	e, parts := ecs.Entity(body.User), body.Shape.Parts()
	if len(parts) == 0 {
		l.add(solid{entity: e, shape: body.Shape, position: body.Position, rotation: body.Rotation, layers: body.Filter.Layers})
	}
	for i, part := range parts {
		if !part.Sensor {
			l.add(solid{
				entity: l.scene.PartOf(e, i), shape: part.Shape, layers: cmp.Or(part.Filter.Or(body.Filter).Layers, 1),
				position: body.Position.Add(body.Rotation.Rotate(part.Position)), rotation: body.Rotation.Mul(part.Rotation.OrIdentity()),
			})
		}
	}
}

// add leaves out what belongs to an obstacle or an agent. The nearest Ground above a collider speaks for it.
func (l *level) add(s solid) {
	var ground *Ground
	for e := s.entity; e != ecs.None; e = l.scene.World().Parent(e) {
		if l.obstacles.Has(e) || l.agents.Has(e) {
			return
		}
		if ground == nil {
			if ground = l.grounds.Read(e); ground != nil && !validArea(ground.Area) {
				l.scene.Warn(e, badArea)
				ground = nil
			}
		}
	}
	if ground != nil {
		s.area = ground.Area
	}
	if ground == nil || !ground.Ignore {
		l.spare = append(l.spare, s)
	}
}

const badArea = "its navigation Area is above 63, and is passed over"

func validArea(a nav.Area) bool { return a < nav.MaxAreas || a == nav.Blocked }

// difference returns the box round the solids that are in only one of two lists.
func difference(a, b []solid) math32.Box3 {
	box := math32.EmptyBox3()
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(a) > 0 && len(b) > 0 && a[0] == b[0]:
			a, b = a[1:], b[1:]
		case len(b) == 0 || len(a) > 0 && a[0].entity <= b[0].entity:
			box, a = box.Union(a[0].bounds()), a[1:]
		default:
			box, b = box.Union(b[0].bounds()), b[1:]
		}
	}
	return box
}
