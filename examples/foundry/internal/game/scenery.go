package game

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/tween"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const (
	tile     = 24 // the width of a backdrop, in metres
	farthest = 72 // that the scenery reaches, for the widest of windows
)

// paintScenery spawns what lies behind the map.
func paintScenery(s *scene.Scene, a *art) {
	drift := []tween.Step{tween.MoveBy(math32.Vec3(tile, 0, 0), 160, tween.Linear), tween.MoveBy(math32.Vec3(-tile, 0, 0), 160, tween.Linear)}
	// Each backdrop ends where the next one hides it.
	for x := float32(-farthest); x <= farthest; x += tile {
		stand(s, a.sky, layerSky, x, 1.625)
		stand(s, a.town, layerTown, x, 0.75)
		stand(s, a.works, layerWorks, x, -1.5)
		for i, at := range []math32.Vector2{{X: -9, Y: 6.6}, {X: 4.5, Y: 7.1}, {X: -4, Y: 4.9}, {X: 8, Y: 5.3}, {X: -8, Y: 3.7}, {X: 6.5, Y: 3.4}} {
			s.Spawn(scene.At(x+at.X, at.Y, 0), tween.Sequence{Loops: tween.Forever, Steps: drift},
				scene.Sprite{Texture: a.clouds, Layer: layerClouds, Source: render.Sheet{Width: 96, Height: 12, Columns: 1}.Cell(i)})
		}
	}
	stand(s, a.sun, layerSky, 2, 0.25)
}

// stand puts up a picture with the middle of its foot at x, y. It goes up in strips that leave
// out the clear pixels above, since without a GPU those cost as much to draw as any.
func stand(s *scene.Scene, t library.Texture, layer int, x, y float32) {
	const strip = 16
	img, _ := s.Assets().Texture(t)
	for left := 0; left < img.Width; left += strip {
		width, top := min(strip, img.Width-left), 0
		for i := 0; top < img.Height && img.At(left+i%width, top).A == 0; i++ {
			top = (i + 1) / width
		}
		s.Spawn(scene.At(x+float32(left-img.Width/2)/pixelsPerMeter, y, 0), scene.Sprite{
			Texture: t, Layer: layer, Pivot: opt.Of(math32.Vec2(0, 1)), Hidden: top == img.Height,
			Source: math32.Rect(float32(left), float32(top), float32(width), float32(img.Height-top)),
		})
	}
}

// Lamplight is spawned by the map, for each object of that class.
type Lamplight struct{}

// OnStart lights it.
func (Lamplight) OnStart(ctx *script.Context) {
	ctx.Scene().World().Add(ctx.Entity(), gameOf(ctx).art.halo(3, gold.Alpha(0.6)))
}
