package ui

import (
	"slices"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

type pointerState struct {
	cursor    math32.Vector2
	hasCursor bool
	following bool  // the mouse was used since the focus last moved by key
	hovered   *Node // an enabled widget under the cursor
	pressed   *Node // where the left button went down
	pressedAt math32.Vector2
}

// Covers reports whether a click at a pixel would be the UI's and not the game's.
func (r *Root) Covers(pixel math32.Vector2) bool {
	r.settle()
	_, covered := r.hit(pixel)
	return covered
}

// WidgetAt returns the widget that stops the pointer at a pixel, or nil.
func (r *Root) WidgetAt(pixel math32.Vector2) *Node {
	r.settle()
	n, _ := r.hit(pixel)
	return n
}

// hit returns the widget that stops the pointer at p, if any does, and whether the UI does.
func (r *Root) hit(p math32.Vector2) (*Node, bool) { return r.find(p, (*Node).solid) }

func (r *Root) find(p math32.Vector2, stops func(*Node) bool) (*Node, bool) {
	for _, s := range slices.Backward(r.screens) {
		if !s.covered && s.options.Kind != HUD && !r.frame.NoCursor {
			if n := s.frame.find(p, stops); n != nil {
				return n, true
			}
		}
		if s.blocks() {
			return nil, true
		}
	}
	return nil, false
}

func (n *Node) solid() bool { return n.self.Traits().Role >= RolePanel || n.style.Background != Skin{} }

func (n *Node) find(p math32.Vector2, stops func(*Node) bool) *Node {
	inside, children := holds(n.box, p), n.children
	if n.hidden || n.list != nil && !inside {
		return nil
	}
	if n.list != nil {
		from, to := n.list.InView()
		children, p.Y = children[from:to], p.Y+n.list.ScrollOffset()
	}
	for _, c := range slices.Backward(children) {
		if found := c.find(p, stops); found != nil {
			return found
		}
	}
	if inside && stops(n) {
		return n
	}
	return nil
}

// reachable reports whether a widget can still be worked.
func (r *Root) reachable(n *Node) bool {
	owner := n.owner()
	for _, s := range slices.Backward(r.screens) {
		if s == owner {
			return !s.covered && n.usable()
		}
		if s.blocks() {
			break
		}
	}
	return false
}

func (r *Root) settlePointer() {
	if r.pressed != nil && !r.reachable(r.pressed) {
		r.pressed = nil
	}
	r.settleDrag()
	r.settleTooltipUnderCursor()
	r.hovered = nil
	if r.hasCursor && r.following {
		if n, _ := r.hit(r.cursor); n != nil && n.focusable() && (r.pressed == nil || r.pressed == n) {
			r.hovered = n
		}
	}
}

// mouse acts on an event of the mouse, and reports whether it is the UI's.
func (r *Root) mouse(e input.Event) bool {
	// A cursor that is only placed has not been used.
	used := e.Kind != input.Move || e.Delta != math32.Vector2{}
	r.cursor, r.hasCursor, r.following = e.Cursor, true, r.following || used
	n, covered := r.hit(e.Cursor)
	defer r.hover(e.Kind == input.Move && used && r.capture == nil)
	switch pressed := r.pressed; {
	case e.Kind == input.Scroll:
		r.wheel(n, e.Delta.Y)
	case r.dragByMouse(n, covered, e):
		return true
	case e.Kind == input.Move && pressed != nil:
		pressed.self.Pointer(r, e)
		return true
	case e.Kind == input.Move:
		return r.modal()
	case e.Kind == input.Press && e.Button == input.MouseLeft:
		r.press(n, e)
	case e.Kind == input.Release && e.Button == input.MouseLeft && pressed != nil:
		r.pressed = nil
		pressed.self.Pointer(r, e)
	}
	return covered
}

// hover follows the cursor. With attract, so does a menu's focus, so that one
// control stands out and not two; but it takes a click to enter or leave a text field.
func (r *Root) hover(attract bool) {
	r.settle()
	r.settlePointer()
	s, n := r.Top(), r.hovered
	if attract && n != nil && s != nil && n.owner() == s && n != s.focus && n.field == nil && s.focus.field == nil {
		s.setFocus(n)
		r.Cue(CueFocus)
	}
}

func (r *Root) press(n *Node, e input.Event) {
	r.leaveToolbars(n)
	if s := r.Top(); n == nil && s != nil && s.options.Kind == Popup && !r.frame.NoCursor {
		s.back()
	}
	if r.pressed = nil; n == nil || !n.usable() {
		return
	}
	if n.focusable() {
		n.owner().setFocus(n)
	}
	r.pressed, r.pressedAt = n, e.Cursor
	n.self.Pointer(r, e)
}

// wheel turns the innermost widget at n that has a use for it.
func (r *Root) wheel(n *Node, notches float32) {
	for ; n != nil; n = n.parent {
		if n.usable() && n.self.Wheel(r, notches) {
			return
		}
	}
}
