package input

import "strings"

// Shortcut returns the key that b counts as in a shortcut such as Ctrl+Z, which goes by the
// letter and not by the place: on a French keyboard, KeyW counts as KeyZ. Label gives what
// a key types, as the window's ButtonLabel does.
//
// A letter that the layout lacks, as a Russian one lacks all, stays at its place on a US
// keyboard. Where the layout has it elsewhere, the key at that place counts as none.
func (b Button) Shortcut(label func(Button) string) Button {
	if b.Device() != Keyboard {
		return b
	}
	if letter := letterKey(label(b)); letter != 0 {
		return letter
	}
	if b < KeyA || b > KeyZ {
		return b
	}
	for other := range buttonCount {
		if other.Device() == Keyboard && letterKey(label(other)) == b {
			return 0
		}
	}
	return b
}

// letterKey returns KeyA to KeyZ for those letters, and otherwise zero.
func letterKey(label string) Button {
	if label = strings.ToUpper(label); len(label) == 1 && label[0] >= 'A' && label[0] <= 'Z' {
		return KeyA + Button(label[0]-'A')
	}
	return 0
}
