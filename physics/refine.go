package physics

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A constraint is as stiff as its lighter body is heavy, so small bodies give under a large load:
// a column buckles, a crate sinks, a chain stretches. An island that is strained like that is
// solved apart from the rest, in more substeps, which make it sixteen times as stiff.

const (
	refinement  = 4
	maxRefined  = 64        // bodies in such an island
	fineSubstep = 1.0 / 600 // seconds; a shorter one is not refined

	// A body with more constraints than one in a column is braced, and is strained
	// only by so many times the load. So is a joint. Columns and joints are looked at less often.
	columnDegree, heavyStrain = 3, 8
	strainedAngle             = 0.05 // radians by which a torque would bend a joint
	slowSurveyEvery           = 4    // steps

	// The steps for which an island stays refined. Stiffening throws a load up a little, and so hides it.
	loadLinger, blowLinger = 60, 8
	landingSpeed           = 0.5 // m/s above which a strained body is taken to have had a blow
	respite                = 60  // steps for which a body of a large island is not looked at again
)

// An island is visited, and then known to be one of these.
const (
	unvisited uint8 = iota
	visiting
	coarse
	refined
)

// fine is the working memory of the strained islands.
type fine struct {
	marks   []uint8 // by State; all unvisited between steps
	visited []int32
	bodies  []int32 // the dynamic ones, and then the kinematic ones that they meet
	dynamic int
	rest    []int32     // the other awake bodies
	kept    []wide.Body // the kinematic ones, as they were
}

// frailty is a body's inverse mass over the cube root of its thickness. A column of
// n bodies buckles where n³ is about its thickness times ω² over g.
func frailty(invMass, thickness float32) float32 { return invMass * math32.Pow(thickness, -1.0/3) }

// strainLimit is the impulse in one substep, times a body's Frailty, that strains a contact.
func (w *World) strainLimit() float32 {
	h := w.scratch.dt / float32(w.substeps)
	omega := 2 * math32.Pi * contactHertz * stiffness(h)
	return w.substep * math32.Pow(math32.Max(w.gravity.Length(), 1)*omega, 2.0/3)
}

// findStrained sets aside the small islands that have a strained body.
func (w *World) findStrained() {
	f := &w.scratch.fine
	f.bodies, f.visited = f.bodies[:0], f.visited[:0]
	f.marks = slices.Grow(f.marks[:0], len(w.awake)+1)[:len(w.awake)+1]
	for _, k := range w.workers {
		for _, body := range k.crowded {
			if info := &w.infos[body]; info.strain == 0 {
				info.strain, w.lingering = -respite-1, append(w.lingering, body)
			}
		}
		k.crowded = k.crowded[:0]
	}
	for _, k := range w.workers {
		w.strain(k.strained, loadLinger)
		w.strain(k.struck, blowLinger)
		k.strained, k.struck = k.strained[:0], k.struck[:0]
	}
	w.lingering = slices.DeleteFunc(w.lingering, func(body int32) bool {
		info := &w.infos[body]
		if info.strain < 0 {
			info.strain++
		} else if info.strain--; w.bodies[body].Write == 0 {
			info.strain = 0
		} else if !w.refine(body) {
			info.strain = -respite
		}
		return info.strain == 0
	})
	f.dynamic = len(f.bodies)
	for _, body := range f.bodies {
		w.setAside(body)
	}
	if f.rest = f.rest[:0]; f.dynamic > 0 {
		for i, body := range w.awake {
			if f.marks[i+1] != refined {
				f.rest = append(f.rest, body)
			}
		}
	}
	for _, body := range f.visited {
		f.marks[w.bodies[body].Read] = unvisited
	}
}

// findCrowded lists the newly strained bodies whose islands are too large to refine, which spares findStrained the search.
func (k *worker) findCrowded(w *World, lists ...[]int32) {
	stamps, seen := k.stampsFor(w), k.near[:0]
	for _, list := range lists {
		for _, body := range list {
			if w.infos[body].strain != 0 || w.bodies[body].Write == 0 {
				continue
			}
			// Only the bodies of large islands stay stamped.
			first := len(seen)
			visit := func(other int32) bool {
				if stamps[other] {
					return slices.Contains(seen[first:], other)
				}
				if w.bodies[other].Write != 0 {
					stamps[other], seen = true, append(seen, other)
				}
				return len(seen)-first <= maxRefined
			}
			small := visit(body)
			for next := first; small && next < len(seen); next++ {
				small = w.neighbors(seen[next], visit)
			}
			if small {
				unstamp(stamps, seen[first:])
				seen = seen[:first]
			} else {
				k.crowded = append(k.crowded, body)
			}
		}
	}
	unstamp(stamps, seen)
	k.near = seen
}

func unstamp(stamps []bool, bodies []int32) {
	for _, body := range bodies {
		stamps[body] = false
	}
}

// strain keeps the islands of some bodies refined for so many steps, if they are small.
func (w *World) strain(bodies []int32, steps int8) {
	for _, body := range bodies {
		info := &w.infos[body]
		if info.strain < 0 || w.bodies[body].Write == 0 {
			continue
		}
		if info.strain == 0 {
			w.lingering = append(w.lingering, body)
		}
		info.strain = max(info.strain, steps)
	}
}

// refine reports whether a body's island is refined in this step, which it is if it can be.
func (w *World) refine(body int32) bool {
	f, slot := &w.scratch.fine, w.bodies[body].Write
	if slot != 0 && f.marks[slot] == unvisited && w.scratch.dt > fineSubstep*float32(w.substeps) {
		w.floodStrained(body)
	}
	return f.marks[slot] == refined
}

func (w *World) floodStrained(from int32) {
	f := &w.scratch.fine
	first, small := len(f.visited), true
	visit := func(body int32) bool {
		slot := w.bodies[body].Write
		if slot != 0 && f.marks[slot] == unvisited {
			f.marks[slot], f.visited = visiting, append(f.visited, body)
		}
		return f.marks[slot] != coarse && len(f.visited)-first <= maxRefined
	}
	visit(from)
	for next := first; small && next < len(f.visited); next++ {
		small = w.neighbors(f.visited[next], visit) && !w.overflows(f.visited[next])
	}
	mark := coarse
	if small {
		mark, f.bodies = refined, append(f.bodies, f.visited[first:]...)
	}
	for _, body := range f.visited[first:] {
		f.marks[w.bodies[body].Read] = mark
	}
}

// overflows reports whether a body answers for a constraint that has no colour, and so a place in an order.
func (w *World) overflows(body int32) (found bool) {
	if w.graph.Overflows() {
		w.eachConstraint(body,
			func(m *wide.Manifold) { found = found || m.Seat.Color == solver.Overflow },
			func(id int32) { found = found || w.links[id].seat.Color == solver.Overflow })
	}
	return found
}

// eachConstraint visits the seated manifolds and joints that a refined body answers for: of two such, the first does.
func (w *World) eachConstraint(body int32, manifold func(*wide.Manifold), joint func(id int32)) {
	answers := func(e *ends) bool { return e.body[0] == body || w.bodies[e.body[0]].Write == 0 }
	for id := range w.pairsOf(body) {
		p := &w.pairs[id]
		for m := p.manifold; m != 0 && answers(&p.ends); m = w.manifolds[m].Next {
			if w.manifolds[m].Seat != solver.Unseated {
				manifold(&w.manifolds[m])
			}
		}
	}
	for id := range w.holdsOf(body) {
		if l := &w.links[id]; l.seat != solver.Unseated && answers(&l.ends) {
			joint(id)
		}
	}
}

func (w *World) setAside(body int32) {
	f := &w.scratch.fine
	meet := func(other int32) {
		if b := &w.bodies[other]; b.Read != 0 && f.marks[b.Read] == unvisited {
			f.marks[b.Read], f.visited, f.bodies = visiting, append(f.visited, other), append(f.bodies, other)
		}
	}
	w.eachConstraint(body, func(m *wide.Manifold) {
		from := m.Seat
		to, moved := w.graph.SetAside(from)
		w.manifolds[moved].Seat, m.Seat = from, to
		meet(m.BodyA ^ m.BodyB ^ body)
	}, func(id int32) {
		from := w.links[id].seat
		to, moved := w.graph.SetAside(from)
		w.links[moved].seat, w.links[id].seat = from, to
		meet(w.links[id].other(body))
	})
}

// solveStrained leaves the kinematic bodies for the rest to move, and impulses as those of a whole substep.
func (w *World) solveStrained(dt float32) {
	f := &w.scratch.fine
	f.kept = f.kept[:0]
	for _, body := range f.bodies[f.dynamic:] {
		f.kept = append(f.kept, w.bodies[body])
	}
	w.solver.Plan(w.pool, &w.graph, solver.Aside, f.bodies)
	w.solvePart(dt, refinement*w.substeps)
	for i, body := range f.bodies[f.dynamic:] {
		w.bodies[body] = f.kept[i]
	}
	for _, body := range f.bodies[:f.dynamic] {
		w.eachConstraint(body, func(m *wide.Manifold) { m.ScaleImpulses(refinement) }, func(id int32) { w.scaleJointImpulses(id, refinement) })
	}
}
