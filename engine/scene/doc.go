// Package scene holds what is in a game's world: entities, their components,
// and the physics that moves them.
//
//	s := e.Scene() // e is an *engine.Engine
//	s.Spawn(scene.Camera{}, scene.At(0, 2, 6).LookAt(math32.Vec3(0, 1, 0)))
//	s.Spawn(scene.Transform{Scale: math32.Vec3(10, 0.2, 10)}, scene.Model{Asset: library.Box}, scene.Collider{})
//	ball := s.Spawn(scene.At(0, 3, 0), scene.Model{Asset: library.Sphere}, scene.Collider{}, scene.Body{})
//	scene.Edit[scene.Body](s, ball).Velocity.X = 2
//
// Components are exported plain data and handles, and their zero values are
// useful. Any of them can be added, changed or removed at any time. What they
// stand for at run time, such as a physics body or a GPU instance, is kept
// apart and follows them; an entity that does not change costs nothing.
//
// The engine's LoadScene and [Scene.Save] keep a scene in a JSON file, with the components that
// are in its [Types] and a stable [ID] for each entity. [Scene.Instantiate] adds
// a [Prefab], and [Scene.Clone] makes the copy that play mode runs.
// What only an editor needs is in [Scene.Tools].
//
// A scene needs no GPU, and belongs to one goroutine.
package scene
