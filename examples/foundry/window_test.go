//go:build cgo && linux

package main

import (
	"image"
	"image/color"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/enginetest/xvfb"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/examples/foundry/internal/game"
	"github.com/ingot3d/ingot/examples/foundry/internal/settings"
	"github.com/ingot3d/ingot/math32"
)

// desk is the game in a window at the screen's top left corner. A headless twin is
// taken through the same menus, and says where each widget is and how it should look.
type desk struct {
	*xvfb.Display
	t    *testing.T
	twin *enginetest.Game
}

func twin(t *testing.T, width, height int) *enginetest.Game {
	g := enginetest.New(t, engine.Options{Width: width, Height: height, Files: game.Files, Samples: 1},
		func(e *engine.Engine) error { return game.Setup(e, game.Options{}) })
	g.Run(1)
	return g
}

func (d desk) start(size string) *process {
	d.t.Helper()
	p := command(d.t, d.Name(), "-size", size)
	require.NoError(d.t, p.Start())
	d.t.Cleanup(func() {
		_ = p.Process.Kill()
		_ = p.Wait()
		d.t.Log(&p.stderr)
	})
	return p
}

// see waits until the window has a widget's letters where the twin has them.
func (d desk) see(text string) {
	d.t.Helper()
	widget := d.twin.Engine().UI().Find(text)
	require.NotNil(d.t, widget, text)
	box, want := widget.Rect(), d.twin.Screenshot()
	lit := func(c color.RGBA) bool { return c.R > 250 && c.G > 245 && c.B > 220 }
	same := func(got *image.RGBA) bool {
		letters := 0
		for y := int(box.Min.Y); y < int(box.Max.Y); y++ {
			for x := int(box.Min.X); x < int(box.Max.X); x++ {
				if lit(want.RGBAAt(x, y)) != lit(got.RGBAAt(x, y)) {
					return false
				} else if lit(want.RGBAAt(x, y)) {
					letters++
				}
			}
		}
		return letters > 0
	}
	for deadline := time.Now().Add(time.Minute); !same(d.Screenshot()); time.Sleep(20 * time.Millisecond) {
		require.True(d.t, time.Now().Before(deadline), "never saw %q", text)
	}
}

func (d desk) click(text string) {
	d.t.Helper()
	d.see(text)
	at := d.twin.Engine().UI().Find(text).Rect().Center()
	d.Do("mousemove", strconv.Itoa(int(at.X)), strconv.Itoa(int(at.Y)), "click", "1", "mousemove", "0", "0")
	d.twin.Click(at)
	d.twin.Engine().Input().MoveTo(math32.Vector2{}) // the pointer would be in the pictures
	d.twin.Run(1)
}

func TestTheMenusAreClickedThroughInAWindow(t *testing.T) {
	d := desk{Display: xvfb.New(t, xvfb.Options{Width: 640, Height: 480, WindowManager: true}), t: t}
	p := d.start("360x240")
	d.twin = twin(t, 360, 240)
	id := d.Window(title)
	d.Do("windowmove", id, "0", "0", "windowactivate", "--sync", id)

	d.click("Options")
	d.click("Jump")
	d.see("Jump")
	d.Do("key", "j")
	d.twin.Tap(input.KeyJ)
	d.see("Jump")
	d.click("Back")

	d.click("Play")
	d.see("Heat 1")
	d.twin.Tap(input.KeyEscape)
	d.Do("set_window", "--name", "First", id)
	other := d.start("64x64")
	d.Do("windowmove", d.Window(title), "500", "400", "windowactivate", "--sync", d.Window(title))
	d.see("Resume") // losing the focus paused it
	require.NoError(t, other.Process.Kill())
	d.Do("windowactivate", "--sync", id)
	d.click("Give up")

	d.click("Options")
	d.click("Fullscreen")
	d.twin = twin(t, 640, 480)
	d.twin.ClickText("Options")
	d.click("Back")
	d.click("Quit")

	assert.Positive(t, p.report().Frames)
	saved, err := settings.Open(enginetest.New(t, engine.Options{SaveFolder: filepath.Dir(p.settings)}, nil).Engine())
	require.NoError(t, err)
	assert.True(t, saved.Fullscreen)
	assert.Contains(t, saved.Bindings, "jump = KeyJ")
}
