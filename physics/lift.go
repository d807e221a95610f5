package physics

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// A blow within the step, or a fast spin, can drive a corner that had no contact into the ground.
// The body is then lifted, as a swept one is put back, by no more than it went down.

// lift is how far to move a body.
type lift struct {
	body, ground int32
	by           vec
}

// liftDepth is how deep a lift leaves a shape. A thin one is left a little clear of what its next sweep would start in.
func liftDepth(s *geom.Shape) float32 { return math32.Clamp(s.Thickness/5, 2*collide.Slop, maxSink) }

// liftJob lists the bodies to be lifted.
type liftJob World

func (w *World) liftSunken() {
	w.pool.Run(w.share(len(w.scratch.jolted)+len(w.scratch.sweeps), 32), (*liftJob)(w))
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
		w.pairTable().refresh(l.body)
		w.broadPhase().replant(l.body)
	}
	*lifts = (*lifts)[:0]
}

func (j *liftJob) Run(worker, task int) {
	w := (*World)(j)
	k := w.workers[worker]
	for _, body := range taskPart(w, w.scratch.jolted, task) {
		k.findLifts(w, body, false)
	}
	// A sweep begins with the body as it is turned at the end, and so may begin in the ground.
	for _, s := range taskPart(w, w.scratch.sweeps, task) {
		k.findLifts(w, s.body, s.sunk || s.share == 0)
	}
}

// findLifts spares a mesh the search, unless the body's sweep began sunk, or it had none and its contacts say that it is.
func (k *worker) findLifts(w *World, body int32, sunk bool) {
	b := &w.bodies[body]
	// Lifting a limb would pull its joints open.
	if b.Write == 0 || w.infos[body].firstJoint != 0 || w.shapes[body].geom.Kind >= geom.Compound {
		return
	}
	k.near = w.trees[staticTree].Append(k.near[:0], &k.walk, math32.Box3{Min: b.Center, Max: b.Center}.Expand(b.Reach+b.Radius))
	for _, ground := range k.near {
		switch shape := &w.shapes[ground].geom; {
		case hasFaces(shape):
			k.findLift(w, body, ground)
		case shape.Kind == geom.Mesh && (sunk || b.Shift.Length()+b.Turn <= b.SafeShift && w.dipsInto(body, ground)):
			k.findMeshLift(w, body, ground)
		}
	}
}

// mayLift reports whether the ground is sure to be solid to a body.
func (w *World) mayLift(body, ground int32) bool {
	return w.channelsBetween(body, ground)&solid != 0 && !w.screen().gated(body, ground) && !w.screen().hooked(body, ground)
}

func (k *worker) findLift(w *World, body, ground int32) {
	t := touchdown{ground: &w.shapes[ground].geom, shape: &w.shapes[body].geom, frame: w.pose(ground).Relative(w.pose(body)).Frame()}
	face := t.highest(t.frame[3]).Normal
	if k.GapAlong(face, t.ground, t.shape, &t.frame) > -liftDepth(t.shape) || !w.mayLift(body, ground) {
		return
	}
	var patch collide.Patch
	if k.Unordered(&patch, t.ground, t.shape, &t.frame); patch.Count > 0 && patch.Normal.Dot(face) > sameNormal {
		k.addLift(w, body, ground, &patch)
	}
}

// dipsInto reports whether a body is now well under the plane of a contact that it had with a mesh.
func (w *World) dipsInto(body, mesh int32) bool {
	b, shape := &w.bodies[body], &w.shapes[body].geom
	for id := range w.pairsOf(body) {
		p := &w.pairs[id]
		for id := p.manifold; id != 0 && p.body[0] == mesh; id = w.manifolds[id].Next {
			m := &w.manifolds[id]
			above := m.Normal.Dot(b.Center.Sub(w.bodies[mesh].Center).Sub(m.ArmA))
			if shape.Extent(b.Rotation.Conjugate().Rotate(m.Normal.Neg()))-above > math32.Min(liftDepth(shape), maxSink/2) {
				return true
			}
		}
	}
	return false
}

func (k *worker) findMeshLift(w *World, body, mesh int32) {
	if !w.mayLift(body, mesh) {
		return
	}
	k.LookNear(w.scratch.near.of(body))
	touches, _ := k.Touches(&w.shapes[mesh].geom, &w.shapes[body].geom, w.pose(mesh).Relative(w.pose(body)), nil, func(theirs, ours int32) bool {
		return w.partsMeet(solid, mesh, theirs, body, ours)
	})
	if len(touches) > 0 {
		deepest := slices.MinFunc(touches, func(a, b collide.Touch) int { return cmp.Compare(a.Gap, b.Gap) })
		k.addLift(w, body, mesh, &deepest.Patch)
	}
}

// addLift is given a contact in the frame of the ground.
func (k *worker) addLift(w *World, body, ground int32, patch *collide.Patch) {
	b, up := &w.bodies[body], w.bodies[ground].Rotation.Rotate(patch.Normal)
	if by := math32.Min(-liftDepth(&w.shapes[body].geom)-patch.Gap, b.Turn-b.Shift.Dot(up)); by > 0 {
		k.lifts = append(k.lifts, lift{body, ground, up.Scale(by)})
	}
}
