package physics

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Bounces are worked out before the solver, which would stop the bodies, and in the order in which
// they happen, so that a blow passes along a row of balls. An impact some way into the step, or
// in the last one, changes the velocity now and moves the body by what that gains or loses it.

const (
	// bounceSpeed is the approach, in m/s, above which all that is elastic bounces. What gravity
	// does not press together bounces more slowly too, if it then parts at reboundSpeed.
	bounceSpeed  = 1
	reboundSpeed = 0.1
	settleTime   = 0.1 // seconds of a fall after which a body bounces

	// maxImpacts is how many more a body has in a step, after its first, times the square of
	// their restitution: the share of energy at stake. The solver stops what is left.
	maxImpacts = 24
)

// impact is when a manifold closes, in seconds from the start of the step.
type impact struct {
	time     float32
	key      manifoldKey
	manifold int32
}

// manifoldKey orders manifolds in a way that does not depend on the workers.
type manifoldKey struct{ a, b, rank int32 }

func keyOf(m *wide.Manifold) manifoldKey { return manifoldKey{m.BodyA, m.BodyB, m.Rank} }

func (x manifoldKey) compare(y manifoldKey) int { return int(cmp.Or(x.a-y.a, x.b-y.b, x.rank-y.rank)) }

func (x impact) compare(y impact) int {
	if x.time != y.time {
		return cmp.Compare(x.time, y.time)
	}
	return x.key.compare(y.key)
}

// course is how impacts have changed a body's way through the step.
type course struct {
	shift, turn vec     // from where its velocity and spin alone would take it
	fall        vec     // see the method of that name
	since       float32 // the time of its last impact
	impacts     int32
}

func (s *impacts) courseOf(body int32) *course { return &s.courses[s.world.bodies[body].Write] }

// points holds a number for each point of a manifold.
type points = [wide.MaxPoints]float32

// alongNormal returns how far, or how fast, each point of a manifold opens with a motion of each body.
func alongNormal(m *wide.Manifold, linearA, angularA, linearB, angularB *vec) (opening points) {
	middle := linearB.Add(angularB.Cross(m.ArmB)).Sub(linearA.Add(angularA.Cross(m.ArmA))).Dot(m.Normal)
	if opening[0] = middle; m.Count > 1 {
		u, v := wide.Tangents(m.Normal)
		tilt := angularB.Sub(*angularA)
		aboutU, aboutV := tilt.Dot(u), tilt.Dot(v)
		for i := range opening {
			opening[i] = middle + float32(m.Y[i]*aboutU) - float32(m.X[i]*aboutV)
		}
	}
	return opening
}

// approaches returns how fast each point closes, and the most of those.
func (s *impacts) approaches(m *wide.Manifold) (speeds points, most float32) {
	a, b := &s.world.bodies[m.BodyA], &s.world.bodies[m.BodyB]
	speeds, most = alongNormal(m, &a.Velocity, &a.Spin, &b.Velocity, &b.Spin), -math32.MaxFloat32
	for i := range m.Count {
		speeds[i&3] = -speeds[i&3]
		most = math32.Max(most, speeds[i&3])
	}
	return speeds, most
}

// gaps returns those at the start of the step, by the bodies' courses.
func (s *impacts) gaps(m *wide.Manifold) points {
	gaps := m.Gap
	if a, b := s.courseOf(m.BodyA), s.courseOf(m.BodyB); a.impacts|b.impacts != 0 {
		for i, opened := range alongNormal(m, &a.shift, &a.turn, &b.shift, &b.turn) {
			gaps[i] += opened
		}
	}
	return gaps
}

// leastBounce is the approach below which a manifold does not bounce.
func (s *impacts) leastBounce(m *wide.Manifold) float32 {
	return math32.Min(bounceSpeed, math32.Max(reboundSpeed/m.Restitution, settleTime*math32.Abs(s.world.gravity.Dot(m.Normal))))
}

// nextBounce returns when an elastic manifold bounces, if it does in this step.
func (s *impacts) nextBounce(id int32) (next impact, due bool) {
	w := s.world
	m, dt := &w.manifolds[id], w.scratch.dt
	ofA, ofB := s.courseOf(m.BodyA), s.courseOf(m.BodyB)
	if float32(max(ofA.impacts, ofB.impacts)) > maxImpacts*m.Restitution*m.Restitution {
		return next, false
	}
	speeds, most := s.approaches(m)
	if most <= reboundSpeed || most <= s.leastBounce(m) || m.Seat == solver.Unseated {
		return next, false
	}
	// The solver's last pass already slows what would meet in the substep after this step.
	horizon := dt + dt/float32(w.substeps)
	least, pull := s.leastBounce(m), float32(math32.Abs(w.gravity.Dot(m.Normal))*horizon)
	gaps := s.gaps(m)
	next.time = dt
	for i, speed := range speeds[:m.Count] {
		if speed > least && gaps[i] < (speed+pull)*horizon {
			next.time, due = math32.Min(next.time, gaps[i]/speed), true
		}
	}
	if !due {
		return next, false
	}
	earliest := -dt
	if m.Total > 0 { // its overlap comes of resting
		earliest = 0
	}
	for _, c := range [...]*course{ofA, ofB} {
		if c.impacts > 0 {
			earliest = math32.Max(earliest, c.since)
		}
	}
	return impact{math32.Max(next.time, earliest), keyOf(m), id}, true
}

// bounce takes the impacts that the survey found, and then the slaps of the pairs that have had no
// manifold until now, or whose ground has lurched.
func (w *World) bounce() {
	s := &w.scratch.impacts
	s.resolve(false)
	for _, id := range s.met {
		s.closing = append(s.closing, w.pairs[id].manifold)
	}
	s.met = s.met[:0]
	for _, k := range w.workers {
		s.closing, k.slapped = append(s.closing, k.slapped...), k.slapped[:0]
	}
	s.resolve(true)
	s.run(shifting, s.used, true)
}

func (s *impacts) takeCourses(share *impactShare) {
	for bodies := range slices.Chunk(share.struck, fetchedTogether) {
		s.world.pairTable().fetchPairs(bodies, true)
		for _, body := range bodies {
			s.takeCourse(body)
		}
	}
}

// takeCourse puts a body where the solver must start it from. If both bodies of a pair were struck, the first mends its gaps.
func (s *impacts) takeCourse(body int32) {
	w := s.world
	b, c := &w.bodies[body], s.courseOf(body)
	b.Center = b.Center.Add(c.shift)
	if angle := c.turn.Length(); angle > 1e-6 {
		b.Rotation = math32.QuatAxisAngle(c.turn, angle).Mul(b.Rotation).Normalize()
		w.weigher().orient(body)
	}
	for id := range w.pairsOf(body) {
		p := &w.pairs[id]
		if p.manifold == 0 || p.body[0] != body && s.courseOf(p.body[0]).impacts > 0 {
			continue
		}
		for next := p.manifold; next != 0; next = w.manifolds[next].Next {
			m := &w.manifolds[next]
			gaps := s.gaps(m)
			copy(m.Gap[:m.Count], gaps[:])
		}
	}
}

// finishBounces adds the impacts to what the solver has written.
func (w *World) finishBounces() {
	s := &w.scratch.impacts
	s.run(finishing, s.used, true)
	for i := range s.used {
		w.scratch.fast = append(w.scratch.fast, s.shares[i].fast...)
		w.scratch.jolted, s.shares[i].struck = append(w.scratch.jolted, s.shares[i].struck...), s.shares[i].struck[:0]
	}
	s.used = 0
}

func (s *impacts) finish(share *impactShare) {
	share.fast = share.fast[:0]
	for _, body := range share.struck {
		b, c := &s.world.bodies[body], s.courseOf(body)
		wasFast := b.Shift.Length()+b.Turn > b.SafeShift
		b.Shift, b.Turn = b.Shift.Add(c.shift), b.Turn+float32(c.turn.Length()*b.Reach)
		if !wasFast && b.Shift.Length() > b.SafeShift {
			share.fast = append(share.fast, body)
		}
		*c = course{}
	}
	for _, id := range share.hit {
		s.world.manifolds[id].Total += s.blows[id].impulse
		s.blows[id].impulse = 0
	}
	share.hit = share.hit[:0]
}
