package main

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const side = 64

// studio shows one effect at a time, on black, with no sun and no tone mapping.
type studio struct {
	*enginetest.Game
	builder
	t           *testing.T
	air, camera ecs.Entity
	unlit       library.Material
}

func newStudio(t *testing.T) *studio {
	o := program().Options
	o.Width, o.Height, o.Samples, o.Validate = side, side, 1, true
	s := &studio{t: t, Game: enginetest.New(t, o, register)}
	s.builder = builder{scene: s.Engine().Scene(), extension: ".shader"}
	black, white := opt.Of(math32.Color{}), opt.Of(math32.RGB(1, 1, 1))
	s.air = s.scene.Spawn(scene.Environment{Background: black, Sky: white, Ground: white, ToneMap: render.ToneMapNone})
	s.scene.Spawn(scene.Sun{Intensity: opt.Of[float32](0), NoShadow: true})
	s.unlit, s.err = s.scene.Assets().AddPBR(asset.Material{Unlit: true})
	return s
}

// look sees the origin from a point, and that many metres of it; at 0 it has perspective.
func (s *studio) look(from math32.Vector3, metres float32) {
	s.scene.World().Destroy(s.camera)
	at := scene.Transform{Position: from}.LookAt(math32.Vector3{})
	if from.X == 0 && from.Z == 0 {
		at.Rotation = math32.QuatEuler(-math.Pi/2, 0, 0)
	}
	s.camera = s.scene.Spawn(at, scene.Camera{Height: metres})
}

func (s *studio) solid(model library.Model, at scene.Transform, hex uint32) ecs.Entity {
	return s.scene.Spawn(at, scene.Model{Asset: model, Material: s.unlit, Tint: tint(hex)})
}

func (s *studio) picture() *image.RGBA {
	require.NoError(s.t, s.err)
	return s.Screenshot()
}

// light returns a pixel with sRGB's encoding undone, as IEC 61966-2-1 has it.
func light(picture *image.RGBA, x, y int) (rgb []float64) {
	for _, encoded := range picture.Pix[picture.PixOffset(x, y):][:3] {
		if v := float64(encoded) / 255; v <= 0.04045 {
			rgb = append(rgb, v/12.92)
		} else {
			rgb = append(rgb, math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	return rgb
}

// squares returns a row of squares of 16 pixels, given the colour of each one's quarters.
func squares(count int, quarter func(square, right, down int) color.RGBA) *asset.Image {
	row := image.NewRGBA(image.Rect(0, 0, 16*count, 16))
	for i := range 256 * count {
		x, y := i/16, i%16
		row.SetRGBA(x, y, quarter(x/16, x%16/8, y/8))
	}
	return asset.NewImage(row)
}

func TestTheSkyShowsTheTexelThatASkyBoxHasInADirection(t *testing.T) {
	paint := func(face, right, down int) color.RGBA {
		return color.RGBA{uint8(51 * face), uint8(255 * right), uint8(255 * down), 255}
	}
	s := newStudio(t)
	s.sky(squares(6, paint))
	// From Vulkan's table of cube map face selection, which is left-handed: Z is negated below.
	for _, c := range []struct {
		x, y, z float32
		want    color.RGBA
	}{
		{2, 1, 1, paint(0, 0, 0)}, {2, -1, -1, paint(0, 1, 1)}, {-2, 1, 1, paint(1, 1, 0)}, {1, 2, -1, paint(2, 1, 0)},
		{-1, -2, -1, paint(3, 0, 1)}, {1, -1, 2, paint(4, 1, 1)}, {1, 1, -2, paint(5, 0, 0)},
	} {
		s.look(math32.Vec3(c.x, c.y, -c.z).Scale(-50), 0)
		assert.Equal(t, c.want, s.picture().RGBAAt(side/2, side/2), "towards %v, %v, %v", c.x, c.y, c.z)
	}
	s.solid(library.Sphere, sized(scene.At(200, 200, 400), 100, 100, 100), 0xffffff)
	assert.Equal(t, []float64{1, 1, 1}, light(s.picture(), side/2, side/2), "it is behind what is far away")
}

func TestTerrainTakesItsLayerFromHeightAndSlope(t *testing.T) {
	layers := [][]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}}
	s := newStudio(t)
	ground := s.terrain(asset.NewPlane(asset.PlaneOptions{Size: math32.Vec2(20, 20)}), squares(4, func(layer, right, _ int) color.RGBA {
		c, lit := layers[layer], float64(255*(1-right))
		return color.RGBA{uint8(c[0] * lit), uint8(c[1] * lit), uint8(c[2] * lit), 255}
	}))
	s.look(math32.Vec3(0, 100, 0), 6)
	// Under an even white sky a matt surface shows its own colour, and a few percent of gloss.
	const gloss, x = 0.05, side/2 + 8 // 0.75 m, which is a quarter of a tile
	for layer, at := range []scene.Transform{
		scene.At(0, 0.5, 0), scene.At(0, 5, 0), {Position: math32.Vec3(0, 5, 0), Rotation: math32.QuatEuler(0.9, 0, 0)}, scene.At(0, 30, 0),
	} {
		*scene.Edit[scene.Transform](s.scene, ground) = at
		picture := s.picture()
		assert.InDeltaSlice(t, layers[layer], light(picture, x, side/2), gloss, "layer %d", layer)
		if layer < 2 {
			assert.InDeltaSlice(t, []float64{0, 0, 0}, light(picture, x+16, side/2), gloss, "half a tile on")
		}
	}
}

// calm adds water with no foam, caustics or ripples, under a sky of one colour.
func (s *studio) calm(sky color.RGBA) *material.Values {
	water := s.scene.Assets().EditMaterial(s.water(squares(6, func(_, _, _ int) color.RGBA { return sky })))
	require.NoError(s.t, s.err)
	require.NoError(s.t, errors.Join(material.Set(water, "caustics", 0), material.Set(water, "steepness", 0)))
	return water
}

func TestWaterFadesWithDepthByBeerLambert(t *testing.T) {
	absorption, deep, sky := []float64{0.9, 0.4, 0.1}, []float64{0, 0.1, 0.2}, []float64{1, 0, 0}
	s := newStudio(t)
	water := s.calm(color.RGBA{R: 255, A: 255})
	require.NoError(t, material.Set(water, "absorption", math32.Vec3(0.9, 0.4, 0.1)))
	require.NoError(t, material.Set(water, "deep", math32.Vec3(0, 0.1, 0.2)))
	bed := s.solid(library.Plane, sized(scene.At(0, 0, 0), 80, 1, 80), 0xffffff)
	for _, c := range []struct{ depth, angle float64 }{{0.2, 0}, {1, 0}, {4, 0}, {1, 1.2}} {
		scene.Edit[scene.Transform](s.scene, bed).Position.Y = float32(-c.depth)
		s.look(math32.Vec3(0, float32(math.Cos(c.angle)), float32(math.Sin(c.angle))).Scale(10), 2)
		path := c.depth / math.Cos(math.Asin(math.Sin(c.angle)/1.333))
		reflected := 0.02 + 0.98*math.Pow(1-math.Cos(c.angle), 5)
		var want []float64
		for i := range 3 {
			through := math.Exp(-absorption[i] * path)
			want = append(want, (1-reflected)*(through+(1-through)*deep[i])+reflected*sky[i])
		}
		assert.InDeltaSlice(t, want, light(s.picture(), side/2, side/2), 0.008, "%+v", c)
	}
}

func TestWaterRefractsBySnellsLaw(t *testing.T) {
	const depth, slope, metres = 1.5, 0.3, 0.5
	s := newStudio(t)
	water := s.calm(color.RGBA{A: 255})
	s.solid(library.Plane, sized(scene.At(1, -depth, 0), 2, 1, 2), 0xffffff)
	s.solid(library.Plane, sized(scene.At(-1, -depth, 0), 2, 1, 2), 0)
	s.look(math32.Vec3(0, 10, 0), metres)
	edge := func() (x int) {
		for picture := s.picture(); x < side && light(picture, x, side/2)[2] < 0.3; {
			x++
		}
		return x
	}
	assert.Equal(t, side/2, edge(), "in calm water")

	// One wave, so long that it has its greatest slope all across the picture.
	require.NoError(t, errors.Join(material.Set(water, "ripples", 1), material.Set(water, "wavelength", 1000), material.Set[float32](water, "steepness", slope)))
	incidence := math.Atan(slope)
	shift := depth * math.Tan(incidence-math.Asin(math.Sin(incidence)/1.333))
	assert.InDelta(t, side/2-shift*side/metres, edge(), 0.6)
}

func TestWaterMirrorsWhatStandsInIt(t *testing.T) {
	s := newStudio(t)
	s.calm(color.RGBA{A: 255})
	s.solid(library.Box, sized(scene.At(0, 2, -6), 4, 4, 1), 0xff0000)
	s.look(math32.Vec3(0, 2, 10), 0)
	// The ray to the origin goes on to meet the box 1.1 m up.
	picture, cosine := s.picture(), 2/math.Hypot(2, 10)
	assert.InDelta(t, 0.02+0.98*math.Pow(1-cosine, 5), light(picture, side/2, side/2)[0], 0.03)
	assert.Less(t, light(picture, 4, side/2)[0], 0.01, "beside it")
}

func TestOutlinesFollowStepsAndCreasesAlone(t *testing.T) {
	s := newStudio(t)
	scene.Edit[scene.Environment](s.scene, s.air).Post = s.material("outline")
	s.look(math32.Vec3(0, 0, 10), 8)
	s.solid(library.Plane, scene.Transform{Position: math32.Vec3(0, 0, -5), Rotation: math32.QuatEuler(1, 0, 0), Scale: math32.Vec3(20, 1, 20)}, 0xffffff)
	s.solid(library.Box, sized(turned(scene.At(0, 0, 0), math.Pi/4), 2*math.Sqrt2, 4, 2*math.Sqrt2), 0xffffff)

	// All is white. The box is 4 m square in the picture, with an edge down its middle, before a slanting wall.
	picture, box := s.picture(), image.Rect(16, 16, 48, 48)
	for i := range (side - 2) * (side - 2) {
		p, want := image.Pt(1+i%(side-2), 1+i/(side-2)), []float64{1, 1, 1}
		if p.In(box) && (!p.In(box.Inset(1)) || p.X == side/2-1) {
			want = []float64{0.2, 0.13, 0.2}
		}
		require.InDeltaSlice(t, want, light(picture, p.X, p.Y), 0.005, "at %v", p)
	}
}

// moments returns the sum of one channel's light, and its centre in pixels.
func moments(picture *image.RGBA, channel int) (sum, x, y float64) {
	for i := range side * side {
		l := light(picture, i%side, i/side)[channel]
		sum, x, y = sum+l, x+l*(float64(i%side)+0.5), y+l*(float64(i/side)+0.5)
	}
	return sum, x / sum, y / sum
}

func TestEachHalfOfTheScreenHasItsOwnCamera(t *testing.T) {
	s := newStudio(t)
	s.view(0, math32.Vec3(0, 0, 10), math32.Vector3{})
	s.view(1, math32.Vec3(6, 0, 0), math32.Vector3{})
	s.solid(library.Sphere, scene.At(1, 2, 0), 0xff0000)
	s.solid(library.Sphere, scene.At(0, 0, 20), 0x00ff00) // behind one, and beside the other
	picture, focal := s.picture(), side/2/math.Tan(0.95/2)
	green, _, _ := moments(picture, 1)
	assert.Zero(t, green)

	// A pinhole camera's arithmetic: the ball is 10 m ahead of the first and 1 m to its right, and 5 m ahead of the second.
	for half, want := range [][]float64{{16 + focal*1/10, 32 - focal*2/10}, {48, 32 - focal*2/5}} {
		alone := image.NewRGBA(picture.Rect)
		draw.Draw(alone, image.Rect(32*half, 0, 32*half+32, side), picture, image.Pt(32*half, 0), draw.Src)
		_, x, y := moments(alone, 0)
		assert.InDeltaSlice(t, want, []float64{x, y}, 0.5, "half %d", half)
	}
}

func TestFlamesRiseAsTheirSettingsSayAndRedden(t *testing.T) {
	const metres, base = 4, -1
	s := newStudio(t)
	s.look(math32.Vec3(0, 0, 10), metres)
	fire := s.fire(scene.At(0, base, 0))
	scene.Edit[scene.Environment](s.scene, s.air).Exposure = 0.1 // so that nothing is clipped
	s.Run(2)
	picture := s.picture()
	red, x, redY := moments(picture, 0)
	green, _, greenY := moments(picture, 1)
	blue, _, _ := moments(picture, 2)
	assert.InDelta(t, side/2, x, 2)
	assert.True(t, red > 2*green && green > 5*blue && blue > 0, "orange: %v, %v, %v", red, green, blue)
	assert.Less(t, redY, greenY, "it is redder towards the top")

	// With its chance taken out, a flame of age t is at vt + gt^2/2, and its light goes with its alpha and its area.
	const speed, lift = 0.5, 1.6
	flames := scene.Edit[particles.Emitter](s.scene, fire)
	flames.Lifetime, flames.Speed, flames.Size = particles.Between(1, 1), opt.Of(particles.Between(speed, speed)), particles.Between(0.5, 0.5)
	flames.Turbulence, flames.Noise, flames.Stretch = 0, 0, 0
	var weight, height float64
	for age := 0.005; age < 1; age += 0.01 {
		size := through(age, 0, 0.8, 0.2, 1, 1, 0.2)
		glow := size * size * through(age, 0, 1, 0.6, 1, 1, 0.6) * through(age, 0, 0, 0.15, 0.5, 0.6, 0.45, 1, 0)
		weight, height = weight+glow, height+glow*(base+speed*age+lift*age*age/2)
	}
	s.Run(70)
	_, _, y := moments(s.picture(), 0)
	assert.InDelta(t, side/2-height/weight*side/metres, y, 0.25)
}

// through returns the y, at x, of straight lines through points that are given as x and y in turn.
func through(x float64, points ...float64) float64 {
	for x > points[2] {
		points = points[2:]
	}
	return points[1] + (points[3]-points[1])*(x-points[0])/(points[2]-points[0])
}
