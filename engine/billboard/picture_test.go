package billboard_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/billboard"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestSizePivotAndOffset(t *testing.T) {
	s := newStudio(t, engine.Options{})
	e := s.scene.Spawn(billboard.Billboard{})
	s.shows(white, image.Rect(30, 30, 34, 34), "1 m by default")
	edit := func() *billboard.Billboard { return scene.Edit[billboard.Billboard](s.scene, e) }

	edit().Size = math32.Vec2(4, 2)
	s.shows(white, image.Rect(24, 28, 40, 36), "in metres")
	edit().Pivot = opt.Of(math32.Vec2(0, 1))
	s.shows(white, image.Rect(32, 24, 48, 32), "by its bottom left")
	edit().Offset = math32.Vec2(-1, 2)
	s.shows(white, image.Rect(28, 16, 44, 24), "left and up")
	scene.Edit[scene.Transform](s.scene, e).Scale = math32.Vec3(0.5, 2, 7)
	s.shows(white, image.Rect(30, 0, 38, 16), "scaled with its entity")

	*scene.Edit[scene.Transform](s.scene, e) = scene.At(-10, 0, 0)
	*edit() = billboard.Billboard{Offset: math32.Vec2(10, 0), Cutout: true}
	s.shows(white, image.Rect(30, 30, 34, 34), "its entity is out of view")
	edit().Size = math32.Vec2(0, 1)
	s.shows(white, image.Rectangle{}, "an empty health bar")
}

func TestFacing(t *testing.T) {
	s := newStudio(t, engine.Options{})
	*scene.Edit[scene.Camera](s.scene, s.camera) = scene.Camera{Height: 16}
	e := s.scene.Spawn(billboard.Billboard{Size: math32.Vec2(4, 4)})
	const far, near = 8 * 0.8660254, 4 // 60 degrees off, where a length is seen at half
	whole, low, thin := image.Rect(24, 24, 40, 40), image.Rect(24, 28, 40, 36), image.Rect(28, 24, 36, 40)
	for facing, want := range map[billboard.Facing][2]image.Rectangle{
		billboard.Camera: {whole, whole}, billboard.Upright: {whole, low}, billboard.Fixed: {thin, low},
	} {
		scene.Edit[billboard.Billboard](s.scene, e).Facing = facing
		s.lookFrom(far, 0, near)
		assert.Equal(t, want[0], bounds(s.Screenshot(), white), "facing %d, from the side", facing)
		s.lookFrom(0, far, -near)
		assert.Equal(t, want[1], bounds(s.Screenshot(), white), "facing %d, from above and behind", facing)
	}

	s.lookFrom(0, 0, 8)
	scene.Edit[scene.Transform](s.scene, e).Rotation = math32.QuatAxisAngle(math32.Vec3(0, 1, 0), math.Pi/3)
	scene.Edit[billboard.Billboard](s.scene, e).Facing = billboard.Fixed
	s.shows(white, thin, "a fixed one turns with its entity")
	scene.Edit[billboard.Billboard](s.scene, e).Facing = billboard.Camera
	s.shows(white, whole, "no other does")
}

func TestScreenSizeIsTheSameAtAnyDistance(t *testing.T) {
	s := newStudio(t, engine.Options{Width: 2 * side})
	s.scene.Spawn(billboard.Billboard{Size: math32.Vec2(0.5, 0.25), ScreenSize: true, Cutout: true})
	want := image.Rect(48, 24, 80, 40)
	s.shows(white, want, "at 8 m")
	s.lookFrom(300, 400, 0)
	s.shows(white, want, "at 500 m")
	*scene.Edit[scene.Camera](s.scene, s.camera) = scene.Camera{Height: 3}
	s.shows(white, want, "with no perspective")
}

func TestSourceAndTint(t *testing.T) {
	s := newStudio(t, engine.Options{})
	texture := s.texture(strip(red, green, blue, white))
	e := s.scene.Spawn(billboard.Billboard{Texture: texture})
	edit := func() *billboard.Billboard { return scene.Edit[billboard.Billboard](s.scene, e) }
	s.shows(red, image.Rect(24, 30, 28, 34), "it has the picture's shape")
	edit().Source = math32.Rect(1, 0, 2, 1)
	s.shows(green, image.Rect(28, 30, 32, 34), "the first of the part")
	edit().Size = math32.Vec2(-2, 1)
	s.shows(green, image.Rect(32, 30, 36, 34), "flipped")
	edit().Source, edit().Tint = math32.Rect(3, 0, 1, 1), tint(1, 0.5, 0.25, 0.5)
	assert.InDeltaSlice(t, []float64{0.5, 0.25, 0.125}, s.lightAt(32, 32), 0.005)

	s.Engine().Assets().Release(texture)
	assert.Equal(t, []float64{0, 0, 0}, s.lightAt(32, 32), "a released texture")
}

func TestNearerThingsHideIt(t *testing.T) {
	s := newStudio(t, engine.Options{})
	s.wall(1, 0, 4) // from pixel 32 to 48
	e := s.scene.Spawn(billboard.Billboard{Size: math32.Vec2(4, 2)})
	left, whole := image.Rect(24, 28, 32, 36), image.Rect(24, 28, 40, 36)
	for offset, want := range map[float32]image.Rectangle{0: left, 3.9: left, 4.2: whole, 1000: whole} {
		scene.Edit[billboard.Billboard](s.scene, e).DepthOffset = offset
		assert.Equal(t, want, bounds(s.Screenshot(), white), "DepthOffset %v", offset)
	}
}

func TestBlendedOnesAreSortedWithModels(t *testing.T) {
	s := newStudio(t, engine.Options{})
	glass := must(s.Engine().Assets().AddPBR(asset.Material{Unlit: true, AlphaMode: asset.AlphaBlend, BaseColor: tint(0, 1, 0, 0.5)}))
	s.scene.Spawn(scene.At(0, 0, 2), billboard.Billboard{Tint: tint(1, 0, 0, 0.5)})
	s.scene.Spawn(scene.Model{Asset: library.Box, Material: glass})
	s.scene.Spawn(scene.At(0, 0, -2), billboard.Billboard{Tint: tint(0, 0, 1, 0.5)})
	assert.InDeltaSlice(t, []float64{0.5, 0.25, 0.125}, s.lightAt(32, 32), 0.005)
	s.lookFrom(0, 0, -8)
	assert.InDeltaSlice(t, []float64{0.125, 0.25, 0.5}, s.lightAt(32, 32), 0.005)
}

func TestDepthOffsetOrdersTwoAtOnePoint(t *testing.T) {
	s := newStudio(t, engine.Options{})
	s.scene.Spawn(billboard.Billboard{Tint: tint(1, 0, 0, 1)})
	fill := s.scene.Spawn(billboard.Billboard{Tint: tint(0, 1, 0, 1)})
	for offset, want := range map[float32]color.RGBA{0.01: green, -0.01: red} {
		scene.Edit[billboard.Billboard](s.scene, fill).DepthOffset = offset
		for _, z := range []float32{8, -8} {
			s.lookFrom(0, 0, z)
			assert.Equal(t, want, s.Screenshot().RGBAAt(32, 32), "DepthOffset %v, from %v", offset, z)
		}
	}
}

func TestEachViewHasThemFaceIt(t *testing.T) {
	s := newStudio(t, engine.Options{Width: 2 * side})
	front := render.Camera{Position: math32.Vec3(0, 0, 8), FieldOfView: math.Pi / 2}
	flank := render.Camera{Position: math32.Vec3(4, 0, 0), FieldOfView: math.Pi / 2}.LookAt(math32.Vector3{})
	require.NoError(t, s.Engine().Use(plugin.Plugin{Name: "split", Extract: func(f *plugin.Frame) {
		f.Views = []render.View{
			{Camera: front, Viewport: image.Rect(0, 0, side, side)},
			{Camera: flank, Viewport: image.Rect(side, 0, 2*side, side), Mask: 1},
		}
	}}))
	s.scene.Spawn(billboard.Billboard{Size: math32.Vec2(2, 1), Pivot: topLeft})
	s.scene.Spawn(scene.At(0, 2, 0), billboard.Billboard{Tint: tint(1, 0, 0, 1), Mask: 2})
	picture := s.Screenshot()
	s.shows(red, metreAt(0, 2), "only the first view has its group")
	assert.Equal(t, image.Rect(32, 32, 40, 36), bounds(picture.SubImage(image.Rect(0, 0, side, side)).(*image.RGBA), white))
	assert.Equal(t, image.Rect(96, 32, 112, 40), bounds(picture.SubImage(image.Rect(side, 0, 2*side, side)).(*image.RGBA), white))
}

func TestACutoutIsSolidOrAbsent(t *testing.T) {
	s := newStudio(t, engine.Options{})
	texture := s.texture(strip(color.RGBA{120, 0, 0, 120}, color.RGBA{0, 135, 0, 135}))
	s.scene.Spawn(billboard.Billboard{Texture: texture, Cutout: true})
	s.scene.Spawn(scene.At(0, 0, -8), billboard.Billboard{Size: math32.Vec2(4, 2), Tint: tint(0, 0, 1, 1)})
	s.shows(green, image.Rect(32, 30, 36, 34), "over a half")
	s.shows(blue, image.Rect(28, 30, 32, 34), "what is behind the rest")
}

func TestALitCutoutTakesLightAndCastsAShadow(t *testing.T) {
	s := newStudio(t, engine.Options{})
	sun, _ := enginetest.Find[scene.Sun](s.Game)
	*scene.Edit[scene.Sun](s.scene, sun) = scene.Sun{Color: opt.Of(math32.RGB(1, 1, 1)), Intensity: opt.Of[float32](math.Pi), ShadowResolution: 256}
	*scene.Edit[scene.Transform](s.scene, sun) = scene.At(-0.8660254, 0, 0.5).LookAt(math32.Vector3{})
	s.scene.Spawn(billboard.Billboard{Size: math32.Vec2(16, 16), Lit: true})
	caster := s.scene.Spawn(scene.At(0, 0, 2), billboard.Billboard{Size: math32.Vec2(2, 2), Lit: true, Cutout: true})
	const shadow = 32 + 14 // 2 m times the tangent of 60 degrees
	assert.InDelta(t, 0.5, s.lightAt(32, 32)[0], 0.03, "Lambert's law")
	assert.Zero(t, s.lightAt(shadow, 32)[0])
	scene.Edit[billboard.Billboard](s.scene, caster).Lit = false
	assert.InDelta(t, 0.5, s.lightAt(shadow, 32)[0], 0.03)
}

func TestMistakesAreNamed(t *testing.T) {
	s := newStudio(t, engine.Options{})
	nan := float32(math.NaN())
	s.scene.Spawn(billboard.Billboard{Size: math32.Vec2(nan, 1)})
	s.scene.Spawn(billboard.Text{Text: "a", Size: nan, Width: nan, LineSpacing: nan})
	s.scene.Spawn(billboard.Billboard{Texture: s.texture(strip(red)), Source: math32.Rect(5, 5, 1, 1)})
	s.scene.Spawn(scene.At(4, 0, 0), billboard.Billboard{Facing: 9})
	picture := s.Screenshot()
	assert.Equal(t, image.Rect(46, 30, 50, 34), bounds(picture, white))
	assert.Equal(t, black, picture.RGBAAt(32, 32))
	warnings := s.scene.Warnings()
	require.Len(t, warnings, 4)
	for _, cause := range []string{"NaN", "Source", "Facing"} {
		assert.ErrorContains(t, errors.Join(warnings...), cause)
	}
}

func TestItShowsTargetsAndEditedTextures(t *testing.T) {
	s := newStudio(t, engine.Options{})
	assets := s.Engine().Assets()
	feed, flag := must(assets.AddTarget(library.TargetOptions{Width: 8, Height: 8})), s.texture(strip(red))
	s.scene.Spawn(scene.At(100, 0, 1), scene.Camera{Height: 0.5, Target: feed})
	s.scene.Spawn(scene.At(100, 0, 0), billboard.Billboard{Texture: flag})
	s.scene.Spawn(billboard.Billboard{Texture: feed})
	s.shows(red, metreAt(0, 0), "what the other camera sees")
	copy(assets.EditTexture(flag).Pix, []byte{0, 255, 0})
	s.shows(green, metreAt(0, 0), "after the first edit, which copies the image")
	copy(assets.EditTexture(flag).Pix, []byte{0, 0, 255})
	s.shows(blue, metreAt(0, 0), "after the next")
}

func TestAMirrorShowsItAndNotWhatIsBehind(t *testing.T) {
	s := newStudio(t, engine.Options{})
	s.scene.Spawn(scene.At(0, 0, 4), scene.Mirror{Size: math32.Vec2(8, 8)})
	s.scene.Spawn(scene.At(2, 0, 16), billboard.Billboard{Size: math32.Vec2(4, 4), DepthOffset: 0.1})
	s.scene.Spawn(billboard.Billboard{Tint: tint(1, 0, 0, 1), DepthOffset: 0.1})
	s.shows(white, image.Rect(32, 28, 40, 36), "its image is 16 m off")
	s.shows(red, image.Rectangle{}, "behind the mirror")
}
