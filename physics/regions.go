package physics

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const regionEvery = 64 // steps between cuts

// cutRegions sorts the awake bodies by place now and then, so that each worker has a patch of its own.
func (w *World) cutRegions() {
	s := &w.scratch
	if !solver.WantsRegions(len(w.awake), w.pool.Size()) || w.steps%regionEvery != 1 && len(w.awake) < 2*len(s.places) {
		return
	}
	// Contacts crowd towards the ground, so upright cuts share them more evenly.
	squash := math32.Vec3(1, 1, 1).AddScaled(w.gravity.Normalize().Abs(), -0.9)
	s.places = s.places[:0]
	for _, body := range w.awake {
		at := w.bodies[body].Center.Mul(squash)
		s.places = append(s.places, bvh.Item{Box: math32.Box3{Min: at, Max: at}, ID: body})
	}
	bvh.Order(s.places, solver.Regions)
	for i := range s.places {
		body := s.places[i].ID
		b := &w.bodies[body]
		w.awake[i], b.Read = body, int32(i+1)
		if b.Write != 0 {
			b.Write = b.Read
		}
		w.graph.SetRegion(body, uint8(i*solver.Regions/len(s.places)))
	}
	w.sortLanes()
}

// sortLanes deals the pairs out by region too, so that a worker collides the bodies that it moves.
func (w *World) sortLanes() {
	var next [solver.Regions + 1]int32
	region := func(block *wide.PairBlock, lane int) uint8 {
		return w.graph.Region(max(block.BodyA[lane], block.BodyB[lane]))
	}
	copyTo(&w.scratch.lanes, w.lanes)
	old := w.scratch.lanes
	for i := range int(w.laned) {
		next[region(&old[i/wide.Width], i%wide.Width)+1]++
	}
	for r := range solver.Regions {
		next[r+1] += next[r]
	}
	for i := range int(w.laned) {
		from, j := &old[i/wide.Width], i%wide.Width
		place := &next[region(from, j)]
		*place++
		to, lane := w.laneAt(*place)
		to.ID[lane], to.BodyA[lane], to.BodyB[lane], to.Slack[lane] = from.ID[j], from.BodyA[j], from.BodyB[j], from.Slack[j]
		w.pairs[from.ID[j]].lane = *place
	}
}
