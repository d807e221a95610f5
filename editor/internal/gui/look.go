package gui

import (
	"reflect"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/icon"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

// Look is how a component, an entity or a file is marked.
type Look struct {
	Icon  Icon
	Color imgui.Vec4
}

// Draw is [Icon.Draw] in the look's colour.
func (l Look) Draw(at imgui.Vec2, size float32) { l.Icon.Draw(at, size, l.Color) }

// ComponentLook returns the look of an icon that a type was registered with.
func ComponentLook(i scene.Icon) Look {
	c := icon.Of(i).Color
	return Look{firstComponentIcon + Icon(i), imgui.Vec4{X: float32(c.R) / 255, Y: float32(c.G) / 255, Z: float32(c.B) / 255, W: 1}}
}

var assetLooks = map[reflect.Type]Look{
	reflect.TypeFor[scene.Prefab]():     {IconPrefab, Link},
	reflect.TypeFor[library.Material](): {IconMaterial, Good},
	reflect.TypeFor[library.Model]():    ComponentLook(scene.IconModel),
	reflect.TypeFor[library.Texture]():  ComponentLook(scene.IconImage),
	reflect.TypeFor[library.Sound]():    ComponentLook(scene.IconSound),
	reflect.TypeFor[library.Font]():     ComponentLook(scene.IconText),
}

// AssetLook returns the look of what a type of handle, or a [scene.Prefab], refers to. Plugins' kinds share one.
func AssetLook(handleType reflect.Type) Look {
	if look, ok := assetLooks[handleType]; ok {
		return look
	}
	return Look{IconAsset, Warning}
}

// IconRoom goes before a widget's label, to leave room for [Look.DrawOnItem].
const IconRoom = "      "

// DrawOnItem paints the icon in the last item, x points from the left of the screen.
func (l Look) DrawOnItem(x float32) {
	l.Draw(imgui.Vec2{X: x, Y: (imgui.ItemRectMin().Y + imgui.ItemRectMax().Y - IconSize) / 2}, IconSize)
}
