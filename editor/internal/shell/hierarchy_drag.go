package shell

import (
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/editor/internal/gui"
	"github.com/ingot3d/ingot/engine/scene"
)

// dragFrom lets a row be dragged, with the rest of the selection if it is part of that.
func (h *hierarchyPanel) dragFrom(e ecs.Entity, label string) {
	if !imgui.IsItemActive() {
		return
	}
	carried := []ecs.Entity{e}
	if selection := h.doc.Selection(); h.doc.Selected(e) && len(selection) > 1 {
		carried, label = selection, strconv.Itoa(len(selection))+" entities"
	}
	gui.DragEntities(label, func() (ids []scene.ID) {
		for _, e := range carried {
			ids = append(ids, h.doc.Scene().ID(e))
		}
		return ids
	})
}

// dropOn takes what is let go on a row: near its edges beside it, and otherwise beneath it.
func (h *hierarchyPanel) dropOn(line document.Row, r row) {
	e, world := line.Entity, h.doc.Scene().World()
	if path, dropped := gui.DropAsset(h.placeable); dropped {
		h.after = func() { h.placeUnder(path, e) }
	}
	ids, dropped := gui.HoverEntities()
	if ids == nil {
		return
	}
	parent, before, gap := e, ecs.None, float32(0)
	switch share := (imgui.MousePos().Y - r.min.Y) / rowHeight; {
	case h.search != "": // the rows are not in their places
	case share < 0.25:
		parent, before, gap = world.Parent(e), e, r.min.Y
	case share > 0.75 && line.Expanded:
		before, gap, r.x = world.FirstChild(e), r.max.Y, r.x+indent
	case share > 0.75:
		parent, before, gap = world.Parent(e), h.doc.NextSibling(e), r.max.Y
	}
	for above := parent; above != ecs.None; above = world.Parent(above) {
		if slices.Contains(ids, h.doc.Scene().ID(above)) {
			return // nothing goes beneath itself
		}
	}
	if gap != 0 {
		markGap(r.x+gui.IconSize, gap)
	} else {
		imgui.WindowDrawList().AddRectV(r.min, r.max, gui.Packed(gui.Accent), 4, 0, 1.5)
	}
	if dropped {
		h.after = func() { h.report(h.doc.Reparent(h.entities(ids), parent, before)) }
	}
}

func (h *hierarchyPanel) entities(ids []scene.ID) []ecs.Entity {
	entities := make([]ecs.Entity, len(ids))
	for i, id := range ids {
		entities[i] = h.doc.Scene().ByID(id)
	}
	return entities
}

func markGap(x, y float32) {
	right := imgui.WindowPos().X + imgui.WindowWidth()
	imgui.WindowDrawList().AddRectFilled(imgui.Vec2{X: x, Y: y - 1}, imgui.Vec2{X: right, Y: y + 1}, gui.Packed(gui.Accent))
}

// scrollWhileDragging scrolls the window while something is held near its top or bottom.
func scrollWhileDragging() {
	const margin, speed = 12, 400 // points, and points a second
	if gui.DraggedEntities() == nil && gui.DraggedAsset() == "" || !imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) {
		return
	}
	step := speed * imgui.CurrentIO().DeltaTime()
	if y := imgui.MousePos().Y - imgui.WindowPos().Y; y < margin {
		imgui.SetScrollYFloat(max(imgui.ScrollY()-step, 0))
	} else if y > imgui.WindowHeight()-margin {
		imgui.SetScrollYFloat(imgui.ScrollY() + step)
	}
}
