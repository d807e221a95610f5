package physics

import (
	"slices"

	"github.com/ingot3d/ingot/physics/internal/geom"
)

// reportCrossings gives an Enter and an Exit to a sensor that a fast body has passed through
// within the step, and likewise to what a fast sensor has passed through.
func (wa watcher) reportCrossings() {
	if !wa.hasSensed {
		return
	}
	s, k := &wa.scratch, wa.workers[0]
	s.queue = s.queue[:0]
	for _, body := range s.fast {
		path := wa.path(body, wa.bodies[body].Shift)
		k.near = wa.trees[staticTree].Append(wa.trees[movingTree].Append(k.near[:0], &k.walk, path), &k.walk, path)
		for _, other := range k.near {
			if other != body && wa.infos[body].listen|wa.infos[other].listen != 0 && wa.channelsBetween(body, other)&sensing != 0 {
				s.queue = append(s.queue, queued{key: uint64(min(body, other))<<32 | uint64(max(body, other))})
			}
		}
	}
	sortQueue(s.queue)
	for _, q := range slices.Compact(s.queue) {
		wa.reportCrossing(k, int32(q.key>>32), int32(q.key))
	}
}

func (wa watcher) reportCrossing(k *worker, a, b int32) {
	if wa.shapes[b].geom.Kind == geom.Mesh {
		a, b = b, a
	}
	lighter := a
	if wa.bodies[a].Read == 0 {
		lighter = b
	}
	for id := range wa.pairsOf(lighter) {
		if p := &wa.pairs[id]; p.other(lighter) == a^b^lighter && p.touching&sensing != 0 {
			return
		}
	}
	shapeA, shapeB := &wa.shapes[a].geom, &wa.shapes[b].geom
	var partA, partB int32
	accept := func(theirs, ours int32) bool { return wa.partsMeet(sensing, a, theirs, b, ours) }
	pose := wa.pose(a).Relative(wa.pose(b))
	if _, _, inside := k.Overlap(shapeA, shapeB, pose, accept); inside {
		return
	}
	motion := wa.bodies[a].Rotation.Conjugate().Rotate(wa.bodies[b].Shift.Sub(wa.bodies[a].Shift))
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
	if !hit || !wa.screen().allows(sensing, a, b) {
		return
	}
	if a > b {
		partA, partB = partB, partA
	}
	p := pair{ends: ends{body: [2]int32{a, b}}}
	enter := wa.emit(&p, Enter, sensing)
	enter.PartA, enter.PartB = int(partA), int(partB)
	wa.emit(&p, Exit, sensing)
}
