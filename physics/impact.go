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

func (x impact) compare(y impact) int {
	if x.time != y.time {
		return cmp.Compare(x.time, y.time)
	}
	return int(cmp.Or(x.key.a-y.key.a, x.key.b-y.key.b, x.key.rank-y.key.rank))
}

// course is how impacts have changed a body's way through the step.
type course struct {
	shift, turn vec     // from where its velocity and spin alone would take it
	fall        vec     // see the method of that name
	since       float32 // the time of its last impact
	impacts     int32
	grouped     bool
	gain, whirl vec // of velocity and spin, in the impact at hand
}

// impacts is the working memory of the bounces of one step.
type impacts struct {
	queue   []impact // the earliest last
	courses []course // by State; all zero between steps
	struck  []int32  // the bodies whose course has changed
	met     []int32  // the pairs that have just got their first manifold
	dealt   []dealt
	collision
}

type dealt struct {
	manifold int32
	impulse  float32
}

func (w *World) courseOf(body int32) *course { return &w.scratch.impacts.courses[w.bodies[body].Write] }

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
func (w *World) approaches(m *wide.Manifold) (speeds points, most float32) {
	a, b := &w.bodies[m.BodyA], &w.bodies[m.BodyB]
	speeds, most = alongNormal(m, &a.Velocity, &a.Spin, &b.Velocity, &b.Spin), -math32.MaxFloat32
	for i := range m.Count {
		speeds[i&3] = -speeds[i&3]
		most = math32.Max(most, speeds[i&3])
	}
	return speeds, most
}

// gaps returns those at the start of the step, by the bodies' courses.
func (w *World) gaps(m *wide.Manifold) points {
	gaps := m.Gap
	if a, b := w.courseOf(m.BodyA), w.courseOf(m.BodyB); a.impacts|b.impacts != 0 {
		for i, opened := range alongNormal(m, &a.shift, &a.turn, &b.shift, &b.turn) {
			gaps[i] += opened
		}
	}
	return gaps
}

// leastBounce is the approach below which a manifold does not bounce.
func (w *World) leastBounce(m *wide.Manifold) float32 {
	return math32.Min(bounceSpeed, math32.Max(reboundSpeed/m.Restitution, settleTime*math32.Abs(w.gravity.Dot(m.Normal))))
}

// nextImpact returns when an elastic manifold bounces, if it does in this step.
func (w *World) nextImpact(id int32) (next impact, due bool) {
	m, dt := &w.manifolds[id], w.scratch.dt
	ofA, ofB := w.courseOf(m.BodyA), w.courseOf(m.BodyB)
	if float32(max(ofA.impacts, ofB.impacts)) > maxImpacts*m.Restitution*m.Restitution {
		return next, false
	}
	speeds, most := w.approaches(m)
	if most <= reboundSpeed || most <= w.leastBounce(m) || m.Seat == solver.Unseated {
		return next, false
	}
	// The solver's last pass already slows what would meet in the substep after this step.
	horizon := dt + dt/float32(w.substeps)
	least, pull := w.leastBounce(m), float32(math32.Abs(w.gravity.Dot(m.Normal))*horizon)
	gaps := w.gaps(m)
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

// bounce takes the impacts that the survey found, and those that they lead to.
func (w *World) bounce() {
	s := &w.scratch.impacts
	latestFirst := func(x, y impact) int { return y.compare(x) }
	slices.SortFunc(s.queue, latestFirst)
	w.fetchImpacts()
	for len(s.queue) > 0 {
		first := pop(&s.queue)
		if now, due := w.nextImpact(first.manifold); !due || now != first {
			continue // what changed it has queued it again
		}
		w.collideGroup(first)
		for _, id := range s.near {
			if next, due := w.nextImpact(id); due {
				if at, queued := slices.BinarySearchFunc(s.queue, next, latestFirst); !queued {
					s.queue = slices.Insert(s.queue, at, next)
				}
			}
		}
	}
	w.stopSlaps()
	for _, body := range s.struck {
		w.takeCourse(body)
	}
}

// fetchImpacts brings what the queued impacts will read into the cache.
func (w *World) fetchImpacts() {
	for impacts := range slices.Chunk(w.scratch.impacts.queue, fetchedTogether/2) {
		bodies := make([]int32, 0, fetchedTogether)
		for _, next := range impacts {
			for _, body := range [...]int32{next.key.a, next.key.b} {
				if w.bodies[body].Write != 0 {
					bodies = append(bodies, body)
				}
			}
		}
		w.fetchPairs(bodies, true)
	}
}

// takeCourse puts a body where the solver must start it from.
func (w *World) takeCourse(body int32) {
	b, c := &w.bodies[body], w.courseOf(body)
	b.Center = b.Center.Add(c.shift)
	if angle := c.turn.Length(); angle > 1e-6 {
		b.Rotation = math32.QuatAxisAngle(c.turn, angle).Mul(b.Rotation).Normalize()
		w.orient(body)
	}
	for id := range w.pairsOf(body) {
		for next := w.pairs[id].manifold; next != 0; next = w.manifolds[next].Next {
			m := &w.manifolds[next]
			var opened points
			if m.BodyA == body {
				opened = alongNormal(m, &c.shift, &c.turn, &vec{}, &vec{})
			} else {
				opened = alongNormal(m, &vec{}, &vec{}, &c.shift, &c.turn)
			}
			for i := range m.Count {
				m.Gap[i] += opened[i]
			}
		}
	}
}

// finishBounces adds the impacts to what the solver has written.
func (w *World) finishBounces() {
	s := &w.scratch
	for _, body := range s.impacts.struck {
		b, c := &w.bodies[body], w.courseOf(body)
		wasFast := b.Shift.Length()+b.Turn > b.SafeShift
		b.Shift, b.Turn = b.Shift.Add(c.shift), b.Turn+float32(c.turn.Length()*b.Reach)
		if !wasFast && b.Shift.Length() > b.SafeShift && !slices.Contains(s.fast, body) {
			s.fast = append(s.fast, body)
		}
		*c = course{}
	}
	for _, d := range s.impacts.dealt {
		w.manifolds[d.manifold].Total += d.impulse
	}
	s.impacts.struck, s.impacts.dealt = s.impacts.struck[:0], s.impacts.dealt[:0]
}
