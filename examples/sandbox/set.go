package main

import (
	_ "embed"
	"errors"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

//go:generate go run github.com/ingot3d/ingot/render/cmd/ingot-shader floor.glsl
//go:embed floor.shader
var floorShader []byte

// buildSet puts a floor, light and a camera around a heap of the given reach.
func buildSet(e *engine.Engine, floorPath string, reach float32) error {
	floor, err := loadFloor(e.Assets(), floorPath, reach)
	if err != nil {
		return err
	}
	s, side := e.Scene(), 100*reach
	s.Spawn(scene.Transform{Scale: math32.Vec3(side, 1, side)}, scene.Model{Asset: library.Plane, Material: floor, NoShadow: true})
	s.Spawn(scene.At(0, -1, 0), scene.Collider{
		Shape: scene.ShapeBox, Size: math32.Vec3(side, 2, side), Surface: physics.Surface{Friction: opt.Float(0.9)},
	})

	s.Spawn(scene.At(-6, 7, 4).LookAt(math32.Vector3{}), scene.Sun{
		Color: opt.Of(math32.Hex(0xffefd8)), Intensity: opt.Float(3.2), ShadowDistance: 4 * reach,
	})
	s.Spawn(scene.Environment{
		Sky:        opt.Of(math32.RGB(0.34, 0.42, 0.58)),
		Ground:     opt.Of(math32.RGB(0.12, 0.11, 0.11)),
		Background: opt.Of(math32.Hex(0x323c4e)),
	})
	s.Spawn(
		scene.Camera{FieldOfView: math32.DegToRad(40), Far: side},
		Orbit{Target: math32.Vec3(0, 0.24*reach, 0), Distance: 2.2 * reach, Yaw: 0.35, Pitch: 0.3},
		Thrower{Speed: 5 * reach},
	)
	return nil
}

// loadFloor returns the material of the user's shader, at its own defaults, or
// that of floor.glsl. The shader alone says where its parameters lie.
func loadFloor(assets *library.Library, path string, reach float32) (library.Material, error) {
	if path != "" {
		return assets.LoadMaterial(path)
	}
	shader, err := render.ParseShader(floorShader)
	if err != nil {
		return 0, err
	}
	values := material.NewValues(shader)
	err = errors.Join(
		material.Set(values, "stone", math32.Hex(0x6b7585)),
		material.Set(values, "brass", math32.Hex(0xe0aa4e)),
		material.Set(values, "haze", math32.Hex(0x323c4e)),
		material.Set(values, "ring", 0.92*reach),
	)
	if err != nil {
		return 0, err
	}
	return assets.AddMaterial(values)
}
