package ui_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
)

// Random input meets callbacks that change the tree at random.
func TestRandomUseLeavesNoButtonDown(t *testing.T) {
	buttons := []input.Button{
		input.MouseLeft, input.MouseLeft, input.KeyEnter, input.KeySpace, input.KeyEscape, input.KeyTab, input.KeyUp, input.KeyDown,
		input.KeyLeft, input.KeyEnd, input.KeyPageDown, input.KeyBackspace, shift, input.PadSouth, input.PadLeftStickDown, input.WheelDown,
	}
	g, random := newRig(t), rand.New(rand.NewPCG(3, 4))
	var nodes []*ui.Node
	var change func()
	open := func() {
		list := ui.NewList(ui.NewKeyButton(ui.KeyButtonOptions{OnChange: func(input.Button) { change() }}))
		for range 4 {
			list.Add(ui.NewButton("b", change), ui.NewSlider(ui.SliderOptions{OnChange: func(float32) { change() }}))
		}
		slot := func() ui.Widget {
			s := ui.NewSlot(ui.SlotOptions{OnDrop: func(*ui.Slot) { change() }}, ui.NewLabel("s"))
			s.SetTooltip(ui.NewLabel("tip"))
			return s
		}
		list.Insert(0, ui.NewGrid(2, slot(), slot()), ui.NewDropdown(ui.DropdownOptions{Choices: []string{"x", "y"}, OnChange: func(int) { change() }}))
		panel := ui.NewPanel(ui.NewTextField(ui.TextFieldOptions{OnChange: func(string) { change() }}), ui.NewList(list, ui.NewButton("b", change)))
		nodes = append(nodes[:0], &panel.Node, &list.Node, &list.Node)
		for n := range list.Children() {
			nodes = append(nodes, n)
		}
		g.Push(panel, ui.ScreenOptions{Kind: ui.ScreenKind(random.IntN(5))})
	}
	changes := 0
	change = func() {
		n, on := nodes[random.IntN(len(nodes))], random.IntN(2) == 0
		changes++
		[]func(){open, g.Pop, n.Remove, n.Focus, n.ScrollIntoView, func() { n.SetHidden(on) }, func() { n.SetDisabled(on) }}[random.IntN(7)]()
	}
	for range 300 {
		g.Clear()
		open()
		for range 100 {
			switch b := buttons[random.IntN(len(buttons))]; random.IntN(8) {
			case 0, 1:
				g.queue.Press(b)
			case 2, 3, 4:
				g.queue.Release(b)
			case 5:
				g.queue.MoveTo(math32.Vec2(250+300*random.Float32(), 100+400*random.Float32()))
			case 6:
				g.queue.Type("x")
			default:
				g.step()
				if n := g.Focused(); n != nil {
					require.NotZero(t, n.Rect())
					require.False(t, n.Disabled())
				}
			}
		}
		g.queue.ReleaseAll()
		g.step()
		state := g.step()
		for _, b := range buttons {
			require.Zero(t, state.Value(b), b)
		}
	}
	require.Greater(t, changes, 300)
}
