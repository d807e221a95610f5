package gui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/engine/scene"
)

const (
	entitiesPayload = "ingot.entities"
	assetPayload    = "ingot.asset"
)

// dragged is what the mouse carries. ImGui is told only its kind, as its payloads are C memory.
type dragged struct {
	entities []scene.ID
	asset    string
}

// DragEntities lets the last item be dragged as entities, with a caption beside
// the cursor. It calls entities once, as a drag begins, and reports whether one is under way.
func DragEntities(caption string, entities func() []scene.ID) bool {
	if !imgui.BeginDragDropSource() {
		return false
	}
	if !carrying(entitiesPayload) {
		current.dragged.entities = slices.Clone(entities())
	}
	carry(entitiesPayload, caption)
	return true
}

// DragAsset lets the last item be dragged as the file at path, and reports whether it is.
func DragAsset(caption, path string) bool {
	if !imgui.BeginDragDropSource() {
		return false
	}
	current.dragged.asset = path
	carry(assetPayload, caption)
	return true
}

// DraggedEntities returns what [DragEntities] carries, or nil.
func DraggedEntities() []scene.ID {
	if carrying(entitiesPayload) {
		return current.dragged.entities
	}
	return nil
}

// DraggedAsset returns what [DragAsset] carries, or "".
func DraggedAsset() string {
	if carrying(assetPayload) {
		return current.dragged.asset
	}
	return ""
}

// DropEntities makes the last item a target, and returns the entities that were let go on it, or nil.
func DropEntities() []scene.ID {
	if entities := DraggedEntities(); entities != nil && accept(entitiesPayload, 0) {
		return entities
	}
	return nil
}

// HoverEntities is [DropEntities] for a target that draws its own highlight.
func HoverEntities() (entities []scene.ID, dropped bool) {
	const flags = imgui.DragDropFlagsAcceptBeforeDelivery | imgui.DragDropFlagsAcceptNoDrawDefaultRect
	if entities = DraggedEntities(); entities != nil && accept(entitiesPayload, flags) {
		return entities, imgui.IsMouseReleased(imgui.MouseButtonLeft)
	}
	return nil, false
}

// DropAsset makes the last item a target for the files that suit, and returns the one that was let go on it.
func DropAsset(suits func(path string) bool) (path string, dropped bool) {
	if path = DraggedAsset(); path != "" && suits(path) && accept(assetPayload, 0) {
		return path, true
	}
	return "", false
}

func carry(kind, caption string) {
	imgui.SetDragDropPayload(kind, 0, 0)
	Text(Fit(caption, 20*fontSize))
	imgui.EndDragDropSource()
}

func carrying(kind string) bool {
	payload := imgui.DragDropPayload()
	return payload.CData != nil && payload.IsDataType(kind)
}

func accept(kind string, flags imgui.DragDropFlags) bool {
	if !imgui.BeginDragDropTarget() {
		return false
	}
	defer imgui.EndDragDropTarget()
	return imgui.AcceptDragDropPayloadV(kind, flags).CData != nil
}
