package physics

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const regionEvery = 64 // steps between cuts

type regionPhase uint8

const (
	locating regionPhase = iota
	halving
	numbering
	countingLanes
	dealingLanes
)

// regions is the working memory of a cut.
type regions struct {
	world  *World
	places []bvh.Item
	lanes  []wide.PairBlock        // as they were
	next   [][solver.Regions]int32 // by task: how many lanes it has of each region, and then where they go
	phase  regionPhase
	tasks  int
}

// cutRegions sorts the awake bodies by place now and then, so that each worker has a patch
// of its own. It sorts the pairs too, so that a worker collides the bodies that it moves.
func (w *World) cutRegions() {
	r, workers := &w.scratch.regions, w.pool.Size()
	if !solver.WantsRegions(len(w.awake), workers) || w.steps%regionEvery != 1 && len(w.awake) < 2*len(r.places) {
		return
	}
	r.world = w
	r.places = slices.Grow(r.places[:0], len(w.awake))[:len(w.awake)]
	r.lanes = slices.Grow(r.lanes[:0], cap(w.lanes))[:len(w.lanes)]
	r.next = slices.Grow(r.next[:0], workers)[:workers]
	r.run(locating, workers)
	for parts := 1; parts < solver.Regions; parts *= 2 {
		r.run(halving, parts)
	}
	r.run(numbering, solver.Regions)
	r.run(countingLanes, workers)
	var place int32
	for region := range solver.Regions {
		for task := range r.next {
			r.next[task][region], place = place, place+r.next[task][region]
		}
	}
	r.run(dealingLanes, workers)
}

func (r *regions) run(phase regionPhase, tasks int) {
	r.phase, r.tasks = phase, tasks
	r.world.pool.Run(tasks, r)
}

func (r *regions) Run(_, task int) {
	w := r.world
	first, end := len(r.places)*task/r.tasks, len(r.places)*(task+1)/r.tasks
	switch r.phase {
	case locating:
		// Contacts crowd towards the ground, so upright cuts share them more evenly.
		squash := math32.Vec3(1, 1, 1).AddScaled(w.gravity.Normalize().Abs(), -0.9)
		for i := first; i < end; i++ {
			at := w.bodies[w.awake[i]].Center.Mul(squash)
			r.places[i] = bvh.Item{Box: math32.Box3{Min: at, Max: at}, ID: w.awake[i]}
		}
	case halving:
		bvh.Halve(r.places[first:end])
	case numbering:
		for i := first; i < end; i++ {
			body := r.places[i].ID
			b := &w.bodies[body]
			if w.awake[i], b.Read = body, int32(i+1); b.Write != 0 {
				b.Write = b.Read
			}
			w.graph.SetRegion(body, uint8(task))
		}
	default:
		r.sortLanes(task)
	}
}

// sortLanes is a task's part in either half of a counting sort.
func (r *regions) sortLanes(task int) {
	w, next := r.world, &r.next[task]
	first, end := len(r.lanes)*task/r.tasks, len(r.lanes)*(task+1)/r.tasks
	if r.phase == countingLanes {
		copy(r.lanes[first:end], w.lanes[first:end])
		clear(next[:])
	}
	for i := first * wide.Width; i < min(end*wide.Width, int(w.laned)); i++ {
		from, j := &r.lanes[i/wide.Width], i%wide.Width
		place := &next[w.graph.Region(w.graph.Owner(from.BodyA[j], from.BodyB[j]))]
		if *place++; r.phase == dealingLanes {
			to, lane := w.pairTable().laneAt(*place)
			to.ID[lane], to.BodyA[lane], to.BodyB[lane], to.Slack[lane] = from.ID[j], from.BodyA[j], from.BodyB[j], from.Slack[j]
			w.pairs[from.ID[j]].lane = *place
		}
	}
}
