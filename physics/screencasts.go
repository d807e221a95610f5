package physics

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// castGate screens the impacts of one part of a swept body or a character with another body. It is a [collide.Gate].
type castGate struct {
	screen  *screen
	scratch *collide.Scratch // for a compound
	meeting meeting
	shape   *geom.Shape
	frame   geom.Frame // where that starts, in the other body's
}

// watch has g screen a mover, which is not yet shrunk, if it or the other body has a gate. That is at target, and the mover's body at from in its frame.
func (g *castGate) watch(s *screen, k *collide.Scratch, m *collide.Mover, body, other int32, target, from geom.Pose) {
	if !s.gated(body, other) {
		return
	}
	g.screen, g.scratch, g.frame, m.Gate = s, k, m.Frame, g
	g.shape, _ = s.shapes[body].geom.Part(m.Part, from)
	g.meeting = meeting{body: [2]int32{other, body}, part: [2]int32{0, m.Part}, poses: [2]geom.Pose{target, target.Mul(from)}}
}

func (g *castGate) Admits(impact collide.Impact) bool {
	m, target := &g.meeting, g.meeting.poses[0]
	m.part[0], m.normal, m.point = impact.Part, target.Rotation.Rotate(impact.Normal), target.Apply(impact.Point)
	m.sunk = impact.Normal.Dot(impact.Point.Sub(g.frame[3])) + g.shape.Extent(g.frame.Unturn(impact.Normal.Neg()))
	if s := g.screen; s.infos[m.body[1]].character != 0 {
		m.sunk -= s.rise(m)
	} else { // a sweep takes both as they are turned at the end
		m.sunk -= s.bodies[m.body[1]].Turn + s.turnInto(m)
	}
	return g.screen.stops(g.scratch, m)
}

// rise is how far the first body has come towards the second in this step. A character moves after it.
func (s *screen) rise(m *meeting) float32 {
	return math32.Max(s.bodies[m.body[0]].Shift.Dot(m.normal), 0) + s.turnInto(m)
}

func (s *screen) turnInto(m *meeting) float32 {
	b := &s.bodies[m.body[0]]
	return math32.Clamp(b.Spin.Cross(m.point.Sub(b.Center)).Dot(m.normal)*s.substep*float32(s.substeps), 0, b.Turn)
}

// stops reports whether a meeting that has no manifold is solid.
func (s *screen) stops(k *collide.Scratch, m *meeting) bool {
	if s.passes(k, m) {
		return false
	}
	if len(s.hooks.added) == 0 || !s.hooked(m.body[0], m.body[1]) {
		return true
	}
	friction, restitution := s.world().surfaceOf(m.body[0], m.part[0]).with(s.world().surfaceOf(m.body[1], m.part[1]))
	return !s.respond(m, friction, restitution).disabled
}

// pushesOut reports whether a character must get out of a body that it overlaps. The touch is in that body's frame.
func (s *screen) pushesOut(body, other int32, t *collide.Touch) bool {
	if !s.gated(body, other) {
		return true
	}
	pose := s.world().pose(other)
	m := meeting{body: [2]int32{other, body}, part: [2]int32{t.PartA, 0}, normal: pose.Rotation.Rotate(t.Normal), point: pose.Apply(t.Points[0].Position)}
	m.sunk, m.parting, m.held = -t.Gap-s.rise(&m), s.opens(other, body, m.normal), true
	return s.stops(nil, &m)
}

// mayAsk reports whether a hook may be asked about anything.
func (s *screen) mayAsk() bool { return len(s.hooks.added) > 0 && len(s.gates.list) > 0 }

// inOrder is [World.along] for a character, by body, since the order in a tree depends on the workers.
func (s *screen) inOrder(path *bvh.Path, f *QueryFilter, visit func(body int32)) {
	near := s.scratch.screening.near[:0]
	for i := range s.trees {
		s.trees[i].Along(path, func(body int32) { near = append(near, body) })
	}
	slices.Sort(near)
	for _, body := range near {
		if s.world().finder().findsBody(f, body) {
			visit(body)
		}
	}
	s.scratch.screening.near = near
}

// defers reports whether a sweep past some bodies must wait until hooks can be asked. If they can, it sorts the bodies.
func (s *screen) defers(sweep *sweep, near []int32) bool {
	if !s.mayAsk() {
		return false
	}
	if s.scratch.screening.serial {
		slices.Sort(near)
		return false
	}
	sweep.deferred = sweep.deferred || slices.ContainsFunc(near, func(other int32) bool { return s.hooked(sweep.body, other) })
	return sweep.deferred
}

// sweepDeferred does those sweeps again, in order.
func (s *screen) sweepDeferred() {
	if !s.mayAsk() {
		return
	}
	c := &s.scratch.screening
	c.queue = c.queue[:0]
	for i, sweep := range s.scratch.sweeps {
		if sweep.deferred {
			c.queue = append(c.queue, queued{uint64(sweep.body), int32(i)})
		}
	}
	sortQueue(c.queue)
	defer func() { c.serial = false }()
	c.serial = true
	for _, q := range c.queue {
		body := int32(q.key)
		s.scratch.sweeps[q.id] = sweep{body: body, shift: s.bodies[body].Shift, share: 1}
		s.world().sweeper().sweepBody(s.workers[0], &s.scratch.sweeps[q.id])
	}
}

// SurfaceFor is [World.SurfaceAt] for a ray that stands in for a part of b, as a wheel's does. It returns the surface as hooks change it,
// or false if they or a one-way platform let b through. That part is already sunk metres behind the surface. It is not a query:
// call it as you would Step.
func (w *World) SurfaceFor(b Body, hit Hit, sunk float32) (Surface, bool) {
	if w.checkBody(b) != nil || !w.Alive(hit.Body) {
		return Surface{}, false
	}
	s, ground, body := w.screen(), hit.Body.index(), b.index()
	surface := w.surfaceOf(ground, int32(hit.Part))
	if !s.gated(ground, body) {
		return surface.public(), true
	}
	m := meeting{body: [2]int32{ground, body}, part: [2]int32{int32(hit.Part), 0}, normal: hit.Normal, point: hit.Point, sunk: sunk, held: true}
	if !w.hasPart(ground, m.part[0]) || !s.allows(solid, ground, body) || s.letsThrough(nil, &m, 0) {
		return Surface{}, false
	}
	if !s.hooked(ground, body) {
		return surface.public(), true
	}
	r := s.respond(&m, surface.friction, surface.restitution)
	surface.friction, surface.restitution = r.friction, r.restitution
	surface.velocity = surface.velocity.Add(w.bodies[ground].Rotation.Conjugate().Rotate(r.velocity))
	return surface.public(), !r.disabled
}
