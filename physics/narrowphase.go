package physics

import (
	"math/bits"
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// change is a pair whose number of manifolds must change.
type change struct {
	pair       int32
	keep       int32 // of those that it has
	first, end int32 // the new ones, in the worker's fresh
}

// narrowPhase finds the manifolds of the pairs.
type narrowPhase struct{ *World }

func (w *World) narrowPhase() narrowPhase { return narrowPhase{w} }

// narrowPhase updates the manifolds of the pairs that have moved enough to need it.
func (np narrowPhase) narrowPhase() {
	np.solver.Env.Bodies, np.scratch.up = np.bodies, np.gravity.Normalize().Neg()
	np.screen().begin()
	np.pool.Run(np.share(len(np.lanes), 8), (*narrowJob)(np.World))
	for _, k := range np.workers {
		np.changeManifolds(k)
	}
	np.screen().sift()
	// Only now, so that no island wakes through a manifold that is about to go.
	for _, k := range np.workers {
		for i := range k.fresh {
			np.sleeper().wakeSleeper(k.fresh[i].BodyA)
			np.sleeper().wakeSleeper(k.fresh[i].BodyB)
		}
		k.changes, k.fresh = k.changes[:0], k.fresh[:0]
	}
	np.seamCloser().closeSeams()
	np.screen().finish()
}

func (np narrowPhase) changeManifolds(k *worker) {
	for n, c := range k.changes {
		if n+8 < len(k.changes) { // these records are in another worker's cache
			wide.Prefetch(unsafe.Pointer(&np.pairs[k.changes[n+8].pair]))
			wide.Prefetch(unsafe.Pointer(&np.manifolds[np.pairs[k.changes[n+4].pair].manifold]))
		}
		p := &np.pairs[c.pair]
		if c.first == c.end {
			np.trim(p, c.keep)
			continue
		}
		if p.manifold == 0 && (c.end-c.first > 1 || k.fresh[c.first].Count > 1) {
			np.scratch.impacts.met = append(np.scratch.impacts.met, c.pair)
		}
		np.extend(p, k.fresh[c.first:c.end])
		np.waitingPairs = append(np.waitingPairs, c.pair)
	}
}

type narrowJob World

func (j *narrowJob) Run(worker, task int) {
	w := (*World)(j)
	k, blocks := w.workers[worker], taskPart(w, w.lanes, task)
	wide.SpendSlack(blocks, &w.solver.Env)
	k.stale = k.stale[:0]
	for i := range blocks {
		for set := blocks[i].Stale.Set; set != 0; set &= set - 1 {
			k.stale = append(k.stale, int32(i*wide.Width+bits.TrailingZeros32(set)%wide.Width))
		}
	}
	pairAt := func(n int) int32 { return blocks[k.stale[n]/wide.Width].ID[k.stale[n]%wide.Width] }
	for n, at := range k.stale {
		if n+6 < len(k.stale) { // these records are rarely still in the cache
			wide.Prefetch(unsafe.Pointer(&w.pairs[pairAt(n+6)]))
			wide.Prefetch(unsafe.Pointer(&w.manifolds[w.pairs[pairAt(n+2)].manifold]))
			if near := w.scratch.near; len(near) > 0 {
				later := w.pairs[pairAt(n+3)].body[1]
				wide.PrefetchFour(unsafe.Pointer(&w.bodies[later]))
				wide.Prefetch(unsafe.Pointer(&w.infos[later]))
				near.fetch(&w.state, later, w.pairs[pairAt(n+1)].body[1])
			}
		}
		w.narrowPhase().collide(k, pairAt(n), &blocks[at/wide.Width].Slack[at%wide.Width])
	}
	w.narrowPhase().collideBoxes(k)
	k.compounds.finish(w, k)
}

// stance is how the bodies of a pair lie.
type stance struct {
	between   vec
	rotations [2]math32.Quaternion
}

// strayed bounds how far a and b have moved past each other since. Slack is spent
// on all the way travelled, so this spares bodies that only tremble. It also keeps
// a tall stack from feeling, and feeding, a lean of less than the trusted distance.
func (s *stance) strayed(a, b *wide.Body) float32 {
	if s.rotations[0] == (math32.Quaternion{}) {
		return math32.MaxFloat32
	}
	arc := func(from math32.Quaternion, body *wide.Body) float32 {
		return float32(2 * body.Reach * math32.Vector4(from).Sub(math32.Vector4(body.Rotation)).Length())
	}
	return b.Center.Sub(a.Center).Distance(s.between) + arc(s.rotations[0], a) + arc(s.rotations[1], b)
}

// boxQueue holds pairs of boxes until there are enough of them for the lanes.
type boxQueue struct {
	collide.BoxPairs
	visits [2 * wide.Width]visit
}

// visit is a pair that is being updated.
type visit struct {
	pair  int32
	slack *float32 // takes how far its bodies may move past each other before it must be again
	trust float32  // how far a manifold is trusted to follow its bodies
	early float32  // how much sooner than its gap says it must be looked at
}

// collide updates a pair and its slack, or queues it if it is of boxes or compounds.
func (np narrowPhase) collide(k *worker, id int32, slack *float32) {
	p := &np.pairs[id]
	a, b := &np.bodies[p.body[0]], &np.bodies[p.body[1]]
	shapeA, shapeB := &np.shapes[p.body[0]].geom, &np.shapes[p.body[1]].geom
	v := visit{pair: id, slack: slack, trust: math32.Min(collide.Margin/2, 0.05*math32.Min(shapeA.Thickness, shapeB.Thickness))}
	motion, swift := np.swift(a, b)
	if p.manifold != 0 && !swift {
		if strayed := p.seen.strayed(a, b); strayed < 0.75*v.trust {
			*slack = v.trust - strayed
			return
		}
	}
	between := b.Center.Sub(a.Center)
	p.seen.between, p.seen.rotations[0], p.seen.rotations[1] = between, a.Rotation, b.Rotation
	hurtling := np.hurtles(p, motion)
	var patch collide.Patch
	round := shapeA.Kind <= geom.Capsule
	if round {
		np.touch(k, p, &patch, shapeA, shapeB)
	}
	if hurtling && (!round || !np.staysClear(p, &patch, motion)) && np.anticipate(k, id, motion) {
		np.seamCloser().noteSeams(k, p)
		*slack = 0
		return
	}
	if swift && shapeA.Kind == geom.Sphere {
		v.early = motion.Length()
	} else if hurtling {
		v.early = float32(foresight * motion.Length())
	}
	switch fresh := len(k.fresh); {
	case shapeA.Kind == geom.Mesh:
		np.endVisit(k, &v, np.collideMesh(k, id), fresh)
	case shapeA.Kind == geom.Compound:
		k.compounds.add(np.World, k, &v)
	case (a.Write == 0 || b.Write == 0) && k.land(np.World, &v):
	case shapeA.Kind == geom.Box && shapeB.Kind == geom.Box:
		k.boxes.visits[k.boxes.Add(shapeA, geom.Pose{Rotation: a.Rotation}, shapeB, geom.Pose{Position: between, Rotation: b.Rotation})] = v
		if k.boxes.Len() == len(k.boxes.visits) {
			np.collideBoxes(k)
		}
	default:
		if !round {
			np.touch(k, p, &patch, shapeA, shapeB)
		}
		gap := patch.Gap
		if swift {
			np.foresee(k, id, &patch, motion)
		} else {
			np.updateOnly(k, id, &patch)
		}
		np.endVisit(k, &v, gap, fresh)
	}
}

// endVisit is given the number of fresh manifolds that there were before the pair's.
func (np narrowPhase) endVisit(k *worker, v *visit, gap float32, fresh int) {
	if p := &np.pairs[v.pair]; p.manifold != 0 || len(k.fresh) > fresh {
		np.seamCloser().noteSeams(k, p)
	}
	*v.slack = math32.Max(gap-v.early-collide.Margin, 0) + v.trust
}

func (np narrowPhase) collideBoxes(k *worker) {
	k.boxes.Collide()
	var patch collide.Patch
	for i := range k.boxes.Len() {
		v, fresh := &k.boxes.visits[i], len(k.fresh)
		k.boxes.Contact(&patch, i)
		np.updateOnly(k, v.pair, &patch)
		np.endVisit(k, v, patch.Gap, fresh)
	}
	k.boxes.Reset()
}

// touch finds the contact of two convex bodies, from the first one's centre along the world's axes.
func (np narrowPhase) touch(k *worker, p *pair, patch *collide.Patch, shapeA, shapeB *geom.Shape) {
	a, b := &np.bodies[p.body[0]], &np.bodies[p.body[1]]
	between := b.Center.Sub(a.Center)
	if shapeA.Kind == geom.Sphere {
		collide.Spheres(patch, shapeA.Radius, shapeB.Radius, between)
		return
	}
	inverse := a.Rotation.Conjugate()
	var frame geom.Frame
	frame.Set(inverse.Rotate(between), inverse.Mul(b.Rotation))
	before := p.axis
	if before != (vec{}) {
		if patch.Gap = k.GapAlong(before, shapeA, shapeB, &frame); patch.Gap > collide.Margin {
			return
		}
	} else if p.manifold != 0 && shapeA.Kind > geom.Box {
		before = inverse.Rotate(np.manifolds[p.manifold].Normal)
	}
	k.Convex(patch, shapeA, shapeB, &frame, before)
	if patch.Count == 0 {
		if shapeA.Kind > geom.Box {
			p.axis = patch.Normal
		}
		return
	}
	p.axis = vec{}
	frame.Set(vec{}, a.Rotation)
	patch.Move(&frame)
}

// updateOnly gives a pair of convex bodies one manifold or none, and returns it.
func (np narrowPhase) updateOnly(k *worker, id int32, patch *collide.Patch) (m *wide.Manifold) {
	switch p := &np.pairs[id]; {
	case p.manifold != 0 && patch.Count > 0:
		m = &np.manifolds[p.manifold]
		np.reshape(m, patch)
	case p.manifold != 0:
		k.changes = append(k.changes, change{pair: id})
	case patch.Count > 0:
		k.changes = append(k.changes, change{pair: id, first: int32(len(k.fresh)), end: int32(len(k.fresh) + 1)})
		k.fresh = append(k.fresh, wide.Manifold{BodyA: p.body[0], BodyB: p.body[1]})
		m = &k.fresh[len(k.fresh)-1]
		np.coat(m)
		np.reshape(m, patch)
	}
	return m
}

// collideMesh updates a pair whose first body is a mesh, and returns its gap.
func (np narrowPhase) collideMesh(k *worker, id int32) float32 {
	a, b := np.pairs[id].body[0], np.pairs[id].body[1]
	k.LookNear(np.scratch.near.of(b))
	touches, gap := k.Touches(&np.shapes[a].geom, &np.shapes[b].geom, np.pose(a).Relative(np.pose(b)), nil, func(partA, partB int32) bool {
		return np.partsMeet(solid, a, partA, b, partB)
	})
	np.adopt(k, id, a, touches, vec{})
	return gap
}

// adopt makes a pair's manifolds of some touches, whose A is the body from, and which are in its frame.
// They were found with the pair's second body that far ahead of where it is.
func (np narrowPhase) adopt(k *worker, id, from int32, touches []collide.Touch, ahead vec) {
	p := &np.pairs[id]
	a, b := p.body[0], p.body[1]
	if from != a {
		frame := np.pose(a).Relative(np.pose(b)).Frame()
		for i := range touches {
			t := &touches[i]
			t.Flip()
			t.Move(&frame)
			t.PartA, t.PartB = t.PartB, t.PartA
		}
	}
	if touches = np.dropCleared(p, touches); len(touches) == 0 && p.manifold == 0 {
		return
	}
	k.old = k.old[:0]
	for m := p.manifold; m != 0; m = np.manifolds[m].Next {
		k.old = append(k.old, np.manifolds[m])
	}
	var frame geom.Frame
	turned := np.pose(a).Turned()
	if turned {
		frame.Set(vec{}, np.bodies[a].Rotation)
	}
	c := change{pair: id, first: int32(len(k.fresh))}
	next := p.manifold
	for i := range touches {
		t := &touches[i]
		if turned {
			t.Move(&frame)
		}
		var m *wide.Manifold
		if next != 0 {
			m = &np.manifolds[next]
			next = m.Next
			c.keep++
		} else {
			k.fresh = append(k.fresh, wide.Manifold{BodyA: a, BodyB: b})
			m = &k.fresh[len(k.fresh)-1]
		}
		inherit(m, k.old, i, t, np.shapes[a].geom.Triangles)
		np.coat(m)
		if np.reshape(m, &t.Patch); ahead != (vec{}) {
			m.ArmB = m.ArmB.Sub(ahead)
			for j := range m.Count {
				m.Gap[j] -= ahead.Dot(m.Normal)
			}
		}
	}
	if c.end = int32(len(k.fresh)); len(touches) != len(k.old) {
		k.changes = append(k.changes, c)
	}
}
