package ui

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// command is what a key or a gamepad's button means to a menu.
type command uint8

const (
	noCommand command = iota
	activate
	goBack
	toStart
	toEnd

	// The rest repeat.
	goLeft
	goRight
	goUp
	goDown
	goNext
	goPrevious
	pageUp
	pageDown
)

func commandOf(e input.Event) command {
	if e.Pad == 0 && e.Modifiers&(input.Alt|input.Super) != 0 {
		return noCommand // such as Alt+Enter, which is the game's or the desktop's
	}
	switch e.Button {
	case input.KeyEnter, input.KeyNumpadEnter, input.KeySpace, input.PadSouth:
		return activate
	case input.KeyEscape, input.PadEast:
		return goBack
	case input.KeyHome:
		return toStart
	case input.KeyEnd:
		return toEnd
	case input.KeyLeft, input.PadLeft, input.PadLeftStickLeft:
		return goLeft
	case input.KeyRight, input.PadRight, input.PadLeftStickRight:
		return goRight
	case input.KeyUp, input.PadUp, input.PadLeftStickUp:
		return goUp
	case input.KeyDown, input.PadDown, input.PadLeftStickDown:
		return goDown
	case input.KeyPageUp, input.PadLeftShoulder:
		return pageUp
	case input.KeyPageDown, input.PadRightShoulder:
		return pageDown
	case input.KeyTab:
		if e.Modifiers&input.Shift != 0 {
			return goPrevious
		}
		return goNext
	}
	return noCommand
}

func (c command) repeats() bool { return c >= goLeft }

func (c command) direction() math32.Vector2 {
	switch c {
	case goLeft:
		return math32.Vec2(-1, 0)
	case goRight:
		return math32.Vec2(1, 0)
	case goUp, pageUp, toStart:
		return math32.Vec2(0, -1)
	}
	return math32.Vec2(0, 1)
}

// obey carries out a command, and reports whether its button is the screen's.
// A held button stops at the end of the screen, where a fresh press goes round.
func (s *Screen) obey(c command, held bool) bool {
	switch {
	case c == noCommand:
		return false
	case c == goBack && s.options.Kind == Toolbar:
		s.setFocus(nil)
	case c == goBack:
		return s.back()
	case s.focus == nil:
		return false
	case s.focus.self.command(s.root, c), c == activate:
	case c == goNext, c == goPrevious:
		s.moveFocus(s.inOrder(c == goNext))
	case c >= goLeft && c <= goDown:
		s.moveFocus(s.toward(c.direction(), !held))
	default:
		s.moveFocus(s.leap(c))
	}
	return true
}
