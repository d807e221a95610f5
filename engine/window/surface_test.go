//go:build cgo && linux

package window

import (
	"errors"
	"image"
	"image/color"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// painter fills a desk's window with plain colours through Vulkan.
type painter struct {
	*desk
	renderer *render.Renderer
}

func newPainter(d *desk) painter {
	d.t.Helper()
	r, err := render.New(render.Options{
		Width: d.size().width, Height: d.size().height, Samples: 1, Validate: true,
		Surface: render.Surface{Extensions: d.window.InstanceExtensions(), Create: d.window.CreateSurface},
	})
	if errors.Is(err, render.ErrUnavailable) {
		need.NoError(d.t, err)
	}
	require.NoError(d.t, err)
	d.t.Cleanup(func() {
		r.Close()
		assert.Zero(d.t, r.Stats().ValidationMessages)
	})
	return painter{d, r}
}

func (p painter) paint(c math32.Color) {
	p.t.Helper()
	p.renderer.Resize(p.window.Size())
	require.NoError(p.t, p.renderer.Render(render.Frame{
		Environment: render.Environment{Background: opt.Of(c), ToneMap: render.ToneMapNone},
	}))
}

// untilShown paints c, whose channels are 0 or 1, until it covers just that area of the screen.
func (p painter) untilShown(c math32.Color, area image.Rectangle) {
	p.t.Helper()
	want := color.RGBA{R: uint8(255 * c.R), G: uint8(255 * c.G), B: uint8(255 * c.B), A: 255}
	p.until("the colour over "+area.String(), func(*input.State) bool {
		p.paint(c)
		return extent(p.Screenshot(), want) == area
	})
}

// extent returns the bounds of the pixels that are c, give or take dithering.
func extent(img *image.RGBA, c color.RGBA) (r image.Rectangle) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if got := img.RGBAAt(x, y); near(got.R, c.R) && near(got.G, c.G) && near(got.B, c.B) {
				r = r.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return r
}

func TestVulkanPresentsThroughResizesMinimizingAndFullscreen(t *testing.T) {
	red, green, blue := math32.Color{R: 1}, math32.Color{G: 1}, math32.Color{B: 1}
	p := newPainter(newDesk(t).open(platform.Options{Width: 300, Height: 200}))
	p.Do("windowmove", p.id, "10", "20")
	p.untilShown(red, image.Rect(10, 20, 310, 220))

	for i := range 30 {
		p.window.Poll()
		// After Poll, so that each frame is drawn at a size that is already out of date.
		p.Do("windowsize", p.id, strconv.Itoa(1+i*37%400), strconv.Itoa(1+i*53%300))
		p.paint(red)
	}
	p.Do("windowsize", p.id, "333", "222")
	p.untilShown(green, image.Rect(10, 20, 343, 242))

	p.Do("windowminimize", p.id)
	p.until("no size", func(*input.State) bool {
		p.paint(green)
		return p.size() == size{}
	})
	p.Do("windowactivate", p.id)
	p.untilShown(blue, image.Rect(10, 20, 343, 242))

	require.NoError(t, p.window.SetMode(platform.Borderless, 0))
	p.untilShown(red, image.Rect(0, 0, screen.width, screen.height))
}

func TestANullInstanceIsAnError(t *testing.T) {
	_, err := newDesk(t).open(platform.Options{}).window.CreateSurface(0)
	assert.ErrorContains(t, err, "null instance")
}
