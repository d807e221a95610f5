package particles_test

import (
	"bytes"
	"image"
	"log/slog"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// A stage shows 8 m by 8 m about the origin, from +Z, on black and with no tone map.
const side, pixelsPerMetre = 64, 8

type stage struct {
	*enginetest.Game
	t      *testing.T
	camera ecs.Entity
	solid  library.Texture

	onStep   func(*script.Context)
	renderer *render.Renderer // of the last picture
	draws    []render.Draw    // likewise
}

func newStage(t *testing.T, o engine.Options) *stage {
	t.Helper()
	st := &stage{t: t}
	o.Width, o.Height, o.Samples = side, side, 1
	o.Validate = !o.Offscreen || o.Validate
	o.Logger = slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	st.Game = enginetest.New(t, o, func(e *engine.Engine) error { return e.Use(particles.Plugin()) })
	e, black := st.Engine(), opt.Of(math32.Color{})
	require.NoError(t, e.Use(plugin.Plugin{Name: "watch", Extract: func(f *plugin.Frame) { st.renderer = f.Renderer }}))
	require.NoError(t, engine.AddSystem(e, func(*scene.Scene) script.System {
		return script.System{FixedUpdate: func(ctx *script.Context) {
			if st.onStep != nil {
				st.onStep(ctx)
			}
		}}
	}))
	e.Host().AddHooks(engine.Hooks{Draw: func(f *render.Frame) { st.draws = append(st.draws[:0], f.Draws...) }})
	st.camera = st.spawn(scene.At(0, 0, 10), scene.Camera{Height: side / pixelsPerMetre, Far: 100},
		scene.Sun{Intensity: opt.Float(math.Pi), Color: opt.Of(math32.RGB(1, 1, 1)), NoShadow: true},
		scene.Environment{Background: black, Sky: black, Ground: black, ToneMap: render.ToneMapNone})
	st.solid = st.texture(1, 1, bytes.Repeat([]byte{255}, 4))
	return st
}

func (st *stage) scene() *scene.Scene { return st.Engine().Scene() }

func (st *stage) spawn(components ...any) ecs.Entity { return st.scene().Spawn(components...) }

func (st *stage) edit(e ecs.Entity) *particles.Emitter {
	return scene.Edit[particles.Emitter](st.scene(), e)
}

func (st *stage) move(e ecs.Entity, x, y float32) {
	scene.Edit[scene.Transform](st.scene(), e).Position = math32.Vec3(x, y, 0)
}

func (st *stage) texture(width, height int, pix []byte) library.Texture {
	h, err := st.Engine().Assets().AddTexture(&asset.Image{Width: width, Height: height, Pix: pix}, asset.Sampler{})
	require.NoError(st.t, err)
	return h
}

func (st *stage) advance(seconds float64) {
	st.t.Helper()
	require.NoError(st.t, st.Engine().Advance(seconds))
}

// do runs a frame, in whose fixed step it calls f.
func (st *stage) do(f func(*script.Context)) {
	st.onStep = f
	st.Run(1)
	st.onStep = nil
}

// square returns an emitter of one white square, 1 m wide, which stands still for 10 s.
func (st *stage) square() particles.Emitter {
	return particles.Emitter{
		Rate: opt.Float(0), Bursts: []particles.Burst{{Count: 1}}, Once: true, Spread: opt.Float(0),
		Lifetime: particles.Exactly(10), Speed: opt.Of(particles.Exactly(0)), Size: particles.Exactly(1),
		Texture: st.solid, ColorOverLife: []particles.ColorKey{{Color: math32.RGBA(1, 1, 1, 1)}},
	}
}

// tally is the light that each of a counter's particles adds.
const tally = 1.0 / 128

// counter returns an emitter with no rate, whose particles pile up where it is, for [stage.count].
func (st *stage) counter() particles.Emitter {
	e := st.square()
	e.Bursts, e.Once, e.Shading, e.Brightness = nil, false, particles.Additive, tally
	return e
}

func (st *stage) count() int { return st.look().count(0, 0) }

type picture struct{ *image.RGBA }

func (st *stage) look() picture {
	st.t.Helper()
	return picture{st.Screenshot()}
}

func linear(srgb uint8) float64 {
	if x := float64(srgb) / 255; x > 0.04045 {
		return math.Pow((x+0.055)/1.055, 2.4)
	}
	return float64(srgb) / 255 / 12.92
}

func (p picture) pixel(x, y int) []float64 {
	c := p.RGBAAt(x, y)
	return []float64{linear(c.R), linear(c.G), linear(c.B)}
}

// at returns the linear colour at a point, in metres.
func (p picture) at(x, y float64) []float64 {
	return p.pixel(int(side/2+x*pixelsPerMetre), int(side/2-y*pixelsPerMetre))
}

func (p picture) count(x, y float64) int { return int(math.Round(p.at(x, y)[0] / tally)) }

// covered returns the box round all that is not black, in metres.
func (p picture) covered() math32.Box2 {
	var r image.Rectangle
	for y := range side {
		for x := range side {
			if slices.Max(p.pixel(x, y)) > 0.002 {
				r = r.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	metres := func(x, y int) math32.Vector2 {
		return math32.Vec2(float32(x-side/2), float32(side/2-y)).Scale(1.0 / pixelsPerMetre)
	}
	return math32.Box2{Min: metres(r.Min.X, r.Max.Y), Max: metres(r.Max.X, r.Min.Y)}
}

// shows checks the middle and the size of all that is drawn, to a pixel.
func (st *stage) shows(x, y, width, height float64, about ...any) {
	st.t.Helper()
	box := st.look().covered()
	got := []float32{box.Center().X, box.Center().Y, box.Size().X, box.Size().Y}
	require.InDeltaSlice(st.t, []float64{x, y}, got[:2], 0.6/pixelsPerMetre, about...)
	require.InDeltaSlice(st.t, []float64{width, height}, got[2:], 1.01/pixelsPerMetre, about...)
}
