package ui

import (
	"slices"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// ScreenKind says what input a screen takes, and what it does to those under it.
type ScreenKind uint8

// The kinds of screen. Keys and gamepads go to the top Menu, Modal or Popup.
const (
	// Menu hides the menus and modals under it. It takes the mouse where its
	// widgets are, and the buttons that work a menu. The game gets the rest.
	Menu ScreenKind = iota
	// Modal dims what is under it and takes all input, even while a Menu hides its widgets.
	Modal
	// HUD takes no input.
	HUD
	// Toolbar takes the mouse where its widgets are, and so can stay up during
	// play. It takes keys only for a text field, until Enter, Escape or a click elsewhere.
	Toolbar
	// Popup takes all input, as a Modal does, but dims nothing, and a click outside it is Back.
	Popup
)

// ScreenOptions describes a screen.
type ScreenOptions struct {
	Kind ScreenKind

	// OnBack is called for Escape or a gamepad's east button. Nil closes the
	// screen, except that a Menu with none under it leaves the button to the game.
	OnBack func()

	// OnClose is called when the screen has been closed, in whatever way.
	OnClose func()

	// Pass names actions that the screen leaves to the game, such as the one that pauses
	// it, with whatever keys and gamepad buttons are bound to them at the time.
	// A text field with the focus still takes every key.
	Pass []string

	// Beside, for a Popup, is the widget that it opens below, or above for want of room. The content's
	// anchor lines the two up. The screen closes when that widget is hidden, disabled or removed.
	Beside *Node
}

// Screen is a tree of widgets that fills the picture.
type Screen struct {
	root    *Root // nil once closed
	options ScreenOptions
	frame   Box
	covered bool // by a menu

	focus     *Node
	lastFocus math32.Vector2 // where it was, should it be removed
	reveal    *Node          // to be scrolled into view by the next layout
}

// Push opens a screen on top of the others. Its content is placed by its anchor,
// and in a Menu or Modal the first control gets the focus. If the content is
// already that of a screen, that one is closed first.
func (r *Root) Push(content Widget, o ScreenOptions) *Screen {
	if content != nil {
		if p := content.node().parent; p != nil && p.screen != nil {
			p.screen.Close()
		}
	}
	o.Pass = slices.Clone(o.Pass)
	s := newScreen(r, o)
	s.frame.Add(content)
	r.screens = append(r.screens, s)
	if s.navigable() {
		r.leaveToolbars(nil)
	}
	return s
}

func newScreen(r *Root, o ScreenOptions) *Screen {
	if o.Kind != Popup {
		o.Beside = nil
	}
	s := &Screen{root: r, options: o}
	s.frame.traits = Traits{Anchor: Fill}
	s.frame.self, s.frame.screen = &s.frame, s
	return s
}

// closeStalePopups closes those whose widget has gone.
func (r *Root) closeStalePopups() {
	for {
		i := slices.IndexFunc(r.screens, func(s *Screen) bool {
			n := s.options.Beside
			return n != nil && (n.owner() == nil || !n.usable())
		})
		if i < 0 {
			return
		}
		r.screens[i].Close()
	}
}

// Top returns the highest Menu, Modal or Popup, or nil.
func (r *Root) Top() *Screen {
	for _, s := range slices.Backward(r.screens) {
		if s.navigable() {
			return s
		}
	}
	return nil
}

// Pop closes the [Root.Top] screen, if there is one.
func (r *Root) Pop() { r.Top().Close() }

// Clear closes every screen, from the top.
func (r *Root) Clear() {
	for _, s := range slices.Backward(slices.Clone(r.screens)) {
		s.Close()
	}
}

// IsOpen reports whether s is not nil and has not been closed.
func (s *Screen) IsOpen() bool { return s != nil && s.root != nil }

// Close takes the screen off the stack, wherever it is in it. Its widgets can
// be pushed again. It does nothing to a screen that is not open.
func (s *Screen) Close() {
	if !s.IsOpen() {
		return
	}
	r := s.root
	i := slices.Index(r.screens, s)
	r.screens, r.stale, s.root = slices.Delete(r.screens, i, i+1), true, nil
	if s.options.OnClose != nil {
		s.options.OnClose()
	}
}

func (r *Root) modal() bool {
	return slices.ContainsFunc(r.screens, (*Screen).blocks)
}

// blocks reports whether the screen keeps all input from what is under it.
func (s *Screen) blocks() bool { return s.options.Kind == Modal || s.options.Kind == Popup }

func (s *Screen) navigable() bool { return s.options.Kind == Menu || s.blocks() }

// passes reports whether e works one of the actions that are left to the game.
func (s *Screen) passes(actions *input.Actions, e input.Event) bool {
	for _, name := range s.options.Pass {
		if slices.Contains(actions.Bound(name), e.Button) {
			if pad := actions.AssignedPad(name); pad == 0 || e.Pad == 0 || e.Pad == pad {
				return true
			}
		}
	}
	return false
}

// back reports whether the screen had a use for the back button.
func (s *Screen) back() bool {
	r := s.root
	switch {
	case s.options.OnBack != nil:
		r.Cue(CueBack)
		s.options.OnBack()
	case s.blocks() || r.screens[slices.IndexFunc(r.screens, (*Screen).navigable)] != s:
		r.Cue(CueBack)
		s.Close()
	default:
		return false
	}
	return true
}
