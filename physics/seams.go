package physics

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Bodies that lie flush make one surface. Each pair is collided alone, so a dynamic
// body that several others bear has those contacts found again, with the faces
// that it lies on as floors. Only the body that is borne changes a pair.

// footing is the working memory for one dynamic body.
type footing struct {
	pairs  []queued        // that it has with what bears it, by the other body
	floors []collide.Floor // in its own frame
	ends   []int           // where each pair's floors end
	others []collide.Floor // those of all pairs but one, in the frame of that one's other body
}

// seamCloser mends the contacts of a body that crosses the seam between flush bodies.
type seamCloser struct{ *World }

func (w *World) seamCloser() seamCloser { return seamCloser{w} }

// bears reports whether other may be a tile to a body: it is static or kinematic,
// or it is dynamic and lies wholly under the body, with a level top.
func (sc seamCloser) bears(other, body int32) bool {
	a, b := &sc.bodies[other], &sc.bodies[body]
	if a.Write == 0 && sc.infos[other].motion != Dynamic {
		return b.Write != 0 && sc.infos[other].character == 0
	}
	lower, upper, up := &sc.shapes[other].geom, &sc.shapes[body].geom, sc.scratch.up
	rise := up.Dot(b.Center.Sub(a.Center)) + float32(math32.Min(lower.Thickness, upper.Thickness)/4)
	if lower.Kind <= geom.Capsule || rise < lower.Thickness+upper.Thickness || b.Write == 0 {
		return false
	}
	top := a.Rotation.Conjugate().Rotate(up)
	return collide.Faces(lower, top) && rise >= lower.Extent(top)+upper.Extent(b.Rotation.Conjugate().Rotate(up.Neg()))
}

// noteSeams lists the body of a touching pair that the other bears, unless nothing else does.
func (sc seamCloser) noteSeams(k *worker, p *pair) {
	other, body := p.body[0], p.body[1]
	if !sc.bears(other, body) {
		if other, body = body, other; !sc.bears(other, body) {
			return
		}
	}
	if sc.infos[body].soleBearer != other {
		k.sliders = append(k.sliders, body)
	}
}

func (sc seamCloser) closeSeams() {
	s, seen := &sc.scratch, sc.workers[0].stampsFor(sc.World)
	s.ids = s.ids[:0]
	for _, k := range sc.workers {
		for _, body := range k.sliders {
			if !seen[body] {
				seen[body], s.ids = true, append(s.ids, body)
			}
		}
		k.sliders = k.sliders[:0]
	}
	for _, body := range s.ids {
		seen[body] = false
	}
	if len(s.ids) == 0 {
		return
	}
	sc.pool.Run(sc.share(len(s.ids), 64), (*seamJob)(sc.World))
	for _, k := range sc.workers {
		sc.narrowPhase().changeManifolds(k)
		k.changes, k.fresh = k.changes[:0], k.fresh[:0]
	}
}

type seamJob World

func (j *seamJob) Run(worker, task int) {
	w := (*World)(j)
	k := w.workers[worker]
	for _, body := range taskPart(w, w.scratch.ids, task) {
		w.seamCloser().listBearers(&k.footing, body)
		bearers, sole := k.footing.pairs, &w.infos[body].soleBearer
		if *sole = 0; len(bearers) == 1 {
			*sole = int32(bearers[0].key)
		} else if len(bearers) > 1 && !w.seamCloser().lieLevel(&k.footing, body) {
			w.seamCloser().findFloors(k, body)
			w.seamCloser().uncover(k, body)
		}
	}
}

func (sc seamCloser) listBearers(f *footing, body int32) {
	f.pairs = f.pairs[:0]
	for id := range sc.pairsOf(body) {
		if p := &sc.pairs[id]; p.manifold != 0 && sc.bears(p.other(body), body) {
			f.pairs = append(f.pairs, queued{uint64(p.other(body)), id})
		}
	}
	sortQueue(f.pairs)
}

// towards is the normal of a manifold, turned to point at one of its bodies.
func towards(m *wide.Manifold, body int32) vec {
	if m.BodyA == body {
		return m.Normal.Neg()
	}
	return m.Normal
}

// lieLevel reports whether the normals of a body's contacts with what bears it show that none is a ghost.
func (sc seamCloser) lieLevel(f *footing, body int32) bool {
	normal := towards(&sc.manifolds[sc.pairs[f.pairs[0].id].manifold], body)
	for _, q := range f.pairs {
		for m := sc.pairs[q.id].manifold; m != 0; m = sc.manifolds[m].Next {
			_, part := partsOf(&sc.manifolds[m], body)
			shape, _ := sc.shapes[body].geom.Part(part, sc.pose(body))
			if shape.Kind == geom.Cylinder || !collide.Level(towards(&sc.manifolds[m], body), normal) {
				return false
			}
		}
	}
	return true
}

// partsOf returns the other body's part in a manifold, and then body's.
func partsOf(m *wide.Manifold, body int32) (theirs, ours int32) {
	if m.BodyA == body {
		return m.PartB, m.PartA
	}
	return m.PartA, m.PartB
}

func (sc seamCloser) findFloors(k *worker, body int32) {
	f := &k.footing
	f.floors, f.ends = f.floors[:0], f.ends[:0]
	for _, q := range f.pairs {
		other, first := int32(q.key), len(f.floors)
		pose := sc.pose(other).Relative(sc.pose(body))
		for id := sc.pairs[q.id].manifold; id != 0; id = sc.manifolds[id].Next {
			m := &sc.manifolds[id]
			theirs, ours := partsOf(m, body)
			normal := sc.bodies[other].Rotation.Conjugate().Rotate(towards(m, body))
			f.floors = k.AppendFloors(f.floors, &sc.shapes[other].geom, theirs, &sc.shapes[body].geom, ours, pose, normal)
		}
		frame := sc.pose(body).Relative(sc.pose(other)).Frame()
		for i := first; i < len(f.floors); i++ {
			f.floors[i].Move(&frame)
		}
		f.ends = append(f.ends, len(f.floors))
	}
}

// uncover collides again each pair that has a contact under the floor of another.
func (sc seamCloser) uncover(k *worker, body int32) {
	f, first := &k.footing, 0
	for n, q := range f.pairs {
		f.others = f.others[:0]
		for i := range f.floors {
			if (i < first || i >= f.ends[n]) && sc.dipsUnder(&sc.pairs[q.id], body, &f.floors[i]) {
				f.others = append(f.others, f.floors[i])
			}
		}
		if first = f.ends[n]; len(f.others) == 0 {
			continue
		}
		other := int32(q.key)
		pose := sc.pose(other).Relative(sc.pose(body))
		frame := pose.Frame()
		for i := range f.others {
			f.others[i].Move(&frame)
		}
		touches, _ := k.Touches(&sc.shapes[other].geom, &sc.shapes[body].geom, pose, f.others, func(theirs, ours int32) bool {
			return sc.partsMeet(solid, other, theirs, body, ours)
		})
		sc.narrowPhase().adopt(k, q.id, other, touches, vec{})
	}
}

// dipsUnder reports whether a pair has a point of contact at or near the level of one of body's floors.
func (sc seamCloser) dipsUnder(p *pair, body int32, floor *collide.Floor) bool {
	normal := sc.bodies[body].Rotation.Rotate(floor.Normal)
	for id := p.manifold; id != 0; id = sc.manifolds[id].Next {
		m := &sc.manifolds[id]
		arm := m.ArmB
		if m.BodyA == body {
			arm = m.ArmA
		}
		u, v := wide.Tangents(m.Normal)
		for i := range m.Count {
			if normal.Dot(arm.AddScaled(u, m.X[i]).AddScaled(v, m.Y[i])) <= floor.Level+collide.Margin+math32.Abs(m.Gap[i]) {
				return true
			}
		}
	}
	return false
}
