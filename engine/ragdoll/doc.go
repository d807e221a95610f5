// Package ragdoll is the plugin that makes ragdolls of skeletons. It fits capsules to a model's skin, joins them
// within limits that its clips suggest, and blends between them and the animation.
//
//	err := e.Use(ragdoll.Plugin())
//	hero := s.Spawn(scene.Model{Asset: knight}, ragdoll.Ragdoll{})
//	scene.Edit[ragdoll.Ragdoll](s, hero).Active = true
package ragdoll
