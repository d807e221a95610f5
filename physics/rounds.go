package physics

import (
	"math"
	"slices"
	"sync/atomic"
)

// Impacts are taken in rounds, by the deterministic reservations of Blelloch et al.'s "Internally
// Deterministic Parallel Algorithms Can Be Fast". Each claims its bodies, and goes ahead if no earlier
// one wants any of them. The rest wait a round. So a body has its impacts in order, on any worker.

// fewImpacts is how many bounces are taken strictly one by one, so that even
// one that another has yet to cause comes before a later one.
const fewImpacts = 16

// claim holds the earliest impact that wants a body: its time above its manifold, or zero.
type claim struct{ atomic.Uint64 }

func (x impact) ticket() uint64 { return uint64(math.Float32bits(x.time))<<32 | uint64(x.manifold) }

// precedes reports whether an impact comes before the holder of a ticket, or is it.
func (x impact) precedes(w *World, ticket uint64) bool {
	if time := math.Float32frombits(uint32(ticket >> 32)); ticket == 0 || time != x.time {
		return ticket == 0 || x.time < time
	}
	return x.key.compare(keyOf(&w.manifolds[uint32(ticket)])) <= 0
}

func (c *claim) bid(w *World, x impact) {
	for held := c.Load(); x.precedes(w, held) && !c.CompareAndSwap(held, x.ticket()); {
		held = c.Load()
	}
}

// release reports whether an impact held the claim.
func (c *claim) release(x impact) bool {
	return c.Load() == x.ticket() && c.CompareAndSwap(x.ticket(), 0)
}

// claims are those on one body: by the impacts of its own manifolds, and by those whose group it has joined.
type claims struct{ own, group claim }

// blow is what the rounds know of one manifold.
type blow struct {
	due     atomic.Bool
	impulse float32 // of this step's impacts
}

type roundPhase uint8

const (
	bidding roundPhase = iota
	colliding
	committing
	shifting
	finishing
)

// impacts is the working memory of the bounces and slaps of one step.
type impacts struct {
	world   *World
	courses []course // by State; like claims and blows, all zero between steps
	claims  []claims // by State
	blows   []blow   // by manifold
	met     []int32  // the pairs that have just got their first manifold
	closing []int32  // the manifolds to begin with
	shares  []impactShare
	used    int // of those, in this step

	slapping bool
	phase    roundPhase
	only     int32 // the one manifold that may go ahead in this round, or 0
}

// impactShare is one task's part of the impacts.
type impactShare struct {
	collision
	waiting  []int32 // manifolds to look at in the next round
	due      []impact
	ready    []impact // those that are the earliest of both their bodies
	outcomes []outcome
	struck   []int32 // the bodies whose course it was the first to change
	hit      []int32 // the manifolds likewise
	fast     []int32
	members  []member // of the outcomes, one after another
	_        [64]byte
}

// outcome is an impact that has been worked out, and where its parts end in its share's lists.
type outcome struct {
	impact
	members, near, dealt int
	blocked              bool // one of its bodies has an earlier impact
}

// resolve takes the impacts of the closing manifolds, and those that they lead to.
func (s *impacts) resolve(slapping bool) {
	count, w := len(s.closing), s.world
	if count == 0 {
		return
	}
	s.blows = slices.Grow(s.blows[:0], cap(w.manifolds))[:len(w.manifolds)]
	tasks := min(max(count/fewImpacts, 1), len(s.shares))
	s.slapping, s.used = slapping, max(s.used, tasks)
	for i := range tasks {
		copyTo(&s.shares[i].waiting, s.closing[count*i/tasks:count*(i+1)/tasks])
	}
	for s.closing = s.closing[:0]; count > 0; {
		s.run(bidding, tasks, count > fewImpacts)
		count = s.countDue(tasks)
		s.run(colliding, tasks, count > fewImpacts)
		s.run(committing, tasks, count > fewImpacts)
		count = 0
		for i := range tasks {
			count += len(s.shares[i].waiting)
		}
	}
}

// countDue also picks the only one to go ahead, if they are few.
func (s *impacts) countDue(tasks int) (count int) {
	for i := range tasks {
		count += len(s.shares[i].due)
	}
	var first impact
	for i := 0; i < tasks && count <= fewImpacts && !s.slapping; i++ {
		for _, next := range s.shares[i].due {
			if first.manifold == 0 || next.compare(first) < 0 {
				first = next
			}
		}
	}
	s.only = first.manifold
	return count
}

func (s *impacts) run(phase roundPhase, tasks int, shared bool) {
	if s.phase = phase; shared {
		s.world.pool.Run(tasks, s)
		return
	}
	for task := range tasks {
		s.Run(0, task)
	}
}

func (s *impacts) Run(_, task int) {
	switch share := &s.shares[task]; s.phase {
	case bidding:
		s.bid(share)
	case colliding:
		s.collide(share)
	case committing:
		s.commit(share)
	case shifting:
		s.takeCourses(share)
	case finishing:
		s.finish(share)
	}
}

// claimsOn returns the blank ones, which nothing bids for, if impacts do not move the body.
func (s *impacts) claimsOn(body int32) *claims { return &s.claims[s.world.bodies[body].Write] }

func (s *impacts) bid(share *impactShare) {
	w, next := s.world, s.nextBounce
	if s.slapping {
		next = s.nextSlap
	}
	share.due = share.due[:0]
	for _, id := range share.waiting {
		x, due := next(id)
		if !due || s.blows[id].due.Swap(true) {
			continue
		}
		share.due = append(share.due, x)
		for _, body := range [...]int32{x.key.a, x.key.b} {
			if slot := w.bodies[body].Write; slot != 0 {
				s.claims[slot].own.bid(w, x)
			}
		}
	}
	share.waiting = share.waiting[:0]
}

// leads reports whether no manifold of a body has an earlier impact than x.
func (s *impacts) leads(x impact, body int32) bool {
	return x.precedes(s.world, s.claimsOn(body).own.Load())
}

// collide works out the impacts that may go ahead, and changes nothing but claims.
func (s *impacts) collide(share *impactShare) {
	share.ready = share.ready[:0]
	for _, x := range share.due {
		if x.manifold == s.only || s.only == 0 && s.leads(x, x.key.a) && s.leads(x, x.key.b) {
			share.ready = append(share.ready, x)
		} else {
			share.waiting = append(share.waiting, x.manifold)
		}
	}
	share.outcomes, share.members, share.near, share.dealt = share.outcomes[:0], share.members[:0], share.near[:0], share.dealt[:0]
	for some := range slices.Chunk(share.ready, fetchedTogether/2) {
		s.fetch(some)
		for _, x := range some {
			if !s.slapping {
				share.bounce(x)
			} else if !share.slap(x) {
				continue
			}
			group, blocked := share.group(), false
			for i := range group {
				blocked = blocked || !s.leads(x, group[i].body)
				s.claimsOn(group[i].body).group.bid(s.world, x)
			}
			share.members = append(share.members, group...)
			share.outcomes = append(share.outcomes, outcome{x, len(share.members), len(share.near), len(share.dealt), blocked})
		}
	}
}

// fetch brings what some impacts will read into the cache.
func (s *impacts) fetch(some []impact) {
	bodies := make([]int32, 0, fetchedTogether)
	for _, x := range some {
		for _, body := range [...]int32{x.key.a, x.key.b} {
			if s.world.bodies[body].Write != 0 {
				bodies = append(bodies, body)
			}
		}
	}
	s.world.pairTable().fetchPairs(bodies, true)
}

// commit applies the outcomes that have all their bodies, and gives up every claim.
func (s *impacts) commit(share *impactShare) {
	for _, x := range share.due {
		s.blows[x.manifold].due.Store(false)
		s.claimsOn(x.key.a).own.release(x)
		s.claimsOn(x.key.b).own.release(x)
	}
	var last outcome
	for _, o := range share.outcomes {
		members, won := share.members[last.members:o.members], !o.blocked
		for i := range members {
			won = s.claimsOn(members[i].body).group.release(o.impact) && won
		}
		if won {
			s.apply(share, members, share.dealt[last.dealt:o.dealt])
			share.waiting = append(share.waiting, share.near[last.near:o.near]...)
		} else {
			share.waiting = append(share.waiting, o.manifold)
		}
		last = o
	}
}

func (s *impacts) apply(share *impactShare, members []member, dealt []dealt) {
	for i := range members {
		m := &members[i]
		b := &s.world.bodies[m.body]
		if b.Velocity, b.Spin, s.courses[b.Write] = m.velocity, m.spin, m.course; m.impacts == 1 {
			share.struck = append(share.struck, m.body)
		}
	}
	for _, d := range dealt {
		total := &s.blows[d.manifold].impulse
		if *total == 0 && d.impulse != 0 {
			share.hit = append(share.hit, d.manifold)
		}
		*total += d.impulse
	}
}
