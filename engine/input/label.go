package input

import (
	"fmt"
	"strings"
	"unicode"
)

// Label returns a name for people, in English and as on a US keyboard or an Xbox
// pad, such as "Left Shift" or "Pad A". The engine's ButtonLabel follows the
// user's own keyboard layout.
func (b Button) Label() string {
	if !b.valid() {
		return ""
	}
	return labels[b]
}

// MarshalText returns the name of the constant, or nothing for the zero Button.
func (b Button) MarshalText() ([]byte, error) {
	if b != 0 && !b.valid() {
		return nil, fmt.Errorf("input: %v is no button", b)
	}
	return []byte(buttonNames[b]), nil
}

// UnmarshalText reads what MarshalText wrote, with or without "Key", or a [Button.Label].
// Letter case and spaces do not count.
func (b *Button) UnmarshalText(text []byte) error {
	name := strings.TrimSpace(string(text))
	found := buttonNamed(name)
	if found == 0 && name != "" {
		return fmt.Errorf(`input: no button is named %.40q; names are like "KeySpace", "MouseLeft" and "PadSouth"`, name)
	}
	*b = found
	return nil
}

var labels = makeLabels()

// makeLabels splits the names into words, except where something else is printed on the button.
func makeLabels() [buttonCount]string {
	all := [buttonCount]string{
		MouseLeft: "Left Click", MouseRight: "Right Click", MouseMiddle: "Middle Click",
		KeyApostrophe: "'", KeyComma: ",", KeyMinus: "-", KeyPeriod: ".", KeySlash: "/", KeySemicolon: ";",
		KeyEqual: "=", KeyLeftBracket: "[", KeyRightBracket: "]", KeyBackslash: `\`, KeyGraveAccent: "`",
		PadSouth: "Pad A", PadEast: "Pad B", PadWest: "Pad X", PadNorth: "Pad Y",
		PadLeftStick: "Left Stick Click", PadRightStick: "Right Stick Click",
		PadLeft: "D-pad Left", PadRight: "D-pad Right", PadDown: "D-pad Down", PadUp: "D-pad Up",
	}
	for b, name := range buttonNames {
		if all[b] != "" {
			continue
		}
		name = strings.NewReplacer("Key", "", "PadLeft", "Left", "PadRight", "Right", "Motion", "MoveMouse").Replace(name)
		for i, r := range name {
			if i > 0 && !unicode.IsLower(r) && unicode.IsLower(rune(name[i-1])) {
				all[b] += " "
			}
			all[b] += string(r)
		}
	}
	return all
}
