package main

import (
	"errors"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/vehicles"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/vehicle"
)

const wheelRadius = 0.4

// startAt returns a place just above the track, facing along it.
func startAt(bearing float32) scene.Transform {
	lift := vec(0, 1, 0)
	return scene.Transform{Position: onTrack(bearing, 0).Add(lift)}.LookAt(onTrack(bearing+0.03, 0).Add(lift))
}

// spawnCar makes the car, and the camera that follows it.
func spawnCar(s *scene.Scene) (err error) {
	attach := func(parent ecs.Entity, components ...any) ecs.Entity {
		e := s.Spawn(components...)
		err = errors.Join(err, s.World().SetParent(e, parent))
		return e
	}
	box := func(at, size math32.Vector3) scene.Transform { return scene.Transform{Position: at, Scale: size} }
	const blue, glass, white = 0x1f5fc4, 0x1a232e, 0xf0efe8

	car := s.Spawn(startAt(0), scene.Body{Mass: 1200}, vehicles.Vehicle{Options: vehicle.Options{TopSpeed: 40}}, Driver{})
	attach(car, box(vec(0, 0, 0), vec(1.6, 0.5, 3.8)), painted(library.Box, blue), scene.Collider{})
	attach(car, box(vec(0, 0.46, 0.3), vec(1.4, 0.42, 1.8)), painted(library.Box, glass), scene.Collider{})
	attach(car, box(vec(0, 0.7, 0.3), vec(1.46, 0.06, 1.9)), painted(library.Box, white))
	attach(car, box(vec(0, 0.52, 1.75), vec(1.6, 0.05, 0.36)), painted(library.Box, white))

	onItsSide := math32.QuatAxisAngle(vec(0, 0, 1), math32.Pi/2)
	for _, side := range []float32{-1, 1} {
		attach(car, box(vec(0.55*side, 0.38, 1.75), vec(0.05, 0.26, 0.2)), painted(library.Box, glass))
		attach(car, box(vec(0.55*side, 0.08, 1.9), vec(0.36, 0.14, 0.04)), painted(library.Box, 0xd01818))
		for _, z := range []float32{-1.25, 1.25} {
			wheel := attach(car, scene.At(0.88*side, -0.25, z), vehicles.Wheel{Radius: wheelRadius})
			attach(wheel, scene.Transform{Rotation: onItsSide, Scale: vec(2*wheelRadius, 0.3, 2*wheelRadius)}, painted(library.Cylinder, 0x1c1c1e))
			attach(wheel, box(vec(0, 0, 0), vec(0.32, 0.5, 0.1)), painted(library.Box, white))
			attach(wheel, box(vec(0, 0, 0), vec(0.32, 0.1, 0.5)), painted(library.Box, white))
		}
	}
	s.Spawn(scene.Camera{}, Chase{Target: car, Heading: startAt(-0.25).Forward()})
	return err
}
