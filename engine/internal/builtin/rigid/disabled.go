package rigid

import (
	"github.com/ingot3d/ingot/ecs"
)

// enabled is a store in which a disabled entity has nothing to read.
type enabled[T any] struct {
	*ecs.Store[T]
	disabled *ecs.Store[ecs.Disabled]
}

func enabledOf[T any](w *ecs.World) enabled[T] {
	return enabled[T]{ecs.StoreOf[T](w), ecs.StoreOf[ecs.Disabled](w)}
}

func (s enabled[T]) Has(e ecs.Entity) bool { return s.Store.Has(e) && !s.disabled.Has(e) }

func (s enabled[T]) Read(e ecs.Entity) *T {
	if value := s.Store.Read(e); value != nil && !s.disabled.Has(e) {
		return value
	}
	return nil
}

// watchDisabled takes a body and a joint away at once. Trackers bring them back.
func (b *Bodies) watchDisabled() {
	disabled := ecs.StoreOf[ecs.Disabled](b.world)
	disabled.OnAdd(func(e ecs.Entity, _ *ecs.Disabled) {
		b.CatchUp(e)
		b.forget(e)
		b.joints.forget(e)
	})
	disabled.OnRemove(func(e ecs.Entity, _ *ecs.Disabled) {
		b.markDirty(e)
		b.fresh.add(e)
	})
}
