package main

import (
	"errors"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

const (
	stairs     = 6
	rise       = 0.22
	tread      = 0.4
	deckHeight = stairs * rise
)

// buildYard makes a deck with a stair in front and a ramp to its left, and a stool to walk into.
func buildYard(s *scene.Scene) error {
	block := func(t scene.Transform, rgb uint32) { s.Spawn(t, painted(library.Box, rgb), scene.Collider{}) }
	block(scene.Transform{Position: vec(0, -0.5, 0), Scale: vec(200, 1, 200)}, 0x6f7f6a)
	for i := range stairs {
		depth := 2 + tread*float32(stairs-1-i)
		block(scene.Transform{Position: vec(0.75, rise*(float32(i)+0.5), depth/2-3), Scale: vec(5.5, rise, depth)}, 0xaaa59b)
	}
	const slope, length = 0.32, 4.4
	tilt := math32.QuatEuler(0, 0, slope)
	block(scene.Transform{
		Position: vec(-2, deckHeight, -2).Sub(tilt.Rotate(vec(length/2, 0.08, 0))), Rotation: tilt, Scale: vec(length, 0.16, 2),
	}, 0x9c7a52)

	s.Spawn(scene.At(-5, 8, 5).LookAt(math32.Vector3{}), scene.Sun{Intensity: opt.Float(2.8), ShadowDistance: 22})
	s.Spawn(scene.Environment{Sky: opt.Of(math32.RGB(0.36, 0.44, 0.58)), Background: opt.Of(math32.Hex(0x9db4cc)), Fog: 0.008})
	s.Spawn(scene.At(3, 4.4, 10).LookAt(vec(-1.2, 0.7, 0.4)), scene.Camera{FieldOfView: math32.DegToRad(38)}, Director{})
	return spawnStool(s, vec(-5.4, 0, 1.2))
}

// spawnStool makes one body of five colliders.
func spawnStool(s *scene.Scene, at math32.Vector3) error {
	stool := s.Spawn(scene.Transform{Position: at}, scene.Body{Mass: 5})
	part := func(position, size math32.Vector3) error {
		e := s.Spawn(scene.Transform{Position: position, Scale: size}, painted(library.Box, 0xb9824a), scene.Collider{})
		return s.World().SetParent(e, stool)
	}
	err := part(vec(0, 0.64, 0), vec(0.6, 0.08, 0.6))
	for _, foot := range [][2]float32{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		err = errors.Join(err, part(vec(0.24*foot[0], 0.3, 0.24*foot[1]), vec(0.07, 0.6, 0.07)))
	}
	return err
}
