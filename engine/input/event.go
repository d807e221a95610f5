package input

import (
	"strconv"

	"github.com/ingot3d/ingot/math32"
)

// Event is one thing that the user did. Skip the kinds you do not handle:
// more may be added.
type Event struct {
	Kind   Kind
	Button Button         // for Press, Repeat and Release
	Cursor math32.Vector2 // where the cursor was just after the event, as [State.Cursor]
	Delta  math32.Vector2 // pixels for Move, notches for Scroll
}

// Kind says what an [Event] reports.
type Kind uint8

// The kinds of event. For one button, Press and Release always alternate.
const (
	Press   Kind = iota + 1 // a button went down
	Repeat                  // a held key repeated, as it does in a text field
	Release                 // a button came up
	Move                    // the cursor moved
	Scroll                  // the wheel turned
)

var kindNames = [...]string{Press: "Press", Repeat: "Repeat", Release: "Release", Move: "Move", Scroll: "Scroll"}

// String returns the name of the constant, such as "Press".
func (k Kind) String() string {
	if k == 0 || int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}
