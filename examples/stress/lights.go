package main

import (
	"math/rand/v2"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

const (
	hallSide = 40 // metres, all of it in view
	// With a thousand lights, about four reach each point of the floor.
	lightRange, lightHeight = 1.55, 0.6
)

func fillLights(e *engine.Engine, count int) error {
	s, dark := e.Scene(), opt.Of(math32.RGB(0.004, 0.004, 0.006))
	s.Spawn(scene.At(0, 36, 27).LookAt(math32.Vec3(0, 0, 3)), scene.Camera{Far: 100})
	s.Spawn(scene.Sun{Intensity: opt.Float(0), NoShadow: true})
	s.Spawn(scene.Environment{Background: dark, Sky: dark, Ground: dark})
	s.Spawn(scene.Transform{Position: math32.Vec3(0, -0.5, 0), Scale: math32.Vec3(hallSide, 1, hallSide)}, scene.Model{Asset: library.Box})

	random := rand.New(rand.NewPCG(3, 4))
	somewhere := func(height float32) scene.Transform {
		return scene.At((random.Float32()-0.5)*(hallSide-1), height, (random.Float32()-0.5)*(hallSide-1))
	}
	for range 300 {
		s.Spawn(somewhere(0), scene.Model{Asset: library.Box})
	}
	for range count {
		s.Spawn(somewhere(lightHeight), scene.PointLight{Color: opt.Of(hue(random.Float32())), Intensity: opt.Float(0.6), Range: lightRange})
	}
	return nil
}
