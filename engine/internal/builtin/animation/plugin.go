// Package animation is the plugin that advances the clips of models and sprites, poses models, and places what is attached to them.
package animation

import (
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
)

// Plugin returns the feature for one engine. Clips advance after scripts' OnFixedUpdate, just before bodies move.
func Plugin() plugin.Plugin {
	return plugin.Plugin{Name: plugin.Animation, Before: []string{plugin.RigidBodies}, Components: components(), Subsystem: start}
}

func start(s *scene.Scene) (plugin.Subsystem, error) {
	animators, attached, nodes := newAnimators(s), newAttachments(s), newNodes(s)
	scene.Provide(s, animators)
	const running = plugin.Simulate | plugin.Play
	return plugin.Subsystem{Tasks: []plugin.Task{
		{Phase: plugin.Input, Modes: running, Run: attached.placeNew},
		{Phase: plugin.PreStep, Modes: running, Run: attached.placeNew},
		{Phase: plugin.Physics, Run: animators.step},
		{Phase: plugin.Physics, Modes: running, Run: attached.placeAll},
		{Phase: plugin.Pose, Modes: running, Run: attached.placeNew},
		{Phase: plugin.EndFrame, Modes: plugin.Always, Run: nodes.review},
	}}, nil
}
