package engine_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/internal/race"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

var (
	leftHalf, rightHalf = math32.Rect(0, 0, 0.5, 1), math32.Rect(0.5, 0, 0.5, 1)

	inks = map[rune]color.RGBA{
		'.': {0, 0, 0, 255}, 'r': {255, 0, 0, 255}, 'g': {0, 255, 0, 255}, 'b': {0, 0, 255, 255},
		'y': {255, 255, 0, 255}, 'w': {255, 255, 255, 255},
	}
)

// board is a picture of 8 by 4 cells, each of 8 pixels, in which things are flat colours on black.
type board struct {
	*enginetest.Game
	t     *testing.T
	scene *scene.Scene
	unlit library.Material
}

func newBoard(t *testing.T) *board {
	t.Helper()
	g := enginetest.New(t, engine.Options{Width: 64, Height: 32, Samples: 1, Offscreen: true, Validate: true}, nil)
	b := &board{Game: g, t: t, scene: g.Engine().Scene()}
	b.unlit = b.material(nil)
	b.scene.Spawn(scene.Environment{Background: opt.Of(math32.Color{}), ToneMap: render.ToneMapNone}, scene.Sun{NoShadow: true})
	return b
}

func (b *board) material(img *asset.Image) library.Material {
	h, err := b.scene.Assets().AddPBR(asset.Material{Unlit: true, BaseColorTexture: asset.TextureRef{Image: img}})
	require.NoError(b.t, err)
	return h
}

func (b *board) target(o library.TargetOptions) (library.Texture, *asset.Image) {
	h, err := b.scene.Assets().AddTarget(o)
	require.NoError(b.t, err)
	img, _ := b.scene.Assets().Texture(h)
	return h, img
}

func ink(name rune) opt.Value[math32.Color4] {
	c := inks[name]
	return opt.Of(math32.RGBA(float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, 1))
}

func (b *board) box(x, y float32, name rune, mask render.Mask) ecs.Entity {
	return b.scene.Spawn(scene.At(x, y, 0), scene.Model{Asset: library.Box, Material: b.unlit, Tint: ink(name), Mask: mask})
}

func (b *board) sprite(x, y float32, name rune, layer int) ecs.Entity {
	return b.scene.Spawn(scene.At(x, y, 0), scene.Sprite{Tint: ink(name), Layer: layer})
}

func cell(x, y int) math32.Vector2 { return math32.Vec2(float32(8*x+4), float32(8*y+4)) }

// shows compares the middle of each cell, after a frame.
func (b *board) shows(rows ...string) {
	b.t.Helper()
	b.Run(1)
	picture, got := b.Screenshot(), make([]string, 4)
	for i := range 32 {
		found := '?'
		for name, c := range inks {
			if picture.RGBAAt(i%8*8+4, i/8*8+4) == c {
				found = name
			}
		}
		got[i/8] += string(found)
	}
	assert.Equal(b.t, rows, got)
}

func (b *board) allocatesNothing() {
	b.t.Helper()
	if b.Run(10); !race.Enabled {
		frames := func() { b.Run(10) } // twice, as a long call to the driver may make the runtime start a thread
		assert.Zero(b.t, min(testing.AllocsPerRun(2, frames), testing.AllocsPerRun(2, frames)))
	}
}

func TestSplitScreenWithMasksAndAnInset(t *testing.T) {
	b := newBoard(t)
	e := b.Engine()
	b.scene.Spawn(scene.At(0, 0, 10), scene.Camera{Height: 4, Viewport: leftHalf, Mask: 1})
	b.scene.Spawn(scene.At(1, 0, 10), scene.Camera{Height: 4, Viewport: rightHalf})
	b.scene.Spawn(scene.At(20, 0, 10), scene.Camera{Height: 1, Viewport: math32.Rect(0.75, 0.75, 0.25, 0.25)})
	red, green, blue := b.box(0.5, 0.5, 'r', 0), b.box(1.5, 1.5, 'g', 2), b.box(20.5, 0, 'b', 0)
	require.NoError(t, e.Use(plugin.Plugin{Name: "listed", Extract: func(f *plugin.Frame) {
		f.Models = append(f.Models, plugin.Model{Asset: library.Box, Material: b.unlit, Matrix: scene.At(-0.5, -0.5, 0).Matrix(), Mask: 4})
	}}))
	b.scene.Spawn(scene.At(0, -12, 0), scene.Sprite{Size: math32.Vec2(16, 8), Tint: ink('y')})
	b.shows("......g.", "..r..r..", "....w...", "...yy..b")
	b.allocatesNothing()

	for pixel, want := range map[math32.Vector2]ecs.Entity{cell(2, 1): red, cell(5, 1): red, cell(3, 0): ecs.None, cell(6, 0): green, cell(7, 3): blue} {
		hit, _ := e.Pick(pixel)
		assert.Equal(t, want, hit.Entity, pixel)
	}
	assert.Equal(t, cell(7, 3), b.PixelOf(blue))
	var ray math32.Ray
	var hit scene.Picked
	everyFrame(t, e, func(ctx *script.Context) {
		ray = ctx.CursorRay()
		hit, _ = ctx.Pick(ctx.Input().Cursor())
	})
	b.Click(cell(6, 0))
	assert.Equal(t, math32.Vec3(1.5, 1.5, 10), ray.Origin)
	assert.Equal(t, green, hit.Entity)

	scene.Edit[scene.Model](b.scene, green).Mask = 3
	b.shows("...g..g.", "..r..r..", "....w...", "...yy..b")
}

func TestOneCameraHasAMaskToo(t *testing.T) {
	b := newBoard(t)
	b.scene.Spawn(scene.At(0, 0, 10), scene.Camera{Height: 4, Mask: 2})
	b.scene.Spawn(scene.At(2, 0, 10), scene.Camera{Height: 4, Priority: -1})
	b.box(0.5, 0.5, 'r', 0)
	b.box(1.5, 0.5, 'g', 2)
	b.shows("........", ".....g..", "........", "........")
}

func TestSplitScreenIn2D(t *testing.T) {
	b := newBoard(t)
	e := b.Engine()
	b.scene.Spawn(scene.Camera2D{PixelsPerUnit: 8, Viewport: leftHalf, Mask: 1})
	b.scene.Spawn(scene.At(1, 0, 0), scene.Camera2D{PixelsPerUnit: 8, Viewport: rightHalf})
	for _, l := range []scene.SpriteLayer{{ID: -1, Screen: true}, {ID: 1, Mask: 2}, {ID: 2, Screen: true}} {
		b.scene.Spawn(l)
	}
	red, green := b.sprite(0.5, 0.5, 'r', 0), b.sprite(1.5, 1.5, 'g', 1)
	sky := b.scene.Spawn(scene.At(16, 12, 0), scene.Sprite{Size: math32.Vec2(32, 8), Tint: ink('b'), Layer: -1})
	hud := b.scene.Spawn(scene.At(32, 28, 0), scene.Sprite{Size: math32.Vec2(16, 8), Tint: ink('w'), Layer: 2})
	b.shows("......g.", "bbrbbrbb", "........", "...ww...")
	b.allocatesNothing()

	for pixel, want := range map[math32.Vector2]ecs.Entity{
		cell(2, 1): red, cell(5, 1): red, cell(7, 1): sky, cell(3, 0): ecs.None, cell(6, 0): green, cell(4, 3): hud, cell(7, 3): ecs.None,
	} {
		hit, _ := e.PickSprite(pixel, scene.SpritePickOptions{})
		assert.Equal(t, want, hit, pixel)
	}
	b.Click(b.PixelOf(green))
	assert.Equal(t, math32.Vec2(1.5, 1.5), e.CursorWorld())
}

func TestATargetShowsOnAMaterialASpriteAndAMenu(t *testing.T) {
	b := newBoard(t)
	e := b.Engine()
	target, img := b.target(library.TargetOptions{Width: 16, Height: 8})
	b.scene.Spawn(scene.At(0, 0, 10), scene.Camera{Height: 4})
	b.scene.Spawn(scene.Transform{Position: math32.Vec3(-3, -1.5, 0), Scale: math32.Vec3(2, 1, 1)}, scene.Model{Asset: library.Box, Material: b.material(img)})
	b.scene.Spawn(scene.At(24, -12, 0), scene.Sprite{Texture: target})
	e.UI().Push(ui.NewImage(ui.ImageOptions{Image: img}), ui.ScreenOptions{})
	menu := func() color.RGBA { return b.Screenshot().RGBAAt(27, 16) }
	b.box(19.5, 0, 'r', 0)
	green := b.box(20.5, 0, 'g', 0)
	b.shows("........", "........", "........", "........")

	b.scene.Spawn(scene.At(20, 0, 10), scene.Camera{Height: 1, Target: target})
	b.Run(1)
	assert.Equal(t, inks['r'], menu())
	e.UI().Top().Close()
	b.shows("........", "........", "........", "rg....rg")
	scene.Edit[scene.Model](b.scene, green).Tint = ink('b')
	assert.Equal(t, inks['b'], b.Screenshot().RGBAAt(60, 28), "in the same picture")
	b.allocatesNothing()

	e.Host().AddHooks(engine.Hooks{Camera: func(c render.Camera) render.Camera {
		c.Position.X = -1
		return c
	}})
	b.scene.Spawn(scene.Camera{Viewport: leftHalf})
	scene.Edit[scene.Model](b.scene, green).Tint = ink('y')
	b.shows("........", "........", "........", ".ry...ry")
}

func TestAnHDRTargetKeepsWhatIsBrighterThanWhite(t *testing.T) {
	b := newBoard(t)
	b.scene.Spawn(scene.At(0, 0, 10), scene.Camera{Height: 4})
	b.scene.Spawn(scene.At(20, 0, 0), scene.Model{Asset: library.Box, Material: b.unlit, Tint: opt.Of(math32.RGBA(4, 0, 0, 1))})
	for x, hdr := range []bool{false, true} {
		target, img := b.target(library.TargetOptions{Width: 2, Height: 2, HDR: hdr})
		b.scene.Spawn(scene.At(20, 0, 10), scene.Camera{Height: 0.5, Target: target})
		b.scene.Spawn(scene.At(float32(x)-0.5, 0, 0), scene.Model{Asset: library.Box, Material: b.material(img), Tint: opt.Of(math32.RGBA(0.25, 1, 1, 1))})
	}
	picture := b.Screenshot()
	assert.InDelta(t, 137, picture.RGBAAt(28, 16).R, 1, "a quarter of 1, in sRGB")
	assert.InDelta(t, 255, picture.RGBAAt(36, 16).R, 1, "a quarter of 4")
}

func TestA2DCameraDrawsToATarget(t *testing.T) {
	b := newBoard(t)
	target, img := b.target(library.TargetOptions{Width: 32, Height: 8})
	b.scene.Spawn(scene.At(0, 0, 10), scene.Camera{Height: 4})
	b.scene.Spawn(scene.Camera2D{PixelsPerUnit: 8, Target: target})
	b.scene.Spawn(scene.Transform{Position: math32.Vec3(0, 0.5, 0), Scale: math32.Vec3(4, 1, 1)}, scene.Model{Asset: library.Box, Material: b.material(img)})
	b.sprite(-1.5, 0, 'r', 0)
	b.sprite(1.5, 0, 'g', 0)
	b.Run(1)
	b.shows("........", "..r..g..", "........", "........")
}

func TestARenderScaleCoarsensModelsAndNotSprites(t *testing.T) {
	b := newBoard(t)
	b.scene.Spawn(scene.At(0, 0, 10), scene.Camera{Height: 4})
	thin := scene.Transform{Position: math32.Vec3(0.5/8, 0, 0), Scale: math32.Vec3(1.0/8, 2, 1)} // only over column 32
	b.scene.Spawn(thin, scene.Model{Asset: library.Box, Material: b.unlit})
	b.scene.Spawn(scene.At(8.5, 0, 0), scene.Sprite{Size: math32.Vec2(1, 8)})
	lit := func() (columns []int) {
		picture := b.Screenshot()
		require.Equal(t, image.Rect(0, 0, 64, 32), picture.Rect)
		for x := range 64 {
			if picture.RGBAAt(x, 16) != inks['.'] {
				columns = append(columns, x)
			}
		}
		return columns
	}
	assert.Equal(t, []int{32, 40}, lit())
	w := b.Engine().Window()
	w.SetRenderScale(0.25)
	assert.Equal(t, []int{40}, lit(), "the samples are now at 30 and 34")

	var drawn float32
	b.Engine().Host().AddHooks(engine.Hooks{Draw: func(f *render.Frame) { drawn = f.LODError }})
	require.NoError(t, b.Engine().Host().Play())
	w.SetRenderScale(9)
	w.SetLODError(3)
	b.Run(1)
	assert.Equal(t, []float32{2, 3}, []float32{w.RenderScale(), drawn})
	b.Engine().Host().Stop()
	assert.Equal(t, []float32{0.25, 1}, []float32{w.RenderScale(), w.LODError()})
	_, err := engine.New(engine.Options{RenderScale: 50})
	assert.ErrorContains(t, err, "render scale 50 is out of range")
}

func TestAnEditedTextureShowsEverywhere(t *testing.T) {
	b := newBoard(t)
	img := solidImage(inks['r'])
	img.Name = "canvas"
	h, err := b.scene.Assets().AddTexture(img, asset.Sampler{})
	require.NoError(t, err)
	b.scene.Spawn(scene.At(0, 0, 10), scene.Camera{Height: 4})
	b.scene.Spawn(scene.At(-3.5, 1.5, 0), scene.Model{Asset: library.Box, Material: b.material(img)})
	b.scene.Spawn(scene.At(28, 12, 0), scene.Sprite{Texture: h, Size: math32.Vec2(8, 8)})
	b.Engine().UI().Push(ui.NewImage(ui.ImageOptions{Image: img}), ui.ScreenOptions{})
	b.shows("r......r", "........", "........", "........")

	paint := solidImage(inks['g']).Pix
	everyFrame(t, b.Engine(), func(ctx *script.Context) { copy(ctx.Assets().EditTexture(h).Pix, paint) })
	b.shows("g......g", "........", "........", "........")
	assert.Equal(t, inks['g'], b.Screenshot().RGBAAt(32, 16))
	b.allocatesNothing()
}
