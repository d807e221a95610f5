package shelltest

import (
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/engine/enginetest/xvfb"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// hands work the mouse and the keys.
type hands interface {
	moveTo(p math32.Vector2)
	press(buttons ...input.Button)
	release(buttons ...input.Button)
	scroll(notches int)
	write(text string)
}

// queueHands feed the engine's queue, as a window would.
type queueHands struct{ *input.Queue }

func (q queueHands) moveTo(p math32.Vector2) { q.MoveTo(p) }
func (q queueHands) scroll(notches int)      { q.Scroll(math32.Vec2(0, float32(notches))) }
func (q queueHands) write(text string)       { q.Type(text) }

func (q queueHands) press(buttons ...input.Button) {
	for _, b := range buttons {
		q.Press(b)
	}
}

func (q queueHands) release(buttons ...input.Button) {
	for _, b := range buttons {
		q.Release(b)
	}
}

// displayHands work an X server's own pointer and keyboard, over a window at its top left corner.
type displayHands struct{ *xvfb.Display }

func (d displayHands) moveTo(p math32.Vector2) {
	d.Do("mousemove", strconv.Itoa(int(p.X+0.5)), strconv.Itoa(int(p.Y+0.5)))
}

func (d displayHands) press(buttons ...input.Button)   { d.set("down", buttons) }
func (d displayHands) release(buttons ...input.Button) { d.set("up", buttons) }
func (d displayHands) write(text string)               { d.Do("type", "--delay", "2", "--", text) }

func (d displayHands) scroll(notches int) {
	wheel := "4"
	if notches < 0 {
		wheel, notches = "5", -notches
	}
	d.Do("click", "--repeat", strconv.Itoa(notches), "--delay", "2", wheel)
}

var xNames = map[input.Button]string{
	input.MouseLeft: "1", input.MouseMiddle: "2", input.MouseRight: "3",
	input.KeyLeftControl: "Control_L", input.KeyLeftShift: "Shift_L", input.KeyLeftAlt: "Alt_L", input.KeyEnter: "Return",
}

func (d displayHands) set(state string, buttons []input.Button) {
	for _, b := range buttons {
		name, device := xNames[b], "key"
		if b.Device() == input.Mouse {
			device = "mouse"
		}
		if name == "" {
			if name = strings.TrimPrefix(b.String(), "Key"); len(name) == 1 {
				name = strings.ToLower(name)
			}
		}
		d.Do(device+state, name)
	}
	d.Do("getmouselocation") // by its answer, the server has sent the events out
}
