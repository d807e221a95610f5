package game

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Popup is words that rise and fade as their time runs out.
type Popup struct {
	Color math32.Color
	Left  float32 // seconds
}

// show puts up the words over their own shadow, with zoom of the art's pixels to one of the font's.
func (p Popup) show(ctx *script.Context, words string, at math32.Vector2, zoom float32) {
	dot := zoom / pixelsPerMeter
	text := scene.Text{Text: words, Font: gameOf(ctx).art.font, Layer: layerWords, Size: 8 * dot, Tint: opt.Of(soot.Alpha(0))}
	ctx.Scene().Spawn(scene.At(at.X+dot, at.Y-dot, 0), text, Popup{Color: soot, Left: p.Left})
	ctx.Scene().Spawn(scene.At(at.X, at.Y, 0), text, p)
}

// OnUpdate moves it.
func (p *Popup) OnUpdate(ctx *script.Context) {
	if p.Left -= ctx.Delta(); p.Left <= 0 {
		ctx.Scene().Destroy(ctx.Entity())
		return
	}
	script.Edit[scene.Transform](ctx).Position.Y += max(1.5-p.Left, 0) * ctx.Delta()
	script.Edit[scene.Text](ctx).Tint = opt.Of(p.Color.Alpha(min(5*p.Left, 1)))
}
