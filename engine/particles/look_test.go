package particles_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const nearColor = 0.012

var (
	red, green, blue = math32.RGBA(1, 0, 0, 1), math32.RGBA(0, 1, 0, 1), math32.RGBA(0, 0, 1, 1)
	black            = []float64{0, 0, 0}
)

// wall fills the view with an unlit colour, at Z = 0.
func (st *stage) wall(c math32.Color4) {
	paint, err := st.Engine().Assets().AddPBR(asset.Material{Unlit: true, BaseColor: opt.Of(c)})
	require.NoError(st.t, err)
	st.spawn(scene.Transform{Position: math32.Vec3(0, 0, -0.5), Scale: math32.Vec3(20, 20, 1)}, scene.Model{Asset: library.Box, Material: paint})
}

func TestTheZeroEmitterShowsIn3DAndIn2D(t *testing.T) {
	st := newStage(t, engine.Options{})
	for _, e := range []particles.Emitter{{}, {Layer: opt.Of(0)}} {
		id := st.spawn(e)
		st.advance(1)
		box := st.look().covered()
		assert.Greater(t, box.Max.Y, float32(0.9))
		assert.Greater(t, box.Min.Y, -box.Max.Y/3)
		st.scene().Destroy(id)
	}
	assert.Empty(t, st.scene().Warnings())
}

func TestColourAndSizeAtAnAge(t *testing.T) {
	st := newStage(t, engine.Options{})
	e := st.square()
	e.Color, e.Brightness = opt.Of(math32.RGBA(0.5, 0.25, 0.5, 1)), 2
	e.ColorOverLife = []particles.ColorKey{{At: 0.2, Color: red}, {At: 0.6, Color: green}, {At: 0.8, Color: math32.RGBA(0, 0, 1, 0.5)}}
	e.SizeOverLife = []particles.Key{{At: 0, Value: 1}, {At: 1, Value: 6}}
	st.spawn(e)
	for _, want := range []struct {
		seconds, size float64
		color         []float64
	}{{1, 1.5, []float64{1, 0, 0}}, {2, 2.5, []float64{0.75, 0.125, 0}}, {4, 4.5, []float64{0, 0.25 * 0.75, 0.5 * 0.75}}, {2, 5.5, []float64{0, 0, 0.5}}} {
		st.advance(want.seconds)
		st.shows(0, 0, want.size, want.size)
		assert.InDeltaSlice(t, want.color, st.look().at(0, 0), nearColor)
	}
	st.advance(1.01)
	assert.Equal(t, black, st.look().at(0, 0))
}

func TestBlendingAndTheSoftFade(t *testing.T) {
	st := newStage(t, engine.Options{})
	st.wall(blue)
	e := st.square()
	e.Color = opt.Of(math32.RGBA(1, 0, 0, 0.8))
	st.spawn(scene.At(-3, 2, 0.5), e)
	st.spawn(scene.At(-1, 2, -0.5), e)
	e.Softness = 2
	st.spawn(scene.At(-3, 0, 0.5), e)
	st.spawn(scene.At(-1, 0, 1.5), e)
	st.spawn(scene.At(1, 0, 5), e)
	e.Shading = particles.Additive
	st.spawn(scene.At(3, 0, 1), e)
	st.advance(1)
	picture := st.look()
	assert.InDeltaSlice(t, []float64{0.8, 0, 0.2}, picture.at(-3, 2), nearColor, "hard")
	assert.InDeltaSlice(t, []float64{0, 0, 1}, picture.at(-1, 2), nearColor, "behind the wall")
	assert.InDeltaSlice(t, []float64{0.2, 0, 0.8}, picture.at(-3, 0), nearColor, "a quarter of the way out")
	assert.InDeltaSlice(t, []float64{0.6, 0, 0.4}, picture.at(-1, 0), nearColor, "three quarters")
	assert.InDeltaSlice(t, []float64{0.8, 0, 0.2}, picture.at(1, 0), nearColor, "clear of it")
	assert.InDeltaSlice(t, []float64{0.4, 0, 1}, picture.at(3, 0), nearColor, "added, half way out")
}

func TestLitParticlesFollowLambertsLaw(t *testing.T) {
	st := newStage(t, engine.Options{})
	e := st.square()
	e.Shading, e.Size, e.Color = particles.Lit, particles.Exactly(3), opt.Of(math32.RGBA(0.5, 0.5, 0.5, 1))
	st.spawn(scene.At(-2, 2, 0), e)
	e.Softness = 1
	st.spawn(scene.At(-2, -2, 0), e)
	e.Softness, e.Texture, e.Model = 0, 0, library.Sphere
	st.spawn(scene.At(2, 0, 0), e)
	st.advance(1)
	picture := st.look()
	for _, middle := range [][2]float64{{-2, 2}, {-2, -2}, {2, 0}} { // the sun, of intensity pi, is behind the camera
		assert.InDelta(t, 0.5, picture.at(middle[0], middle[1])[0], 0.03)
		assert.InDelta(t, 0.5*math.Sqrt(1-0.625*0.625), picture.at(middle[0]+0.9, middle[1])[0], 0.04)
	}
}

func TestSheetsShowTheirCells(t *testing.T) {
	st := newStage(t, engine.Options{})
	cells := [][]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {0, 1, 1}, {1, 0, 1}}
	var pix []byte
	for _, c := range cells {
		pix = append(pix, byte(255*c[0]), byte(255*c[1]), byte(255*c[2]), 255)
	}
	e := st.square()
	e.Texture, e.Sheet = st.texture(3, 2, pix), particles.Sheet{Columns: 3, Rows: 2, Count: 5}
	st.spawn(scene.At(-2, 3, 0), e)
	e.Sheet.Rate = 2
	st.spawn(scene.At(2, 3, 0), e)
	e.Sheet.Rate, e.Sheet.Random, e.Bursts = 0, true, []particles.Burst{{Count: 100}}
	e.Shape, e.Box = particles.Box, math32.Vec3(7, 4, 0)
	st.spawn(scene.At(0, -1, 0), e)

	st.advance(0.25)
	first := st.look()
	for n := 1; n < 5; n++ {
		st.advance(2)
		picture := st.look()
		assert.Equal(t, cells[n], picture.at(-2.4, 3.4), "a fifth of its life for each, up to its corner")
		assert.Equal(t, cells[4*n%5], picture.at(2, 3), "two a second")
		assert.Equal(t, first.Pix[len(first.Pix)/3:], picture.Pix[len(first.Pix)/3:], "a random one stays")
	}
	var seen [6]bool
	for i := range side * side / 2 {
		if n := slices.IndexFunc(cells, func(c []float64) bool { return slices.Equal(c, first.pixel(i%side, side/2+i/side)) }); n >= 0 {
			seen[n] = true
		}
	}
	assert.Equal(t, [6]bool{true, true, true, true, true}, seen)
}

func TestTexturesKeepTheirShapeAndTurn(t *testing.T) {
	st := newStage(t, engine.Options{})
	e := st.square()
	e.Texture, e.Size = st.texture(1, 2, []byte{255, 0, 0, 255, 0, 255, 0, 255}), particles.Exactly(2)
	e.Angle, e.Spin = particles.Exactly(-math.Pi/2), particles.Exactly(math.Pi/2)
	st.spawn(e)
	st.advance(1)
	st.shows(0, 0, 2, 4)
	assert.Equal(t, []float64{1, 0, 0}, st.look().at(0, 1.5))
	st.advance(1)
	st.shows(0, 0, 4, 2)
	assert.Equal(t, []float64{1, 0, 0}, st.look().at(-1.5, 0), "its top has gone anticlockwise")

	st.Engine().Assets().Release(e.Texture)
	assert.Equal(t, black, st.look().at(-1.5, 0))
}

func TestStretchFollowsTheVelocity(t *testing.T) {
	st := newStage(t, engine.Options{})
	for _, model := range []library.Model{0, library.Box} {
		e := st.square()
		if e.Model = model; model != 0 {
			e.Texture = 0
		}
		e.Gravity, e.Stretch, e.Color = math32.Vec3(2, 0, 0), 1.5, opt.Of(green)
		id := st.spawn(scene.At(0, 1, 0), e)
		st.advance(1)
		st.shows(1, 1, 1+1.5*2, 1)
		assert.InDeltaSlice(t, []float64{0, 1, 0}, st.look().at(1, 1), nearColor)
		st.scene().Destroy(id)
	}
}

func TestModelsFadeAndAdd(t *testing.T) {
	st := newStage(t, engine.Options{})
	e := st.square()
	e.Texture, e.Model, e.Size, e.Color = 0, library.Box, particles.Exactly(4), opt.Of(math32.RGBA(1, 1, 1, 0.25))
	id := st.spawn(e)
	st.advance(1)
	picture, light := st.look(), 0.0
	for i := range side * side {
		light += picture.pixel(i%side, i/side)[0]
	}
	assert.InEpsilon(t, 0.25*32*32, light, 0.15, "a quarter of its pixels")

	st.edit(id).Shading = particles.Additive
	assert.InDelta(t, 0.25, st.look().at(0, 0)[0], nearColor)
}

func TestTinyParticlesKeepTheirLight(t *testing.T) {
	st := newStage(t, engine.Options{})
	e := st.counter()
	e.Bursts, e.Shape, e.Box = []particles.Burst{{Count: 2000}}, particles.Box, math32.Vec3(4, 4, 0)
	e.Size, e.Brightness = particles.Exactly(0.25/pixelsPerMetre), 1
	st.spawn(e)
	st.advance(0.5)
	picture, light := st.look(), 0.0
	for i := range side * side {
		light += picture.pixel(i%side, i/side)[0]
	}
	assert.InEpsilon(t, 2000*0.25*0.25, light, 0.05)
}

func TestEachViewHasItsOrderAndItsMask(t *testing.T) {
	st := newStage(t, engine.Options{})
	e := st.square()
	e.Rate, e.Bursts, e.Once, e.Speed, e.Mask = opt.Float(1), nil, false, opt.Of(particles.Exactly(0.05)), 2
	e.ColorOverLife = []particles.ColorKey{{At: 0.1, Color: red}, {At: 0.1, Color: blue}, {At: 0.3, Color: blue}, {At: 0.3, Color: green}}
	e.Size = particles.Exactly(2)
	way := math32.Vec3(-1, 0, 1).Normalize() // the oldest, which is green, is the farthest along it
	st.spawn(scene.Transform{Rotation: math32.QuatAxisAngle(math32.Vec3(0, 1, 0).Cross(way), math.Pi/2)}, e)
	st.advance(3.5)

	scene.Edit[scene.Camera](st.scene(), st.camera).Viewport = math32.Rect(0, 0, 0.5, 0.5)
	view := func(x, z, left, top float32, mask render.Mask) {
		st.spawn(scene.At(x, 0, z).LookAt(math32.Vector3{}), scene.Camera{Height: 4, Viewport: math32.Rect(left, top, 0.5, 0.5), Mask: mask})
	}
	view(0, -9, 0.5, 0, 2)
	view(-9, 0, 0, 0.5, 3)
	view(9, 0, 0.5, 0.5, 1)
	picture := st.look()
	assert.Equal(t, [][]float64{{0, 1, 0}, {1, 0, 0}, {0, 1, 0}, black}, [][]float64{picture.at(-2, 2), picture.at(2, 2), picture.at(-2, -2), picture.at(2, -2)})
}

func TestAMirrorShowsThemInItsOwnOrder(t *testing.T) {
	st := newStage(t, engine.Options{})
	st.spawn(scene.Mirror{Size: math32.Vec2(8, 8)})
	e := st.square()
	e.Rate, e.Bursts, e.Once, e.Speed, e.Softness = opt.Float(1), nil, false, opt.Of(particles.Exactly(1)), 0.1
	e.ColorOverLife = []particles.ColorKey{{At: 0.1, Color: red}, {At: 0.1, Color: green}}
	towardsTheMirror := math32.QuatAxisAngle(math32.Vec3(1, 0, 0), -math.Pi/2)
	st.spawn(scene.Transform{Position: math32.Vec3(2, 1, 15), Rotation: towardsTheMirror}, e) // behind the camera
	st.advance(2.5)
	st.shows(2, 1, 1, 1)
	assert.InDeltaSlice(t, []float64{0, 1, 0}, st.look().at(2, 1), nearColor)
}

func TestSortOffsetOrdersEmittersAtOnePlace(t *testing.T) {
	st := newStage(t, engine.Options{})
	st.spawn(scene.Camera2D{PixelsPerUnit: pixelsPerMetre})
	for x, layer := range []opt.Value[int]{{}, opt.Of(0)} {
		for y, offset := range []float32{-0.1, 0.1} {
			e := st.square()
			e.Layer, e.Color, e.SortOffset = layer, opt.Of(red), offset
			st.spawn(scene.At(float32(2*x), float32(2*y), 0), e)
			e.Color, e.SortOffset = opt.Of(green), 0
			st.spawn(scene.At(float32(2*x), float32(2*y), 0), e)
		}
	}
	st.advance(1)
	picture := st.look()
	for _, x := range []float64{0, 2} {
		assert.Equal(t, [][]float64{{0, 1, 0}, {1, 0, 0}}, [][]float64{picture.at(x, 0), picture.at(x, 2)})
	}
}

func TestModelsCastShadows(t *testing.T) {
	st := newStage(t, engine.Options{})
	ecs.StoreOf[scene.Sun](st.scene().World()).Remove(st.camera)
	st.spawn(scene.At(-1, 0, 1).LookAt(math32.Vector3{}), scene.Sun{ShadowResolution: 256})
	st.spawn(scene.Transform{Position: math32.Vec3(0, 0, -0.5), Scale: math32.Vec3(20, 20, 1)}, scene.Model{Asset: library.Box})
	e := st.square()
	e.Texture, e.Model = 0, library.Box
	st.spawn(scene.At(-1, 2, 3), e)
	e.NoShadow = true
	st.spawn(scene.At(-1, -2, 3), e)
	st.advance(1)
	picture := st.look()
	assert.Less(t, picture.at(2, 2)[0], 0.02, "3 m along, under a sun at 45 degrees")
	assert.Greater(t, picture.at(2, -2)[0], 0.3)
}

func TestFogDimsThemAndAddsItsColourOnce(t *testing.T) {
	st := newStage(t, engine.Options{})
	environment := scene.Edit[scene.Environment](st.scene(), st.camera)
	environment.Background, environment.Fog = opt.Of(math32.RGB(0, 0, 0.5)), math.Ln2/10
	e := st.square()
	e.Color = opt.Of(red)
	id := st.spawn(e)
	st.advance(1)
	assert.InDeltaSlice(t, []float64{0.5, 0, 0.25}, st.look().at(0, 0), nearColor)
	st.edit(id).Shading = particles.Additive
	assert.InDeltaSlice(t, []float64{0.5, 0, 0.5}, st.look().at(0, 0), nearColor)
	st.edit(id).Shading, st.edit(id).Layer, st.edit(id).Once, st.edit(id).Size = particles.Lit, opt.Of(0), false, particles.Exactly(40)
	st.advance(0.5)
	assert.InDeltaSlice(t, []float64{1, 0, 0}, st.look().at(0, 0), 0.04, "a layer has the sun, and no fog")
}

func TestLayersHaveTheirOwnUnitsAndOrder(t *testing.T) {
	st := newStage(t, engine.Options{})
	st.spawn(scene.Camera2D{PixelsPerUnit: pixelsPerMetre}, scene.At(1, 0, 0))
	settings := st.spawn(scene.SpriteLayer{ID: 1})
	e := st.square()
	e.Layer, e.Speed, e.Size, e.Gravity = opt.Of(1), opt.Of(particles.Exactly(2)), particles.Exactly(2), math32.Vec3(2, 0, 5)
	id := st.spawn(scene.At(1, 0, -50), e)
	st.advance(1)
	st.shows(1, 2, 2, 2)

	st.spawn(scene.At(2, 2, 0), scene.Sprite{Layer: 1, Size: math32.Vec2(3, 3), Tint: opt.Of(red)})
	st.spawn(scene.At(3, 2, 0), scene.Sprite{Layer: 2, Size: math32.Vec2(1, 1), Tint: opt.Of(green)})
	picture := st.look()
	assert.Equal(t, [][]float64{{1, 0, 0}, {1, 1, 1}, {0, 1, 0}}, [][]float64{picture.at(-0.3, 2), picture.at(1, 2), picture.at(1.8, 2)})
	scene.Edit[scene.SpriteLayer](st.scene(), settings).Hidden = true
	st.shows(2, 2, 1, 1, "only the upper layer's sprite")

	st.scene().Destroy(id)
	st.spawn(scene.SpriteLayer{ID: 3, Screen: true})
	e.Layer, e.Speed, e.Size, e.Gravity = opt.Of(3), opt.Of(particles.Exactly(16)), particles.Exactly(8), math32.Vector3{}
	e.Texture = st.texture(1, 2, []byte{255, 0, 0, 255, 0, 0, 255, 255})
	st.spawn(scene.At(12, 56, 0), e)
	st.advance(1)
	picture = st.look()
	assert.Equal(t, [][]float64{{1, 0, 0}, {0, 0, 1}, black}, [][]float64{picture.pixel(12, 33), picture.pixel(12, 46), picture.pixel(12, 49)}, "upright, 16 pixels up the screen")
}
