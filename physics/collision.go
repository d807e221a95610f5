package physics

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// One impact takes in all that close at that moment, as in Smith et al.'s "Reflections on Simultaneous
// Impact", and the joints and dead contacts that brace their bodies. It finds the impulses that would
// stop them, and scales those so that a restitution of 1 keeps the energy exactly.

const (
	maxGroup        = 12 // bodies in one impact
	collisionPasses = 24
)

// collision is the working memory of one impact.
type collision struct {
	group  []int32 // its dynamic bodies
	near   []int32 // the elastic manifolds of those
	rows   []row
	found  []impact
	joined []int32
}

// row is a direction in which two bodies are stopped from closing or, for a joint, from moving at all.
type row struct {
	a, b     int32
	manifold int32 // that bounces, or 0
	held     bool
	axis     vec    // of the impulse on b; zero for a torque
	arms     [2]vec // at which it acts
	levers   [2]vec // its moments
	spins    [2]vec // that those give
	mass     float32
	approach float32
	impulse  float32
}

func (w *World) collideGroup(first impact) {
	c, m := &w.scratch.impacts.collision, &w.manifolds[first.manifold]
	c.group, c.near, c.rows = c.group[:0], c.near[:0], c.rows[:0]
	w.join(m.BodyA)
	w.join(m.BodyB)
	w.addContactRows(first.manifold, first, true)
	for i := 0; i < len(c.group); i++ {
		w.addRowsOf(i, first)
	}
	work, energy := w.compress()
	scale := float32(0)
	if work > 0 && energy > 0 {
		scale = (1 + m.Restitution) * work / energy
	}
	w.commitGroup(scale, first.time)
	w.rub(scale, first.time)
}

func (w *World) commitGroup(scale, time float32) {
	for _, body := range w.scratch.impacts.group {
		w.commit(body, scale, time)
		of := w.courseOf(body)
		if of.impacts++; of.impacts == 1 {
			w.scratch.impacts.struck = append(w.scratch.impacts.struck, body)
		}
		of.since, of.grouped = time, false
	}
}

// join adds a body to the group, and reports whether rows may act on it.
func (w *World) join(body int32) bool {
	c, of := &w.scratch.impacts.collision, w.courseOf(body)
	if w.bodies[body].Write == 0 || of.grouped {
		return true
	}
	if len(c.group) < maxGroup {
		if c.group, of.grouped = append(c.group, body), true; of.impacts == 0 {
			of.fall = w.fall(body)
		}
	}
	return of.grouped
}

// addRowsOf adds the rows between one of the group and the bodies that do not come before it there.
func (w *World) addRowsOf(member int, first impact) {
	c := &w.scratch.impacts.collision
	body, dead := c.group[member], w.manifolds[first.manifold].Restitution/2
	c.found, c.joined = c.found[:0], c.joined[:0]
	for pair := range w.pairsOf(body) {
		p := &w.pairs[pair]
		if p.manifold == 0 || slices.Contains(c.group[:member], p.other(body)) {
			continue
		}
		for id := p.manifold; id != 0; id = w.manifolds[id].Next {
			m := &w.manifolds[id]
			if m.Restitution > 0 {
				c.near = append(c.near, id)
			}
			if id == first.manifold || m.Seat == solver.Unseated {
				continue
			}
			if _, most := w.approaches(m); m.Restitution < dead || most > w.leastBounce(m) {
				c.found = append(c.found, impact{key: keyOf(m), manifold: id})
			}
		}
	}
	slices.SortFunc(c.found, impact.compare)
	for _, f := range c.found {
		w.addContactRows(f.manifold, first, w.manifolds[f.manifold].Restitution >= dead)
	}
	for id := range w.holdsOf(body) {
		// One that can break is left to the solver, which measures its load.
		if l := &w.links[id]; l.breakForce == 0 && l.breakTorque == 0 && !slices.Contains(c.group[:member], l.other(body)) {
			c.joined = append(c.joined, id)
		}
	}
	slices.Sort(c.joined)
	for _, id := range c.joined {
		if w.join(w.links[id].other(body)) {
			w.addJointRows(&w.joints[id])
		}
	}
}

// addContactRows adds the points that touch at an impact. Those of an elastic manifold must be closing too.
func (w *World) addContactRows(id int32, first impact, elastic bool) {
	m := &w.manifolds[id]
	reach, least := float32(collide.Slop/5), float32(-reboundSpeed)
	if elastic {
		least = w.leastBounce(m)
	}
	speeds, _ := w.approaches(m)
	gaps, lowest := w.gaps(m), float32(math32.MaxFloat32)
	for i := range m.Count {
		if gaps[i] -= float32(speeds[i] * first.time); speeds[i] > least {
			lowest = math32.Min(lowest, gaps[i])
		}
	}
	if id == first.manifold { // whose time may have been held within the step
		reach += math32.Max(lowest, 0)
	}
	if lowest > reach || !w.join(m.BodyA) || !w.join(m.BodyB) {
		return
	}
	// The solver's velocities are those of half a substep ago.
	fallen := first.time + w.scratch.dt/float32(2*w.substeps)
	gained := float32(w.courseOf(m.BodyA).fall.Sub(w.courseOf(m.BodyB).fall).Dot(m.Normal) * fallen)
	u, v := wide.Tangents(m.Normal)
	for i := range m.Count {
		if gaps[i] > reach || elastic && speeds[i] <= 0 || speeds[i] < -reboundSpeed {
			continue
		}
		offset := u.Scale(m.X[i]).AddScaled(v, m.Y[i])
		r := row{a: m.BodyA, b: m.BodyB, axis: m.Normal, arms: [2]vec{m.ArmA.Add(offset), m.ArmB.Add(offset)}}
		if elastic {
			r.manifold, r.approach = id, speeds[i]+gained
		}
		w.addRow(r)
	}
}

// fall returns a body's acceleration if it is in free flight, and otherwise zero.
func (w *World) fall(body int32) vec {
	b, info := &w.bodies[body], &w.infos[body]
	if b.Write == 0 || info.firstJoint != 0 || w.graph.Degree(body) > 4 { // the last is in a heap
		return vec{}
	}
	for id := range w.pairsOf(body) {
		for m := w.pairs[id].manifold; m != 0; m = w.manifolds[m].Next {
			if w.manifolds[m].Total > 0 && w.manifolds[m].Push != (points{}) {
				return vec{}
			}
		}
	}
	return w.gravity.Scale(b.GravityScale).Mul(info.locks.free())
}

func (w *World) addJointRows(j *wide.Joint) {
	a, b := &w.bodies[j.BodyA], &w.bodies[j.BodyB]
	anchorA, anchorB := a.Rotation.Rotate(j.ArmA), b.Rotation.Rotate(j.ArmB)
	apart := b.Center.Sub(a.Center).Add(anchorB).Sub(anchorA)
	frame := a.Rotation.Mul(j.Frames[0]).Matrix3()
	for freedom, held := range j.Held {
		r, axis := row{a: j.BodyA, b: j.BodyB, held: true}, frame.Column(freedom%3)
		switch {
		case held == 0:
			continue
		case freedom >= 3:
			r.levers = [2]vec{axis, axis}
		case j.Radial != 0:
			axis = apart.Normalize()
			fallthrough
		default:
			r.axis, r.arms = axis, [2]vec{anchorA.Add(apart), anchorB}
		}
		w.addRow(r)
	}
}

func (w *World) addRow(r row) {
	if w.weighRow(&r); r.mass > 0 {
		c := &w.scratch.impacts.collision
		c.rows = append(c.rows, r)
	}
}

func (w *World) weighRow(r *row) {
	var give float32
	for side, body := range [...]int32{r.a, r.b} {
		if r.axis != (vec{}) {
			r.levers[side] = r.arms[side].Cross(r.axis)
		}
		if b := &w.bodies[body]; b.Write != 0 {
			r.spins[side] = symmetric(b.InvInertiaDiag, b.InvInertiaOff).MulVector3(r.levers[side])
			give += r.axis.Mul(b.InvMass).Dot(r.axis) + r.spins[side].Dot(r.levers[side])
		}
	}
	if give > 1e-30 {
		r.mass = 1 / give
	}
}

// opening is how much faster a row's bodies part for the impulses so far.
func (w *World) opening(r *row) float32 {
	a, b := w.courseOf(r.a), w.courseOf(r.b)
	return b.gain.Sub(a.gain).Dot(r.axis) + b.whirl.Dot(r.levers[1]) - a.whirl.Dot(r.levers[0])
}

func (w *World) pushRow(r *row, impulse float32) {
	r.impulse += impulse
	for side, body := range [...]int32{r.a, r.b} {
		if b, amount := &w.bodies[body], impulse*float32(2*side-1); b.Write != 0 {
			c := w.courseOf(body)
			c.gain, c.whirl = c.gain.AddScaled(r.axis.Mul(b.InvMass), amount), c.whirl.AddScaled(r.spins[side], amount)
		}
	}
}

// compress stops the rows, by Gauss-Seidel. Its impulses, times s, change the energy by s²·energy/2 - s·work.
func (w *World) compress() (work, energy float32) {
	rows := w.scratch.impacts.rows
	for range collisionPasses {
		var most float32
		for i := range rows {
			r := &rows[i]
			impulse := float32(r.mass * (r.approach - w.opening(r)))
			if !r.held {
				impulse = math32.Max(impulse, -r.impulse)
			}
			w.pushRow(r, impulse)
			most = math32.Max(most, math32.Abs(impulse)/r.mass)
		}
		if len(rows) < 2 || most <= 1e-5*rows[0].approach {
			break
		}
	}
	for i := range rows {
		r := &rows[i]
		work, energy = work+float32(r.impulse*r.approach), energy+float32(r.impulse*w.opening(r))
	}
	return work, energy
}

// commit gives a body a multiple of what it has gained, at a time.
func (w *World) commit(body int32, scale, time float32) {
	b, c := &w.bodies[body], w.courseOf(body)
	gain, whirl := c.gain.Scale(scale), c.whirl.Scale(scale)
	if c.gain, c.whirl = (vec{}), (vec{}); b.Write != 0 && within(gain, maxRate) && within(whirl, maxRate) {
		b.Velocity, b.Spin = b.Velocity.Add(gain), b.Spin.Add(whirl)
		c.shift, c.turn = c.shift.AddScaled(gain, -time), c.turn.AddScaled(whirl, -time)
	}
}

// rub applies the friction of each manifold that bounced, at the middle of its impulses.
func (w *World) rub(scale, time float32) {
	s := &w.scratch.impacts
	for rows := s.rows; len(rows) > 0; {
		id, r := rows[0].manifold, row{a: rows[0].a, b: rows[0].b}
		var total float32
		for ; len(rows) > 0 && rows[0].manifold == id; rows = rows[1:] {
			total += rows[0].impulse
			r.arms = [2]vec{r.arms[0].AddScaled(rows[0].arms[0], rows[0].impulse), r.arms[1].AddScaled(rows[0].arms[1], rows[0].impulse)}
		}
		if id == 0 || !(total*scale > 0) {
			continue
		}
		m, a, b := &w.manifolds[id], &w.bodies[r.a], &w.bodies[r.b]
		r.arms, total = [2]vec{r.arms[0].Scale(1 / total), r.arms[1].Scale(1 / total)}, float32(total*scale)
		s.dealt = append(s.dealt, dealt{id, total})
		slip := a.Velocity.Add(a.Spin.Cross(r.arms[0])).Sub(b.Velocity.Add(b.Spin.Cross(r.arms[1])))
		if m.Seat.Class == solver.Belts {
			slip = slip.Add(w.beltVelocity(r.a, m.PartA)).Sub(w.beltVelocity(r.b, m.PartB))
		}
		slip = slip.AddScaled(m.Normal, -slip.Dot(m.Normal))
		if r.axis = slip.Normalize(); m.Friction > 0 && r.axis != (vec{}) {
			w.weighRow(&r)
			w.pushRow(&r, math32.Min(r.mass*slip.Length(), m.Friction*total))
			w.commit(r.a, 1, time)
			w.commit(r.b, 1, time)
		}
	}
}
