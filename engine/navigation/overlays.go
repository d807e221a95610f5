package navigation

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
	"github.com/ingot3d/ingot/physics"
)

const (
	carveTolerance = 0.05 // metres by which a volume may lag behind its entity
	maxReach       = 1e6  // of a volume or a link, from the origin
)

// overlays are the scene's obstacles, areas and links.
type overlays struct {
	obstacles     *ecs.Query1[Obstacle]
	areas         *ecs.Query1[Area]
	allLinks      *ecs.Query1[Link]
	obstacleStore *ecs.Store[Obstacle]
	areaStore     *ecs.Store[Area]
	linkStore     *ecs.Store[Link]
	parts         map[*physics.Shape][]physics.Part

	// In the world.
	boxes      []box
	worldLinks []nav.Link
	// In the space of the field in hand.
	volumes []nav.Volume
	links   []nav.Link
}

type box struct {
	matrix   math32.Matrix4 // from the cube between -1 and 1
	cylinder bool
	area     nav.Area
}

func newOverlays(w *ecs.World) overlays {
	return overlays{
		obstacles: ecs.NewQuery1(w, ecs.Read[Obstacle]()), areas: ecs.NewQuery1(w, ecs.Read[Area]()), allLinks: ecs.NewQuery1(w, ecs.Read[Link]()),
		obstacleStore: ecs.StoreOf[Obstacle](w), areaStore: ecs.StoreOf[Area](w), linkStore: ecs.StoreOf[Link](w),
		parts: map[*physics.Shape][]physics.Part{},
	}
}

// gatherOverlays lists them. Only a step may note what it has carved.
func (s *subsystem) gatherOverlays(note bool) {
	o := &s.overlays
	o.boxes, o.worldLinks = o.boxes[:0], o.worldLinks[:0]
	for e, obstacle := range o.obstacles.All() {
		if !obstacle.Open && s.addBox(e, &obstacle.Volume, nav.Blocked) && note {
			o.obstacleStore.Write(e).carved = o.boxes[len(o.boxes)-1].matrix
		}
	}
	for e, area := range o.areas.All() {
		if !validArea(area.Area) {
			s.scene.Warn(e, badArea)
		} else if s.addBox(e, &area.Volume, area.Area) && note {
			o.areaStore.Write(e).carved = o.boxes[len(o.boxes)-1].matrix
		}
	}
	for e, link := range o.allLinks.All() {
		s.addLink(e, link)
	}
}

// addBox reports whether it added one that has moved from where it was carved.
func (s *subsystem) addBox(e ecs.Entity, v *Volume, area nav.Area) (moved bool) {
	m := s.boxOf(e, v)
	if !inReach(m.Translation()) || !inReach(axis(&m, 0)) || !inReach(axis(&m, 1)) || !inReach(axis(&m, 2)) {
		s.scene.Warn(e, "its navigation volume is not finite, or is beyond 1,000 km; check its Size, Offset and Transform")
		return false
	}
	if m.Determinant() == 0 { // scaled to nothing
		return false
	}
	for i := range m {
		moved = moved || !(math32.Abs(m[i]-v.carved[i]) <= carveTolerance)
	}
	if !moved {
		m = v.carved
	}
	s.overlays.boxes = append(s.overlays.boxes, box{m, v.Cylinder, area})
	return moved
}

func inReach(v math32.Vector3) bool { return v.LengthSq() <= maxReach*maxReach }

func axis(m *math32.Matrix4, i int) math32.Vector3 { return math32.Vec3(m[4*i], m[4*i+1], m[4*i+2]) }

func (s *subsystem) boxOf(e ecs.Entity, v *Volume) math32.Matrix4 {
	toWorld, none := s.scene.WorldMatrix(e), math32.QuatIdentity()
	if v.Size == (math32.Vector3{}) {
		if pose, bounds, ok := s.shapeOf(e); ok {
			m := pose.Mul(math32.Mat4Compose(bounds.Center(), none, bounds.Size().Scale(0.5)))
			return math32.Mat4Translation(toWorld.MulDirection(v.Offset)).Mul(m)
		}
	}
	half := math32.Vec3(cmp.Or(v.Size.X, 1), cmp.Or(v.Size.Y, 1), cmp.Or(v.Size.Z, 1)).Scale(0.5)
	return toWorld.Mul(math32.Mat4Compose(v.Offset, none, half))
}

// shapeOf returns the pose and the bounds of the shape of an entity's own body, or of its parts of another's.
func (s *subsystem) shapeOf(e ecs.Entity) (pose math32.Matrix4, bounds math32.Box3, ok bool) {
	if !s.colliders.Has(e) && !s.bodies.Has(e) && !s.characters.Has(e) {
		return pose, bounds, false
	}
	handle, one := s.scene.BodyOf(e), math32.Vec3(1, 1, 1)
	body, ok := s.scene.Physics().BodyState(handle)
	if !ok {
		return pose, bounds, false
	}
	pose, owner := math32.Mat4Compose(body.Position, body.Rotation, one), ecs.Entity(body.User)
	if owner == e {
		return pose, body.Shape.Bounds(), true
	}
	bounds = math32.EmptyBox3()
	for i, part := range s.overlays.partsOf(body.Shape) {
		if s.scene.PartOf(owner, i) == e {
			bounds = bounds.Union(part.Shape.Bounds().Transform(math32.Mat4Compose(part.Position, part.Rotation, one)))
		}
	}
	return pose, bounds, !bounds.IsEmpty()
}

func (s *subsystem) addLink(e ecs.Entity, l *Link) {
	end := cmp.Or(l.End, e)
	if !s.scene.Enabled(end) {
		return
	}
	from, to := s.scene.WorldMatrix(e).Translation(), s.scene.WorldMatrix(end).MulPoint(l.To)
	switch {
	case !inReach(from) || !inReach(to) || !(l.Cost >= 0 && l.Cost <= maxReach):
		s.scene.Warn(e, "its navigation Link has an end or a Cost that is not finite, or is out of range")
	case l.Area >= nav.MaxAreas:
		s.scene.Warn(e, badArea)
	case from == to:
		s.scene.Warn(e, "its navigation Link ends where it starts; set To or End")
	default:
		s.overlays.worldLinks = append(s.overlays.worldLinks, nav.Link{From: from, To: to, BothWays: l.BothWays, Kind: l.Kind, Area: l.Area, Cost: l.Cost, ID: uint64(e)})
	}
}

func (o *overlays) convert(to space) {
	o.volumes, o.links = o.volumes[:0], o.links[:0]
	for i := range o.boxes {
		o.volumes = append(o.volumes, o.boxes[i].volume(to))
	}
	for _, link := range o.worldLinks {
		link.From, link.To = to.toMesh(link.From), to.toMesh(link.To)
		o.links = append(o.links, link)
	}
}

// volume returns the upright box round b that is turned with its longest side, as seen from above.
func (b *box) volume(in space) nav.Volume {
	var axes [3]math32.Vector3
	var along math32.Vector3
	for i := range axes {
		axes[i] = in.toMesh(axis(&b.matrix, i))
		if level := math32.Vec3(axes[i].X, 0, axes[i].Z); level.LengthSq() > along.LengthSq() {
			along = level
		}
	}
	along = along.Normalize()
	across := math32.Vec3(-along.Z, 0, along.X)
	var half math32.Vector3
	for _, a := range axes {
		half = half.Add(math32.Vec3(a.Dot(along), a.Y, a.Dot(across)).Abs())
	}
	if in.plane {
		half.Y = planeHeight
	}
	center := in.toMesh(b.matrix.Translation())
	if b.cylinder {
		return nav.Cylinder(center, max(half.X, half.Z), half.Y, b.area)
	}
	return nav.Box(center, half, math32.Atan2(-along.Z, along.X), b.area)
}

// partsOf remembers the answers of Shape.Parts, which allocates.
func (o *overlays) partsOf(shape *physics.Shape) []physics.Part {
	parts, known := o.parts[shape]
	if !known {
		if len(o.parts) > 2*(o.obstacles.Len()+o.areas.Len()) {
			clear(o.parts)
		}
		parts = shape.Parts()
		o.parts[shape] = parts
	}
	return parts
}
