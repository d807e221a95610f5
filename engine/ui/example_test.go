package ui_test

import (
	"fmt"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
)

func Example() {
	root := ui.New(ui.Options{})
	root.Push(ui.NewPanel(
		ui.NewButton("Play", func() { fmt.Println("playing") }),
		ui.NewButton("Quit", root.Clear),
	), ui.ScreenOptions{})

	var queue input.Queue
	queue.MoveTo(root.Find("Play").Rect().Center())
	queue.Press(input.MouseLeft)
	queue.Release(input.MouseLeft)

	root.Update(&queue, ui.Tick{Width: 1280, Height: 720, Elapsed: 1.0 / 60})
	fmt.Println("the game saw the click:", queue.BeginFrame().Pressed(input.MouseLeft))
	// Output:
	// playing
	// the game saw the click: false
}
