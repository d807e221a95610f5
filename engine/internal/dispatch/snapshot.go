package dispatch

import (
	"errors"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/frame"
)

// backlog is what a runner has yet to do.
type backlog struct {
	Unstarted []unstarted
	Dormant   []unstarted // that wait to be enabled
	Relisten  []ecs.Entity
	Letters   []frame.SavedLetter
}

// Attach puts the runner in its world's snapshots. A script that had started does not start again.
func (r *Runner) Attach() error {
	r.world.BeforeSave(func() {
		r.attach()
		r.State().Mail.Keep(r.world)
	})
	dormant := ecs.NewQuery1(r.world, ecs.Read[ecs.Disabled]())
	save := func(b *backlog) {
		b.Unstarted, b.Relisten = append(emptied(b.Unstarted), r.unstarted...), append(emptied(b.Relisten), r.relisten...)
		b.Unstarted = slices.DeleteFunc(b.Unstarted, func(u unstarted) bool { return !r.waits(u) })
		b.Dormant = emptied(b.Dormant)
		for e := range dormant.All() {
			b.Dormant = r.appendWaiting(b.Dormant, e)
		}
		var err error
		if b.Letters, err = r.State().Mail.Save(emptied(b.Letters)); err != nil {
			r.State().Host.Fail(err)
		}
	}
	return errors.Join(
		ecs.Keep(r.world, "ingot.contacts", &r.begun),
		ecs.Keep(r.world, "ingot.loaded", &r.loaded),
		ecs.Attach(r.world, "ingot.scripts", ecs.Attachment[backlog]{Save: save, Restore: r.restore}),
	)
}

// emptied is never nil, since a hash tells that from empty.
func emptied[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list[:0]
}

func (r *Runner) restore(b *backlog) {
	for _, u := range r.unstarted {
		*r.starters[u.kind].waiting.At(u.entity) = ecs.None
	}
	for i := 0; r.hasDormant && i < len(r.starters); i++ {
		r.starters[i].waiting.Clear()
	}
	r.unstarted, r.relisten, r.hasDormant = r.unstarted[:0], append(r.relisten[:0], b.Relisten...), len(b.Dormant) > 0
	for n, list := range [...][]unstarted{b.Unstarted, b.Dormant} {
		for _, u := range list {
			if uint(u.kind) >= uint(len(r.starters)) { // from a process that registered more
				continue
			}
			if *r.starters[u.kind].waiting.At(u.entity) = u.entity; n == 0 {
				r.unstarted = append(r.unstarted, u)
			}
		}
	}
	r.State().Mail.Restore(b.Letters)
}
