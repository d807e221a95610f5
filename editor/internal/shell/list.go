package shell

import (
	"iter"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/gui"
)

const rowHeight = 22 // points

// visibleRows yields the indices of those of count rows that can be seen, with the cursor
// placed for each, and then leaves room for all of them.
func visibleRows(count int, height float32) iter.Seq[int] {
	return func(yield func(int) bool) {
		start := imgui.CursorPos()
		first := max(0, int((imgui.ScrollY()-start.Y)/height))
		last := min(count, first+int(imgui.WindowHeight()/height)+2)
		for i := first; i < last; i++ {
			imgui.SetCursorPos(imgui.Vec2{X: start.X, Y: start.Y + float32(i)*height})
			if !yield(i) {
				break
			}
		}
		imgui.SetCursorPos(imgui.Vec2{X: start.X, Y: start.Y + float32(count)*height})
		imgui.Dummy(imgui.Vec2{})
	}
}

// scrollToRow brings a row of [visibleRows] into view, if it is not.
func scrollToRow(index int) {
	top := imgui.CursorPosY() + float32(index)*rowHeight
	if bottom := top + rowHeight - imgui.WindowHeight(); top < imgui.ScrollY() {
		imgui.SetScrollYFloat(top)
	} else if bottom > imgui.ScrollY() {
		imgui.SetScrollYFloat(bottom)
	}
}

// row is a line of a list, which is painted from left to right.
type row struct {
	min, max      imgui.Vec2
	x             float32
	clicked       bool // the button came up on it
	doubleClicked bool
}

// addRow adds a line as wide as the window, as the last item.
func addRow(id int, selected bool) row {
	imgui.PushIDInt(int32(id))
	clicked := imgui.InvisibleButton("row", imgui.Vec2{X: max(imgui.ContentRegionAvail().X, 1), Y: rowHeight})
	imgui.PopID()
	r := row{min: imgui.ItemRectMin(), max: imgui.ItemRectMax(), clicked: clicked}
	r.x, r.doubleClicked = r.min.X+4, doubleClicked()
	highlight(selected)
	return r
}

func doubleClicked() bool {
	return imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
}

// highlight fills the last item if it is selected or under the cursor.
func highlight(selected bool) {
	fill := gui.Selection
	if !selected {
		if !imgui.IsItemHovered() {
			return
		}
		fill = gui.Faded(gui.Foreground, 0.07)
	}
	imgui.WindowDrawList().AddRectFilledV(imgui.ItemRectMin(), imgui.ItemRectMax(), gui.Packed(fill), 4, 0)
}

func (r *row) icon(icon gui.Icon, color imgui.Vec4) {
	icon.Draw(imgui.Vec2{X: r.x, Y: r.min.Y + (rowHeight-gui.IconSize)/2}, gui.IconSize, color)
	r.x += gui.IconSize + 6
}

func (r *row) text(color imgui.Vec4, text string) {
	if room := r.max.X - r.x - 4; room > 0 {
		r.x += gui.DrawText(imgui.Vec2{X: r.x, Y: r.min.Y + (rowHeight-imgui.FontSize())/2}, room, color, text) + 10
	}
}

// searchBox reports whether the text changed. Escape empties it.
func searchBox(hint string, text *string, width float32) bool {
	imgui.SetNextItemWidth(width)
	return imgui.InputTextWithHint("##search", hint, text, imgui.InputTextFlagsEscapeClearsAll, nil)
}

func enterPressed() bool {
	return imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
}
