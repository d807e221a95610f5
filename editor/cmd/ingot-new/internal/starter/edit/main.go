// Edit opens the level in the editor, with the game's own scripts. Run it from the game's folder:
//
//	go run ./edit
package main

import (
	"os"

	"github.com/ingot3d/ingot/audio/speaker"
	"github.com/ingot3d/ingot/editor"
	"github.com/ingot3d/ingot/editor/cmd/ingot-new/internal/starter/game"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/window"
)

func main() {
	program := editor.Program{
		Name:    game.Name + "-edit",
		Options: engine.Options{Window: window.Desktop(), Speaker: speaker.Default(), SaveFolder: game.Name + "-edit"},
		Scene:   game.Level,
		Setup:   game.Register,
	}
	os.Exit(program.Run(os.Args[1:], os.Stdout, os.Stderr))
}
