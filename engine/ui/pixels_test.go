package ui_test

import (
	"bytes"
	"image"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

type picture struct {
	*image.RGBA
	t *testing.T
}

// camera returns a function that draws the rig's UI over white.
func (g *rig) camera(t *testing.T) func() picture {
	var log bytes.Buffer
	r, err := render.New(render.Options{Width: g.frame.Width, Height: g.frame.Height, Validate: true, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	need.NoError(t, err)
	t.Cleanup(func() {
		r.Close()
		assert.Empty(t, log.String())
	})
	world := render.NewLayer(render.LayerOptions{Screen: true})
	world.Add(render.RectSprite(math32.Rect(0, 0, 1000, 1000), rgb(0xffffff)))
	return func() picture {
		g.step()
		// The 2D camera must not affect the UI.
		require.NoError(t, r.Render(render.Frame{Layers: []*render.Layer{g.Layer(), world}, Camera2D: render.Camera2D{Zoom: 3, PixelsPerUnit: 16}}))
		img, err := r.ReadImage()
		require.NoError(t, err)
		return picture{img, t}
	}
}

func rgb(hex uint32) math32.Color4 { return math32.Hex(hex).Alpha(1) }

func (p picture) shows(x, y float32, hex uint32) {
	p.t.Helper()
	c := p.RGBAAt(int(x), int(y))
	assert.InDeltaSlice(p.t, []uint8{uint8(hex >> 16), uint8(hex >> 8), uint8(hex)}, []uint8{c.R, c.G, c.B}, 2, "pixel %v, %v is %v", x, y, c)
}

func TestWidgetsAreDrawnWhereTheyAre(t *testing.T) {
	const red, green, blue, yellow, white = 0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xffffff
	g := newRig(t)
	g.frame.Width, g.frame.Height = 420, 440
	draw := g.camera(t)
	g.SetTheme(ui.Theme{
		Button: ui.Skin{Color: rgb(red)}, Hovered: ui.Skin{Color: rgb(yellow)}, Accent: rgb(green), Track: rgb(blue),
		Backdrop: math32.RGBA(0, 0, 0, 0.5),
	})
	slider, toggle, list := ui.NewSlider(ui.SliderOptions{Value: 0.5}), ui.NewToggle(ui.ToggleOptions{Value: true}), g.rows(9)
	g.show(ui.Styled(ui.NewColumn(ui.Styled(list, ui.Style{Height: 110}), slider, toggle), ui.Style{Width: 200}))
	for _, scale := range []float32{1, 2} {
		g.frame.Scale = scale
		p, box := draw(), g.rect("row 1")
		p.shows(box.Min.X, box.Min.Y, red)
		p.shows(box.Max.X-1, box.Max.Y-1, red)
		p.shows(box.Min.X-1, box.Min.Y, 0x11141f)
		p.shows(box.Min.X+10, list.Rect().Max.Y-3, red)
		p.shows(box.Min.X+10, list.Rect().Max.Y, white)

		box = g.rect("row 0")
		p.shows(box.Min.X+2*scale-1, box.Center().Y, green)
		p.shows(box.Min.X+2*scale, box.Center().Y, yellow)

		box = slider.Track()
		p.shows(box.Min.X, box.Center().Y, green)
		p.shows(box.Center().X, box.Center().Y, white)
		p.shows(box.Max.X, box.Center().Y, blue)
		p.shows(toggle.Rect().Max.X-48*scale, toggle.Rect().Center().Y, green)
	}
	g.Push(nil, ui.ScreenOptions{Kind: ui.Modal})
	draw().shows(0, 0, 0xbcbcbc) // half the light
}

func TestNineSliceFollowsTheScale(t *testing.T) {
	g := newRig(t)
	g.frame = ui.Tick{Width: 128, Height: 128, Scale: 2}
	draw := g.camera(t)
	frame := &asset.Image{Width: 12, Height: 12}
	for i := range 12 * 12 {
		if image.Pt(i%12, i/12).In(image.Rect(4, 4, 8, 8)) {
			frame.Pix = append(frame.Pix, 0, 0, 255, 255)
		} else {
			frame.Pix = append(frame.Pix, 255, 0, 0, 255)
		}
	}
	g.SetTheme(ui.Theme{Panel: ui.Skin{Image: frame, Slice: ui.Inset(4)}})
	g.show(ui.Styled(ui.NewPanel(), ui.Style{Width: 60, Height: 60, Anchor: ui.TopLeft}))
	p := draw()
	p.shows(5, 60, 0xff0000)
	p.shows(24, 60, 0x0000ff)
	p.shows(114, 60, 0xff0000)
	p.shows(121, 60, 0xffffff)
}
