package physics

import (
	"github.com/ingot3d/ingot/physics/internal/solver"
)

// Most pairs begin and end between awake bodies that do not touch and that nobody listens to. Those
// are plain: they are only on their bodies' lists and in a lane, so workers can add and remove them.

const plainPairsPerTask = 48

// plainPair is one that begins or ends.
type plainPair struct {
	body     [2]int32
	id       int32
	lane     int32 // of one that begins, or 0 if it takes that of one that ends
	class    solver.Class
	replaced bool
}

type turnoverPhase uint8

const (
	detaching turnoverPhase = iota
	replacing
	attaching
)

// turnover is the working memory of the plain pairs that one search has found.
type turnover struct {
	world      *World
	born, dead []plainPair
	tasks      int
	phase      turnoverPhase
}

func (p *pair) plain() bool {
	return p.lane != 0 && p.manifold == 0 && p.watch == 0 && p.touching == 0
}

// apply adds and removes the pairs. One that begins takes the record and the lane of one that
// ends at about the same place in its list, and so in the world.
func (t *turnover) apply(w *World) {
	born, dead := len(t.born), len(t.dead)
	if born+dead == 0 {
		return
	}
	t.world, t.tasks = w, min((born+dead)/plainPairsPerTask+1, w.pool.Size())
	for i := range t.born {
		b := &t.born[i]
		if next := i * dead / born; next < (i+1)*dead/born {
			b.id, t.dead[next].replaced = t.dead[next].id, true
		} else {
			b.id, b.lane = allocate(&w.pairs, &w.freePairs), w.pairTable().addLane()
		}
	}
	for t.phase = detaching; t.phase <= attaching; t.phase++ {
		w.pool.Run(t.tasks, t)
	}
	for i := range t.dead {
		if d := &t.dead[i]; !d.replaced {
			w.pairTable().leaveLane(&w.pairs[d.id])
			w.pairTable().freePair(d.id)
		}
	}
	t.born, t.dead = t.born[:0], t.dead[:0]
}

func (t *turnover) Run(_, task int) {
	switch t.phase {
	case detaching:
		t.relink(t.dead, task)
	case replacing:
		t.replace(t.born[len(t.born)*task/t.tasks : len(t.born)*(task+1)/t.tasks])
	case attaching:
		t.relink(t.born, task)
	}
}

// relink changes the lists of a task's own bodies, which are those of its regions.
func (t *turnover) relink(pairs []plainPair, task int) {
	w := t.world
	at := func(id int32) *ends { return &w.pairs[id].ends }
	for i := range pairs {
		for side, body := range pairs[i].body {
			switch e := edge(2*pairs[i].id + int32(side)); {
			case int(w.graph.Region(body))*t.tasks/solver.Regions != task:
			case t.phase == detaching:
				detach(&w.infos[body].firstPair, e, at)
			default:
				attach(&w.infos[body].firstPair, e, at)
			}
		}
	}
}

func (t *turnover) replace(born []plainPair) {
	w := t.world
	for i := range born {
		b := &born[i]
		p, lane := &w.pairs[b.id], b.lane
		if lane == 0 {
			lane = p.lane
		}
		*p = pair{ends: ends{body: b.body}, lane: lane, channels: solid, class: b.class}
		w.pairTable().fillLane(b.id)
	}
}
