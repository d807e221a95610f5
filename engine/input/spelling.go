package input

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// maxWords is the most words in a button's name, as in "Pad Left Stick Up".
const maxWords = 4

var separators = strings.NewReplacer(" ", "", "\t", "", "_", "", "-", "")

// fold drops what people type in several ways: letter case, and what parts words.
func fold(name string) string {
	last := max(len(name)-1, 0) // which may be a key, as in "Numpad -"
	return strings.ToLower(separators.Replace(name[:last]) + name[last:])
}

// spellings has each button by its constant's name, with and without "Key", and by its label.
var spellings = sync.OnceValue(func() map[string]Button {
	all := map[string]Button{}
	for b := Button(1); b < buttonCount; b++ {
		for _, name := range [...]string{b.String(), strings.TrimPrefix(b.String(), "Key"), b.Label()} {
			all[fold(name)] = b
		}
	}
	return all
})

// buttonNamed returns zero for a name that it does not know.
func buttonNamed(name string) Button { return spellings()[fold(name)] }

// nicknames are what players also call buttons. A modifier with no side is both.
var nicknames = sync.OnceValue(func() map[string][]Button {
	all := map[string][]Button{}
	for b, names := range map[Button]string{
		KeyEscape: "esc", KeyEnter: "return", KeySpace: "spacebar", KeyDelete: "del", KeyInsert: "ins",
		KeyPageUp: "pgup", KeyPageDown: "pgdn pgdown", KeyCapsLock: "caps", KeyPrintScreen: "print prtsc",
		KeyGraveAccent: "grave backquote backtick tilde ~", KeyApostrophe: "quote", KeyEqual: "equals", KeyPeriod: "dot",
		KeyLeft: "leftarrow arrowleft", KeyRight: "rightarrow arrowright", KeyUp: "uparrow arrowup", KeyDown: "downarrow arrowdown",
		KeyNumpadAdd: "numpadplus numpad+", KeyNumpadSubtract: "numpadminus numpad-", KeyNumpadMultiply: "numpad*",
		KeyNumpadDivide: "numpad/", KeyNumpadDecimal: "numpad.",
		MouseLeft: "lmb mouse1 leftmouse leftmousebutton", MouseRight: "rmb mouse2 rightmouse rightmousebutton",
		MouseMiddle: "mmb mouse3 middlemouse middlemousebutton", MouseBack: "mouse4", MouseForward: "mouse5",
		WheelUp: "scrollup mousewheelup", WheelDown: "scrolldown mousewheeldown",
		PadLeftShoulder: "lb l1 leftbumper", PadRightShoulder: "rb r1 rightbumper", PadLeftTrigger: "lt l2", PadRightTrigger: "rt r2",
		PadLeftStick: "l3", PadRightStick: "r3", PadStart: "start", PadBack: "select",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = []Button{b}
		}
	}
	for left, names := range map[Button]string{
		KeyLeftShift: "shift", KeyLeftControl: "control ctrl", KeyLeftAlt: "alt option", KeyLeftSuper: "super win windows cmd command meta",
	} {
		for name := range strings.FieldsSeq(names) {
			both := []Button{left, left + 1}
			all[name] = both
			for i, side := range [...]string{"left", "right"} {
				all[side+name], all[side[:1]+name], all[name+side] = both[i:i+1], both[i:i+1], both[i:i+1]
			}
		}
	}
	for i := range Button(10) {
		digit := (Key0 + i).Label()
		all["digit"+digit], all["num"+digit], all["kp"+digit] = []Button{Key0 + i}, []Button{KeyNumpad0 + i}, []Button{KeyNumpad0 + i}
	}
	return all
})

// buttonsCalled is buttonNamed with nicknames. It returns nil for a name that it does not know.
func buttonsCalled(name string) []Button {
	if b := buttonNamed(name); b != 0 {
		return []Button{b}
	}
	return nicknames()[strings.TrimPrefix(fold(name), "key")]
}

// readButtons returns the constants' names for what stands between two commas: one
// button or several, of one word or several. What it does not know it returns as it is.
func readButtons(text string) (names []string) {
	words := strings.Fields(text)
	for i, word := range words {
		if bare := strings.Trim(word, `"'`); bare != "" {
			words[i] = bare
		}
	}
	unknown, guessed := false, false
	for rest := words; len(rest) > 0; {
		buttons, n := leadingButtons(rest)
		for _, b := range buttons {
			names, guessed = append(names, b.String()), guessed || !strings.EqualFold(b.String(), rest[0])
		}
		if len(words) > 1 && n == 1 && !strings.ContainsFunc(rest[0], isAlphanumeric) {
			unknown = true // "W / S" is not three keys
		}
		if buttons == nil {
			names, unknown = append(names, rest[0]), true
		}
		rest = rest[n:]
	}
	if unknown && guessed { // "Left Shfit" is not the left arrow
		return []string{strings.Join(words, " ")}
	}
	return names
}

func isAlphanumeric(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) }

// leadingButtons reads the longest name that the words begin with, and says how many it took.
func leadingButtons(words []string) (buttons []Button, n int) {
	for n = min(len(words), maxWords); n > 1; n-- {
		spelt := slices.ContainsFunc(words[:n], func(w string) bool { return utf8.RuneCountInString(w) > 1 }) // "U P" is two keys
		if buttons = buttonsCalled(strings.Join(words[:n], " ")); buttons != nil && spelt {
			return buttons, n
		}
	}
	return buttonsCalled(words[0]), 1
}
