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

// stopSlaps looks at the pairs that have had no manifold until this step.
func (w *World) stopSlaps() {
	s := &w.scratch.impacts
	for _, id := range s.met {
		if next, due := w.nextSlap(w.pairs[id].manifold); due {
			s.queue = append(s.queue, next)
		}
	}
	slices.SortFunc(s.queue, impact.compare)
	for _, queued := range s.queue {
		if slap, due := w.nextSlap(queued.manifold); due {
			w.stopSlap(slap)
		}
	}
	s.queue, s.met = s.queue[:0], s.met[:0]
}

func (w *World) isLoose(body int32) bool {
	return w.bodies[body].Write == 0 || w.infos[body].firstJoint == 0 && w.graph.Degree(body) <= slapDegree
}

// nextSlap returns when a pair closes, given its first manifold, if that is a slap in this step.
func (w *World) nextSlap(first int32) (next impact, due bool) {
	m, dt := &w.manifolds[first], w.scratch.dt
	if m.Count < 2 && m.Next == 0 || !w.isLoose(m.BodyA) || !w.isLoose(m.BodyB) {
		return next, false
	}
	next = impact{dt, keyOf(m), first}
	w.eachClosing(first, func(gap, speed float32) { next.time = math32.Min(next.time, gap/speed) })
	if next.time >= dt {
		return next, false
	}
	next.time = math32.Max(next.time, -dt)
	for _, body := range [...]int32{m.BodyA, m.BodyB} {
		if c := w.courseOf(body); c.impacts > 0 {
			next.time = math32.Max(next.time, c.since)
		}
	}
	touching := 0
	w.eachClosing(first, func(gap, speed float32) {
		if gap-float32(speed*next.time) < collide.Slop {
			touching++
		}
	})
	return next, touching > 1
}

func (w *World) eachClosing(first int32, visit func(gap, speed float32)) {
	for id := first; id != 0; id = w.manifolds[id].Next {
		m := &w.manifolds[id]
		if speeds, most := w.approaches(m); most > slapSpeed && m.Seat != solver.Unseated {
			gaps := w.gaps(m)
			for i := range m.Count {
				if speeds[i] > slapSpeed {
					visit(gaps[i], speeds[i])
				}
			}
		}
	}
}

func (w *World) stopSlap(slap impact) {
	s, m := &w.scratch.impacts, &w.manifolds[slap.manifold]
	s.group, s.rows = s.group[:0], s.rows[:0]
	w.join(m.BodyA)
	w.join(m.BodyB)
	for id := slap.manifold; id != 0; id = w.manifolds[id].Next {
		w.addSlapRows(id, slap.time)
	}
	own := len(s.rows)
	if !w.addBraces(slap) || !w.settleSlap(own) {
		for _, body := range s.group {
			c := w.courseOf(body)
			c.gain, c.whirl, c.grouped = vec{}, vec{}, false
		}
		return
	}
	w.commitGroup(1, slap.time)
	for i := 0; i < len(s.rows); i += rowsPerPoint {
		s.dealt = append(s.dealt, dealt{s.rows[i].manifold, s.rows[i].impulse})
	}
}

// addBraces adds the other contacts of the group, and reports whether that stays small and loose.
func (w *World) addBraces(slap impact) bool {
	c := &w.scratch.impacts.collision
	for member := 0; member < len(c.group); member++ {
		body := c.group[member]
		if len(c.group) > slapBodies || !w.isLoose(body) {
			return false
		}
		c.found = c.found[:0]
		for pair := range w.pairsOf(body) {
			p := &w.pairs[pair]
			if p.manifold == slap.manifold || slices.Contains(c.group[:member], p.other(body)) {
				continue
			}
			for id := p.manifold; id != 0; id = w.manifolds[id].Next {
				c.found = append(c.found, impact{key: keyOf(&w.manifolds[id]), manifold: id})
			}
		}
		slices.SortFunc(c.found, impact.compare)
		for _, f := range c.found {
			if m := &w.manifolds[f.manifold]; m.Seat != solver.Unseated && (!w.join(m.BodyA) || !w.join(m.BodyB)) {
				return false
			}
			w.addSlapRows(f.manifold, slap.time)
		}
	}
	return true
}

// addSlapRows lets a point that is still open at the time close within a step.
func (w *World) addSlapRows(id int32, time float32) {
	c, m := &w.scratch.impacts.collision, &w.manifolds[id]
	if m.Seat == solver.Unseated {
		return
	}
	a, b, gaps := &w.bodies[m.BodyA], &w.bodies[m.BodyB], w.gaps(m)
	u, v := wide.Tangents(m.Normal)
	var belt vec
	if m.Seat.Class == solver.Belts {
		belt = w.beltVelocity(m.BodyA, m.PartA).Sub(w.beltVelocity(m.BodyB, m.PartB))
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
			w.weighRow(&c.rows[len(c.rows)-1])
		}
	}
}

// settleSlap reports whether the rows have come to agree. The first so many are the slap's own. They start
// with equal shares, which is the answer for a square hit, and one that passes are slow to find for a long body.
func (w *World) settleSlap(own int) bool {
	rows := w.scratch.impacts.rows
	var speed, work, energy float32
	for i := 0; i < own; i += rowsPerPoint {
		w.pushRow(&rows[i], rows[i].mass)
	}
	for i := 0; i < own; i += rowsPerPoint {
		r := &rows[i]
		speed = math32.Max(speed, r.approach)
		work, energy = work+float32(r.impulse*r.approach), energy+float32(r.impulse*w.opening(r))
	}
	if !(energy > 0) {
		return false
	}
	for i, scale := 0, math32.Max(work/energy, 0); i < own; i += rowsPerPoint {
		w.pushRow(&rows[i], float32(rows[i].mass*(scale-1)))
	}
	most := speed
	for pass := 0; pass < slapPasses && most > slapAgreed*speed; pass++ {
		most = 0
		for point := range slices.Chunk(rows, rowsPerPoint) {
			most = math32.Max(most, w.stopPoint(&point[0], &point[1], &point[2]))
		}
	}
	return most <= slapTolerated*speed
}

// stopPoint is one pass over a point, with friction. It returns the greatest change of speed.
func (w *World) stopPoint(n, u, v *row) float32 {
	push := math32.Max(float32(n.mass*(n.approach-w.opening(n))), -n.impulse)
	if push == 0 && n.impulse == 0 {
		return 0
	}
	w.pushRow(n, push)
	change := math32.Abs(push) / n.mass
	// One mass for both, so that sliding friction opposes the slip. A locked direction has none.
	mass := math32.Min(u.mass, v.mass)
	if mass == 0 {
		mass = u.mass + v.mass
	}
	limit := w.manifolds[n.manifold].Friction * n.impulse
	if mass == 0 || limit == 0 && u.impulse == 0 && v.impulse == 0 {
		return change
	}
	was := math32.Vec2(u.impulse, v.impulse)
	grip := was.Add(math32.Vec2(u.approach-w.opening(u), v.approach-w.opening(v)).Scale(mass))
	if length := grip.Length(); length > limit {
		grip = grip.Scale(limit / length)
	}
	w.pushRow(u, grip.X-was.X)
	w.pushRow(v, grip.Y-was.Y)
	return math32.Max(change, grip.Distance(was)/mass)
}
