// Foundry is a whole 2D game: catch ingots while they are hot, and stomp on the slag.
//
//	go run ./examples/foundry
//
// Run with the arrows or A and D, jump with Space, and pause with Escape, or use a
// gamepad. Each ingot caught in the air adds to a chain that multiplies the score,
// until one goes cold or the smith is hurt.
//
// It takes the flags of package launch, and adds score and lives to the report of
// -json. Options and the best score are kept in the user's configuration folder,
// unless it runs headless.
package main

import (
	"math/rand/v2"
	"os"

	"github.com/ingot3d/ingot/audio/speaker"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/window"
	"github.com/ingot3d/ingot/examples/foundry/internal/game"
)

const title = "Foundry"

func main() {
	program := launch.Program{
		Name:  "foundry",
		Usage: "Catch ingots while they are hot, and stomp on the slag. The arrows run, Space jumps and Escape pauses.",
		Options: engine.Options{
			Title: title, Window: window.Desktop(), Speaker: speaker.Default(), Files: game.Files,
			Width: 960, Height: 540, SaveFolder: "ingot-foundry",
			Samples: 1, // pixel art needs no anti-aliasing
		},
		Setup: func(e *engine.Engine) error {
			if e.Window().Headless() {
				return game.Setup(e, game.Options{})
			}
			return game.Setup(e, game.Options{Keep: true, Seed: rand.Uint64()})
		},
		Report: func(e *engine.Engine) map[string]any {
			round := engine.Resource[game.Game](e).Round
			return map[string]any{"score": round.Score, "lives": round.Lives}
		},
	}
	os.Exit(program.Run(os.Args[1:], os.Stdout, os.Stderr))
}
