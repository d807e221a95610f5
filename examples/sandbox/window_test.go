//go:build cgo && linux

package main

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/enginetest/xvfb"
)

// desk is the sandbox in a window at the top left corner of a black screen.
type desk struct {
	*xvfb.Display
	t       *testing.T
	program *process
	id      string
}

func openDesk(t *testing.T, args ...string) *desk {
	t.Helper()
	needVulkan(t)
	d := &desk{t: t, Display: xvfb.New(t, xvfb.Options{Width: 800, Height: 600, WindowManager: true})}
	d.program = command(t, append(args, "-size", "320x240", "-validate", "-json")...).with("DISPLAY=" + d.Name())
	require.NoError(t, d.program.Start())
	t.Cleanup(func() {
		_ = d.program.Process.Kill()
		_ = d.program.Wait()
		t.Log(&d.program.stderr)
	})
	d.id = d.Window(title)
	d.Do("windowmove", d.id, "0", "0", "windowactivate", "--sync", d.id, "mousemove", "790", "590")
	d.untilShown(image.Pt(320, 240))
	return d
}

func (d *desk) resize(size image.Point) {
	d.t.Helper()
	d.Do("windowsize", d.id, strconv.Itoa(size.X), strconv.Itoa(size.Y))
}

// untilShown waits for the picture to fill exactly that much of the screen.
func (d *desk) untilShown(size image.Point) {
	d.t.Helper()
	d.until(fmt.Sprint("a picture of ", size), func(screen *image.RGBA) bool {
		var lit image.Point
		for screen.RGBAAt(lit.X, 2) != (color.RGBA{A: 255}) && lit.X < 800 {
			lit.X++
		}
		for screen.RGBAAt(2, lit.Y) != (color.RGBA{A: 255}) && lit.Y < 600 {
			lit.Y++
		}
		return lit == size
	})
}

func (d *desk) until(what string, done func(screen *image.RGBA) bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(d.Screenshot()); time.Sleep(20 * time.Millisecond) {
		require.True(d.t, time.Now().Before(deadline), "never saw %s", what)
	}
}

func TestTheWindowIsResizedMinimisedDraggedAndClicked(t *testing.T) {
	d := openDesk(t, "-count", "12", "-screenshot", "last.png")
	for _, size := range []image.Point{{500, 200}, {97, 333}, {8, 8}} {
		d.resize(size)
		d.untilShown(size)
	}
	for i := range 40 { // without waiting for frames
		d.resize(image.Pt(100+7*i, 400-5*i))
	}
	last := image.Pt(400, 300)
	d.resize(last)
	d.untilShown(last)

	d.Do("windowminimize", "--sync", d.id)
	d.untilShown(image.Point{})
	d.Do("windowactivate", "--sync", d.id)
	d.untilShown(last)

	// A drag of half the height turns the camera by 1.5 radians, from +Z round to +X.
	d.Do("mousemove", "300", "150", "mousedown", "1", "mousemove", "150", "150", "mouseup", "1")
	d.Do("click", "1", "key", "Escape")

	got := d.program.summary()
	assert.Zero(t, got.ValidationMessages)
	assert.Equal(t, []int{1, 14}, []int{got.Thrown, got.Bodies})
	assert.Equal(t, got.Touching, got.Enter-got.Exit)
	assert.True(t, got.Camera[0] > 0 && got.Camera[2] < 0, "the camera is at %v", got.Camera)
	assert.Equal(t, last, d.program.picture("last.png").Bounds().Size())
}

func TestTheWindowIsClosedFromTheDesktop(t *testing.T) {
	d := openDesk(t, "-count", "1")
	d.Do("key", "alt+F4")
	assert.Positive(t, d.program.summary().Frames)
}

func TestAWindowWithNoDriverEndsInOneLine(t *testing.T) {
	display := xvfb.New(t, xvfb.Options{})
	p := command(t).with("DISPLAY="+display.Name(), "VK_ICD_FILENAMES=gone.json", "VK_DRIVER_FILES=gone.json")
	require.Error(t, p.Run())
	assert.Regexp(t, `^sandbox: .*Vulkan.*install .*\n$`, p.stderr.String())
}
