// Package models is the plugin that draws a scene in 3D: its models, lights and environment.
package models

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// Plugin returns the feature for one engine.
func Plugin() plugin.Plugin {
	var shared *cache // nil until something is drawn
	return plugin.Plugin{
		Name:       plugin.Models,
		Components: components(),
		Subsystem: func(s *scene.Scene) (plugin.Subsystem, error) {
			var m *extractor // likewise
			var others listed
			extract := func(f *plugin.Frame) {
				if shared == nil || shared.renderer != f.Renderer {
					shared = newCache(f, s.Assets())
				}
				if m == nil {
					m = newExtractor(shared, s)
				}
				shared.sweep()
				m.extract(f, shared)
			}
			return plugin.Subsystem{
				Tasks: []plugin.Task{
					{Phase: plugin.EndFrame, Run: warnOfOthers[scene.Sun](s, "the scene has another Sun, so this one gives no light; remove one")},
					{Phase: plugin.EndFrame, Run: warnOfOthers[scene.Environment](s, "the scene has another Environment, so this one does nothing; remove one")},
				},
				Extract: extract,
				Prepare: func(f *plugin.Frame) { others.draw(f.Models, m.gpu, shared) },
				Close: func() {
					if m != nil {
						m.close()
					}
				},
			}, nil
		},
	}
}

// warnOfOthers returns a task that names all but the first entity with a component of which only that one counts.
func warnOfOthers[T any](s *scene.Scene, mistake string) func(*script.Context) {
	all := ecs.NewQuery1(s.World(), ecs.Read[T]())
	return func(*script.Context) {
		first := true
		for e := range all.All() {
			if !first {
				s.Warn(e, mistake)
			}
			first = false
		}
	}
}
