package physics

import (
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// compoundQueue holds pairs with a compound until there are enough of their parts for the lanes.
type compoundQueue struct {
	meetings collide.Meetings
	visits   [4 * wide.Width]compoundVisit
	count    int
}

type compoundVisit struct {
	visit
	from   int32 // the body in whose frame its parts are listed
	listed collide.Listed
}

func (q *compoundQueue) add(w *World, k *worker, v *visit) {
	a, b := w.pairs[v.pair].body[0], w.pairs[v.pair].body[1]
	if w.shapes[b].geom.Kind == geom.Compound && w.seamCloser().bears(b, a) {
		a, b = b, a // it is the first whose seams are closed
	}
	next := &q.visits[q.count]
	next.visit, next.from = *v, a
	next.listed = k.List(&q.meetings, &w.shapes[a].geom, &w.shapes[b].geom, w.pose(a).Relative(w.pose(b)), func(partA, partB int32) bool {
		return w.partsMeet(solid, a, partA, b, partB)
	})
	if next.listed.Empty() {
		q.meet(w, k, next)
	} else if q.count++; q.meetings.Len() >= len(q.visits) {
		q.finish(w, k)
	}
}

func (q *compoundQueue) finish(w *World, k *worker) {
	q.meetings.Collide()
	for i := range q.count {
		q.meet(w, k, &q.visits[i])
	}
	q.meetings.Reset()
	q.count = 0
}

func (q *compoundQueue) meet(w *World, k *worker, v *compoundVisit) {
	fresh := len(k.fresh)
	touches, gap := k.Meet(&q.meetings, v.listed, &w.shapes[v.from].geom, nil)
	w.narrowPhase().adopt(k, v.pair, v.from, touches, vec{})
	w.narrowPhase().endVisit(k, &v.visit, gap, fresh)
}
