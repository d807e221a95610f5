package ui

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// Node is what all widgets have in common. A widget is in one place at a time:
// adding it elsewhere moves it. It must not be copied.
type Node struct {
	self     Widget // set when it gets a parent
	parent   *Node
	children []*Node
	screen   *Screen  // if it is the top of one
	list     Scroller // if it is one
	field    Editor   // if it is one
	tooltip  Widget

	style            Style
	hidden, disabled bool

	measuredBy, heightBy, arrangedBy *Metrics // nil when stale
	width, height                    Span
	heightFor                        float32
	box                              math32.Box2 // as if no list were scrolled
}

// Widget returns the widget that n is part of, once that has been added to a box or a screen.
func (n *Node) Widget() Widget { return n.self }

// Style returns what SetStyle was last given.
func (n *Node) Style() Style { return n.style }

// SetStyle replaces the widget's style.
func (n *Node) SetStyle(s Style) {
	if s != n.style {
		n.style = s
		n.Invalidate()
	}
}

// Hidden reports whether the widget itself was hidden.
func (n *Node) Hidden() bool { return n.hidden }

// SetHidden hides or shows the widget and all in it. A hidden widget takes up no room.
func (n *Node) SetHidden(hidden bool) {
	if hidden != n.hidden {
		n.hidden = hidden
		n.Invalidate()
	}
}

// Disabled reports whether the widget itself was disabled.
func (n *Node) Disabled() bool { return n.disabled }

// SetDisabled dims the widget and all in it, or restores them. A disabled
// control is skipped by the focus, and stops clicks without acting on them.
func (n *Node) SetDisabled(disabled bool) {
	if disabled != n.disabled {
		n.disabled = disabled
		n.Invalidate()
	}
}

// Rect returns where the widget is, in pixels of the picture as of the last
// Update. It may be scrolled out of sight. It is zero if the widget is not shown.
func (n *Node) Rect() math32.Box2 {
	if !n.laidOut() {
		return math32.Box2{}
	}
	return n.rect()
}

// Focus gives the widget its screen's focus and scrolls it into view, if it is
// an enabled control on an open screen.
func (n *Node) Focus() {
	if s := n.owner(); s != nil && n.focusable() {
		s.root.leaveToolbars(n)
		s.setFocus(n)
		s.reveal = n
		s.root.stale = true
	}
}

// Focused reports whether keys and gamepads go to this widget.
func (n *Node) Focused() bool {
	s := n.owner()
	return s != nil && s.root.Focused() == n
}

// Blur gives the keyboard back to the game, if the widget has it on a Toolbar.
func (n *Node) Blur() {
	if s := n.owner(); s != nil && s.options.Kind == Toolbar && s.focus == n {
		s.setFocus(nil)
	}
}

// Root returns the root that has the widget on an open screen, or nil.
func (n *Node) Root() *Root {
	if s := n.owner(); s != nil {
		return s.root
	}
	return nil
}

// ParentFlow returns the [Traits.Flow] of the widget's parent.
func (n *Node) ParentFlow() Flow {
	if n.parent == nil || n.parent.self == nil {
		return FlowLayered
	}
	return n.parent.self.Traits().Flow
}

// HoldsControl reports whether a control that is not hidden is anywhere inside the widget.
func (n *Node) HoldsControl() bool {
	return n.first(func(c *Node) bool { return c != n && c.self.Traits().Role == RoleControl }) != nil
}

// ScrollIntoView scrolls the lists that hold the widget no more than it takes to show it.
func (n *Node) ScrollIntoView() {
	if s := n.owner(); s != nil {
		s.reveal, s.root.stale = n, true
		s.root.settle()
	}
}

// Remove takes the widget out of its parent. It can be added again.
func (n *Node) Remove() {
	if p := n.parent; p != nil {
		n.Invalidate()
		i := slices.Index(p.children, n)
		p.children, n.parent = slices.Delete(p.children, i, i+1), nil
	}
}

func (n *Node) named(text string) bool {
	texts := n.self.Texts()
	return slices.Contains(texts[:], text)
}

// Invalidate has the widget and its ancestors laid out and painted again.
func (n *Node) Invalidate() {
	for ; n != nil; n = n.parent {
		n.measuredBy, n.heightBy, n.arrangedBy = nil, nil, nil
		if n.screen != nil && n.screen.root != nil {
			n.screen.root.stale = true
		}
	}
}

// Repaint has the widget painted again, after a change that moves nothing.
// An [Editor]'s caret shows at once.
func (n *Node) Repaint() {
	if s := n.owner(); s != nil {
		if s.root.dirty = true; n.field != nil {
			s.root.blinkFrom = s.root.now
		}
	}
}

// owner returns the open screen that the widget is on, or nil.
func (n *Node) owner() *Screen {
	for n.parent != nil {
		n = n.parent
	}
	if n.screen == nil || n.screen.root == nil {
		return nil
	}
	return n.screen
}

// laidOut brings the layout up to date, and reports whether the widget is in it.
func (n *Node) laidOut() bool {
	s := n.owner()
	if s == nil {
		return false
	}
	s.root.settle()
	for a := n; a != nil; a = a.parent {
		if a.hidden {
			return false
		}
	}
	return !s.covered
}

// usable reports whether neither the widget nor an ancestor is hidden or disabled.
func (n *Node) usable() bool {
	for ; n != nil; n = n.parent {
		if n.hidden || n.disabled {
			return false
		}
	}
	return true
}

func (n *Node) focusable() bool { return n.self.Traits().Role == RoleControl && n.usable() }

func (n *Node) within(ancestor *Node) bool {
	for n != nil && n != ancestor {
		n = n.parent
	}
	return n != nil
}

// scroller returns the nearest [Scroller] above the widget, or nil.
func (n *Node) scroller() *Node {
	for a := n.parent; a != nil; a = a.parent {
		if a.list != nil {
			return a
		}
	}
	return nil
}

func (n *Node) rect() math32.Box2 {
	box := n.box
	for l := n.scroller(); l != nil; l = l.scroller() {
		box = moved(box, math32.Vec2(0, -l.list.ScrollOffset()))
	}
	return box
}

// walk visits the widgets that are not hidden, parents first, until visit returns false.
func (n *Node) walk(visit func(*Node) bool) bool {
	if n.hidden {
		return true
	}
	if !visit(n) {
		return false
	}
	for _, c := range n.children {
		if !c.walk(visit) {
			return false
		}
	}
	return true
}

func (n *Node) first(match func(*Node) bool) (found *Node) {
	n.walk(func(c *Node) bool {
		if match(c) {
			found = c
		}
		return found == nil
	})
	return found
}
