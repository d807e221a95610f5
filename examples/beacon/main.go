// Beacon is a whole 3D game: cross the islands, gather embers and light the lighthouse.
//
//	go run ./examples/beacon
//
// Walk with W, A, S and D, look with the mouse, jump with Space and pause with Escape,
// or use a gamepad. It takes the flags of package launch.
package main

import (
	"os"

	"github.com/ingot3d/ingot/audio/speaker"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/window"
	"github.com/ingot3d/ingot/examples/beacon/internal/game"
)

func main() {
	program := launch.Program{
		Name:    "beacon",
		Usage:   "Cross the islands and light the lighthouse. W, A, S and D walk, the mouse looks, Space jumps and Escape pauses.",
		Options: engine.Options{Title: "Beacon", Window: window.Desktop(), Speaker: speaker.Default(), Files: game.Files},
		Frames:  30,
		Setup:   game.Setup,
	}
	os.Exit(program.Run(os.Args[1:], os.Stdout, os.Stderr))
}
