package dispatch

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/scene"
)

// starter is a script type with an OnStart or an OnDestroy.
type starter struct {
	typ     *scene.Type
	order   int
	waiting *side.Table[ecs.Entity] // those that have not started
	start   func(e ecs.Entity, chain int)
}

type unstarted struct {
	entity ecs.Entity
	chain  int // see [frame.Mail.Follow]
	kind   int // of the runner's starters
}

func (r *Runner) waits(u unstarted) bool { return r.starters[u.kind].waiting.Get(u.entity) == u.entity }

// start drops a disabled script from the list, and leaves it waiting for [Runner.wake].
func (r *Runner) start() {
	r.sweep()
	for i, sorted := 0, 0; i < len(r.unstarted); i++ {
		if i == sorted { // those that an OnStart spawns wait for the rest
			sorted = len(r.unstarted)
			slices.SortStableFunc(r.unstarted[i:], func(a, b unstarted) int { return cmp.Compare(r.starters[a.kind].order, r.starters[b.kind].order) })
		}
		switch next := r.unstarted[i]; {
		case !r.waits(next):
		case r.disabled.Has(next.entity):
			r.hasDormant = true
		default:
			r.starters[next.kind].start(next.entity, next.chain)
			r.sweep()
		}
	}
	r.unstarted = r.unstarted[:0]
}

func (r *Runner) wake(e ecs.Entity, _ *ecs.Disabled) { r.unstarted = r.appendWaiting(r.unstarted, e) }

func (r *Runner) appendWaiting(list []unstarted, e ecs.Entity) []unstarted {
	for kind := range r.starters {
		if u := (unstarted{e, 1, kind}); r.waits(u) {
			list = append(list, u)
		}
	}
	return list
}
