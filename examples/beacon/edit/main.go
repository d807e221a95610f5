// Edit opens Beacon's level in the editor, with the game's own components and scripts.
//
//	go run ./examples/beacon/edit  # from the checkout; elsewhere, name the scene
package main

import (
	"os"

	"github.com/ingot3d/ingot/audio/speaker"
	"github.com/ingot3d/ingot/editor"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/window"
	"github.com/ingot3d/ingot/examples/beacon/internal/game"
)

func main() {
	program := editor.Program{
		Name:    "beacon-edit",
		Options: engine.Options{Window: window.Desktop(), Speaker: speaker.Default()},
		Scene:   "examples/beacon/internal/game/" + game.Level,
		Setup:   game.Register,
	}
	os.Exit(program.Run(os.Args[1:], os.Stdout, os.Stderr))
}
