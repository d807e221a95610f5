// Kickoff is football for cars, for up to four players: alone against a bot, in split screen or online.
//
//	go run ./examples/kickoff
//	go run ./examples/kickoff -split 2
//	go run ./examples/kickoff -host :7777
//	go run ./examples/kickoff -join INVITATION
//
// It takes the flags of [multiplayer.Run] and of package launch. With no display it writes kickoff.png.
package main

import (
	"os"

	"github.com/ingot3d/ingot/audio/speaker"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/window"
	"github.com/ingot3d/ingot/examples/kickoff/internal/game"
)

const usage = `Football for cars. The first side to score three wins, or the one that leads after three minutes.
WASD drives, left Shift boosts and Space is the hand brake. A second player at the keyboard has
the arrow keys, right Shift and Enter. Gamepads work too. Escape quits.`

func main() { os.Exit(multiplayer.Run(program(), os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	return launch.Program{
		Name:    game.Name,
		Usage:   usage,
		Options: engine.Options{Title: "Ingot kickoff", Window: window.Desktop(), Speaker: speaker.Default()},
		Frames:  270,
		Setup: func(e *engine.Engine) error {
			_, err := game.Setup(e)
			return err
		},
	}
}
