package physics

import (
	"cmp"
	"slices"
	"sync"
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// QueryFilter says what a query can find. The zero value finds everything solid.
type QueryFilter struct {
	Mask    opt.Value[Layers] // the layers to look in; all unless set
	Sensors bool              // finds sensors too
	Inside  bool              // a ray hits what it starts in, at distance 0 and with a Normal that faces it
	Ignore  Body
	// Accept, if set, is asked about each body that the rest lets through and
	// that is near enough to matter. It may make queries, but change nothing.
	Accept func(b Body, user uint64) bool

	self    int32 // a character, whose own filter takes the place of Mask
	fixed   bool  // it finds no dynamic body
	through bool  // see collide.Mover
}

// Hit is what a query found.
type Hit struct {
	Body Body
	User uint64
	Part int // the index of a compound's part or a mesh's triangle

	// An overlap leaves the rest zero.
	Distance float32 // along the ray or the cast
	Point    math32.Vector3
	Normal   math32.Vector3 // out of the body
}

// Probe is a shape placed in the world, for a query. It cannot be a mesh or height field.
type Probe struct {
	Shape    *Shape
	Position math32.Vector3
	Rotation math32.Quaternion
}

func (p *Probe) check() error {
	if err := checkShape(p.Shape); err != nil {
		return err
	}
	if p.Shape.geom.Kind == geom.Mesh {
		return invalid("a probe cannot be a mesh or height field")
	}
	return checkPose(p.Position, p.Rotation)
}

func (p *Probe) pose() geom.Pose { return p.Shape.centered(p.Position, p.Rotation) }

// search is the working memory of one query.
type search struct {
	collide.Scratch
	walk wide.Walk
	near []int32

	mover        collide.Mover
	trail        geom.Trail
	parts        []int32
	rests, local []collide.Rest // along the world's axes, and along one body's
}

// searches lends working memory to queries on any goroutine.
type searches struct {
	mutex sync.Mutex
	idle  []*search
}

func (s *searches) borrow() *search {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.idle) == 0 {
		return &search{}
	}
	return pop(&s.idle)
}

func (s *searches) giveBack(k *search) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.idle = append(s.idle, k)
}

// finder answers raycasts, shape casts and overlaps.
type finder struct{ *World }

func (w *World) finder() finder { return finder{w} }

// gather lists in order the bodies that may overlap a box.
func (fi finder) gather(k *search, box math32.Box3) []int32 {
	k.near = fi.trees[movingTree].Append(k.near[:0], &k.walk, box)
	k.near = fi.trees[staticTree].Append(k.near, &k.walk, box)
	slices.Sort(k.near)
	return k.near
}

func (fi finder) findsBody(f *QueryFilter, body int32) bool {
	info := &fi.infos[body]
	if f.self != 0 {
		return body != f.self && (!f.fixed || info.motion != Dynamic) && body != f.Ignore.index() && fi.channelsBetween(f.self, body)&solid != 0 && fi.screen().allows(solid, f.self, body)
	}
	return info.anyPart.layer&f.Mask.Or(AllLayers) != 0 && (f.Sensors || info.channels&solid != 0) &&
		fi.handle(body) != f.Ignore && (f.Accept == nil || f.Accept(fi.handle(body), info.user))
}

func (fi finder) findsPart(f *QueryFilter, body, part int32) bool {
	if f.self != 0 {
		return fi.partsMeet(solid, f.self, 0, body, part)
	}
	own, sensor := fi.partOf(body, part)
	return own.layer&f.Mask.Or(AllLayers) != 0 && (f.Sensors || !sensor)
}

func (fi finder) target(body int32) target { return target{&fi.shapes[body].geom, fi.pose(body)} }

func (fi finder) hit(body int32, impact *collide.Impact) Hit {
	hit := fi.target(body).hitIf(true, impact)
	hit.Body, hit.User = fi.handle(body), fi.infos[body].user
	return hit
}

// aim returns a unit direction and a finite distance, or false if the query can find nothing.
func aim(origin, direction vec, distance float32) (vec, float32, bool) {
	ok := within(origin, maxPosition) && direction.IsFinite() && direction != vec{} && distance >= 0
	return direction.Normalize(), math32.Min(distance, 4*maxPosition), ok
}

// along visits the bodies near a path that f finds, the static ones first.
func (fi finder) along(path *bvh.Path, f *QueryFilter, visit func(body int32)) {
	if f.self != 0 && fi.screen().mayAsk() {
		fi.screen().inOrder(path, f, visit)
		return
	}
	var trace bvh.Trace
	trace.Aim(path)
	for _, tree := range [...]int{staticTree, movingTree} {
		trace.Start(&fi.trees[tree])
		for body, ok := trace.Next(path.Limit); ok; body, ok = trace.Next(path.Limit) {
			wide.Prefetch(unsafe.Pointer(&fi.bodies[body])) // to come while the filter is looked at
			if fi.findsBody(f, body) {
				visit(body)
			}
		}
	}
}

// first keeps the nearest hit, and of equals the one on the lowest body, so that
// the shape of a tree does not matter.
type first struct {
	body   int32
	impact collide.Impact
}

func (n *first) offer(limit *float32, body int32, impact *collide.Impact) {
	if n.body == 0 || impact.Fraction < n.impact.Fraction || impact.Fraction == n.impact.Fraction && body < n.body {
		n.body, n.impact, *limit = body, *impact, impact.Fraction
	}
}

func (fi finder) nearestHit(n *first) (Hit, bool) {
	if n.body == 0 {
		return Hit{}, false
	}
	return fi.hit(n.body, &n.impact), true
}

func (fi finder) rayAt(body int32, path *bvh.Path, f *QueryFilter) (collide.Impact, bool) {
	return fi.target(body).ray(path.Box.Min, path.Motion, path.Limit, f.Inside, func(part, _ int32) bool { return fi.findsPart(f, body, part) })
}

// CastRay returns the first thing that a ray enters within a distance, which may
// be infinite. The ray passes out of shapes that it starts in, unless the filter says Inside, and through the
// backs of triangles. One with no direction, or with a NaN, hits nothing.
func (w *World) CastRay(ray math32.Ray, distance float32, filter QueryFilter) (Hit, bool) {
	direction, distance, ok := aim(ray.Origin, ray.Direction, distance)
	if !ok {
		return Hit{}, false
	}
	path := bvh.Path{Box: math32.Box3{Min: ray.Origin, Max: ray.Origin}, Motion: direction, Limit: distance}
	var nearest first
	w.finder().along(&path, &filter, func(body int32) {
		if impact, ok := w.finder().rayAt(body, &path, &filter); ok {
			nearest.offer(&path.Limit, body, &impact)
		}
	})
	return w.finder().nearestHit(&nearest)
}

// CastRayAll is [World.CastRay] for every body on the ray. It appends one hit for each to hits, nearest first.
func (w *World) CastRayAll(hits []Hit, ray math32.Ray, distance float32, filter QueryFilter) []Hit {
	direction, distance, ok := aim(ray.Origin, ray.Direction, distance)
	if !ok {
		return hits
	}
	path, start := bvh.Path{Box: math32.Box3{Min: ray.Origin, Max: ray.Origin}, Motion: direction, Limit: distance}, len(hits)
	w.finder().along(&path, &filter, func(body int32) {
		if impact, ok := w.finder().rayAt(body, &path, &filter); ok {
			hits = append(hits, w.finder().hit(body, &impact))
		}
	})
	slices.SortFunc(hits[start:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), int(a.Body.index()-b.Body.index()))
	})
	return hits
}

// CastShape moves a probe in a straight line, without turning it, and returns the
// first thing that it meets within a distance. What it rests on at the start and
// does not move into is passed, and so is all that lies flush with that. What it
// starts inside, by more than 1 cm or an eighth of its own thickness, is hit at distance 0.
func (w *World) CastShape(probe Probe, direction math32.Vector3, distance float32, filter QueryFilter) (Hit, bool, error) {
	direction, distance, err := aimProbe(&probe, direction, distance)
	if err != nil {
		return Hit{}, false, err
	}
	hit, ok := w.finder().castProbe(&probeCast{&probe.Shape.geom, probe.pose(), direction}, distance, &filter)
	return hit, ok, nil
}

func (fi finder) cast(shape *geom.Shape, pose geom.Pose, direction vec, distance float32, f *QueryFilter) (Hit, bool) {
	frame := pose.Frame()
	path := bvh.Path{Box: shape.Bounds(&frame), Motion: direction, Limit: distance}
	var nearest first
	fi.along(&path, f, func(body int32) {
		target := fi.pose(body)
		from, motion := target.Relative(pose), target.Rotation.Conjugate().Rotate(direction)
		for part := range shape.PartCount() {
			convex, at := shape.Part(part, from)
			mover := collide.Mover{Shape: convex, Frame: at.Frame(), Motion: motion, Through: f.through}
			if f.self != 0 {
				fi.scratch.screening.walk.watch(fi.screen(), nil, &mover, f.self, body, target, from)
			}
			impact, ok := collide.Cast(&fi.shapes[body].geom, &mover, path.Limit, func(part, _ int32) bool { return fi.findsPart(f, body, part) })
			if ok {
				nearest.offer(&path.Limit, body, &impact)
			}
		}
	})
	return fi.nearestHit(&nearest)
}

// Overlap appends to hits one for each body that a probe overlaps, ordered by
// body. A mesh has no inside, so only its triangles count.
func (w *World) Overlap(hits []Hit, probe Probe, filter QueryFilter) ([]Hit, error) {
	if err := probe.check(); err != nil {
		return hits, err
	}
	return w.finder().overlap(hits, &probe.Shape.geom, probe.pose(), &filter), nil
}

// OverlapSphere is [World.Overlap] for a ball, or a point if radius is zero.
func (w *World) OverlapSphere(hits []Hit, center math32.Vector3, radius float32, filter QueryFilter) ([]Hit, error) {
	if err := cmp.Or(checkVector("center", center, maxPosition), checkRange("radius", radius, 0, maxPosition)); err != nil {
		return hits, err
	}
	return w.finder().overlap(hits, &geom.Shape{Radius: radius}, geom.Pose{Position: center, Rotation: math32.QuatIdentity()}, &filter), nil
}

func (fi finder) overlap(hits []Hit, shape *geom.Shape, pose geom.Pose, f *QueryFilter) []Hit {
	k, frame := fi.searches.borrow(), pose.Frame()
	defer fi.searches.giveBack(k)
	for _, body := range fi.gather(k, shape.Bounds(&frame)) {
		if !fi.findsBody(f, body) {
			continue
		}
		part, _, ok := k.Overlap(&fi.shapes[body].geom, shape, fi.pose(body).Relative(pose), func(part, _ int32) bool { return fi.findsPart(f, body, part) })
		if ok {
			hits = append(hits, Hit{Body: fi.handle(body), User: fi.infos[body].user, Part: int(part)})
		}
	}
	return hits
}
