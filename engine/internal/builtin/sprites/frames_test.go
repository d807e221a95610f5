package sprites_test

import (
	"fmt"
	"image"
	"image/color"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/builtin/sprites"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// The three frames are one picture of 8 by 6, whose 3 by 2 pixels at 4, 1 all differ.
const packedJSON = `{"frames": {
"whole": {"frame": {"x":0,"y":0,"w":8,"h":6}, "pivot": {"x":0.25,"y":1}, "duration": 70, "events": ["a"]},
"trimmed": {"frame": {"x":9,"y":0,"w":3,"h":2}, "pivot": {"x":0.25,"y":1}, "duration": 10, "events": ["b"],
	"spriteSourceSize": {"x":4,"y":1}, "sourceSize": {"w":8,"h":6}},
"turned": {"frame": {"x":13,"y":0,"w":3,"h":2}, "pivot": {"x":0.25,"y":1}, "rotated": true, "events": ["c"],
	"spriteSourceSize": {"x":4,"y":1}, "sourceSize": {"w":8,"h":6}}},
"meta": {"frameTags": [{"name":"walk", "from":0, "to":2}, {"name":"swing", "from":0, "to":2, "direction":"pingpong", "repeat":"3"}],
"slices": [{"name":"hit", "keys":[{"frame":0, "bounds":{"x":4,"y":1,"w":3,"h":2}}]}]}}`

func packedFiles() fstest.MapFS {
	picture := image.NewNRGBA(image.Rect(0, 0, 16, 6))
	for i := range 6 {
		x, y, c := i%3, i/3, color.NRGBA{uint8(255 * ((i + 1) & 1)), uint8(255 * ((i + 1) >> 1 & 1)), uint8(255 * ((i + 1) >> 2)), 255}
		picture.SetNRGBA(4+x, 1+y, c)
		picture.SetNRGBA(9+x, y, c)
		picture.SetNRGBA(13+1-y, x, c) // clockwise, so the top row is the right column
	}
	return fstest.MapFS{"hero.json": {Data: []byte(packedJSON)}, "hero.png": pngFile(picture)}
}

func newHero(t *testing.T, o engine.Options, more ...any) (*enginetest.Game, *scene.Scene, ecs.Entity) {
	o.Logger = slog.New(slog.DiscardHandler)
	if o.Files == nil {
		o.Files = packedFiles()
	}
	g := enginetest.New(t, o, nil)
	s := g.Engine().Scene()
	return g, s, s.Spawn(append(more, scene.Sprite{}, scene.SpriteAnimator{Sheet: must(s.Assets().LoadSheet("hero.json")), Tag: "walk"})...)
}

func TestTrimmedAndRotatedFramesLookLikeTheWholeOne(t *testing.T) {
	g, s, e := newHero(t, engine.Options{Width: side, Height: side, Samples: 1, Validate: true})
	s.Spawn(scene.Environment{Background: opt.Of(math32.Color{}), ToneMap: render.ToneMapNone})
	layer := s.Spawn(scene.SpriteLayer{})
	for i, sprite := range []scene.Sprite{{}, {FlipX: true}, {FlipY: true, Size: vec2(16, 18)}, {FlipX: true, Pivot: opt.Of(vec2(0, 0.5))}} {
		for _, screen := range []bool{false, true} {
			at := scene.Transform{Scale: vec(2, 3, 1)}
			if screen {
				at.Position = vec(side/2, side/2, 0)
			}
			set(s, layer, scene.SpriteLayer{Screen: screen, Filter: asset.FilterNearest})
			set(s, e, sprite)
			set(s, e, at)
			var want *image.RGBA
			for _, name := range []string{"whole", "turned", "trimmed", "turned"} {
				scene.Edit[scene.SpriteAnimator](s, e).PlayTag(name)
				if got := g.Screenshot(); want == nil {
					want = got
				} else {
					require.True(t, slices.Equal(want.Pix, got.Pix), "%s in case %d, screen %v", name, i, screen)
				}
			}
			hit, found := s.SpriteSlice(e, "hit")
			require.True(t, found)
			if !screen {
				hit.Min.Y, hit.Max.Y = -hit.Max.Y, -hit.Min.Y
			}
			var lit image.Rectangle
			for n := range side * side {
				if want.RGBAAt(n%side, n/side) != black {
					lit = lit.Union(image.Rect(n%side, n/side, n%side+1, n/side+1))
				}
			}
			pixel := func(v float32) int { return side/2 + int(math32.Round(v)) }
			assert.Equal(t, lit, image.Rect(pixel(2*hit.Min.X), pixel(3*hit.Min.Y), pixel(2*hit.Max.X), pixel(3*hit.Max.Y)), "the slice is on the art")
		}
	}
}

func TestAColliderFitsTheUntrimmedFrame(t *testing.T) {
	files := packedFiles()
	g, s, e := newHero(t, engine.Options{Files: files, HotReload: true}, scene.At(0, 0.1, 0), scene.Collider{}, scene.Body{})
	s.Spawn(scene.Camera2D{PixelsPerUnit: 4})
	s.Spawn(scene.Sprite{Size: vec2(99, 1), Pivot: opt.Of(vec2(0.5, 0))}, scene.Collider{})
	g.Run(30)
	body := s.BodyOf(e)
	g.Run(30)
	assert.Equal(t, body, s.BodyOf(e), "frames come and go, and the body stays")
	assert.InDelta(t, 0, enginetest.Get[scene.Transform](g, e).Position.Y, 0.02, "it stands on its pivot")
	scene.Edit[scene.SpriteAnimator](s, e).PlayTag("turned")
	scene.Edit[scene.Sprite](s, e).FlipX = true
	assert.Equal(t, vec2(2, 1.5), s.SpriteSize(e))
	assert.Equal(t, opt.Of(vec2(0.75, 1)), s.SpritePivot(e))

	layers := sprites.NewSprites(s)
	before := listed(layers, s)[0]
	files["hero.json"] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(packedJSON, `0.25,"y":1}`, `0.25,"y":0.5}`))}
	s.Assets().Host().Reload(false, nil)
	assert.NotEqual(t, before.Pivot, listed(layers, s)[0].Pivot)
	g.Run(120)
	assert.InDelta(t, 0.75, enginetest.Get[scene.Transform](g, e).Position.Y, 0.03, "the reloaded pivot is in its middle")
}

type listener struct{ Heard string }

func (l *listener) OnFrameEvent(_ *script.Context, event scene.FrameEvent) {
	if l.Heard += event.Name; event.Name == "" {
		l.Heard += fmt.Sprint(event.Frame)
	}
}

func TestEventsFireOnceEachAtAnySpeed(t *testing.T) {
	g, s, first := newHero(t, engine.Options{})
	require.NoError(t, engine.Register[listener](g.Engine(), "listener"))
	sheet := enginetest.Get[scene.SpriteAnimator](g, first).Sheet
	play := func(tag string, speed float32, every bool) ecs.Entity {
		return s.Spawn(listener{}, scene.Sprite{}, scene.SpriteAnimator{Sheet: sheet, Tag: tag, Speed: opt.Of(speed), EveryFrame: every})
	}
	want := map[ecs.Entity]string{play("swing", 1, true): "0a1b2c1b0a1b2c", play("swing", 0, false): ""}
	for _, speed := range []float32{0.3, 0.6, 1, 7, 1000} {
		want[play("swing", speed, false)], want[play("swing", -speed, false)] = "abcbabc", "cbabcba"
	}
	// Two seconds at these speeds are so many rounds of 0.18 s, and 0.02 s of the next.
	for _, rounds := range []int{0, 3, 12, 1000} {
		speed := (0.18*float32(rounds) + 0.02) / 2
		want[play("walk", speed, false)], want[play("walk", -speed, false)] = strings.Repeat("abc", rounds)+"a", strings.Repeat("cba", rounds)+"c"
	}
	g.Run(7)
	var saved scene.Snapshot
	require.NoError(t, s.Snapshot(&saved))
	for range 2 {
		g.Run(113)
		for e, heard := range want {
			a := enginetest.Get[scene.SpriteAnimator](g, e)
			assert.Equal(t, heard, enginetest.Get[listener](g, e).Heard, "%s at %v", a.Tag, a.Speed)
			assert.Equal(t, a.Tag == "swing" && heard != "", a.Finished())
		}
		require.NoError(t, s.Restore(&saved))
	}
}

func TestTagsPlayWithoutAllocating(t *testing.T) {
	g, s, _ := newHero(t, engine.Options{})
	layers := sprites.NewSprites(s)
	play := func() {
		for range 30 {
			g.Run(1)
			layers.Update(sprites.View{})
		}
	}
	play()
	assert.Zero(t, testing.AllocsPerRun(2, play))
}

func TestAMisspeltTagIsNamedOnce(t *testing.T) {
	g, s, e := newHero(t, engine.Options{})
	scene.Edit[scene.SpriteAnimator](s, e).PlayTag("wlak")
	s.Spawn(scene.Name{Text: "Twin"}, scene.Sprite{}, enginetest.Get[scene.SpriteAnimator](g, e))
	g.Run(3)
	require.Len(t, s.Warnings(), 1)
	assert.ErrorContains(t, s.Warnings()[0], `did you mean "walk"`)
	assert.True(t, enginetest.Get[scene.SpriteAnimator](g, e).Finished())
}

func TestSheetsAndSpansAreStoredInSceneFiles(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, packedFiles()))
	e := enginetest.New(t, engine.Options{}, nil).Engine()
	s, path := e.Scene(), filepath.Join(folder, "a.scene")
	animator := scene.SpriteAnimator{
		Sheet: must(s.Assets().LoadSheet(filepath.Join(folder, "hero.json"))), Tag: "swing", Time: 0.075, Clip: render.Flipbook{Holds: render.Holds{3, 1}},
	}
	icon := must(s.Assets().LoadTexture(filepath.Join(folder, "hero.png")))
	words := scene.Text{Markup: true, Reveal: opt.Of(0), Names: []scene.TextName{{Name: "a", Image: icon}}, Spans: []scene.TextSpan{{Text: "b", Bold: true}}}
	s.Spawn(scene.Sprite{}, animator, words)
	require.NoError(t, s.Save(path))
	loaded := must(e.LoadScene(path))
	defer loaded.Close()
	found := ecs.NewQuery2(loaded.World(), ecs.Read[scene.SpriteAnimator](), ecs.Read[scene.Text]())
	require.Equal(t, 1, found.Len())
	for _, row := range found.All() {
		assert.Equal(t, animator, *row.A)
		assert.Equal(t, words, *row.B)
		assert.Equal(t, "trimmed", row.A.Frame(s.Assets()).Name)
	}
}
