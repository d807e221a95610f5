package physics

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Only watched pairs are looked at for events. A pair leaves the list once it
// has been seen asleep, or with nobody listening.

func (w *World) heard(p *pair) Listen { return w.infos[p.body[0]].listen | w.infos[p.body[1]].listen }

func (w *World) watchIfHeard(id int32) {
	if p := &w.pairs[id]; p.watch == 0 && (p.touching != 0 || w.heard(p) != 0) {
		w.watched = append(w.watched, id)
		p.watch = int32(len(w.watched))
	}
}

func (w *World) unwatch(p *pair) {
	if p.watch != 0 {
		w.pairs[takeOut(&w.watched, p.watch-1)].watch = p.watch
		p.watch = 0
	}
}

// emit adds an event, whose A is the body with the lower index.
func (w *World) emit(p *pair, kind ContactKind, c channels) *Contact {
	a, b := min(p.body[0], p.body[1]), max(p.body[0], p.body[1])
	w.events = append(w.events, Contact{
		Kind: kind, Sensor: c == sensing, A: w.handle(a), B: w.handle(b), UserA: w.infos[a].user, UserB: w.infos[b].user,
	})
	return &w.events[len(w.events)-1]
}

func (w *World) endTouch(p *pair, ended channels) {
	for c := solid; c <= ended; c <<= 1 {
		if ended&c != 0 {
			w.emit(p, Exit, c)
		}
	}
	p.touching &^= ended
}

// observe records whether a pair touches in a channel, and returns its Enter or Stay, if any.
func (w *World) observe(p *pair, c channels, touching bool) *Contact {
	switch {
	case !touching:
		w.endTouch(p, p.touching&c)
	case p.touching&c == 0:
		p.touching |= c
		return w.emit(p, Enter, c)
	case w.heard(p)&ListenStay != 0 && w.pairAwake(p):
		return w.emit(p, Stay, c)
	}
	return nil
}

// measureApproaches runs before the solver stops the pairs that may be about to have their Enter.
func (w *World) measureApproaches() {
	speeds := w.scratch.speeds[:0]
	for _, id := range w.watched {
		var speed float32
		if p := &w.pairs[id]; p.touching&solid == 0 {
			for m := p.manifold; m != 0; m = w.manifolds[m].Next {
				speed = math32.Max(speed, w.approach(&w.manifolds[m]))
			}
		}
		speeds = append(speeds, speed)
	}
	w.scratch.speeds = speeds
}

// approach is the speed at which a manifold closes, at its fastest point.
func (w *World) approach(m *wide.Manifold) (speed float32) {
	for _, opening := range alongNormal(m, w.oncoming(m.BodyA), &w.bodies[m.BodyA].Spin, w.oncoming(m.BodyB), &w.bodies[m.BodyB].Spin) {
		speed = math32.Max(speed, -opening)
	}
	return speed
}

// oncoming is a body's velocity. A character has stopped by the time that its contact is found.
func (w *World) oncoming(body int32) *vec {
	if c := w.controllers.character(&w.infos[body]); c != nil {
		return &c.Tried
	}
	return &w.bodies[body].Velocity
}

// reportTouches runs before pairs are found again, so that a body that bounced
// clear within the step has its Enter.
func (w *World) reportTouches() {
	for n, id := range w.watched {
		p := &w.pairs[id]
		var hardest *wide.Manifold
		impulse, gap := float32(0), float32(math32.MaxFloat32)
		for m := p.manifold; m != 0; m = w.manifolds[m].Next {
			manifold := &w.manifolds[m]
			if impulse += manifold.Total; hardest == nil || manifold.Total > hardest.Total {
				hardest = manifold
			}
			for _, g := range manifold.Gap[:manifold.Count] {
				gap = math32.Min(gap, g)
			}
		}
		// A contact must open further to end than to begin, so that a trembling one lasts.
		reach := float32(collide.Slop)
		if p.touching&solid != 0 {
			reach = collide.Margin
		}
		if event := w.observe(p, solid, w.heard(p) != 0 && (impulse > 0 || gap <= reach)); event != nil {
			event.Impulse, event.Gap = impulse, gap
			if n < len(w.scratch.speeds) { // pairs are only added to the list in between
				event.Speed = w.scratch.speeds[n]
			}
			w.describe(event, hardest)
		}
	}
}

func (w *World) describe(c *Contact, m *wide.Manifold) {
	c.PartA, c.PartB, c.Normal = int(m.PartA), int(m.PartB), m.Normal
	if m.BodyA > m.BodyB {
		c.PartA, c.PartB, c.Normal = c.PartB, c.PartA, c.Normal.Neg()
	}
	c.count = int(m.Count)
	w.placePoints(&c.points, m)
}

func (w *World) placePoints(points *[wide.MaxPoints]vec, m *wide.Manifold) {
	middle := w.bodies[m.BodyB].Center.Add(m.ArmB)
	if w.infos[m.BodyA].motion == Static {
		middle = w.bodies[m.BodyA].Center.Add(m.ArmA)
	}
	u, v := wide.Tangents(m.Normal)
	for i := range m.Count {
		points[i] = middle.AddScaled(u, m.X[i]).AddScaled(v, m.Y[i])
	}
}

// reportOverlaps tests the sensors where the step has left them.
func (w *World) reportOverlaps() {
	w.screen().listUnseen()
	for n := len(w.watched) - 1; n >= 0; n-- {
		p := &w.pairs[w.watched[n]]
		heard := w.heard(p) != 0
		if p.channels&sensing != 0 {
			w.sense(p, heard && !w.screen().unseen(p))
		}
		if !heard || !w.pairAwake(p) {
			w.unwatch(p)
		}
	}
}

func (w *World) sense(p *pair, heard bool) {
	a, b := p.body[0], p.body[1]
	var partA, partB int32
	if heard {
		partA, partB, heard = w.workers[0].Overlap(&w.shapes[a].geom, &w.shapes[b].geom, w.pose(a).Relative(w.pose(b)),
			func(partA, partB int32) bool { return w.partsMeet(sensing, a, partA, b, partB) })
	}
	if a > b {
		partA, partB = partB, partA
	}
	if event := w.observe(p, sensing, heard); event != nil {
		event.PartA, event.PartB = int(partA), int(partB)
	}
}
