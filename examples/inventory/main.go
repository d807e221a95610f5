// Inventory is the menu of a role-playing game in a pixel-art theme: slots with drag and
// drop, a minimap that is a widget of its own, and a dialogue box of rich text.
//
//	go run ./examples/inventory
//
// Drag things with the mouse, or pick up and drop with Enter or a gamepad's south button.
// With no display it writes inventory.png.
//
// It takes the flags of package launch.
package main

import (
	"os"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/window"
)

const usage = `An inventory, a minimap and a dialogue box. Drag things with the mouse, or pick up and
drop with Enter or a gamepad's south button. Escape or the east button puts a thing back.`

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }

func program() launch.Program {
	return launch.Program{
		Name:    "inventory",
		Usage:   usage,
		Options: engine.Options{Title: "Ingot inventory", Window: window.Desktop()},
		Frames:  180,
		Setup:   new(game).setup,
	}
}
