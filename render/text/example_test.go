package text_test

import (
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

func ExampleLayout() {
	const speech = "The bridge is out. Take the ferry."
	l := text.NewLayout(speech, text.Style{Size: 20, Width: 180, Align: text.AlignCenter})
	for _, line := range l.Lines() {
		fmt.Printf("%q\n", speech[line.Start:line.End])
	}

	layer := render.NewLayer(render.LayerOptions{Screen: true})
	l.Draw(layer, text.DrawOptions{Position: math32.Vec2(320, 40), Pivot: math32.Vec2(0.5, 0)})
	// Output:
	// "The bridge is out. "
	// "Take the ferry."
}
