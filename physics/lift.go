package physics

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A blow within the step can drive a corner that had no contact into the ground that its body
// lies on. The body is then lifted, as a swept one is put back, by no more than it went down.

// groundColors is how many of the last colours are searched, which is where contacts with the ground are.
const groundColors = 4

// lift is how far to move a body.
type lift struct {
	body, ground int32
	by           vec
}

// liftJob lists the bodies to be lifted.
type liftJob World

func (w *World) liftSunken() {
	w.pool.Run(w.share(len(w.graph.Lists[solver.Overflow-1][solver.Faces]), 128), (*liftJob)(w))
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
	for color := solver.Overflow - groundColors; color < solver.Overflow; color++ {
		for _, class := range [...]solver.Class{solver.Faces, solver.Rollers} {
			for _, id := range taskPart(w, w.graph.Lists[color][class], task) {
				w.workers[worker].findLift(w, &w.manifolds[id])
			}
		}
	}
}

func (k *worker) findLift(w *World, m *wide.Manifold) {
	ground, body := m.BodyA, m.BodyB
	if w.bodies[body].Write == 0 {
		ground, body = body, ground
	}
	a, b := &w.bodies[ground], &w.bodies[body]
	normal := towards(m, body)
	down := b.Turn - b.Shift.Dot(normal)
	// Lifting a limb would pull its joints open.
	if down < collide.Margin || w.infos[ground].motion != Static || w.infos[body].firstJoint != 0 {
		return
	}
	under, shape := &w.shapes[ground].geom, &w.shapes[body].geom
	if under.Kind >= geom.Compound || shape.Kind >= geom.Compound {
		return
	}
	frame, local := w.pose(ground).Relative(w.pose(body)).Frame(), a.Rotation.Conjugate().Rotate(normal)
	if k.GapAlong(local, under, shape, &frame) > -maxSink {
		return
	}
	var patch collide.Patch
	if k.Unordered(&patch, under, shape, &frame); patch.Count > 0 && patch.Gap < -maxSink && patch.Normal.Dot(local) > sameNormal {
		k.lifts = append(k.lifts, lift{body, ground, normal.Scale(math32.Min(-maxSink-patch.Gap, down))})
	}
}
