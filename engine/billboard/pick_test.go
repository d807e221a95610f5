package billboard_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/billboard"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestAPickFindsThePixelsThatAreDrawn(t *testing.T) {
	s := newStudio(t, engine.Options{Samples: 1})
	s.lookFrom(4, 4, 5)
	half := must(s.Engine().Assets().AddTexture(asset.NewImage(strip(color.RGBA{}, color.RGBA{255, 255, 255, 255})), asset.Sampler{MagFilter: asset.FilterNearest}))
	size, corner := math32.Vec2(5, 3), opt.Of(math32.Vec2(0.2, 1))
	at := scene.At(-1, 0, 0).WithScale(math32.Vec3(1, 1.5, 1)).LookAt(math32.Vec3(-2, 0, -3))
	for _, height := range []float32{0, 14} {
		scene.Edit[scene.Camera](s.scene, s.camera).Height = height
		for name, component := range map[string]any{
			"camera":  billboard.Billboard{Size: size, Pivot: corner, Offset: math32.Vec2(1, -1)},
			"upright": billboard.Billboard{Size: size, Facing: billboard.Upright},
			"fixed":   billboard.Billboard{Size: size, Facing: billboard.Fixed, Pivot: corner},
			"screen":  billboard.Billboard{Size: math32.Vec2(0.4, 0.2), ScreenSize: true, Offset: math32.Vec2(0.1, 0)},
			"cut out": billboard.Billboard{Size: math32.Vec2(-8, 3), Texture: half, Cutout: true},
			"text":    billboard.Text{Text: "Exit", Size: 2, Background: math32.RGBA(1, 1, 1, 1), Pivot: corner},
		} {
			e := s.scene.Spawn(at, component)
			picture, drawn, differ := s.Screenshot(), 0, 0
			for i := range side * side {
				x, y := i%side, i/side
				hit, _ := s.Engine().Pick(math32.Vec2(float32(x)+0.5, float32(y)+0.5))
				lit := picture.RGBAAt(x, y).G > 64
				if lit {
					drawn++
				}
				if lit != (hit.Entity == e) {
					differ++
				}
			}
			assert.Greater(t, drawn, 50, name)
			assert.LessOrEqual(t, differ, drawn/50, "%s, with a camera of height %v", name, height)
			s.scene.World().Destroy(e)
		}
	}
}

func TestAPickRanksBillboardsAmongModels(t *testing.T) {
	s := newStudio(t, engine.Options{})
	box := s.scene.Spawn(scene.At(0, 0, 0), scene.Model{Asset: library.Box})
	sign := s.scene.Spawn(scene.At(0, 0, 2), billboard.Billboard{})
	hit, ok := s.scene.Pick(math32.Ray{Origin: math32.Vec3(0, 0, 8), Direction: math32.Vec3(0, 0, -2)})
	require.True(t, ok)
	assert.Equal(t, scene.Picked{Entity: sign, Position: math32.Vec3(0, 0, 2), Distance: 6}, hit)

	picked := func(z float32, b billboard.Billboard) ecs.Entity {
		s.scene.World().Add(sign, scene.At(0, 0, z), b)
		hit, _ := s.Engine().Pick(math32.Vec2(side/2, side/2))
		return hit.Entity
	}
	scene.Edit[scene.Camera](s.scene, s.camera).Mask = 1
	assert.Equal(t, sign, picked(0, billboard.Billboard{DepthOffset: 1}))
	assert.Equal(t, box, picked(0, billboard.Billboard{}))
	assert.Equal(t, box, picked(9, billboard.Billboard{}), "behind the camera")
	assert.Equal(t, box, picked(2, billboard.Billboard{Hidden: true}))
	assert.Equal(t, box, picked(2, billboard.Billboard{Mask: 2}))
	assert.Equal(t, box, picked(2, billboard.Billboard{Tint: tint(1, 1, 1, 0)}))
	assert.Equal(t, box, picked(2, billboard.Billboard{Size: math32.Vec2(0, 1)}))
}
