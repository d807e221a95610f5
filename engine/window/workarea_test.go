//go:build cgo && linux

package window

import (
	"fmt"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/enginetest/xvfb"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
)

func (d *desk) bounds() image.Rectangle {
	x, y := d.window.(*window).handle.GetPos()
	return rect{x, y, d.size()}.bounds()
}

func TestAWindowOpensInsideTheWorkArea(t *testing.T) {
	d := &desk{t: t, Display: xvfb.New(t, xvfb.Options{Width: 1920, Height: 1080, WindowManager: true})}
	t.Setenv("DISPLAY", d.Name())
	area := image.Rect(64, 30, 1920, 1020) // as a desktop with bars on three sides says
	for _, c := range []struct {
		dpi     int
		options platform.Options
		want    size
	}{
		{96, platform.Options{}, size{1280, 720}},
		{144, platform.Options{}, size{1760, 990}},
		{144, platform.Options{Width: 1440, Height: 860}, size{1657, 990}},
		{288, platform.Options{Width: 1000, Height: 100, FixedSize: true}, size{1856, 185}},
		{144, platform.Options{Mode: platform.Borderless}, size{1760, 990}},
	} {
		d.xprop("-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprint("Xft.dpi: ", c.dpi))
		d.xprop("-root", "-f", "_NET_WORKAREA", "32c", "-set", "_NET_WORKAREA", "64,30,1856,990")
		d.open(c.options)
		require.NoError(t, d.window.SetMode(platform.Windowed, 0))
		d.untilSize(c.want)
		d.until("it inside", func(*input.State) bool { return d.bounds().In(area) })
		d.window.Close()
	}
}

func TestAWindowWhoseMonitorHasGoneLeavesFullscreenOnThisOne(t *testing.T) {
	d := newDesk(t).open(platform.Options{Mode: platform.Borderless})
	d.untilMode(true, screen)
	d.window.(*window).windowed = rect{2000, 100, size{3200, 1000}}
	require.NoError(t, d.window.SetMode(platform.Windowed, 0))
	d.untilMode(false, size{1600, 500})
	assert.Equal(t, image.Rect(0, 200, 1600, 700), d.bounds())
}

func TestTheFrameIsInsideTheWorkAreaToo(t *testing.T) {
	area := rect{100, 50, size{1920, 1040}}
	for _, s := range []size{{1920, 1080}, {4000, 100}, {1904, 987}, {16384, 1}} {
		w := window{windowed: rect{size: s}, border: size{8, 45}, farBorder: size{8, 8}}
		w.settleIn(area)
		inside := w.windowed.bounds()
		frame := image.Rectangle{inside.Min.Sub(image.Pt(8, 45)), inside.Max.Add(image.Pt(8, 8))}
		assert.True(t, frame.In(area.bounds()), "%v gives %v", s, frame)
		assert.True(t, frame.Dx() == area.width || frame.Dy() == area.height, "%v shrinks no more than it must", s)
	}
}
