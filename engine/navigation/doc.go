// Package navigation is the plugin of pathfinding and crowds: a [Surface] has a navigation mesh, and each [Agent] walks on one.
//
//	err := e.Use(navigation.Plugin())
//
//	s.Spawn(navigation.Surface{}) // baked from the scene's static colliders
//	s.Spawn(scene.At(0, 1, 0), scene.Character{}, navigation.Agent{Pursue: player, StopDistance: 1.5})
//
// Packages [nav] and [crowd] do the work. The agents' state is in their components, and a mesh is worked out
// from the scene as it stands, so both are saved and roll back.
package navigation
