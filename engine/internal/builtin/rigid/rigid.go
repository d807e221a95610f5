// Package rigid is the plugin of rigid bodies, characters and joints. It keeps a physics world level
// with a scene's components, steps it, and writes the results back.
package rigid

import (
	"cmp"

	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/physics"
)

// Plugin returns the feature for one engine.
func Plugin() plugin.Plugin {
	hulls := &hulls{of: map[hullKey]hull{}}
	return plugin.Plugin{
		Name:       plugin.RigidBodies,
		Components: components(),
		Subsystem:  func(s *scene.Scene) (plugin.Subsystem, error) { return start(s, hulls) },
		Observe:    reviewServed,
	}
}

// reviewServed stands in for the end of a frame on a dedicated server.
func reviewServed(status plugin.Status) {
	if status.Served && !status.Scene.Closed() {
		scene.Service[scene.Bodies](status.Scene).(*Bodies).Review()
	}
}

func start(s *scene.Scene, hulls *hulls) (plugin.Subsystem, error) {
	world, err := physics.NewWorld(s.Options().Physics)
	if err != nil {
		return plugin.Subsystem{}, err
	}
	b := newBodies(s, world, hulls)
	scene.Provide[scene.Bodies](s, b)
	sync := func(ctx *script.Context) { ctx.Fail(b.Sync()) }
	return plugin.Subsystem{
		Tasks: []plugin.Task{
			// While editing too, so that an editor's queries and outlines are right.
			{Phase: plugin.Input, Modes: plugin.Always, Run: sync},
			// So that a step is the same whether or not a snapshot, which syncs, was taken before it.
			{Phase: plugin.PreStep, Modes: plugin.Simulate | plugin.Play, Run: sync},
			{Phase: plugin.Physics, Modes: plugin.Simulate | plugin.Play, Run: func(ctx *script.Context) { ctx.Fail(b.Step(ctx.Delta())) }},
			{Phase: plugin.EndFrame, Run: sync},
			{Phase: plugin.EndFrame, Run: func(*script.Context) { b.Review() }},
		},
		Close: world.Close,
	}, b.attach()
}

// Sync brings physics up to date with the components that changed.
//
// An error names the first entity whose components physics refused. Such an
// entity has no body, or keeps its old pose, and the rest of the scene goes on.
func (b *Bodies) Sync() error {
	if b.scene.Closed() {
		return nil
	}
	b.followReloads()
	b.shapes.sweep(b.scene.Assets())
	return b.sync()
}

// Step syncs, advances physics by dt seconds, and writes the results to the components of each entity that moved.
func (b *Bodies) Step(dt float32) error {
	if b.scene.Closed() {
		return nil
	}
	refused := b.sync()
	return cmp.Or(b.step(dt), refused)
}
