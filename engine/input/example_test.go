package input_test

import (
	"fmt"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// A click that comes and goes between two frames reaches the next frame, and
// the next fixed step, even when that is some frames away.
func ExampleQueue() {
	var queue input.Queue
	queue.MoveTo(math32.Vec2(40, 30))
	queue.Press(input.MouseLeft)
	queue.Release(input.MouseLeft)

	for frame, steps := range []int{0, 2} {
		fmt.Println("frame", frame, queue.BeginFrame().Pressed(input.MouseLeft))
		for range steps {
			fmt.Println("  step", queue.BeginStep().Pressed(input.MouseLeft))
		}
	}
	// Output:
	// frame 0 true
	// frame 1 false
	//   step true
	//   step false
}

func ExampleState_Events() {
	var queue input.Queue
	queue.MoveTo(math32.Vec2(40, 30))
	queue.Press(input.MouseLeft)
	queue.MoveTo(math32.Vec2(90, 30))

	for _, e := range queue.BeginFrame().Events() {
		if e.Kind == input.Press {
			fmt.Println(e.Button, "at", e.Cursor.X, e.Cursor.Y)
		}
	}
	// Output: MouseLeft at 40 30
}
