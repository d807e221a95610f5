package ui

import (
	"slices"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// Widget is any of this package's widgets, or a type that embeds one. It cannot
// be implemented elsewhere.
type Widget interface {
	node() *Node
	role() role
	texts() [3]string // that it is found by

	// These are in whole pixels, and leave out the margin.
	widths(m *metrics) span
	heights(m *metrics, width float32) span
	arrange(m *metrics)
	paint(p *painter, box math32.Box2)

	// pointer is given the left button's Press, and then each Move and the Release.
	pointer(r *Root, e input.Event)
	// command acts for the focused widget, and reports whether it did.
	command(r *Root, c command) bool
}

// role says how a widget meets input, and how it is placed by default.
type role uint8

const (
	labelRole role = iota
	imageRole
	boxRole     // input passes through, unless it has a background
	panelRole   // stops the pointer
	controlRole // and takes the focus
)

// Node is what all widgets have in common. A widget is in one place at a time:
// adding it elsewhere moves it. It must not be copied.
type Node struct {
	self     Widget // set when it gets a parent
	parent   *Node
	children []*Node
	screen   *Screen    // if it is the top of one
	list     *List      // if it is one
	field    *TextField // if it is one

	style            Style
	hidden, disabled bool
	inColumn         bool
	usualAnchor      Anchor // what Auto means for its kind
	spacer           bool

	measuredBy, heightBy, arrangedBy *metrics // nil when stale
	width, height                    span
	heightFor                        float32
	slot                             float32     // its length in its row or column, with margins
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
		n.invalidate()
	}
}

// Hidden reports whether the widget itself was hidden.
func (n *Node) Hidden() bool { return n.hidden }

// SetHidden hides or shows the widget and all in it. A hidden widget takes up no room.
func (n *Node) SetHidden(hidden bool) {
	if hidden != n.hidden {
		n.hidden = hidden
		n.invalidate()
	}
}

// Disabled reports whether the widget itself was disabled.
func (n *Node) Disabled() bool { return n.disabled }

// SetDisabled dims the widget and all in it, or restores them. A disabled
// control is skipped by the focus, and stops clicks without acting on them.
func (n *Node) SetDisabled(disabled bool) {
	if disabled != n.disabled {
		n.disabled = disabled
		n.invalidate()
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
		n.invalidate()
		i := slices.Index(p.children, n)
		p.children, n.parent = slices.Delete(p.children, i, i+1), nil
	}
}

func (n *Node) node() *Node                 { return n }
func (n *Node) texts() [3]string            { return [3]string{} }
func (n *Node) arrange(*metrics)            {}
func (n *Node) pointer(*Root, input.Event)  {}
func (n *Node) command(*Root, command) bool { return false }

func (n *Node) named(text string) bool {
	texts := n.self.texts()
	return slices.Contains(texts[:], text)
}

// invalidate has the widget and its ancestors laid out again.
func (n *Node) invalidate() {
	for ; n != nil; n = n.parent {
		n.measuredBy, n.heightBy, n.arrangedBy = nil, nil, nil
		if n.screen != nil && n.screen.root != nil {
			n.screen.root.stale = true
		}
	}
}

// repaint is for a change that moves nothing.
func (n *Node) repaint() {
	if s := n.owner(); s != nil {
		s.root.dirty = true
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

func (n *Node) focusable() bool { return n.self.role() == controlRole && n.usable() }

func (n *Node) within(ancestor *Node) bool {
	for n != nil && n != ancestor {
		n = n.parent
	}
	return n != nil
}

// scroller returns the nearest list above the widget, or nil.
func (n *Node) scroller() *List {
	for a := n.parent; a != nil; a = a.parent {
		if a.list != nil {
			return a.list
		}
	}
	return nil
}

func (n *Node) rect() math32.Box2 {
	box := n.box
	for l := n.scroller(); l != nil; l = l.scroller() {
		box = moved(box, math32.Vec2(0, -l.shift()))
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
