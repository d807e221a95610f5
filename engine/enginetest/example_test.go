package enginetest_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/script"
)

type Tally struct{ Presses int }

func (c *Tally) OnUpdate(ctx *script.Context) {
	if ctx.Input().Pressed(input.KeySpace) {
		c.Presses++
	}
}

func Example() {
	// A test passes its own t, and then needs neither SaveFolder nor Close.
	game := enginetest.New(new(testing.T), engine.Options{SaveFolder: os.TempDir()}, func(e *engine.Engine) error {
		e.Scene().Spawn(Tally{})
		return engine.Register[Tally](e, "Tally")
	})
	defer game.Engine().Close()

	game.Tap(input.KeySpace)
	game.Hold(30, input.KeySpace)

	entity, _ := enginetest.Find[Tally](game)
	fmt.Println("presses:", enginetest.Get[Tally](game, entity).Presses)
	// Output: presses: 2
}
