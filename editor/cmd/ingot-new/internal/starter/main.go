// This program is the game. Its assets are inside it, so the binary is all that a player needs.
package main

import (
	"embed"
	"os"

	"github.com/ingot3d/ingot/audio/speaker"
	"github.com/ingot3d/ingot/editor/cmd/ingot-new/internal/starter/game"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/window"
)

//go:embed assets
var files embed.FS

func main() {
	program := launch.Program{
		Name:    game.Name,
		Usage:   "W, A, S and D walk, and Space jumps.",
		Options: engine.Options{Title: game.Name, Window: window.Desktop(), Speaker: speaker.Default(), Files: files, SaveFolder: game.Name},
		Frames:  30,
		Setup:   game.Setup,
	}
	os.Exit(program.Run(os.Args[1:], os.Stdout, os.Stderr))
}
