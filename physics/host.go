package physics

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/character"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// host is a world as its characters see it: a [character.World].
type host struct{ w *World }

func (w *World) host() host { return host{w} }

func (h host) Body(i int32) *wide.Body         { return &h.w.bodies[i] }
func (h host) Shape(i int32) *geom.Shape       { return &h.w.shapes[i].geom }
func (h host) Present(b character.Handle) bool { return h.w.present(Body(b)) }
func (h host) Flying(i int32) bool             { return h.w.fall(i) != vec{} }
func (h host) Belt(i, part, rider int32) vec {
	return h.w.beltVelocity(i, part).Add(h.w.screen().beltUnder(rider, i))
}

func (h host) Scratch() *character.Scratch { return &h.w.scratch.characters }

func (h host) Turn(i int32) math32.Quaternion { return h.w.solver.Env.States[h.w.bodies[i].Read].Turn }

func (h host) Traits(i int32) character.Traits {
	info := &h.w.infos[i]
	c := h.w.controllers.character(info)
	return character.Traits{
		Mass: info.mass.kilograms, Dynamic: info.motion == Dynamic, Character: c != nil, Belt: info.runs || len(h.w.gates.slips) > 0,
		Yields: c != nil && c.Yields, Planar: info.locks&LockZ != 0,
	}
}

func (h host) Settings() character.Settings {
	return character.Settings{Gravity: h.w.gravity.Y, MaxSpeed: h.w.maxSpeed, RestSpeed: sleepSpeed, MinMass: minMass}
}

func (h host) filter(f character.Filter) QueryFilter {
	return QueryFilter{Ignore: Body(f.Ignore), self: f.Self, fixed: f.Fixed, through: f.Through}
}

func (h host) hit(hit Hit, ok bool) (character.Hit, bool) {
	return character.Hit{Body: character.Handle(hit.Body), Part: int32(hit.Part), Distance: hit.Distance, Point: hit.Point, Normal: hit.Normal}, ok
}

func (h host) Cast(shape *geom.Shape, from, direction vec, distance float32, f character.Filter) (character.Hit, bool) {
	filter := h.filter(f)
	return h.hit(h.w.finder().cast(shape, geom.Pose{Position: from, Rotation: math32.QuatIdentity()}, direction, distance, &filter))
}

func (h host) CastDown(from vec, distance float32, f character.Filter) (character.Hit, bool) {
	return h.hit(h.w.CastRay(math32.Ray{Origin: from, Direction: vec{Y: 1}.Neg()}, distance, h.filter(f)))
}

func (h host) MeshBelow(from vec, distance float32, f character.Filter) (found bool) {
	path, filter := bvh.Path{Box: math32.Box3{Min: from, Max: from}, Motion: vec{Y: 1}.Neg(), Limit: distance}, h.filter(f)
	h.w.finder().along(&path, &filter, func(body int32) {
		if h.w.shapes[body].geom.Kind == geom.Mesh && !found {
			_, found = h.w.finder().rayAt(body, &path, &filter)
		}
	})
	return found
}

func (h host) Overlaps(to []character.Touch, shape *geom.Shape, at vec, f character.Filter) []character.Touch {
	w, filter, pose := h.w, h.filter(f), geom.Pose{Position: at, Rotation: math32.QuatIdentity()}
	s, frame := w.searches.borrow(), pose.Frame()
	defer w.searches.giveBack(s)
	for _, body := range w.finder().gather(s, shape.Bounds(&frame)) {
		if !w.finder().findsBody(&filter, body) {
			continue
		}
		touches, _ := s.Touches(&w.shapes[body].geom, shape, w.pose(body).Relative(pose), nil,
			func(part, _ int32) bool { return w.finder().findsPart(&filter, body, part) })
		for i := range touches {
			if w.screen().pushesOut(f.Self, body, &touches[i]) {
				to = append(to, character.Touch{Body: body, Normal: w.bodies[body].Rotation.Rotate(touches[i].Normal), Gap: touches[i].Gap})
			}
		}
	}
	return to
}

func (h host) Contacts(to []character.Contact, i int32) []character.Contact {
	for id := range h.w.pairsOf(i) {
		p := &h.w.pairs[id]
		for m := p.manifold; m != 0; m = h.w.manifolds[m].Next {
			to = append(to, character.Contact{ID: m, Body: p.other(i), Normal: towards(&h.w.manifolds[m], i), Manifold: &h.w.manifolds[m]})
		}
	}
	return to
}

func (h host) Pass(contact int32) {
	h.w.seating().unseatManifold(contact)
	unload(&h.w.manifolds[contact])
}

func (h host) Friction(i, ground, part int32) float32 {
	return math32.Sqrt(h.w.infos[i].surface.friction * h.w.surfaceOf(ground, part).friction)
}

func (h host) Strike(i int32, point, impulse vec) {
	h.w.strike(i, impulse, point.Sub(h.w.bodies[i].Center).Cross(impulse))
}

func (h host) Load(i int32, point, force vec) {
	if b := &h.w.bodies[i]; b.Write != 0 {
		addLoad(b, force, point.Sub(b.Center).Cross(force))
	}
}

// moveAlone does for a move between steps what a step would do around it.
func (h host) moveAlone(hits []Hit, c *character.Character, move func() []character.Hit) ([]Hit, error) {
	w, from := h.w, h.w.bodies[c.Body].Center
	if w.infos[c.Body].disabled {
		return hits, invalid("a character that is disabled meets nothing; SetPose places it")
	}
	w.reporter().keepMove(c.Body)
	for _, met := range move() {
		hits = append(hits, Hit{Body: Body(met.Body), User: w.infos[met.Body.Index()].user, Part: int(met.Part), Distance: met.Distance, Point: met.Point, Normal: met.Normal})
	}
	if w.bodies[c.Body].Center != from {
		h.follow(c.Body)
	}
	return hits, w.hooks.takeError()
}

// follow tells the world that a character has moved.
func (h host) follow(i int32) {
	h.w.sleeper().wakeAround(i)
	h.w.pairTable().refresh(i)
	if b := &h.w.bodies[i]; !(math32.Box3{Min: b.FatMin, Max: b.FatMax}).ContainsBox(h.w.bounds(i)) {
		h.w.broadPhase().replant(i)
	}
}
