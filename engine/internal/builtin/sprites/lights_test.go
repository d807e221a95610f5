package sprites_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/lights2d"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/race"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func square(half float32) scene.Outline {
	return scene.Outline{Paths: []scene.Path{{Points: []math32.Vector2{{X: -half, Y: -half}, {X: half, Y: -half}, {X: half, Y: half}, {X: -half, Y: half}}}}}
}

func TestOutlinesAndSpritesCastShadows(t *testing.T) {
	f := newFlat(t)
	s := f.scene
	s.Spawn(scene.SpriteLayer{Lit: true}, scene.Lighting2D{Ambient: opt.Of(math32.Color{})}, scene.Sprite{Size: vec2(10, 10)})
	lamp := s.Spawn(scene.At(-4, 0, 0), scene.Light2D{Range: 100, Radius: 0.1, Intensity: opt.Float(9)})
	behind := func(want color.RGBA, why string) {
		t.Helper()
		assert.Equal(t, want, f.Screenshot().RGBAAt(90, 50), why)
	}
	behind(white, "nothing in the way")

	parent := s.Spawn(scene.At(0, 0, 0))
	wall := s.Spawn(scene.Transform{Scale: vec(-1, 1, 1)}, square(1))
	require.NoError(t, s.World().SetParent(wall, parent))
	behind(black, "a mirrored outline")
	scene.Edit[scene.Transform](s, parent).Position.Y = 3
	behind(white, "its parent moved")
	scene.Edit[scene.Transform](s, parent).Position.Y = 0
	ecs.StoreOf[scene.ShadowCaster2D](s.World()).Add(parent, scene.ShadowCaster2D{Off: true})
	behind(white, "its parent opted out")
	ecs.StoreOf[scene.ShadowCaster2D](s.World()).Remove(parent)
	for c, want := range map[scene.Collider]color.RGBA{{}: black, {Sensor: true}: white, {OneWay: vec(0, 1, 0)}: white} {
		ecs.StoreOf[scene.Collider](s.World()).Add(wall, c)
		behind(want, "by its collider")
	}
	s.Destroy(parent)

	crate := s.Spawn(scene.Sprite{Size: vec2(2, 2), Tint: tint(red), Order: 1}, scene.ShadowCaster2D{})
	behind(black, "a sprite")
	f.covers(red, image.Rect(40, 40, 60, 60))
	f.sprite(crate).Pivot = opt.Of(vec2(0, 2))
	behind(white, "its pivot moved")
	s.Destroy(crate)

	s.Spawn(scene.At(4, 0, 0), scene.Sprite{Normals: f.texture([]color.RGBA{{255, 128, 140, 255}}), Order: 1})
	behind(black, "it faces away")
	scene.Edit[scene.Transform](s, lamp).Position.X = 9
	scene.Edit[scene.Light2D](s, lamp).Height = 1
	behind(white, "from the other side")
	scene.Edit[scene.Light2D](s, lamp).OuterAngle = 1
	behind(black, "a cone along +X")
	*scene.Edit[scene.Transform](s, lamp) = scene.At(9, 0, 0).WithAngle(math32.Pi)
	behind(white, "turned")
	s.SetEnabled(lamp, false)
	behind(black, "disabled")
}

func TestALayerOfA2DSceneBlooms(t *testing.T) {
	f := newFlat(t)
	scene.Edit[scene.Environment](f.scene, f.camera).Bloom = 0.3
	f.scene.Spawn(scene.SpriteLayer{PostProcess: true}, scene.Sprite{Tint: opt.Of(math32.RGBA(20, 0, 0, 1))})
	f.scene.Spawn(scene.At(50, 62, 0), scene.SpriteLayer{ID: 1, Screen: true}, scene.Sprite{Layer: 1, Size: vec2(20, 4), Tint: tint(green)})
	assert.Greater(t, f.Screenshot().RGBAAt(58, 50).R, uint8(50))
	f.covers(green, image.Rect(40, 60, 60, 64))
}

// The expected lights and outlines come from testing every one.
func TestAFrameHasOnlyTheLightsAndOutlinesInView(t *testing.T) {
	s, random := enginetest.New(t, engine.Options{}, nil).Engine().Scene(), rand.New(rand.NewPCG(1, 2))
	anywhere := func() scene.Transform { return scene.At(random.Float32()*2e4-1e4, random.Float32()*2e4-1e4, 0) }
	var all []ecs.Entity
	for i := range 4000 {
		if size := float32(int(2) << random.IntN(10)); i%2 == 0 {
			all = append(all, s.Spawn(anywhere(), scene.Light2D{Range: size}))
		} else {
			all = append(all, s.Spawn(anywhere(), square(size)))
		}
	}
	boxOf := func(e ecs.Entity) math32.Box2 {
		at := s.Local(e).Position
		var half float32
		if l := ecs.StoreOf[scene.Light2D](s.World()).Read(e); l != nil {
			half = l.Range
		} else {
			half = ecs.StoreOf[scene.Outline](s.World()).Read(e).Paths[0].Points[2].X
		}
		return math32.Rect(at.X-half, at.Y-half, 2*half, 2*half)
	}
	lights, f := lights2d.New(s), plugin.Frame{Cameras: scene.Views{{Viewport: image.Rect(0, 0, 800, 600)}}}
	extract := func() {
		f.Lighting2D = render.Lighting2D{}
		lights.Extract(&f)
	}
	for range 20 {
		for range 200 {
			*scene.Edit[scene.Transform](s, all[random.IntN(len(all))]) = anywhere()
		}
		at := anywhere().Position
		f.Cameras[0].Camera2D.Position = vec2(at.X, at.Y)
		seen, shading := 0, map[ecs.Entity]bool{}
		for i := 0; i < len(all); i += 2 {
			if box := boxOf(all[i]); box.Overlaps(math32.Rect(at.X-400, at.Y-300, 800, 600)) {
				seen++
				for j := 1; j < len(all); j += 2 {
					if box.Overlaps(boxOf(all[j])) {
						shading[all[j]] = true
					}
				}
			}
		}
		extract()
		require.Len(t, f.Lighting2D.Lights, seen)
		require.Len(t, f.Lighting2D.Edges, 4*len(shading))
	}
	if !race.Enabled {
		assert.Zero(t, testing.AllocsPerRun(2, func() {
			for range 10 {
				scene.Edit[scene.Transform](s, all[0]).Position.X++
				extract()
			}
		}))
	}
}
