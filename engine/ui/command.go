package ui

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// Command is what a key or a gamepad's button means to a menu. Skip those you do not know: more may be added.
type Command uint8

// The commands. A widget is given all but the first and CommandBack.
const (
	CommandNone Command = iota
	CommandActivate
	CommandBack
	CommandStart
	CommandEnd

	// The rest repeat.
	CommandLeft
	CommandRight
	CommandUp
	CommandDown
	CommandNext
	CommandPrevious
	CommandPageUp
	CommandPageDown
)

func commandOf(e input.Event) Command {
	if e.Pad == 0 && e.Modifiers&(input.Alt|input.Super) != 0 {
		return CommandNone // such as Alt+Enter, which is the game's or the desktop's
	}
	switch e.Button {
	case input.KeyEnter, input.KeyNumpadEnter, input.KeySpace, input.PadSouth:
		return CommandActivate
	case input.KeyEscape, input.PadEast:
		return CommandBack
	case input.KeyHome:
		return CommandStart
	case input.KeyEnd:
		return CommandEnd
	case input.KeyLeft, input.PadLeft, input.PadLeftStickLeft:
		return CommandLeft
	case input.KeyRight, input.PadRight, input.PadLeftStickRight:
		return CommandRight
	case input.KeyUp, input.PadUp, input.PadLeftStickUp:
		return CommandUp
	case input.KeyDown, input.PadDown, input.PadLeftStickDown:
		return CommandDown
	case input.KeyPageUp, input.PadLeftShoulder:
		return CommandPageUp
	case input.KeyPageDown, input.PadRightShoulder:
		return CommandPageDown
	case input.KeyTab:
		if e.Modifiers&input.Shift != 0 {
			return CommandPrevious
		}
		return CommandNext
	}
	return CommandNone
}

func (c Command) repeats() bool { return c >= CommandLeft }

// Direction returns the way that a command moves, with Y down.
func (c Command) Direction() math32.Vector2 {
	switch c {
	case CommandLeft:
		return math32.Vec2(-1, 0)
	case CommandRight:
		return math32.Vec2(1, 0)
	case CommandUp, CommandPageUp, CommandStart:
		return math32.Vec2(0, -1)
	}
	return math32.Vec2(0, 1)
}

// obey carries out a command, and reports whether its button is the screen's.
// A held button stops at the end of the screen, where a fresh press goes round.
func (s *Screen) obey(c Command, held bool) bool {
	switch {
	case c == CommandNone:
		return false
	case c == CommandBack && s.options.Kind == Toolbar:
		s.setFocus(nil)
	case c == CommandBack:
		return s.back()
	case s.focus == nil:
		return false
	case c == CommandActivate && s.root.dragByKey(s.focus):
	case s.focus.self.Command(s.root, c), c == CommandActivate:
	case c == CommandNext, c == CommandPrevious:
		s.moveFocus(s.inOrder(c == CommandNext))
	case c >= CommandLeft && c <= CommandDown:
		s.moveFocus(s.toward(c.Direction(), !held))
	default:
		s.moveFocus(s.leap(c))
	}
	return true
}
