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

// collision works out one impact at a time, on copies of its bodies.
type collision struct {
	*impacts
	slots  [1 + maxGroup]member // the first stands for every body that impacts do not move
	size   int
	rows   []row
	found  []impact
	joined []int32

	// Each impact adds to these.
	near  []int32 // the elastic manifolds of its bodies
	dealt []dealt
}

// member is a dynamic body in an impact.
type member struct {
	course
	body           int32
	velocity, spin vec
	gain, whirl    vec // of velocity and spin, from the impulses so far
	invMass        vec
}

type dealt struct {
	manifold int32
	impulse  float32
}

// row is a direction in which two bodies are stopped from closing or, for a joint, from moving at all.
type row struct {
	a, b     int32
	manifold int32 // that bounces, or 0
	held     bool
	slots    [2]uint8 // of a and b
	axis     vec      // of the impulse on b; zero for a torque
	arms     [2]vec   // at which it acts
	levers   [2]vec   // its moments
	spins    [2]vec   // that those give
	mass     float32
	approach float32
	impulse  float32
}

func (c *collision) group() []member { return c.slots[1 : 1+c.size] }

// begin starts a group with the bodies of an impact.
func (c *collision) begin(first impact) {
	c.size, c.rows = 0, c.rows[:0]
	c.join(first.key.a)
	c.join(first.key.b)
}

func (c *collision) bounce(first impact) {
	c.begin(first)
	c.addContactRows(first.manifold, first, true)
	for i := 0; i < c.size; i++ {
		c.addRowsOf(i, first)
	}
	work, energy := c.compress()
	scale := float32(0)
	if work > 0 && energy > 0 {
		scale = (1 + c.world.manifolds[first.manifold].Restitution) * work / energy
	}
	c.commitGroup(scale, first.time)
	c.rub(scale, first.time)
}

func (c *collision) commitGroup(scale, time float32) {
	for i := range c.size {
		m := &c.slots[1+i]
		m.commit(scale, time)
		m.impacts, m.since = m.impacts+1, time
	}
}

// slotOf returns 0 for a body that is not in the group.
func (c *collision) slotOf(body int32) uint8 {
	slot := c.size
	for slot > 0 && c.slots[slot].body != body {
		slot--
	}
	return uint8(slot)
}

// among reports whether a body is one of the group's first so many.
func (c *collision) among(count int, body int32) bool {
	slot := int(c.slotOf(body))
	return slot > 0 && slot <= count
}

// join adds a body to the group, and reports whether rows may act on it.
func (c *collision) join(body int32) bool {
	b := &c.world.bodies[body]
	if b.Write == 0 || c.slotOf(body) != 0 {
		return true
	}
	if c.size == maxGroup {
		return false
	}
	c.size++
	m := &c.slots[c.size]
	if *m = (member{course: c.courses[b.Write], body: body, velocity: b.Velocity, spin: b.Spin, invMass: b.InvMass}); m.impacts == 0 {
		m.fall = c.world.fall(body)
	}
	return true
}

// velocityAt is that of a point of a row's first body or its second.
func (c *collision) velocityAt(r *row, side int) vec {
	if m := &c.slots[r.slots[side]]; r.slots[side] != 0 {
		return m.velocity.Add(m.spin.Cross(r.arms[side]))
	}
	b := &c.world.bodies[[...]int32{r.a, r.b}[side]]
	return b.Velocity.Add(b.Spin.Cross(r.arms[side]))
}

// addRowsOf adds the rows between one of the group and the bodies that do not come before it there.
func (c *collision) addRowsOf(member int, first impact) {
	w := c.world
	body, dead := c.group()[member].body, w.manifolds[first.manifold].Restitution/2
	c.found, c.joined = c.found[:0], c.joined[:0]
	for pair := range w.pairsOf(body) {
		p := &w.pairs[pair]
		if p.manifold == 0 || c.among(member, p.other(body)) {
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
			if _, most := c.approaches(m); m.Restitution < dead || most > c.leastBounce(m) {
				c.found = append(c.found, impact{key: keyOf(m), manifold: id})
			}
		}
	}
	slices.SortFunc(c.found, impact.compare)
	for _, f := range c.found {
		c.addContactRows(f.manifold, first, w.manifolds[f.manifold].Restitution >= dead)
	}
	for id := range w.holdsOf(body) {
		// One that can break is left to the solver, which measures its load.
		if l := &w.links[id]; l.breakForce == 0 && l.breakTorque == 0 && !c.among(member, l.other(body)) {
			c.joined = append(c.joined, id)
		}
	}
	slices.Sort(c.joined)
	for _, id := range c.joined {
		if c.join(w.links[id].other(body)) {
			c.addJointRows(&w.joints[id])
		}
	}
}

// addContactRows adds the points that touch at an impact. Those of an elastic manifold must be closing too.
func (c *collision) addContactRows(id int32, first impact, elastic bool) {
	w := c.world
	m := &w.manifolds[id]
	reach, least := float32(collide.Slop/5), float32(-reboundSpeed)
	if elastic {
		least = c.leastBounce(m)
	}
	speeds, _ := c.approaches(m)
	gaps, lowest := c.gaps(m), float32(math32.MaxFloat32)
	for i := range m.Count {
		if gaps[i] -= float32(speeds[i] * first.time); speeds[i] > least {
			lowest = math32.Min(lowest, gaps[i])
		}
	}
	if id == first.manifold { // whose time may have been held within the step
		reach += math32.Max(lowest, 0)
	}
	if lowest > reach || !c.join(m.BodyA) || !c.join(m.BodyB) {
		return
	}
	// The solver's velocities are those of half a substep ago.
	fallen := first.time + w.scratch.dt/float32(2*w.substeps)
	gained := float32(c.slots[c.slotOf(m.BodyA)].fall.Sub(c.slots[c.slotOf(m.BodyB)].fall).Dot(m.Normal) * fallen)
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
		c.addRow(r)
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

func (c *collision) addJointRows(j *wide.Joint) {
	a, b := &c.world.bodies[j.BodyA], &c.world.bodies[j.BodyB]
	anchorA, anchorB := a.Rotation.Rotate(j.ArmA), b.Rotation.Rotate(j.ArmB)
	apart := b.Center.Sub(a.Center).Add(anchorB).Sub(anchorA)
	frame := a.Rotation.Mul(j.Frames[0]).Matrix3()
	for freedom, held := range j.Held {
		r, axis := row{a: j.BodyA, b: j.BodyB, held: true}, frame.Column(freedom%3)
		switch {
		case held == 0, freedom >= 3 && j.Held[3]+j.Held[4]+j.Held[5] == 1: // one angle alone is not about an axis of A
			continue
		case freedom >= 3:
			r.levers = [2]vec{axis, axis}
		case j.Radial != 0:
			axis = apart.Normalize()
			fallthrough
		default:
			r.axis, r.arms = axis, [2]vec{anchorA.Add(apart), anchorB}
		}
		c.addRow(r)
	}
}

func (c *collision) addRow(r row) {
	if c.weighRow(&r); r.mass > 0 {
		c.rows = append(c.rows, r)
	}
}

func (c *collision) weighRow(r *row) {
	var give float32
	for side, body := range [...]int32{r.a, r.b} {
		if r.axis != (vec{}) {
			r.levers[side] = r.arms[side].Cross(r.axis)
		}
		r.slots[side] = c.slotOf(body)
		if b := &c.world.bodies[body]; b.Write != 0 {
			r.spins[side] = symmetric(b.InvInertiaDiag, b.InvInertiaOff).MulVector3(r.levers[side])
			give += r.axis.Mul(b.InvMass).Dot(r.axis) + r.spins[side].Dot(r.levers[side])
		}
	}
	if give > 1e-30 {
		r.mass = 1 / give
	}
}

// opening is how much faster a row's bodies part for the impulses so far.
func (c *collision) opening(r *row) float32 {
	a, b := &c.slots[r.slots[0]], &c.slots[r.slots[1]]
	return b.gain.Sub(a.gain).Dot(r.axis) + b.whirl.Dot(r.levers[1]) - a.whirl.Dot(r.levers[0])
}

func (c *collision) pushRow(r *row, impulse float32) {
	r.impulse += impulse
	if a := &c.slots[r.slots[0]]; r.slots[0] != 0 {
		a.gain, a.whirl = a.gain.AddScaled(r.axis.Mul(a.invMass), -impulse), a.whirl.AddScaled(r.spins[0], -impulse)
	}
	if b := &c.slots[r.slots[1]]; r.slots[1] != 0 {
		b.gain, b.whirl = b.gain.AddScaled(r.axis.Mul(b.invMass), impulse), b.whirl.AddScaled(r.spins[1], impulse)
	}
}

// compress stops the rows, by Gauss-Seidel. Its impulses, times s, change the energy by s²·energy/2 - s·work.
func (c *collision) compress() (work, energy float32) {
	rows := c.rows
	for range collisionPasses {
		var most float32
		for i := range rows {
			r := &rows[i]
			impulse := float32(r.mass * (r.approach - c.opening(r)))
			if !r.held {
				impulse = math32.Max(impulse, -r.impulse)
			}
			c.pushRow(r, impulse)
			most = math32.Max(most, math32.Abs(impulse)/r.mass)
		}
		if len(rows) < 2 || most <= 1e-5*rows[0].approach {
			break
		}
	}
	for i := range rows {
		r := &rows[i]
		work, energy = work+float32(r.impulse*r.approach), energy+float32(r.impulse*c.opening(r))
	}
	return work, energy
}

// commit gives a body a multiple of what it has gained, at a time.
func (m *member) commit(scale, time float32) {
	gain, whirl := m.gain.Scale(scale), m.whirl.Scale(scale)
	if m.gain, m.whirl = (vec{}), (vec{}); within(gain, maxRate) && within(whirl, maxRate) {
		m.velocity, m.spin = m.velocity.Add(gain), m.spin.Add(whirl)
		m.shift, m.turn = m.shift.AddScaled(gain, -time), m.turn.AddScaled(whirl, -time)
	}
}

// rub applies the friction of each manifold that bounced, at the middle of its impulses.
func (c *collision) rub(scale, time float32) {
	w := c.world
	for rows := c.rows; len(rows) > 0; {
		id, r := rows[0].manifold, row{a: rows[0].a, b: rows[0].b, slots: rows[0].slots}
		var total float32
		for ; len(rows) > 0 && rows[0].manifold == id; rows = rows[1:] {
			total += rows[0].impulse
			r.arms = [2]vec{r.arms[0].AddScaled(rows[0].arms[0], rows[0].impulse), r.arms[1].AddScaled(rows[0].arms[1], rows[0].impulse)}
		}
		if id == 0 || !(total*scale > 0) {
			continue
		}
		m := &w.manifolds[id]
		r.arms, total = [2]vec{r.arms[0].Scale(1 / total), r.arms[1].Scale(1 / total)}, float32(total*scale)
		c.dealt = append(c.dealt, dealt{id, total})
		slip := c.velocityAt(&r, 0).Sub(c.velocityAt(&r, 1))
		if m.Seat.Class == solver.Belts {
			slip = slip.Add(w.beltOfA(m)).Sub(w.beltVelocity(r.b, m.PartB))
		}
		slip = slip.AddScaled(m.Normal, -slip.Dot(m.Normal))
		if r.axis = slip.Normalize(); m.Friction > 0 && r.axis != (vec{}) {
			c.weighRow(&r)
			c.pushRow(&r, math32.Min(r.mass*slip.Length(), m.Friction*total))
			c.slots[r.slots[0]].commit(1, time)
			c.slots[r.slots[1]].commit(1, time)
		}
	}
}
