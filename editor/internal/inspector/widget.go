package inspector

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/gui"
)

const gap = 4 // points between the parts of a row

// textInset is from the top of a row to that of its text.
func textInset() float32 { return (imgui.FrameHeight() - imgui.FontSize()) / 2 }

// note fills the place of a value with dim text.
func note(text string, width float32) {
	at := imgui.CursorScreenPos()
	imgui.Dummy(imgui.Vec2{X: max(width, 1), Y: imgui.FrameHeight()})
	gui.DrawText(imgui.Vec2{X: at.X + 2, Y: at.Y + textInset()}, width, gui.Dim, text)
}

func checkbox(label string, on *bool, mixed bool) (clicked bool) {
	imgui.PushItemFlag(imgui.ItemFlags(imgui.ItemFlagsMixedValue), mixed)
	defer imgui.PopItemFlag()
	return imgui.Checkbox(label, on)
}

type glyph uint8

const (
	plus glyph = iota
	cross
	more
	sight
)

// smallButton is square, and flat until the cursor is on it.
func smallButton(id string, g glyph, tip string) (clicked bool) {
	side := imgui.FrameHeight()
	middle := imgui.CursorScreenPos().Add(imgui.Vec2{X: side / 2, Y: side / 2})
	imgui.PushStyleColorU32(imgui.ColButton, 0)
	clicked = imgui.ButtonV("##"+id, imgui.Vec2{X: side, Y: side})
	imgui.PopStyleColor()
	list, color := imgui.WindowDrawList(), gui.Packed(gui.Dim)
	if imgui.IsItemHovered() {
		color = gui.Packed(gui.Foreground)
	}
	stroke := func(x, y float32) {
		centre := middle.Sub(imgui.Vec2{X: 0.5, Y: 0.5}) // lines are drawn through the middles of pixels
		list.AddLineV(centre.Sub(imgui.Vec2{X: x, Y: y}), centre.Add(imgui.Vec2{X: x, Y: y}), color, 1.3)
	}
	switch g {
	case plus:
		stroke(5, 0)
		stroke(0, 5)
	case cross:
		stroke(4, 4)
		stroke(4, -4)
	case more:
		for _, x := range [...]float32{-5, 0, 5} {
			list.AddCircleFilled(middle.Add(imgui.Vec2{X: x}), 1.5, color)
		}
	case sight:
		list.AddCircleV(middle, 5.5, color, 0, 1.3)
		list.AddCircleFilled(middle, 2, color)
	}
	gui.Tooltip(tip)
	return clicked
}

// slot is a button that looks like a field, and holds a reference.
func slot(icon gui.Icon, color imgui.Vec4, text string, width float32) (clicked bool) {
	at, height := imgui.CursorScreenPos(), imgui.FrameHeight()
	imgui.PushStyleColorU32(imgui.ColButton, imgui.ColorU32Col(imgui.ColFrameBg))
	imgui.PushStyleColorU32(imgui.ColButtonHovered, imgui.ColorU32Col(imgui.ColFrameBgHovered))
	clicked = imgui.ButtonV("##slot", imgui.Vec2{X: max(width, 1), Y: height})
	imgui.PopStyleColorV(2)
	icon.Draw(at.Add(imgui.Vec2{X: gap, Y: (height - gui.IconSize) / 2}), gui.IconSize, color)
	const indent = gui.IconSize + 2*gap + 1
	gui.DrawText(at.Add(imgui.Vec2{X: indent, Y: textInset()}), width-indent-gap, color, text)
	return clicked
}

var axisColors = [4]imgui.Vec4{{X: 0.9, Y: 0.36, Z: 0.36, W: 1}, {X: 0.47, Y: 0.78, Z: 0.36, W: 1}, {X: 0.36, Y: 0.58, Z: 0.95, W: 1}, gui.Dim}

// drawAxes shares a row among a few widgets, each marked with the colour of its axis.
func drawAxes(n int, width float32, draw func(axis int, width float32)) {
	const between = 3
	for axis := range n {
		if axis > 0 {
			imgui.SameLineV(0, between)
		}
		at := imgui.CursorScreenPos()
		imgui.PushIDInt(int32(axis))
		draw(axis, max((width-between*float32(n-1))/float32(n), 1))
		imgui.PopID()
		imgui.WindowDrawList().AddRectFilledV(at.Add(imgui.Vec2{Y: 3}), at.Add(imgui.Vec2{X: 2, Y: imgui.FrameHeight() - 3}),
			gui.Packed(axisColors[axis%len(axisColors)]), 1, 0)
	}
}
