package billboard_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/billboard"
	"github.com/ingot3d/ingot/engine/internal/vktest"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/race"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// metreAt is the picture of a square metre at a point of the plane Z = 0.
func metreAt(x, y int) image.Rectangle { return image.Rect(30, 30, 34, 34).Add(image.Pt(4*x, -4*y)) }

func TestItFollowsItsAncestorsAndRollbacks(t *testing.T) {
	s := newStudio(t, engine.Options{})
	w := s.scene.World()
	root, other := s.scene.Spawn(scene.At(1, 0, 0)), s.scene.Spawn(scene.At(-5, 0, 0))
	arm, e := s.scene.Spawn(scene.At(0, 2, 0)), s.scene.Spawn(billboard.Billboard{})
	require.NoError(t, errors.Join(w.SetParent(arm, root), w.SetParent(e, arm)))
	s.shows(white, metreAt(1, 2), "beneath two")
	var before scene.Snapshot
	require.NoError(t, s.scene.Snapshot(&before))

	scene.Edit[scene.Transform](s.scene, root).Position.X = 3
	s.shows(white, metreAt(3, 2), "the root has moved")
	for range 20 {
		s.scene.Spawn(scene.At(0, 0, 0))
	}
	scene.Edit[scene.Transform](s.scene, root).Position.X = 4
	s.shows(white, metreAt(4, 2), "among many moves")
	require.NoError(t, w.SetParent(arm, other))
	s.shows(white, metreAt(-5, 2), "it has another root")
	s.scene.SetEnabled(other, false)
	s.shows(white, image.Rectangle{}, "which is disabled")
	s.scene.SetEnabled(other, true)
	s.shows(white, metreAt(-5, 2), "and enabled")
	require.NoError(t, s.scene.Restore(&before))
	s.shows(white, metreAt(1, 2), "rolled back")

	scene.Edit[billboard.Billboard](s.scene, e).Hidden = true
	s.shows(white, image.Rectangle{}, "hidden")
	scene.Edit[billboard.Billboard](s.scene, e).Hidden = false
	s.shows(white, metreAt(1, 2), "shown")
	w.Destroy(e)
	s.shows(white, image.Rectangle{}, "destroyed")
	require.NoError(t, s.scene.Restore(&before))
	s.shows(white, metreAt(1, 2), "brought back")
}

func TestItRidesABodyBetweenSteps(t *testing.T) {
	s := newStudio(t, engine.Options{StepRate: 10, FrameRate: 40, Offscreen: true})
	flying := scene.Body{Velocity: math32.Vec3(40, 0, 0), GravityScale: opt.Of[float32](0)}
	body := s.scene.Spawn(scene.At(-6, 0, 0), scene.Collider{Shape: scene.ShapeSphere}, flying)
	require.NoError(t, s.scene.World().SetParent(s.scene.Spawn(billboard.Billboard{}), body))
	var seen []int
	for range 13 {
		s.Run(1)
		seen = append(seen, bounds(s.Screenshot(), white).Min.X)
	}
	assert.Subset(t, seen, []int{10, 14, 18, 22, 26, 30, 34, 38}, "a metre in each frame of two steps")
}

func encode(picture image.Image) *fstest.MapFile {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		panic(err)
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

func TestReloadedTexturesAndFontsShow(t *testing.T) {
	files := fstest.MapFS{"flag.png": encode(strip(red)), "face.ttf": {Data: goregular.TTF}}
	s := newStudio(t, engine.Options{Files: files, HotReload: true})
	assets := s.Engine().Assets()
	s.scene.Spawn(scene.At(0, -6, 0), billboard.Billboard{Texture: must(assets.LoadTexture("flag.png"))})
	s.scene.Spawn(scene.At(-8, 8, 0), billboard.Text{Text: "il", Size: 8, Pivot: topLeft, Font: must(assets.LoadFont("face.ttf"))})
	s.shows(red, metreAt(0, -6), "at first")

	files["flag.png"], files["face.ttf"] = encode(strip(blue, blue)), &fstest.MapFile{Data: gomono.TTF}
	s.Run(10)
	s.shows(blue, image.Rect(28, 54, 36, 58), "twice as wide")
	s.covers(coverage(gomono.TTF, "il", func(x, y float32) (float32, float32) { return 32 * x, 32 * y }), 0.05, "in the other font")
}

func TestSceneFilesHoldBoth(t *testing.T) {
	const file = `{"format": "ingot.scene", "version": 2, "entities": [{"id": "tag", "components": {
		"ingot.Billboard": {"Texture": "flag.png", "Size": [2, 1], "Facing": "Upright", "Cutout": true},
		"ingot.Text3D": {"Text": "Ada", "Align": "center", "Facing": "fixed", "ScreenSize": true}}}]}`
	files := fstest.MapFS{"a.scene": {Data: []byte(file)}, "flag.png": encode(strip(red))}
	files["bad.scene"] = &fstest.MapFile{Data: []byte(strings.Replace(file, "fixed", "sideways", 1))}
	s := newStudio(t, engine.Options{Files: files})
	loaded := must(s.Engine().LoadScene("a.scene"))
	assert.Empty(t, loaded.Warnings())
	picture, _ := scene.Get[billboard.Billboard](loaded, loaded.ByID("tag"))
	assert.Equal(t, billboard.Billboard{Texture: must(s.Engine().Assets().LoadTexture("flag.png")), Size: math32.Vec2(2, 1), Facing: billboard.Upright, Cutout: true}, picture)

	written := string(must(loaded.Marshal("a.scene")))
	for _, part := range []string{`"Texture": "flag.png"`, `"Facing": "upright"`, `"Facing": "fixed"`, `"Align": "center"`, `"Text": "Ada"`} {
		assert.Contains(t, written, part)
	}
	_, err := s.Engine().LoadScene("bad.scene")
	assert.ErrorContains(t, err, `"sideways" is no way of facing`)
}

func TestAThousandShareADrawAndAllocateNothing(t *testing.T) {
	s := newStudio(t, engine.Options{Offscreen: true, Samples: 1})
	s.scene.Spawn(billboard.Billboard{})
	s.Run(1)
	draws := s.Engine().Stats().DrawCalls
	for i := range 1000 {
		s.scene.Spawn(scene.At(float32(i%40)/4, float32(i/40)/4, -8), billboard.Billboard{Size: math32.Vec2(0.1, float32(i)/1e4)})
	}
	s.Run(1)
	assert.Equal(t, draws, s.Engine().Stats().DrawCalls)

	tag := s.scene.Spawn(billboard.Text{Text: "Ada"})
	frames := func() {
		for range 5 {
			scene.Edit[scene.Transform](s.scene, tag).Position.X += 0.1
			scene.Edit[billboard.Text](s.scene, tag).Size += 0.01
			s.Run(1)
		}
	}
	frames()
	if n := testing.AllocsPerRun(2, frames); !race.Enabled {
		assert.Zero(t, n)
	}
}

func TestBothAreBackAfterALostDevice(t *testing.T) {
	s := newStudio(t, engine.Options{Offscreen: true})
	var renderer *render.Renderer
	require.NoError(t, s.Engine().Use(plugin.Plugin{Name: "watch", Extract: func(f *plugin.Frame) { renderer = f.Renderer }}))
	s.scene.Spawn(scene.At(0, -6, 0), billboard.Billboard{Texture: s.texture(strip(red))})
	s.scene.Spawn(scene.At(-8, 8, 0), billboard.Text{Text: "Hi", Size: 8, Pivot: topLeft})
	s.Run(1)
	lost := renderer
	vktest.LoseDevice(lost)
	s.Run(3)
	require.NotSame(t, lost, renderer)
	s.shows(red, metreAt(0, -6), "the billboard")
	s.covers(coverage(goregular.TTF, "Hi", func(x, y float32) (float32, float32) { return 32 * x, 32 * y }), 0.05, "the text")
}
