// Package vehicles is the plugin of cars: a [Vehicle] on an entity with a dynamic Body, and a [Wheel] on each of some children.
//
//	err := e.Use(vehicles.Plugin())
//
//	car := s.Spawn(scene.At(0, 1, 0), scene.Body{Mass: 1200}, scene.Collider{Shape: scene.ShapeBox, Size: size}, vehicles.Vehicle{})
//	err = s.World().SetParent(s.Spawn(scene.At(-0.8, -0.3, -1.3), vehicles.Wheel{}), car) // and three more
//
//	scene.Edit[vehicles.Vehicle](s, car).Input = vehicle.Input{Throttle: 1}
//
// Package [vehicle] does the physics. All state is in the components, so it is saved and rolls back.
package vehicles
