package physics

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Only watched pairs are looked at for events. A pair leaves the list once it
// has been seen asleep, or with nobody listening.

// watcher makes the Enter, Stay and Exit of the pairs that are listened to.
type watcher struct{ *World }

func (w *World) watcher() watcher { return watcher{w} }

func (wa watcher) heard(p *pair) Listen {
	return wa.infos[p.body[0]].listen | wa.infos[p.body[1]].listen
}

func (wa watcher) watchIfHeard(id int32) {
	if p := &wa.pairs[id]; p.watch == 0 && (p.touching != 0 || wa.heard(p) != 0) {
		wa.watched = append(wa.watched, id)
		p.watch = int32(len(wa.watched))
	}
}

func (wa watcher) unwatch(p *pair) {
	if p.watch != 0 {
		wa.pairs[takeOut(&wa.watched, p.watch-1)].watch = p.watch
		p.watch = 0
	}
}

// emit adds an event, whose A is the body with the lower index.
func (wa watcher) emit(p *pair, kind ContactKind, c channels) *Contact {
	a, b := min(p.body[0], p.body[1]), max(p.body[0], p.body[1])
	wa.events = append(wa.events, Contact{
		Kind: kind, Sensor: c == sensing, A: wa.handle(a), B: wa.handle(b), UserA: wa.infos[a].user, UserB: wa.infos[b].user,
	})
	return &wa.events[len(wa.events)-1]
}

func (wa watcher) endTouch(p *pair, ended channels) {
	for c := solid; c <= ended; c <<= 1 {
		if ended&c != 0 {
			wa.emit(p, Exit, c)
		}
	}
	p.touching &^= ended
}

// observe records whether a pair touches in a channel, and returns its Enter or Stay, if any.
func (wa watcher) observe(p *pair, c channels, touching bool) *Contact {
	switch {
	case !touching:
		wa.endTouch(p, p.touching&c)
	case p.touching&c == 0:
		p.touching |= c
		return wa.emit(p, Enter, c)
	case wa.heard(p)&ListenStay != 0 && wa.pairAwake(p):
		return wa.emit(p, Stay, c)
	}
	return nil
}

// measureApproaches runs before the solver stops the pairs that may be about to have their Enter.
func (wa watcher) measureApproaches() {
	speeds := wa.scratch.speeds[:0]
	for _, id := range wa.watched {
		var speed float32
		if p := &wa.pairs[id]; p.touching&solid == 0 {
			for m := p.manifold; m != 0; m = wa.manifolds[m].Next {
				speed = math32.Max(speed, wa.approach(&wa.manifolds[m]))
			}
		}
		speeds = append(speeds, speed)
	}
	wa.scratch.speeds = speeds
}

// approach is the speed at which a manifold closes, at its fastest point.
func (wa watcher) approach(m *wide.Manifold) (speed float32) {
	for _, opening := range alongNormal(m, wa.oncoming(m.BodyA), &wa.bodies[m.BodyA].Spin, wa.oncoming(m.BodyB), &wa.bodies[m.BodyB].Spin) {
		speed = math32.Max(speed, -opening)
	}
	return speed
}

// oncoming is a body's velocity. A character has stopped by the time that its contact is found.
func (wa watcher) oncoming(body int32) *vec {
	if c := wa.controllers.character(&wa.infos[body]); c != nil {
		return &c.Tried
	}
	return &wa.bodies[body].Velocity
}

// reportTouches runs before pairs are found again, so that a body that bounced
// clear within the step has its Enter.
func (wa watcher) reportTouches() {
	for n, id := range wa.watched {
		p := &wa.pairs[id]
		var hardest *wide.Manifold
		impulse, gap := float32(0), float32(math32.MaxFloat32)
		for m := p.manifold; m != 0; m = wa.manifolds[m].Next {
			manifold := &wa.manifolds[m]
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
		if event := wa.observe(p, solid, wa.heard(p) != 0 && (impulse > 0 || gap <= reach)); event != nil {
			event.Impulse, event.Gap = impulse, gap
			if n < len(wa.scratch.speeds) { // pairs are only added to the list in between
				event.Speed = wa.scratch.speeds[n]
			}
			wa.describe(event, hardest)
		}
	}
}

func (wa watcher) describe(c *Contact, m *wide.Manifold) {
	c.PartA, c.PartB, c.Normal = int(m.PartA), int(m.PartB), m.Normal
	if m.BodyA > m.BodyB {
		c.PartA, c.PartB, c.Normal = c.PartB, c.PartA, c.Normal.Neg()
	}
	c.count = int(m.Count)
	wa.placePoints(&c.points, m)
}

func (wa watcher) placePoints(points *[wide.MaxPoints]vec, m *wide.Manifold) {
	middle := wa.bodies[m.BodyB].Center.Add(m.ArmB)
	if wa.infos[m.BodyA].motion == Static {
		middle = wa.bodies[m.BodyA].Center.Add(m.ArmA)
	}
	u, v := wide.Tangents(m.Normal)
	for i := range m.Count {
		points[i] = middle.AddScaled(u, m.X[i]).AddScaled(v, m.Y[i])
	}
}

// reportOverlaps tests the sensors where the step has left them.
func (wa watcher) reportOverlaps() {
	wa.screen().listUnseen()
	for n := len(wa.watched) - 1; n >= 0; n-- {
		p := &wa.pairs[wa.watched[n]]
		heard := wa.heard(p) != 0
		if p.channels&sensing != 0 {
			wa.sense(p, heard && !wa.screen().unseen(p))
		}
		if !heard || !wa.pairAwake(p) {
			wa.unwatch(p)
		}
	}
}

func (wa watcher) sense(p *pair, heard bool) {
	a, b := p.body[0], p.body[1]
	var partA, partB int32
	if heard {
		partA, partB, heard = wa.workers[0].Overlap(&wa.shapes[a].geom, &wa.shapes[b].geom, wa.pose(a).Relative(wa.pose(b)),
			func(partA, partB int32) bool { return wa.partsMeet(sensing, a, partA, b, partB) })
	}
	if a > b {
		partA, partB = partB, partA
	}
	if event := wa.observe(p, sensing, heard); event != nil {
		event.PartA, event.PartB = int(partA), int(partB)
	}
}
