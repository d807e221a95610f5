package engine

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// AddSystem adds plain functions to the loop. Each scene that runs scripts calls
// build once, before its next frame, so that the system can keep its queries.
func AddSystem(e *Engine, build func(*scene.Scene) script.System) error {
	return e.registry.AddSystem(build)
}

// Send is [script.Send] for code outside the running scene's scripts. Sent
// between frames, the event arrives at the start of the next.
func Send[E any](e *Engine, target ecs.Entity, event E) {
	script.Send(e.current.scripts.Sender(), target, event)
}

// Broadcast is like [Send], to every script that handles an E.
func Broadcast[E any](e *Engine, event E) { script.Broadcast(e.current.scripts.Sender(), event) }

func scriptSubsystem(s *scene.Scene) (plugin.Subsystem, error) {
	r := scene.Service[*stage](s).scripts
	prepare := func(ctx *script.Context) { ctx.Fail(r.Prepare()) }
	return plugin.Subsystem{
		Tasks: []plugin.Task{
			{Phase: plugin.BeginFrame, Run: prepare},
			{Phase: plugin.Input, Run: func(ctx *script.Context) {
				prepare(ctx) // a menu may have registered more
				for _, event := range ctx.Input().Events() {
					r.Input(event)
				}
			}},
			{Phase: plugin.FixedUpdate, Run: func(ctx *script.Context) { prepare(ctx); r.FixedUpdate() }},
			{Phase: plugin.Collisions, Run: func(*script.Context) { r.Collisions() }},
			{Phase: plugin.Update, Run: func(*script.Context) { r.Update() }},
			{Phase: plugin.LateUpdate, Run: func(*script.Context) { r.LateUpdate() }},
		},
		Close: r.Close,
	}, r.Attach()
}
