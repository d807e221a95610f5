// Rally drives a car round a dirt track over height-field hills, with a chase camera.
//
//	go run ./examples/rally
//
// The car follows the track until WASD, the arrow keys or a gamepad take over. Space is the hand
// brake, R puts the car back on the track, and Escape quits. With no display it writes rally.png.
//
// It takes the flags of package launch.
package main

import (
	"errors"
	"os"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/vehicles"
	"github.com/ingot3d/ingot/engine/window"
)

const usage = `A car on a dirt track. WASD or the arrow keys drive, Space is the hand brake,
R puts the car back on the track, and Escape quits.`

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	return launch.Program{
		Name:    "rally",
		Usage:   usage,
		Options: engine.Options{Title: "Ingot rally", Window: window.Desktop()},
		Frames:  60,
		Setup:   setup,
	}
}

func setup(e *engine.Engine) error {
	action := func(name string, buttons ...input.Button) input.Action {
		return input.Action{Name: name, Buttons: buttons}
	}
	return errors.Join(
		e.Use(vehicles.Plugin()),
		e.Actions().Define(
			action("forward", input.KeyW, input.KeyUp, input.PadRightTrigger),
			action("back", input.KeyS, input.KeyDown, input.PadLeftTrigger),
			action("left", input.KeyA, input.KeyLeft, input.PadLeftStickLeft),
			action("right", input.KeyD, input.KeyRight, input.PadLeftStickRight),
			action("handbrake", input.KeySpace, input.PadSouth),
			action("recover", input.KeyR, input.PadNorth),
		),
		engine.Register[Driver](e, "Driver"),
		engine.Register[Chase](e, "Chase"),
		buildStage(e.Scene()),
		spawnCar(e.Scene()),
	)
}
