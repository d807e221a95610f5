package dispatch

import (
	"errors"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/events"
)

// AddSystem has every runner call build once, and then run what it returns.
func (r *Registry) AddSystem(build func(*scene.Scene) script.System) error {
	if build == nil {
		return errors.New("add system: the function is nil; give one that returns a script.System")
	}
	r.scripts = append(r.scripts, func(r *Runner) participant {
		system := build(r.scene)
		return participant{system.Order, func() {
			subscribeSystem(r, r.fixedUpdates, system.FixedUpdate)
			subscribeSystem(r, r.updates, system.Update)
			subscribeSystem(r, r.lateUpdates, system.LateUpdate)
		}}
	})
	return nil
}

func subscribeSystem[E any](r *Runner, topic *events.Topic[E], f func(*script.Context)) {
	if f == nil {
		return
	}
	topic.Subscribe(func(E) {
		if !r.scene.Closed() {
			r.State().Entity = ecs.None
			f(r.Context())
		}
	}).Keep()
}
