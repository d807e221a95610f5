package sprites_test

import (
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/internal/builtin/sprites"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

func alike(t *testing.T, want, got *image.RGBA, what string) {
	t.Helper()
	worst, lit := 0, 0
	for i, v := range want.Pix {
		worst = max(worst, int(v)-int(got.Pix[i]), int(got.Pix[i])-int(v))
		if i%4 == 0 && v > 128 {
			lit++
		}
	}
	assert.Greater(t, lit, 20, what)
	assert.LessOrEqual(t, worst, 2, what)
}

func TestTextInTheWorldIsAsSharpAsOnTheScreen(t *testing.T) {
	f := newFlat(t)
	hud := render.NewLayer(render.LayerOptions{Screen: true})
	text.Draw(hud, "Hag\nfit", text.Style{Size: 20, Align: text.AlignRight}, text.DrawOptions{
		Position: vec2(side/2+4, side/2), Pivot: vec2(0.5, 0.5),
	})
	f.Engine().AddLayer(hud)
	want := f.Screenshot()
	hud.Clear()

	layer := f.scene.Spawn(scene.SpriteLayer{})
	parent := f.scene.Spawn()
	e := f.scene.Spawn(scene.Text{Text: "Hag\nfit", Align: text.AlignRight})
	require.NoError(t, f.scene.World().SetParent(e, parent))
	for _, c := range []struct {
		what        string
		zoom, scale float32
		ySort       bool
	}{{"plain", 1, 1, false}, {"zoomed in", 8, 1, false}, {"zoomed out", 0.25, 1, false}, {"scaled", 1, 4, false}, {"sorted", 2, 2, true}} {
		scene.Edit[scene.Camera2D](f.scene, f.camera).Zoom = c.zoom
		scene.Edit[scene.SpriteLayer](f.scene, layer).YSort = c.ySort
		scene.Edit[scene.Text](f.scene, e).Size = 2 / c.zoom / c.scale
		*scene.Edit[scene.Transform](f.scene, parent) = scene.Transform{
			Position: math32.Vec3(0.43/c.zoom, 0.03/c.zoom, 0), Scale: math32.Vec3(c.scale, c.scale, 1),
		}
		alike(t, want, f.Screenshot(), c.what)
		at := scene.Edit[scene.Transform](f.scene, parent)
		at.Position = at.Position.Add(math32.Vec3(7.77, 3.21, 0))
		*scene.Edit[scene.Transform](f.scene, f.camera) = scene.At(7.77, 3.21, 0)
		alike(t, want, f.Screenshot(), c.what+", and followed by the camera")
		*scene.Edit[scene.Transform](f.scene, f.camera) = scene.Transform{}
	}
	*scene.Edit[scene.SpriteLayer](f.scene, layer) = scene.SpriteLayer{Screen: true, YSort: true}
	scene.Edit[scene.Text](f.scene, e).Size = 20
	*scene.Edit[scene.Transform](f.scene, parent) = scene.At(side/2+4, side/2, 0)
	alike(t, want, f.Screenshot(), "on the screen")
}

func TestTextIsSortedWholeAndIsNotPicked(t *testing.T) {
	f := newFlat(t)
	f.scene.Spawn(scene.SpriteLayer{YSort: true})
	f.scene.Spawn(scene.Transform{}.WithAngle(1), scene.Text{Text: "MMM", Size: 2})
	want := f.Screenshot()
	wall := f.scene.Spawn(scene.At(0, 0.01, 0), scene.Sprite{Size: vec2(99, 99), Tint: opt.Of(math32.RGBA(0, 0, 0, 1))})
	alike(t, want, f.Screenshot(), "in front of a wall")
	hit, _ := f.Engine().PickSprite(vec2(side/2, side/2), scene.SpritePickOptions{})
	assert.Equal(t, wall, hit)
	scene.Edit[scene.Transform](f.scene, wall).Position.Y = -0.01
	assert.Zero(t, slices.Max(slices.DeleteFunc(f.Screenshot().Pix, func(v uint8) bool { return v == 255 })), "behind it")
}

func set[T any](s *scene.Scene, e ecs.Entity, value T) {
	if c := scene.Edit[T](s, e); c != nil {
		*c = value
	} else {
		s.World().Add(e, value)
	}
}

// Each entity's tint tells it apart, and the test keeps its own list of the order in which they came.
func TestGlyphsKeepTheirPlaceAmongSpritesThroughAnyChange(t *testing.T) {
	g := enginetest.New(t, engine.Options{}, nil)
	s, random := g.Engine().Scene(), rand.New(rand.NewPCG(1, 2))
	w, layers := s.World(), sprites.NewSprites(s)
	var order []ecs.Entity
	for step := range 3000 {
		tint, layer := opt.Of(math32.RGBA(float32(step), 0, 0, 1)), random.IntN(2)
		words := scene.Text{Text: strings.Repeat("x", random.IntN(1+random.IntN(60))), Tint: tint, Layer: layer}
		i := random.IntN(len(order) + 3)
		switch choice := random.IntN(6); {
		case i >= len(order) && choice < 3:
			order = append(order, s.Spawn(words))
		case i >= len(order):
			order = append(order, s.Spawn(scene.Sprite{Tint: tint, Layer: layer}))
		case choice == 0:
			s.Destroy(order[i])
			order = slices.Delete(order, i, i+1)
		case choice == 1:
			set(s, order[i], scene.Sprite{Tint: tint, Layer: layer})
		case choice == 2 && ecs.StoreOf[scene.Sprite](w).Has(order[i]):
			ecs.StoreOf[scene.Text](w).Remove(order[i])
		default:
			set(s, order[i], words)
		}
		if random.IntN(3) > 0 {
			continue
		}
		var want, got [2][]float32
		for _, e := range order {
			if c, ok := scene.Get[scene.Sprite](s, e); ok {
				want[c.Layer] = append(want[c.Layer], c.Tint.Or(math32.Color4{}).R)
			}
			c, _ := scene.Get[scene.Text](s, e)
			want[c.Layer] = append(want[c.Layer], slices.Repeat([]float32{c.Tint.Or(math32.Color4{}).R}, len(c.Text))...)
		}
		var frame render.Frame
		layers.Update(sprites.View{Views: s.Views(1280, 720), Width: 1280, Height: 720})
		layers.Draw(&frame, gpu.NewCache(nil, s.Assets()))
		for _, l := range frame.Layers {
			for i := range l.Len() {
				if id, c := l.Options().Order, l.At(i); !c.Hidden {
					got[id] = append(got[id], c.Tint.Or(math32.Color4{}).R)
				}
			}
		}
		require.Equal(t, want, got, "step %d", step)
	}
}

func TestTextKeepsItsFontsAndOrderInAFileAndInPlay(t *testing.T) {
	dir := t.TempDir()
	file, level := filepath.Join(dir, "mono.ttf"), filepath.Join(dir, "level.scene")
	data, err := os.ReadFile(need.Shared(t, "corpus/fonts/FiraMono-Medium.ttf"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, data, 0o666))
	f := newFlat(t)
	e, assets := f.Engine(), f.scene.Assets()
	mono := must(assets.LoadFont(file))
	assert.Contains(t, assets.Font(mono).Name(), "Fira Mono")
	sign := f.scene.Spawn()
	f.scene.Spawn(scene.Sprite{Size: vec2(3, 3), Tint: opt.Of(math32.RGBA(0, 0, 1, 1))})
	f.scene.World().Add(sign, scene.Text{Text: "illicit"})
	plain := f.Screenshot()
	*scene.Edit[scene.Text](f.scene, sign) = scene.Text{Text: "illicit", Font: mono, Fallbacks: []library.Font{mono}}
	want := f.Screenshot()
	require.NotEqual(t, plain.Pix, want.Pix)
	require.NoError(t, f.scene.Save(level))
	require.NoError(t, e.Host().Play())
	alike(t, want, f.Screenshot(), "in Play")
	e.Host().Stop()
	assets.Release(mono)
	alike(t, plain, f.Screenshot(), "once the font is released")

	loaded := must(e.LoadScene(level))
	e.SetScene(loaded)
	alike(t, want, f.Screenshot(), "from the file")
	loaded.Close()
	require.NoError(t, os.Remove(file))
	e.SetScene(must(e.LoadScene(level)))
	alike(t, plain, f.Screenshot(), "with the font missing")
}

func BenchmarkText(b *testing.B) {
	for _, pan := range []float32{0, 0.3} {
		b.Run(map[bool]string{false: "still", true: "panning"}[pan > 0], func(b *testing.B) {
			s := enginetest.New(b, engine.Options{}, nil).Engine().Scene()
			camera, layers := s.Spawn(scene.Camera2D{}), sprites.NewSprites(s)
			for i := range 1000 {
				s.Spawn(scene.At(float32(i%40*20-400), float32(i/40*20-250), 0), scene.Text{Text: "0123456789"})
			}
			layers.Update(sprites.View{Views: s.Views(1280, 720), Width: 1280, Height: 720})
			b.ReportAllocs()
			for b.Loop() {
				scene.Edit[scene.Transform](s, camera).Position.X = pan
				pan = -pan
				layers.Update(sprites.View{Views: s.Views(1280, 720), Width: 1280, Height: 720})
			}
		})
	}
}
