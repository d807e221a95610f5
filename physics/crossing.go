package physics

import (
	"slices"

	"github.com/ingot3d/ingot/physics/internal/geom"
)

// reportCrossings gives an Enter and an Exit to a sensor that a fast body has passed through
// within the step, and likewise to what a fast sensor has passed through.
func (w *World) reportCrossings() {
	if !w.hasSensed {
		return
	}
	s, k := &w.scratch, w.workers[0]
	s.queue = s.queue[:0]
	for _, body := range s.fast {
		path := w.path(body, w.bodies[body].Shift)
		k.near = w.trees[staticTree].Append(w.trees[movingTree].Append(k.near[:0], &k.walk, path), &k.walk, path)
		for _, other := range k.near {
			if other != body && w.infos[body].listen|w.infos[other].listen != 0 && w.channelsBetween(body, other)&sensing != 0 {
				s.queue = append(s.queue, queued{key: uint64(min(body, other))<<32 | uint64(max(body, other))})
			}
		}
	}
	sortQueue(s.queue)
	for _, q := range slices.Compact(s.queue) {
		w.reportCrossing(k, int32(q.key>>32), int32(q.key))
	}
}

func (w *World) reportCrossing(k *worker, a, b int32) {
	if w.shapes[b].geom.Kind == geom.Mesh {
		a, b = b, a
	}
	lighter := a
	if w.bodies[a].Read == 0 {
		lighter = b
	}
	for id := range w.pairsOf(lighter) {
		if p := &w.pairs[id]; p.other(lighter) == a^b^lighter && p.touching&sensing != 0 {
			return
		}
	}
	shapeA, shapeB := &w.shapes[a].geom, &w.shapes[b].geom
	var partA, partB int32
	accept := func(theirs, ours int32) bool { return w.partsMeet(sensing, a, theirs, b, ours) }
	pose := w.pose(a).Relative(w.pose(b))
	if _, _, inside := k.Overlap(shapeA, shapeB, pose, accept); inside {
		return
	}
	motion := w.bodies[a].Rotation.Conjugate().Rotate(w.bodies[b].Shift.Sub(w.bodies[a].Shift))
	pose.Position = pose.Position.Sub(motion)
	first, hit := castParts(shapeA, shapeB, pose, motion, accept)
	if !hit || first >= 1 {
		return
	}
	// A cast also hits what it only comes up to, or leaves.
	for _, depth := range [...]float32{0.002, 0.02} {
		at := pose
		at.Position = at.Position.AddScaled(motion, min(first+depth/motion.Length(), 1))
		if partA, partB, hit = k.Overlap(shapeA, shapeB, at, accept); hit {
			break
		}
	}
	if !hit || !w.screen().allows(sensing, a, b) {
		return
	}
	if a > b {
		partA, partB = partB, partA
	}
	p := pair{ends: ends{body: [2]int32{a, b}}}
	enter := w.emit(&p, Enter, sensing)
	enter.PartA, enter.PartB = int(partA), int(partB)
	w.emit(&p, Exit, sensing)
}
