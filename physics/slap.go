package physics

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A slap is a dead impact at several points at once, as of a face on a wall. The solver takes the
// points in turn, a pass at a time, and the body would leave with a twentieth of its speed as a
// sideways tumble. So a slap is stopped beforehand, by passes until its points agree. In a heap,
// among joints, or if they do not come to agree, it is left to the solver.

const (
	slapSpeed    = 1 // m/s
	slapBodies   = 3
	slapDegree   = 8 // constraints of each of those
	slapPasses   = 32
	rowsPerPoint = 3 // along the normal, and then the tangents

	// Shares of the speed by which a pass still changes a point: when they stop, and the most that the last may.
	slapAgreed, slapTolerated = 1e-4, 5e-3
)

func (s *impacts) isLoose(body int32) bool {
	return s.world.bodies[body].Write == 0 || s.world.infos[body].firstJoint == 0 && s.world.graph.Degree(body) <= slapDegree
}

// nextSlap returns when a pair closes, given its first manifold, if that is a slap in this step.
func (s *impacts) nextSlap(first int32) (next impact, due bool) {
	m, dt := &s.world.manifolds[first], s.world.scratch.dt
	if m.Count < 2 && m.Next == 0 || !s.isLoose(m.BodyA) || !s.isLoose(m.BodyB) {
		return next, false
	}
	next = impact{dt, keyOf(m), first}
	s.eachClosing(first, func(gap, speed float32) { next.time = math32.Min(next.time, gap/speed) })
	if next.time >= dt {
		return next, false
	}
	next.time = math32.Max(next.time, -dt)
	for _, body := range [...]int32{m.BodyA, m.BodyB} {
		if c := s.courseOf(body); c.impacts > 0 {
			next.time = math32.Max(next.time, c.since)
		}
	}
	touching := 0
	s.eachClosing(first, func(gap, speed float32) {
		if gap-float32(speed*next.time) < collide.Slop {
			touching++
		}
	})
	return next, touching > 1
}

func (s *impacts) eachClosing(first int32, visit func(gap, speed float32)) {
	for id := first; id != 0; id = s.world.manifolds[id].Next {
		m := &s.world.manifolds[id]
		if speeds, most := s.approaches(m); most > slapSpeed && m.Seat != solver.Unseated {
			gaps := s.gaps(m)
			for i := range m.Count {
				if speeds[i] > slapSpeed {
					visit(gaps[i], speeds[i])
				}
			}
		}
	}
}

// slap reports whether it could stop one.
func (c *collision) slap(first impact) bool {
	c.begin(first)
	for id := first.manifold; id != 0; id = c.world.manifolds[id].Next {
		c.addSlapRows(id, first.time)
	}
	if own := len(c.rows); !c.addBraces(first) || !c.settleSlap(own) {
		return false
	}
	c.commitGroup(1, first.time)
	for i := 0; i < len(c.rows); i += rowsPerPoint {
		c.dealt = append(c.dealt, dealt{c.rows[i].manifold, c.rows[i].impulse})
	}
	return true
}

// addBraces adds the other contacts of the group, and reports whether that stays small and loose.
func (c *collision) addBraces(slap impact) bool {
	w := c.world
	for member := 0; member < c.size; member++ {
		body := c.group()[member].body
		if c.size > slapBodies || !c.isLoose(body) {
			return false
		}
		c.found = c.found[:0]
		for pair := range w.pairsOf(body) {
			p := &w.pairs[pair]
			if p.manifold == slap.manifold || c.among(member, p.other(body)) {
				continue
			}
			for id := p.manifold; id != 0; id = w.manifolds[id].Next {
				c.found = append(c.found, impact{key: keyOf(&w.manifolds[id]), manifold: id})
			}
		}
		slices.SortFunc(c.found, impact.compare)
		for _, f := range c.found {
			if m := &w.manifolds[f.manifold]; m.Seat != solver.Unseated && (!c.join(m.BodyA) || !c.join(m.BodyB)) {
				return false
			}
			c.addSlapRows(f.manifold, slap.time)
		}
	}
	return true
}

// addSlapRows lets a point that is still open at the time close within a step.
func (c *collision) addSlapRows(id int32, time float32) {
	w, m := c.world, &c.world.manifolds[id]
	if m.Seat == solver.Unseated {
		return
	}
	a, b, gaps := &w.bodies[m.BodyA], &w.bodies[m.BodyB], c.gaps(m)
	u, v := wide.Tangents(m.Normal)
	var belt vec
	if m.Seat.Class == solver.Belts {
		belt = w.beltOfA(m).Sub(w.beltVelocity(m.BodyB, m.PartB))
	}
	for i := range m.Count {
		offset := u.Scale(m.X[i]).AddScaled(v, m.Y[i])
		arms := [2]vec{m.ArmA.Add(offset), m.ArmB.Add(offset)}
		closing := a.Velocity.Add(a.Spin.Cross(arms[0])).Sub(b.Velocity.Add(b.Spin.Cross(arms[1])))
		speed := closing.Dot(m.Normal)
		open := math32.Max(gaps[i]-float32(speed*time), 0)
		approaches := [rowsPerPoint]float32{speed - open/w.scratch.dt, closing.Add(belt).Dot(u), closing.Add(belt).Dot(v)}
		for n, axis := range [rowsPerPoint]vec{m.Normal, u, v} {
			c.rows = append(c.rows, row{a: m.BodyA, b: m.BodyB, manifold: id, axis: axis, arms: arms, approach: approaches[n]})
			c.weighRow(&c.rows[len(c.rows)-1])
		}
	}
}

// settleSlap reports whether the rows have come to agree. The first so many are the slap's own. They start
// with equal shares, which is the answer for a square hit, and one that passes are slow to find for a long body.
func (c *collision) settleSlap(own int) bool {
	rows := c.rows
	var speed, work, energy float32
	for i := 0; i < own; i += rowsPerPoint {
		c.pushRow(&rows[i], rows[i].mass)
	}
	for i := 0; i < own; i += rowsPerPoint {
		r := &rows[i]
		speed = math32.Max(speed, r.approach)
		work, energy = work+float32(r.impulse*r.approach), energy+float32(r.impulse*c.opening(r))
	}
	if !(energy > 0) {
		return false
	}
	for i, scale := 0, math32.Max(work/energy, 0); i < own; i += rowsPerPoint {
		c.pushRow(&rows[i], float32(rows[i].mass*(scale-1)))
	}
	most := speed
	for pass := 0; pass < slapPasses && most > slapAgreed*speed; pass++ {
		most = 0
		for point := range slices.Chunk(rows, rowsPerPoint) {
			most = math32.Max(most, c.stopPoint(&point[0], &point[1], &point[2]))
		}
	}
	return most <= slapTolerated*speed
}

// stopPoint is one pass over a point, with friction. It returns the greatest change of speed.
func (c *collision) stopPoint(n, u, v *row) float32 {
	push := math32.Max(float32(n.mass*(n.approach-c.opening(n))), -n.impulse)
	if push == 0 && n.impulse == 0 {
		return 0
	}
	c.pushRow(n, push)
	change := math32.Abs(push) / n.mass
	// One mass for both, so that sliding friction opposes the slip. A locked direction has none.
	mass := math32.Min(u.mass, v.mass)
	if mass == 0 {
		mass = u.mass + v.mass
	}
	limit := c.world.manifolds[n.manifold].Friction * n.impulse
	if mass == 0 || limit == 0 && u.impulse == 0 && v.impulse == 0 {
		return change
	}
	was := math32.Vec2(u.impulse, v.impulse)
	grip := was.Add(math32.Vec2(u.approach-c.opening(u), v.approach-c.opening(v)).Scale(mass))
	if length := grip.Length(); length > limit {
		grip = grip.Scale(limit / length)
	}
	c.pushRow(u, grip.X-was.X)
	c.pushRow(v, grip.Y-was.Y)
	return math32.Max(change, grip.Distance(was)/mass)
}
