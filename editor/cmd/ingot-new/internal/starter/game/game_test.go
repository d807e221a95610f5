package game

import (
	"os"
	"testing"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
)

// play starts the game with no window, and lets it settle. Each frame is 1/60 s.
func play(t *testing.T) *enginetest.Game {
	game := enginetest.New(t, engine.Options{Files: os.DirFS(".."), Width: 320, Height: 180}, Setup)
	game.Run(30)
	return game
}

func TestThePlayerWalksAndJumps(t *testing.T) {
	game := play(t)
	_, start := enginetest.Find[Player](game)

	game.HoldAction(30, "right")
	game.TapAction("jump")
	game.Run(20)
	if _, now := enginetest.Find[Player](game); now.X < start.X+1 || now.Y < start.Y+0.5 {
		t.Errorf("from %v the player should be to the right and in the air, but is at %v", start, now)
	}
}

func TestAFallStartsTheLevelAgain(t *testing.T) {
	game := play(t)
	first := game.Engine().Scene()
	game.HoldAction(120, "back")
	game.RunUntil(300, first.Closed)
}
