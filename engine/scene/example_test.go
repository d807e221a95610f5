package scene_test

import (
	"fmt"
	"log"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// A ball 1 m across falls on to a floor whose top is at 0.5 m.
func Example() {
	e, err := engine.New(engine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()

	s := e.Scene()
	s.Spawn(scene.Transform{Scale: math32.Vec3(10, 1, 10)}, scene.Model{Asset: library.Box}, scene.Collider{})
	ball := s.Spawn(scene.At(0, 3, 0), scene.Model{Asset: library.Sphere}, scene.Collider{Shape: scene.ShapeSphere}, scene.Body{})

	for range 120 {
		if err := e.Frame(); err != nil {
			fmt.Println(err)
			return
		}
	}
	at, _ := scene.Get[scene.Transform](s, ball)
	fmt.Printf("at rest at %.1f m\n", at.Position.Y)
	// Output: at rest at 1.0 m
}
