package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/vehicles"
	"github.com/ingot3d/ingot/math32"
)

func TestTheCarLapsTheHillsOnItsWheels(t *testing.T) {
	game := enginetest.New(t, engine.Options{}, setup)
	s := game.Engine().Scene()
	car, last := enginetest.Find[Driver](game)
	var turned float32
	wide, upright, low, high := float32(0), float32(1), float32(9), float32(0)
	game.RunUntil(45*60, func() bool {
		place := s.Local(car)
		at := place.Position
		turned, last = turned+math32.Atan2(last.X*at.Z-last.Z*at.X, last.X*at.X+last.Z*at.Z), at
		clear := at.Y - ground(at.X, at.Z).Y
		wide, upright, low, high = max(wide, offTrack(at)), min(upright, place.Rotation.Rotate(vec(0, 1, 0)).Y), min(low, clear), max(high, clear)
		return turned > 2*math32.Pi
	})
	t.Logf("%.1f m off line, %.2f to %.2f m above the ground", wide, low, high)
	assert.Less(t, wide, float32(halfWidth))
	assert.Greater(t, upright, float32(0.9))
	assert.Greater(t, low, float32(0.4))
	assert.Less(t, high, float32(1.6))
	camera, _ := enginetest.Find[Chase](game)
	assert.InDelta(t, 8, s.Local(camera).Position.Distance(last), 1)
	assert.Empty(t, s.Warnings())
}

func TestThePlayerDrivesReversesParksAndRecovers(t *testing.T) {
	game := enginetest.New(t, engine.Options{}, setup)
	s := game.Engine().Scene()
	car, _ := enginetest.Find[Driver](game)
	speed := func() float32 { return enginetest.Get[vehicles.Vehicle](game, car).State.Speed }
	game.Hold(100, input.KeyW)
	assert.Greater(t, speed(), float32(5))
	game.Hold(130, input.KeyS)
	assert.Less(t, speed(), float32(-2))
	game.Hold(240, input.KeySpace)
	state, _ := s.Physics().BodyState(s.BodyOf(car))
	assert.False(t, state.Awake)

	*scene.Edit[scene.Transform](s, car) = scene.Transform{Position: onTrack(1, 8).Add(vec(0, 2, 0)), Rotation: math32.QuatEuler(0, 0, math32.Pi)}
	game.Run(90)
	game.Tap(input.KeyR)
	game.Run(90)
	assert.Less(t, offTrack(s.Local(car).Position), float32(1))
	assert.Greater(t, s.Local(car).Rotation.Rotate(vec(0, 1, 0)).Y, float32(0.9))
}
