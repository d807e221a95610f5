package game

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/timer"
	"github.com/ingot3d/ingot/engine/tween"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// popup is words that rise and fade as their time runs out.
type popup struct {
	color   math32.Color
	seconds float32
}

// show puts up the words over their own shadow, with zoom of the art's pixels to one of the font's.
func (p popup) show(ctx *script.Context, words string, at math32.Vector2, zoom float32) {
	const fading = 0.2
	dot, rising := zoom/pixelsPerMeter, min(p.seconds, 1.5)
	for i, color := range []math32.Color{soot, p.color} {
		shift := dot * float32(1-i)
		fade := tween.TintTo(color.Alpha(0), fading, tween.Linear).WithPrevious()
		fade.Delay = rising - fading
		ctx.Scene().Spawn(scene.At(at.X+shift, at.Y-shift, 0), timer.Lifetime{Seconds: p.seconds},
			scene.Text{Text: words, Font: gameOf(ctx).art.font, Layer: layerWords, Size: 8 * dot, Tint: opt.Of(color.Alpha(1))},
			tween.Sequence{Steps: []tween.Step{tween.Wait(p.seconds - rising), tween.MoveBy(math32.Vec3(0, 1, 0), rising, tween.InSine), fade}})
	}
}
