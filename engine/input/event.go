package input

import (
	"strconv"

	"github.com/ingot3d/ingot/math32"
)

// Event is one thing that the user did. Skip the kinds you do not handle:
// more may be added.
type Event struct {
	Kind      Kind
	Modifiers Modifiers      // held just after the event
	Button    Button         // for Press, Repeat, Release and Tilt
	Rune      rune           // for Text
	Pad       int            // the gamepad, from 1; 0 for the keyboard and the mouse
	Value     float32        // for Tilt: 0 to 1, past the dead zone
	Cursor    math32.Vector2 // where the cursor was just after the event, as [State.Cursor]
	Delta     math32.Vector2 // pixels for Move, notches for Scroll
}

// Kind says what an [Event] reports.
type Kind uint8

// The kinds of event. For one button of one device, Press and Release always alternate.
const (
	Press      Kind = iota + 1 // a button went down
	Repeat                     // a held key repeated, as it does in a text field
	Release                    // a button came up
	Move                       // the mouse moved
	Scroll                     // the wheel turned
	Text                       // a character was typed, in the user's layout; never a control character
	Tilt                       // a trigger or one direction of a stick moved
	Connect                    // a gamepad was plugged in
	Disconnect                 // a gamepad was unplugged; its buttons were released first
)

var kindNames = [...]string{
	Press: "Press", Repeat: "Repeat", Release: "Release", Move: "Move", Scroll: "Scroll",
	Text: "Text", Tilt: "Tilt", Connect: "Connect", Disconnect: "Disconnect",
}

// String returns the name of the constant, such as "Press".
func (k Kind) String() string {
	if k == 0 || int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}

// Modifiers is a set of modifier keys, of either side of the keyboard.
type Modifiers uint8

// The modifiers.
const (
	Shift Modifiers = 1 << iota
	Control
	Alt
	Super // the Windows or Command key
)

// modifiersOf relies on the eight keys being declared in pairs, in the order of the bits.
func modifiersOf(held *buttonSet) Modifiers {
	var m Modifiers
	for b := KeyLeftShift; b <= KeyRightSuper; b++ {
		if held.has(b) {
			m |= 1 << ((b - KeyLeftShift) / 2)
		}
	}
	return m
}
