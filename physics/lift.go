package physics

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// A blow within the step can drive a corner that had no contact into a face of the ground.
// The body is then lifted, as a swept one is put back, by no more than it went down.

// lift is how far to move a body.
type lift struct {
	body, ground int32
	by           vec
}

// liftJob lists the bodies to be lifted.
type liftJob World

func (w *World) liftSunken() {
	w.pool.Run(w.share(len(w.scratch.jolted), 32), (*liftJob)(w))
	lifts := &w.workers[0].lifts
	for _, k := range w.workers[1:] {
		*lifts, k.lifts = append(*lifts, k.lifts...), k.lifts[:0]
	}
	slices.SortFunc(*lifts, func(a, b lift) int {
		return cmp.Or(int(a.body-b.body), cmp.Compare(b.by.LengthSq(), a.by.LengthSq()), int(a.ground-b.ground))
	})
	for _, l := range slices.CompactFunc(*lifts, func(a, b lift) bool { return a.body == b.body }) {
		b := &w.bodies[l.body]
		b.Center, b.Shift = b.Center.Add(l.by), b.Shift.Add(l.by)
		w.refresh(l.body)
		w.replant(l.body)
	}
	*lifts = (*lifts)[:0]
}

func (j *liftJob) Run(worker, task int) {
	w := (*World)(j)
	k := w.workers[worker]
	for _, body := range taskPart(w, w.scratch.jolted, task) {
		b, info := &w.bodies[body], &w.infos[body]
		// Lifting a limb would pull its joints open.
		if b.Write == 0 || info.firstJoint != 0 || w.shapes[body].geom.Kind >= geom.Compound {
			continue
		}
		k.near = w.trees[staticTree].Append(k.near[:0], &k.walk, math32.Box3{Min: b.Center, Max: b.Center}.Expand(b.Reach+b.Radius))
		for _, ground := range k.near {
			if hasFaces(&w.shapes[ground].geom) && w.channelsBetween(body, ground)&solid != 0 && !w.screen().gated(body, ground) {
				k.findLift(w, body, ground)
			}
		}
	}
}

func (k *worker) findLift(w *World, body, ground int32) {
	t := touchdown{ground: &w.shapes[ground].geom, shape: &w.shapes[body].geom, frame: w.pose(ground).Relative(w.pose(body)).Frame()}
	face := t.highest(t.frame[3]).Normal
	if k.GapAlong(face, t.ground, t.shape, &t.frame) > -maxSink {
		return
	}
	var patch collide.Patch
	k.Unordered(&patch, t.ground, t.shape, &t.frame)
	b, up := &w.bodies[body], w.bodies[ground].Rotation.Rotate(face)
	if by := math32.Min(-maxSink-patch.Gap, b.Turn-b.Shift.Dot(up)); patch.Count > 0 && by > 0 && patch.Normal.Dot(face) > sameNormal {
		k.lifts = append(k.lifts, lift{body, ground, up.Scale(by)})
	}
}
