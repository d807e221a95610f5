package crowd

import "github.com/ingot3d/ingot/math32"

const (
	horizon      = 1    // seconds ahead for which agents keep clear of each other
	shortHorizon = 0.15 // the same, in a crush
	separation   = 0.1  // seconds in which an overlap is undone
	restingGap   = 0.03 // the share of their radii by which two that stand may overlap
	squeeze      = 0.1  // the share of their radii by which one may press into another
	crush        = 0.15 // the share by which nothing makes them overlap
	pressure     = 0.15 // the share of its speed with which it presses
	keepRight    = 0.3  // how far one that is slowed veers, which breaks symmetry and makes lanes
)

type role uint8

const (
	absent  role = iota
	fixed        // avoids nobody
	resting      // gives way only when pressed
	moving
)

// body is what the others see of an agent in one step.
type body struct {
	position, velocity, wish, goal vec
	feet, height, radius           float32
	reach                          float32 // within which it heeds others
	remaining, rank, urge          float32
	cell                           int32
	role                           role
	meek                           bool // it presses on nobody who stands
	hasGoal                        bool
}

// queuesBehind reports whether b would rather stop than get past other, which stands nearer to its goal.
// It would if they want the same place, or if it is meek.
func (b *body) queuesBehind(other *body) bool {
	if other.role == moving || other.role == resting && other.remaining > b.remaining {
		return false
	}
	if b.meek && other.role == resting {
		return true
	}
	goal, reach := other.goal, b.radius+other.radius
	if other.role == fixed {
		goal = other.position
	} else if !other.hasGoal {
		return false
	}
	return b.hasGoal && b.goal.Sub(goal).LengthSq() < reach*reach
}

// presses returns how hard b, which outranks other, presses on it.
func (b *body) presses(other *body) float32 {
	if b.role == fixed || other.role == fixed || b.rank >= other.rank || b.queuesBehind(other) {
		return 0
	}
	return b.urge
}

// avoid gives the agent the velocity nearest to its wish that keeps it clear of walls and neighbours.
func (c *Crowd) avoid(a *Agent, index int32) {
	b := &c.bodies[index]
	var near neighbors
	c.findNeighbors(&near, a, index)
	wish := c.accelerate(a, b)
	p := program{speed: a.speed()}
	c.useFilter(a)
	c.keepOffWalls(&p, a)

	a.patience.inheritedRank, a.patience.inheritedUrge = 0, 0
	queued, pressing := false, false
	var all [maxNeighbors]meeting
	meetings := all[:near.count]
	for i := range meetings {
		m, other := &meetings[i], &c.bodies[near.bodies[i]]
		m.meet(b, other, index, near.bodies[i])
		if room := m.distance - float32((1-crush)*m.reach); room < 2*p.speed*c.dt {
			p.add(halfPlane{m.offset.Scale(-1 / m.distance), -max(room, 0) / (2 * c.dt)})
		}
		if gap := m.distance - m.reach; gap < 2*b.radius {
			a.patience.inherit(m)
			pressing = pressing || gap < b.radius/4 && b.presses(other) > 0.9 && m.offset.Dot(b.wish) > 0
			queued = queued || (gap < b.radius/2 || a.Status == Crowded) && b.queuesBehind(other)
		}
	}
	a.patience.wedge.update(b, pressing, c.dt)
	p.hard = p.count
	// With no way to keep clear for long, it keeps clear for a moment.
	var v vec
	var unmet int
	for _, seconds := range [...]float32{horizon, max(shortHorizon, c.dt)} {
		p.count = p.hard
		for i := range meetings {
			if h, ok := c.constraint(&meetings[i], p.speed, seconds); ok {
				p.add(h)
			}
		}
		if v, unmet = p.solve(wish); unmet == p.count {
			break
		}
	}
	if unmet < p.count {
		v = p.compromise(v, unmet)
	}
	if b.role == resting && v.LengthSq() < 1e-6 {
		v = vec{}
	}
	a.Velocity = level(v)
	c.settle(a, b, wish, queued)
}

// findNeighbors looks first as far as sufficed in the last step, which in a dense crowd is not far.
func (c *Crowd) findNeighbors(near *neighbors, a *Agent, index int32) {
	b := &c.bodies[index]
	reach := b.reach
	if b.role == resting {
		reach = 5 * b.radius
	}
	if sight := a.sight + float32(b.radius/2); a.sight > 0 && sight < reach {
		c.grid.find(near, b, index, sight)
	}
	if a.sight = 0; near.count < maxNeighbors {
		near.count = 0
		c.grid.find(near, b, index, reach)
	}
	if near.count == maxNeighbors {
		a.sight = math32.Sqrt(max(near.powers[maxNeighbors-1], tolerance))
	}
}

// accelerate returns the velocity that the agent would take if it were alone.
func (c *Crowd) accelerate(a *Agent, b *body) vec {
	if b.role == resting {
		return vec{}
	}
	wish := b.wish.AddScaled(perpendicular(b.wish), a.patience.own.veer)
	if a.patience.wedge.backing > 0 {
		wish = wish.Scale(-0.3)
	}
	wish = wish.AddScaled(flat(a.at.Position).Sub(b.position), 1/max(2*wallHorizon, c.dt)) // back onto the mesh
	change, limit := wish.Sub(b.velocity), a.acceleration()*c.dt
	if length := change.Length(); length > limit {
		return b.velocity.AddScaled(change, limit/length)
	}
	return wish
}

// settle has an agent stop behind those that have reached its goal, and go on when they leave. One that is
// farther out than their number explains first tries its way round them.
func (c *Crowd) settle(a *Agent, b *body, wish vec, queued bool) {
	own := &a.patience.own
	if b.role == moving {
		own.veer = keepRight * min(10*flat(a.Velocity).Distance(wish)/a.speed(), 1)
	}
	switch {
	case a.Status == Crowded && !queued:
		a.Status, *own = Moving, impatience{}
	case a.Status == Moving && queued && a.route.count > 0:
		const packing = 0.6 // the share of the ground that standing agents cover
		huddle := float32(a.StopDistance*a.StopDistance) + float32(c.grid.standingAt(b.goal)+2)*b.radius*b.radius/packing
		if own.stalled >= detourTime || own.stalled >= settleTime && a.Remaining*a.Remaining <= huddle {
			a.Status, own.urge, own.veer = Crowded, 0, 0
		} else {
			own.veer = max(own.veer, min(4*own.stalled, 2))
		}
	}
}

// meeting is two neighbours, as the first sees them.
type meeting struct {
	self, other     *body
	offset          vec     // to the other
	distance, reach float32 // between their middles, and when they touch
}

// meet gives two that are in one place a direction of their own in which to part.
func (m *meeting) meet(self, other *body, i, j int32) {
	m.self, m.other, m.offset, m.reach = self, other, other.position.Sub(self.position), self.radius+other.radius
	const tiny = 1e-4
	if m.distance = m.offset.Length(); m.distance < tiny {
		const goldenAngle = 2.39996
		spot := func(index int32) vec { return vec{X: 1}.Rotate(float32(index%4096) * goldenAngle) }
		m.distance, m.offset = tiny, spot(j).Sub(spot(i)).Add(vec{X: math32.Copysign(tiny, float32(j-i))}).Normalize().Scale(tiny)
	}
}

// inherit takes on the right of way of a neighbour that presses, so that those behind make room in turn.
func (p *patience) inherit(m *meeting) {
	urge := 0.9 * m.other.presses(m.self)
	if urge < 0.2 || m.distance > 1.2*m.reach || m.other.velocity.Dot(m.offset) > -0.05*m.distance {
		return
	}
	if rank := m.other.rank + 0.01; p.inheritedUrge == 0 || rank < p.inheritedRank {
		p.inheritedRank, p.inheritedUrge = rank, urge
	}
}

// constraint returns the velocities by which an agent does its share of avoiding a neighbour.
func (c *Crowd) constraint(m *meeting, speed, seconds float32) (halfPlane, bool) {
	self, other := m.self, m.other
	pressed, share := other.presses(self), float32(0.5)
	switch {
	case self.role == resting && pressed == 0:
		overlap := float32(m.reach*(1-restingGap)) - m.distance
		if overlap > 0 {
			overlap += 0.002 // or it would creep for ever
		}
		return halfPlane{m.offset.Scale(-1 / m.distance), overlap / (2 * max(separation, c.dt))}, other.role != fixed || overlap > 0
	case other.role == fixed || other.role == resting:
		if share = 1; other.role == resting && self.queuesBehind(other) {
			seconds = max(shortHorizon, c.dt) // so that they stand close
		}
	default:
		share += float32(pressed / 2)
	}
	normal, depth := escape(m, seconds, max(separation, c.dt))
	offset := self.velocity.Dot(normal) + float32(share*depth)
	if urge := self.presses(other); urge > 0 {
		room := math32.Clamp(1-(m.reach-m.distance)/(squeeze*m.reach), 0, 1)
		offset -= float32(urge * room * pressure * speed)
	}
	return halfPlane{normal, offset}, true
}

// escape returns the shortest way for the relative velocity to leave the velocity obstacle: the cone of those that
// collide within the horizon. The depth is negative if it is outside already.
func escape(m *meeting, horizon, separation float32) (normal vec, depth float32) {
	relative := m.self.velocity.Sub(m.other.velocity)
	if m.distance <= m.reach {
		normal = m.offset.Scale(-1 / m.distance)
		return normal, (m.reach-m.distance)/separation - relative.Dot(normal)
	}
	fromCap := relative.AddScaled(m.offset, -1/horizon)
	if toward := fromCap.Dot(m.offset); toward < 0 && toward*toward > m.reach*m.reach*fromCap.LengthSq() {
		length := fromCap.Length()
		return fromCap.Scale(1 / length), m.reach/horizon - length
	}
	distanceSq := float32(m.distance * m.distance)
	leg := math32.Copysign(math32.Sqrt(distanceSq-float32(m.reach*m.reach)), m.offset.Cross(relative))
	normal = perpendicular(m.offset).Scale(leg/distanceSq).AddScaled(m.offset, -m.reach/distanceSq)
	return normal, -relative.Dot(normal)
}
