package billboard_test

import (
	"cmp"
	"image"
	"image/color"
	"log/slog"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/billboard"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

const side = 64

var (
	black = color.RGBA{A: 255}
	white = color.RGBA{255, 255, 255, 255}
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
)

// studio is a black picture of 64 x 64 pixels. Its camera is 8 m up Z, and sees 90 degrees,
// so that a metre at the origin is 4 pixels.
type studio struct {
	*enginetest.Game
	t      *testing.T
	scene  *scene.Scene
	camera ecs.Entity
}

func newStudio(t *testing.T, o engine.Options) *studio {
	o.Width, o.Height, o.Validate, o.Logger = cmp.Or(o.Width, side), side, true, slog.New(slog.DiscardHandler)
	s := &studio{t: t, Game: enginetest.New(t, o, func(e *engine.Engine) error { return e.Use(billboard.Plugin()) })}
	s.scene = s.Engine().Scene()
	s.camera = s.scene.Spawn(scene.At(0, 0, 8), scene.Camera{FieldOfView: math.Pi / 2})
	none := opt.Of(math32.Color{})
	s.scene.Spawn(scene.Environment{Background: none, Sky: none, Ground: none, ToneMap: render.ToneMapNone})
	s.scene.Spawn(scene.Sun{Intensity: opt.Of[float32](0), NoShadow: true})
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tint(r, g, b, a float32) opt.Value[math32.Color4] { return opt.Of(math32.RGBA(r, g, b, a)) }

func (s *studio) lookFrom(x, y, z float32) {
	*scene.Edit[scene.Transform](s.scene, s.camera) = scene.At(x, y, z).LookAt(math32.Vector3{})
}

// strip is a picture of one row.
func strip(colors ...color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, len(colors), 1))
	for x, c := range colors {
		picture.SetRGBA(x, 0, c)
	}
	return picture
}

func (s *studio) texture(picture image.Image) library.Texture {
	return must(s.Engine().Assets().AddTexture(asset.NewImage(picture), asset.Sampler{MagFilter: asset.FilterNearest}))
}

// wall is a red model whose front is a square of 2 m about a point.
func (s *studio) wall(x, y, z float32) {
	glow := scene.Model{Asset: library.Box, Tint: tint(0, 0, 0, 1), Glow: math32.RGB(1, 0, 0)}
	s.scene.Spawn(scene.At(x, y, z-0.005).WithScale(math32.Vec3(2, 2, 0.01)), glow)
}

// bounds returns the box of the pixels that have exactly one colour.
func bounds(picture *image.RGBA, c color.RGBA) (box image.Rectangle) {
	for y := range picture.Rect.Max.Y {
		for x := range picture.Rect.Max.X {
			if picture.RGBAAt(x, y) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func (s *studio) shows(c color.RGBA, want image.Rectangle, what string) {
	s.t.Helper()
	assert.Equal(s.t, want, bounds(s.Screenshot(), c), what)
}

// light undoes sRGB's encoding, as IEC 61966-2-1 has it.
func light(encoded uint8) float64 {
	x := float64(encoded) / 255
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}

func (s *studio) lightAt(x, y int) []float64 {
	c := s.Screenshot().RGBAAt(x, y)
	return []float64{light(c.R), light(c.G), light(c.B)}
}
