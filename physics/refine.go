package physics

import (
	"math"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
	"github.com/ingot3d/ingot/physics/internal/wire"
)

// A constraint is as stiff as its lighter body is heavy, so small bodies give under a large load:
// a column buckles, a crate sinks, a chain stretches. An island that is strained like that is
// solved apart from the rest, in up to four times the substeps, which make it up to sixteen times as stiff.

// refinements has for each tier the substeps that it takes for two of the rest, and the load that it holds, over the limit.
// The height at which a column buckles goes as the refinement to the power of 2/3, and a tenth of that is kept in hand.
var refinements = [tiers]struct {
	halves int
	load   float32
}{{3, 1.18}, {4, 1.43}, {5, 1.66}, {6, 1.87}, {8, math32.MaxFloat32}}

const (
	tiers = 5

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

// strain is for how many more steps a body's island is refined: in the first tier at least, and in each later one.
// Below 0, the first is for how many it is taken to be too large.
type strain [tiers]int8

// evenStrain is the same in every tier.
func evenStrain(steps int8) (s strain) {
	for tier := range s {
		s[tier] = max(steps, 0)
	}
	s[0] = steps
	return s
}

// code stores the later tiers only if they differ.
func (s *strain) code(c *wire.Codec, tiered bool) {
	for tier := 0; tier < tiers && (tier == 0 || tiered); tier++ {
		steps := uint8(s[tier])
		if wire.Byte(c, &steps); c.Reading {
			s[tier] = int8(steps)
		}
	}
	if c.Reading && !tiered {
		*s = evenStrain(s[0])
	}
	for tier := 1; tier < tiers; tier++ {
		c.Require(s[tier] >= 0 && s[tier] <= max(s[tier-1], 0), "a body is strained for longer in a finer tier")
	}
}

// strainedBody asks for a tier, for so many steps.
type strainedBody struct {
	body        int32
	tier, steps int8
}

// tierFor is the tier that holds up a column whose load is so many times the limit.
func tierFor(load float32) (tier int8) {
	for tier < tiers-1 && load >= refinements[tier].load {
		tier++
	}
	return tier
}

// islands is some bodies with their seated constraints.
type islands struct{ bodies, manifolds, joints []int32 }

func (s *islands) clear() {
	s.bodies, s.manifolds, s.joints = s.bodies[:0], s.manifolds[:0], s.joints[:0]
}

func (s *islands) reserve(bodies, joints int) {
	room(&s.bodies, bodies)
	room(&s.manifolds, bodies)
	room(&s.joints, joints)
}

// refiner finds and solves the strained islands.
type refiner struct {
	world   *World
	marks   []uint8 // by State; all unvisited between steps
	visited []int32
	island  islands // the one being flooded
	tiers   [tiers]islands
	rest    []int32     // the other awake bodies
	kept    []wide.Body // the kinematic ones that a tier meets, as they were
}

// frailty is a body's inverse mass over the cube root of its thickness. A column of
// n bodies buckles where n³ is about its thickness times ω² over g.
func frailty(invMass, thickness float32) float32 { return invMass * inverseCubeRoot(thickness) }

// inverseCubeRoot is Newton's method from a third of the exponent, which is good to 1e-6 and far quicker than Pow.
func inverseCubeRoot(x float32) float32 {
	const one = 0x3f800000
	y := math.Float32frombits(one + one/3 - 1<<19 - math.Float32bits(x)/3)
	for range 3 {
		y *= 4.0/3 - float32(x*(1.0/3)*y*(y*y))
	}
	return y
}

// strainLimit is the impulse in one substep, times a body's Frailty, that strains a contact.
func (w *World) strainLimit() float32 {
	h := w.scratch.dt / float32(w.substeps)
	omega := 2 * math32.Pi * contactHertz * stiffness(h)
	return w.substep * math32.Pow(math32.Max(w.gravity.Length(), 1)*omega, 2.0/3)
}

// find sorts the small islands that have a strained body into tiers, and reports whether there are any.
func (r *refiner) find() (found bool) {
	w := r.world
	r.marks = slices.Grow(r.marks[:0], len(w.awake)+1)[:len(w.awake)+1]
	r.takeRequests()
	for _, body := range w.lingering {
		switch s := &w.infos[body].strain; {
		case s[0] < 0:
		case w.bodies[body].Write == 0:
			*s = strain{}
		case r.refine(body):
			found = true
		default:
			*s = strain{-respite - 1}
		}
	}
	w.lingering = slices.DeleteFunc(w.lingering, func(body int32) bool {
		s := &w.infos[body].strain
		if s[0] < 0 {
			s[0]++
		}
		for tier := 0; tier < tiers && s[tier] > 0; tier++ {
			s[tier]--
		}
		return s[0] == 0
	})
	if r.rest = r.rest[:0]; found {
		for i, body := range w.awake {
			if r.marks[i+1] != refined {
				r.rest = append(r.rest, body)
			}
		}
	}
	for _, body := range r.visited {
		r.marks[w.bodies[body].Read] = unvisited
	}
	r.visited = r.visited[:0]
	return found
}

func (r *refiner) takeRequests() {
	w := r.world
	for _, k := range w.workers {
		for _, body := range k.crowded {
			if s := &w.infos[body].strain; s[0] == 0 {
				*s, w.lingering = strain{-respite - 1}, append(w.lingering, body)
			}
		}
		for _, request := range k.strained {
			s := &w.infos[request.body].strain
			if s[0] < 0 || w.bodies[request.body].Write == 0 {
				continue
			}
			if s[0] == 0 {
				w.lingering = append(w.lingering, request.body)
			}
			for tier := range request.tier + 1 {
				s[tier] = max(s[tier], request.steps)
			}
		}
		k.crowded, k.strained = k.crowded[:0], k.strained[:0]
	}
}

// findCrowded lists the newly strained bodies whose islands are too large to refine, which spares the refiner that search.
func (k *worker) findCrowded(w *World, requests []strainedBody) {
	stamps, seen := k.stampsFor(w), k.near[:0]
	for _, request := range requests {
		if w.infos[request.body].strain[0] != 0 || w.bodies[request.body].Write == 0 {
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
		small := visit(request.body)
		for next := first; small && next < len(seen); next++ {
			small = w.sleeper().neighbors(seen[next], visit)
		}
		if small {
			unstamp(stamps, seen[first:])
			seen = seen[:first]
		} else {
			k.crowded = append(k.crowded, request.body)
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

// refine reports whether a body's island is refined in this step, which it is if it can be.
func (r *refiner) refine(body int32) bool {
	w := r.world
	slot := w.bodies[body].Write
	if r.marks[slot] == unvisited && w.scratch.dt > fineSubstep*float32(w.substeps) {
		r.flood(body)
	}
	return r.marks[slot] == refined
}

func (r *refiner) flood(from int32) {
	w, island := r.world, &r.island
	island.clear()
	small, tier := r.visit(from), 0
	for next := 0; small && next < len(island.bodies); next++ {
		for s := &w.infos[island.bodies[next]].strain; tier < tiers-1 && s[tier+1] > 0; {
			tier++
		}
		small = r.visitAround(island.bodies[next])
	}
	mark := coarse
	if to := &r.tiers[tier]; small {
		mark, to.bodies = refined, append(to.bodies, island.bodies...)
		to.manifolds, to.joints = append(to.manifolds, island.manifolds...), append(to.joints, island.joints...)
	}
	for _, body := range island.bodies {
		r.marks[w.bodies[body].Read] = mark
	}
	r.visited = append(r.visited, island.bodies...)
}

// visit adds a dynamic body to the island, and reports whether that may still be small.
func (r *refiner) visit(body int32) bool {
	slot := r.world.bodies[body].Write
	if slot != 0 && r.marks[slot] == unvisited {
		r.marks[slot], r.island.bodies = visiting, append(r.island.bodies, body)
	}
	return r.marks[slot] != coarse && len(r.island.bodies) <= maxRefined
}

// visitAround visits a body's neighbours, and adds the constraints that it answers for: of two dynamic
// bodies, the first does. One that has no colour has a place in an order, and so cannot be set aside.
func (r *refiner) visitAround(body int32) bool {
	w := r.world
	answers := func(e *ends) bool { return e.body[0] == body || w.bodies[e.body[0]].Write == 0 }
	for id := range w.pairsOf(body) {
		p := &w.pairs[id]
		if p.manifold == 0 {
			continue
		}
		if !r.visit(p.other(body)) {
			return false
		}
		if !answers(&p.ends) {
			continue
		}
		for m := p.manifold; m != 0; m = w.manifolds[m].Next {
			if seat := w.manifolds[m].Seat; seat.Color == solver.Overflow {
				return false
			} else if seat != solver.Unseated {
				r.island.manifolds = append(r.island.manifolds, m)
			}
		}
	}
	for id := range w.holdsOf(body) {
		l := &w.links[id]
		if !r.visit(l.other(body)) || l.seat.Color == solver.Overflow {
			return false
		}
		if l.seat != solver.Unseated && answers(&l.ends) {
			r.island.joints = append(r.island.joints, id)
		}
	}
	return true
}

// setAside also adds the kinematic bodies that a tier meets to its own.
func (r *refiner) setAside(tier *islands) {
	w, dynamic := r.world, len(tier.bodies)
	meet := func(bodies ...int32) {
		for _, body := range bodies {
			if b := &w.bodies[body]; b.Write != b.Read && r.marks[b.Read] == unvisited {
				r.marks[b.Read], tier.bodies, r.kept = visiting, append(tier.bodies, body), append(r.kept, *b)
			}
		}
	}
	r.kept = r.kept[:0]
	for _, id := range tier.manifolds {
		m := &w.manifolds[id]
		from := m.Seat
		to, moved := w.graph.SetAside(from)
		w.manifolds[moved].Seat, m.Seat = from, to
		meet(m.BodyA, m.BodyB)
	}
	for _, id := range tier.joints {
		from := w.links[id].seat
		to, moved := w.graph.SetAside(from)
		w.links[moved].seat, w.links[id].seat = from, to
		meet(w.links[id].body[:]...)
	}
	for _, body := range tier.bodies[dynamic:] {
		r.marks[w.bodies[body].Read] = unvisited
	}
}

// solve leaves the kinematic bodies for the rest to move, and impulses as those of a whole substep.
func (r *refiner) solve(dt float32) {
	w := r.world
	for i := range r.tiers {
		tier, substeps := &r.tiers[i], (refinements[i].halves*w.substeps+1)/2
		dynamic := len(tier.bodies)
		if dynamic == 0 {
			continue
		}
		r.setAside(tier)
		w.solver.Plan(w.pool, &w.graph, solver.Aside, tier.bodies)
		w.solvePart(dt, substeps)
		w.graph.Shelve()
		for n, body := range tier.bodies[dynamic:] {
			w.bodies[body] = r.kept[n]
		}
		if s := &w.scratch; len(r.kept) > 0 {
			for _, list := range [...]*[]int32{&s.escaped, &s.fast, &s.still} {
				*list = slices.DeleteFunc(*list, func(body int32) bool { return w.bodies[body].Write == 0 })
			}
		}
		refinement := float32(substeps) / float32(w.substeps)
		for _, id := range tier.manifolds {
			w.manifolds[id].ScaleImpulses(refinement)
		}
		for _, id := range tier.joints {
			w.scaleJointImpulses(id, refinement)
		}
		tier.clear()
	}
}

func (r *refiner) reserve(bodies int) {
	room(&r.marks, bodies+1)
	room(&r.visited, bodies)
	room(&r.rest, bodies)
	joints := min(bodies, len(r.world.links))
	r.island.reserve(bodies, joints)
	for i := range r.tiers {
		r.tiers[i].reserve(bodies, joints)
	}
}
