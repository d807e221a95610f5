package xvfb_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/ingot3d/ingot/engine/enginetest/xvfb"
)

func Example() {
	var t *testing.T // the test's own

	display := xvfb.New(t, xvfb.Options{WindowManager: true})
	game := exec.CommandContext(t.Context(), "./game")
	game.Env = append(os.Environ(), "DISPLAY="+display.Name())
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	display.Do("windowactivate", "--sync", display.Window("My game"), "key", "alt+F4")
	if err := game.Wait(); err != nil {
		t.Errorf("closing the window: %v", err)
	}
}
