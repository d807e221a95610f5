package dispatch

import (
	"errors"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// AddSystem has every runner call build once, and then run what it returns.
func (r *Registry) AddSystem(build func(*scene.Scene) script.System) error {
	if build == nil {
		return errors.New("add system: the function is nil; give one that returns a script.System")
	}
	r.scripts = append(r.scripts, func(r *Runner) {
		system := build(r.scene)
		call := func(f func(*script.Context)) {
			if !r.scene.Closed() {
				r.State().Entity = ecs.None
				f((*script.Context)(&r.context))
			}
		}
		if system.FixedUpdate != nil {
			r.fixedUpdates.Subscribe(func(fixedUpdateEvent) { call(system.FixedUpdate) }).Keep()
		}
		if system.Update != nil {
			r.updates.Subscribe(func(updateEvent) { call(system.Update) }).Keep()
		}
	})
	return nil
}
