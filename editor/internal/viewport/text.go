package viewport

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/text"
)

// textBox returns the rectangle of an entity's text, in the entity's space.
func (v *View) textBox(t *scene.Text) math32.Box3 {
	layer := v.scene.SpriteLayer(t.Layer)
	style := text.Style{
		Font: v.scene.Assets().Font(t.Font, t.Fallbacks...), Size: t.Size, Width: t.Width, Align: t.Align, Direction: t.Direction,
		LineSpacing: t.LineSpacing, TabWidth: t.TabWidth, Language: t.Language, Features: t.Features,
	}
	if !(style.Size > 0) {
		style.Size = 16 / layer.PixelsPerUnit
	}
	size := text.Measure(t.Text, style)
	if t.Width > 0 {
		size.X = t.Width
	}
	return pivoted(size, t.Pivot, layer.Screen)
}

// textAt returns the topmost text at a pixel, unless the sprite there, which may be none, is above it.
func (v *View) textAt(pixel vec2, sprite ecs.Entity) ecs.Entity {
	top, usual := sprite, v.lens()
	var layer int
	var order float32
	if s := v.parts.sprites.Read(sprite); s != nil {
		layer, order = s.Layer, s.Order
	}
	for e, t := range ecs.NewQuery1(v.scene.World(), ecs.Read[scene.Text]()).All() {
		beneath := top != ecs.None && cmp.Or(cmp.Compare(t.Layer, layer), cmp.Compare(t.Order, order), cmp.Compare(v.scene.Tools().SpriteRank(e), v.scene.Tools().SpriteRank(top))) < 0
		if beneath || t.Hidden || v.scene.SpriteLayer(t.Layer).Hidden {
			continue
		}
		l, m, b := v.lensOf(e, &usual), v.matrix(e), v.textBox(t)
		corner := func(x, y float32) vec2 { return l.project(m.MulPoint(math32.Vec3(x, y, 0))) }
		if b.Size().X > 0 && inside(pixel, []vec2{corner(b.Min.X, b.Min.Y), corner(b.Max.X, b.Min.Y), corner(b.Max.X, b.Max.Y), corner(b.Min.X, b.Max.Y)}) {
			top, layer, order = e, t.Layer, t.Order
		}
	}
	return top
}
