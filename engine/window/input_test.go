//go:build cgo && linux

package window

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
	"github.com/ingot3d/ingot/math32"
)

// presses ends with a tap of Escape, and returns the presses before that.
func (d *desk) presses() (presses []input.Event) {
	d.t.Helper()
	d.Do("key", "Escape")
	d.until("Escape", func(s *input.State) bool { return s.Released(input.KeyEscape) })
	for _, e := range d.events {
		if e.Kind == input.Press && e.Button != input.KeyEscape {
			presses = append(presses, e)
		}
	}
	return presses
}

// loseFocus gives the focus to another window while W is held, and waits for
// the release that stops W from sticking.
func (d *desk) loseFocus() {
	d.t.Helper()
	d.Do("keydown", "w")
	d.until("the press", func(s *input.State) bool { return s.Held(input.KeyW) })
	other, err := platform.Open(platform.Driver(Desktop()), platform.Options{Title: "Other"}, &input.Queue{})
	require.NoError(d.t, err)
	d.t.Cleanup(other.Close)
	d.Do("windowactivate", "--sync", d.Window("Other"))
	d.until("the release", func(s *input.State) bool { return s.Released(input.KeyW) })
}

func TestKeysArriveInOrder(t *testing.T) {
	d := newDesk(t).open(platform.Options{})
	d.Do(strings.Fields("key --delay 0 w 7 space Return Left F11 Shift_L bracketleft KP_Add XF86AudioPlay")...)
	var got []input.Button
	for _, e := range d.presses() {
		got = append(got, e.Button)
	}
	assert.Equal(t, []input.Button{
		input.KeyW, input.Key7, input.KeySpace, input.KeyEnter, input.KeyLeft, input.KeyF11,
		input.KeyLeftShift, input.KeyLeftBracket, input.KeyNumpadAdd,
	}, got)
}

func TestEveryButtonComesFromExactlyOneOfGLFWs(t *testing.T) {
	var want []input.Button
	for b := input.Button(1); !strings.HasPrefix(b.String(), "Button("); b++ {
		if b < input.PadLeftTrigger { // the rest come from axes
			want = append(want, b)
		}
	}
	got := slices.DeleteFunc(slices.Concat(keys[:], mouseButtons[:], padButtons[:]), func(b input.Button) bool { return b == 0 })
	assert.ElementsMatch(t, want, got)
}

func TestClicksLandWhereTheyWereMade(t *testing.T) {
	d := newDesk(t).open(platform.Options{})
	d.Do("mousemove", "--window", d.id, "10", "20", "click", "1", "click", "2", "click", "3",
		"mousemove", "--window", d.id, "300", "40", "click", "8", "click", "9", "click", "10")
	first, second := math32.Vec2(10, 20), math32.Vec2(300, 40)
	assert.Equal(t, []input.Event{
		{Kind: input.Press, Button: input.MouseLeft, Cursor: first},
		{Kind: input.Press, Button: input.MouseMiddle, Cursor: first},
		{Kind: input.Press, Button: input.MouseRight, Cursor: first},
		{Kind: input.Press, Button: input.MouseBack, Cursor: second},
		{Kind: input.Press, Button: input.MouseForward, Cursor: second},
	}, d.presses())
}

func TestTheWheelIsPositiveUpAndLeft(t *testing.T) {
	d := newDesk(t).open(platform.Options{})
	d.Do("mousemove", "--window", d.id, "10", "20")
	for button, want := range map[string]math32.Vector2{"4": {Y: 1}, "5": {Y: -1}, "6": {X: 1}, "7": {X: -1}} {
		d.Do("click", button)
		d.until("button "+button, func(s *input.State) bool { return s.Wheel() == want })
	}
}

func TestADragGoesOnOutsideTheWindow(t *testing.T) {
	d := newDesk(t).open(platform.Options{Width: 300, Height: 200})
	d.Do("mousemove", "--window", d.id, "10", "20", "mousedown", "1")
	d.until("the press", func(s *input.State) bool { return s.Held(input.MouseLeft) })
	d.Do("mousemove_relative", "--", "-50", "5")
	d.until("the drag", func(s *input.State) bool {
		return s.Motion() == math32.Vec2(-50, 5) && s.Cursor() == math32.Vec2(-40, 25) && s.Held(input.MouseLeft)
	})
}

func TestAHeldKeyRepeatsWithoutBeingPressedAgain(t *testing.T) {
	d := newDesk(t).open(platform.Options{})
	d.Do("keydown", "w")
	d.until("a repeat", func(s *input.State) bool {
		return slices.ContainsFunc(s.Events(), func(e input.Event) bool { return e.Kind == input.Repeat })
	})
	assert.Len(t, d.presses(), 1)
}

func TestLosingFocusReleasesKeys(t *testing.T) {
	d := newDesk(t).open(platform.Options{})
	d.loseFocus()
	assert.False(t, d.queue.BeginFrame().Held(input.KeyW))
	assert.False(t, d.window.Focused())
	d.Do("windowactivate", d.id)
	d.until("the focus", func(*input.State) bool { return d.window.Focused() })
}

func TestAFrameOfRealInputAllocatesNothing(t *testing.T) {
	d := newDesk(t).open(platform.Options{})
	moves := 0
	frame := func() {
		d.window.Poll()
		d.window.Size()
		d.window.Scale()
		d.window.CloseRequested()
		moves += len(d.queue.BeginFrame().Events())
		d.queue.BeginStep()
	}
	wiggle := strings.Fields(strings.Repeat("mousemove_relative 1 1 ", 200))
	d.Do(wiggle...) // grows the queue
	frame()
	d.Do(wiggle[:300]...)
	moves = 0

	// AllocsPerRun calls once to warm up, and that call must leave the events alone.
	warm := false
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for i := 0; warm && i < 100; i++ {
			frame()
		}
		warm = true
	}))
	assert.GreaterOrEqual(t, moves, 100)
}
