// Package game is all of kickoff but its window and speaker, so that a dedicated server can run it.
//
// Fixed steps play the match, and are the same on every machine. Frames move the cameras and the HUD.
package game

import (
	"errors"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/vehicles"
	"github.com/ingot3d/ingot/math32"
)

// Name is the game's, by which a server knows its clients.
const Name = "kickoff"

const seats = 4

var vec = math32.Vec3

func actions() (all []input.Action) {
	add := func(name string, first, second, pad input.Button) {
		all = append(all, input.Action{Name: name, Buttons: []input.Button{first, pad}}, input.Action{Name: "p2." + name, Buttons: []input.Button{second}})
	}
	add("forward", input.KeyW, input.KeyUp, input.PadRightTrigger)
	add("back", input.KeyS, input.KeyDown, input.PadLeftTrigger)
	add("left", input.KeyA, input.KeyLeft, input.PadLeftStickLeft)
	add("right", input.KeyD, input.KeyRight, input.PadLeftStickRight)
	add("boost", input.KeyLeftShift, input.KeyRightShift, input.PadEast)
	add("handbrake", input.KeySpace, input.KeyEnter, input.PadSouth)
	return all
}

// Setup builds the stadium. The caller starts a game with the session.
func Setup(e *engine.Engine) (*multiplayer.Session, error) {
	session, err := multiplayer.Use(e, multiplayer.Options{Name: Name, Players: seats, Spawn: spawnPlayer})
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		e.Use(vehicles.Plugin()),
		e.Use(particles.Plugin()),
		e.Actions().Define(actions()...),
		engine.Register[Match](e, "Match"),
		engine.Register[Ball](e, "Ball"),
		engine.Register[Car](e, "Car"),
		engine.Register[Chase](e, "Chase"),
		engine.Register[Pointer](e, "Pointer"),
		engine.AddSystem(e, newHUD),
	)
	if err != nil {
		return nil, err
	}
	s, w := e.Scene(), &workshop{assets: e.Assets()}
	buildStadium(s, w)
	spawnCameras(s)
	spawnMatch(s, w)
	return session, w.err
}
