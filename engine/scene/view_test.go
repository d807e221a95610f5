package scene_test

import (
	"cmp"
	"image"
	"log/slog"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

var leftHalf, rightHalf, inset = math32.Rect(0, 0, 0.5, 1), math32.Rect(0.5, 0, 0.5, 1), math32.Rect(0.75, 0, 0.25, 0.25)

func viewEngine(t *testing.T) *engine.Engine {
	return enginetest.New(t, engine.Options{Logger: slog.New(slog.DiscardHandler)}, nil).Engine()
}

func camerasOf(views scene.Views) (entities []ecs.Entity) {
	for _, v := range views {
		if !v.Overlay {
			entities = append(entities, v.Entity)
		}
	}
	return entities
}

func TestCamerasCompeteOnlyForOnePlace(t *testing.T) {
	s := viewEngine(t).Scene()
	s.Spawn(scene.Camera{})
	main := s.Spawn(scene.At(1, 2, 3), scene.Camera{Priority: 1})
	s.Spawn(scene.Camera{Priority: 1, Viewport: math32.Rect(0, 0, 1, 1)})
	assert.Equal(t, []ecs.Entity{main}, camerasOf(s.Views(101, 40)))

	target, err := s.Assets().AddTarget(library.TargetOptions{Width: 8, Height: 6})
	require.NoError(t, err)
	top := s.Spawn(scene.Camera{Viewport: leftHalf, Order: 1})
	small := s.Spawn(scene.Camera{Viewport: inset, Priority: 9})
	right := s.Spawn(scene.Camera{Viewport: rightHalf})
	monitor := s.Spawn(scene.Camera{Target: target, Viewport: rightHalf, Order: 5, Priority: 9})
	views := s.Views(101, 40)
	assert.Equal(t, []ecs.Entity{monitor, main, right, small, top}, camerasOf(views))
	assert.Equal(t, image.Rect(4, 0, 8, 6), views[0].Viewport)
	assert.Equal(t, []image.Rectangle{image.Rect(0, 0, 51, 40), image.Rect(51, 0, 101, 40)}, []image.Rectangle{views[4].Viewport, views[2].Viewport})
	assert.Equal(t, math32.Vec3(1, 2, 3), s.Camera().Position)

	for want, pixel := range map[ecs.Entity]math32.Vector2{top: {X: 50.9}, right: {X: 51}, small: {X: 500, Y: -20}} {
		assert.Equal(t, want, views.At(pixel).Entity, pixel)
	}
	assert.Zero(t, testing.AllocsPerRun(2, func() { s.Views(101, 40) }))
}

func TestDefaultCamerasStandInOnlyForAKindThatIsMissing(t *testing.T) {
	type shows struct{ models, sprites, overlay bool }
	e := viewEngine(t)
	target, err := e.Assets().AddTarget(library.TargetOptions{Width: 1, Height: 1})
	require.NoError(t, err)
	both, models, sprites, overlay := shows{true, true, false}, shows{models: true}, shows{sprites: true}, shows{false, true, true}
	for name, c := range map[string]struct {
		cameras []any
		want    []shows
	}{
		"none":            {nil, []shows{both}},
		"2D":              {[]any{scene.Camera2D{}}, []shows{both}},
		"only a monitor":  {[]any{scene.Camera{Target: target}}, []shows{both}},
		"an arcade":       {[]any{scene.Camera{}, scene.Camera2D{Target: target}}, []shows{models}},
		"split":           {[]any{scene.Camera{Viewport: leftHalf}, scene.Camera{Viewport: rightHalf}}, []shows{models, models, overlay}},
		"a pair":          {[]any{scene.Camera{Viewport: leftHalf}, scene.Camera2D{Viewport: leftHalf}}, []shows{both}},
		"a portrait":      {[]any{scene.Camera2D{}, scene.Camera{Viewport: inset}}, []shows{sprites, models}},
		"sprites over it": {[]any{scene.Camera2D{Order: 1}, scene.Camera{Viewport: inset}}, []shows{models, overlay}},
	} {
		s, err := e.NewScene(scene.Options{})
		require.NoError(t, err)
		for _, camera := range c.cameras {
			s.Spawn(camera)
		}
		var got []shows
		for _, v := range s.Views(100, 100).Picture() {
			got = append(got, shows{!v.NoModels, !v.NoSprites, v.Overlay})
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestACameraThatCannotDrawIsNamed(t *testing.T) {
	s := viewEngine(t).Scene()
	s.Spawn(scene.Name{Text: "pixels"}, scene.Camera{Viewport: math32.Rect(640, 0, 640, 720)})
	s.Spawn(scene.Name{Text: "gone"}, scene.Camera2D{Target: 99})
	assert.Equal(t, []ecs.Entity{ecs.None}, camerasOf(s.Views(8, 8)))
	require.Len(t, s.Warnings(), 2)
	assert.Regexp(t, "pixels.*give shares", s.Warnings()[0])
	assert.Regexp(t, "gone.*is no target", s.Warnings()[1])
}

func TestCamerasMasksAndMirrorsAreSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("map.target", []byte(`{"format": "ingot.target", "version": 1, "width": 4, "height": 4}`), 0o666))
	e := viewEngine(t)
	file, err := e.Assets().LoadTexture("map.target")
	require.NoError(t, err)
	named, err := e.Assets().AddTarget(library.TargetOptions{Width: 1, Height: 1})
	require.NoError(t, err)
	require.NoError(t, e.Assets().SetName(named, "arcade"))
	camera := scene.Camera{Viewport: inset, Target: file, Order: -2, Mask: 1<<31 | 5}
	camera2D := scene.Camera2D{Viewport: leftHalf, Target: named, Order: 3, Mask: 2}
	mirror := scene.Mirror{Size: math32.Vec2(2, 3), Tint: opt.Of(math32.RGB(1, 0.5, 0)), Resolution: 0.5, Mask: 4, Reflects: 8}
	e.Scene().Spawn(scene.Name{Text: "all"}, camera, camera2D, mirror, scene.Model{Mask: 6}, scene.SpriteLayer{Mask: 7})
	require.NoError(t, e.Scene().Save("a.scene"))

	g := enginetest.New(t, engine.Options{}, func(other *engine.Engine) (err error) {
		if camera.Target, err = other.Assets().LoadTexture("map.target"); err != nil {
			return err
		}
		if camera2D.Target, err = other.Assets().AddTarget(library.TargetOptions{Width: 1, Height: 1}); err != nil {
			return err
		}
		return cmp.Or(other.Assets().SetName(camera2D.Target, "arcade"), other.ChangeScene("a.scene"))
	})
	all, _ := enginetest.Find[scene.Mirror](g)
	assert.Equal(t, camera, enginetest.Get[scene.Camera](g, all))
	assert.Equal(t, camera2D, enginetest.Get[scene.Camera2D](g, all))
	assert.Equal(t, mirror, enginetest.Get[scene.Mirror](g, all))
	assert.EqualValues(t, 6, enginetest.Get[scene.Model](g, all).Mask)
	assert.EqualValues(t, 7, enginetest.Get[scene.SpriteLayer](g, all).Mask)
}
