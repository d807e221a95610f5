package ui

import (
	"github.com/ingot3d/ingot/engine/input"
)

// How a held direction of a gamepad repeats, in seconds. Keys repeat as the desktop says.
const (
	repeatDelay    = 0.4
	repeatInterval = 0.1
)

type buttonState struct {
	held       input.Event // the last press that a screen took, until its release
	heldOn     *Screen
	repeatAt   float64
	keyPressed *Node // shown pressed while held is
	muteText   bool  // the last key did something else than type

	capture func(input.Button)
	captor  *Node // the widget that is waiting, if one is
}

// Capture takes the next key, mouse button, turn of the wheel or gamepad button
// away from the UI and the game, and gives it to done. Escape cancels, and so does
// another Capture, which may be of nil. Then done is given zero.
func (r *Root) Capture(done func(input.Button)) {
	r.endCapture(0)
	r.capture = done
}

// CaptureFor is Capture on behalf of a widget. It also ends when that can no longer be worked.
func (r *Root) CaptureFor(n *Node, done func(input.Button)) {
	if r.Capture(done); done != nil {
		r.captor = n
	}
}

func (r *Root) endCapture(b input.Button) {
	if done := r.capture; done != nil {
		r.capture, r.captor = nil, nil
		done(b)
	}
}

// dropStaleCapture ends the wait of a widget that has gone.
func (r *Root) dropStaleCapture() {
	if r.settle(); r.captor != nil && !r.reachable(r.captor) {
		r.endCapture(0)
	}
}

// take acts on an event, and reports whether it is the UI's.
func (r *Root) take(e input.Event) bool {
	r.dropStaleCapture()
	r.closeStalePopups()
	r.settle()
	if e.Kind == input.Press || e.Kind == input.Release {
		r.muteText = false
	}
	if e.Kind == input.Release && e.Button == r.held.Button && e.Pad == r.held.Pad {
		r.held, r.heldOn, r.keyPressed = input.Event{}, nil, nil
	}
	switch {
	case r.capture != nil && e.Kind != input.Move && e.Kind != input.Release:
		r.offerToCapture(e)
		return true
	case r.dragged != nil && e.Kind == input.Press && (commandOf(e) == CommandBack || e.Button == input.MouseRight):
		r.CancelDrag()
		r.Cue(CueBack)
		return true
	case e.Kind == input.Move, e.Kind == input.Scroll, e.Button.Device() == input.Mouse:
		return r.mouse(e)
	}
	s := r.listener()
	if s == nil {
		return e.Kind == input.Text && r.muteText
	}
	var field Editor
	if s.focus != nil && e.Pad == 0 {
		field = s.focus.field
	}
	if field == nil && s.passes(r.queue.Actions(), e) {
		return false
	}
	taken := field != nil || r.modal()
	if e.Pad != 0 && s.options.Kind == Toolbar {
		return taken
	}
	switch e.Kind {
	case input.Press, input.Repeat:
		return r.button(s, field, e) || taken
	case input.Text:
		if field != nil && !r.muteText {
			field.Type(r, e.Rune)
		}
		return taken || r.muteText
	case input.Tilt:
		return taken || s.focus != nil && commandOf(e) != CommandNone
	}
	return taken
}

func (r *Root) button(s *Screen, field Editor, e input.Event) bool {
	repeat := e.Kind == input.Repeat
	if repeat && (e.Button != r.held.Button || s != r.heldOn) {
		// The key went down before this screen was there to see it.
		r.muteText = field != nil
		return false
	}
	if !repeat && !isModifier(e.Button) {
		r.held, r.heldOn, r.repeatAt, r.keyPressed = e, s, r.now+repeatDelay, nil
	}
	if r.muteText = false; s.focus != nil && s.focus.self.Key(r, e) {
		return true
	}
	c := commandOf(e)
	if c == CommandActivate && !repeat {
		r.keyPressed = s.focus
	}
	taken := repeat && !c.repeats() && c != CommandNone || s.obey(c, repeat)
	r.muteText = taken && e.Button == input.KeySpace
	return taken
}

func isModifier(b input.Button) bool { return b >= input.KeyLeftShift && b <= input.KeyRightSuper }

// repeatPad repeats a held direction, at most once a frame.
func (r *Root) repeatPad() {
	if c := commandOf(r.held); r.held.Pad != 0 && c.repeats() && r.now >= r.repeatAt && r.capture == nil {
		r.repeatAt = max(r.repeatAt+repeatInterval, r.now+repeatInterval/2)
		if r.settle(); r.listener() == r.heldOn {
			r.heldOn.obey(c, true)
		}
	}
}

func (r *Root) offerToCapture(e input.Event) {
	b := e.Button
	switch {
	case e.Kind == input.Scroll && e.Delta.Y > 0:
		b = input.WheelUp
	case e.Kind == input.Scroll && e.Delta.Y < 0:
		b = input.WheelDown
	case e.Kind != input.Press:
		return
	}
	r.held, r.heldOn, r.keyPressed, r.muteText = input.Event{}, nil, nil, true
	if b == input.KeyEscape {
		r.Cue(CueBack)
		b = 0
	} else {
		r.Cue(CueClick)
	}
	r.endCapture(b)
}
