package editor_test

import (
	"os"

	"github.com/ingot3d/ingot/editor"
	"github.com/ingot3d/ingot/engine"
)

type Coin struct{ Worth int }

// The main of a game's own editor, whose inspector can add and edit a Coin.
func ExampleProgram() {
	program := editor.Program{
		Options: engine.Options{Title: "Maze"}, // a main adds Window: window.Desktop()
		Scene:   "assets/level.scene",
		Setup:   func(e *engine.Engine) error { return engine.Register[Coin](e, "Coin") },
	}
	os.Exit(program.Run(os.Args[1:], os.Stdout, os.Stderr))
}
