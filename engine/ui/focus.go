package ui

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// Focused returns the widget that keys and gamepads go to, or nil.
func (r *Root) Focused() *Node {
	r.settle()
	return r.focused()
}

func (r *Root) focused() *Node {
	if s := r.listener(); s != nil {
		return s.focus
	}
	return nil
}

// listener returns the screen that gets keys, or nil.
func (r *Root) listener() *Screen {
	for _, s := range slices.Backward(r.screens) {
		if s.options.Kind == Toolbar && s.focus != nil {
			return s
		}
		if s.blocks() {
			break
		}
	}
	return r.Top()
}

// leaveToolbars takes the keyboard from any text field on a toolbar but keep.
func (r *Root) leaveToolbars(keep *Node) {
	for _, s := range r.screens {
		if s.options.Kind == Toolbar && s.focus != keep {
			s.setFocus(nil)
		}
	}
}

func (s *Screen) setFocus(n *Node) {
	if n != nil && !s.navigable() && (s.options.Kind != Toolbar || n.field == nil) {
		n = nil
	}
	if n != s.focus {
		s.focus, s.root.blinkFrom = n, s.root.now
	}
	if n != nil {
		s.lastFocus = n.rect().Center()
	}
}

// settleFocus keeps the focus on a control that can have it: the first, or the
// nearest to one that has gone.
func (s *Screen) settleFocus() {
	if s.focus == nil && s.navigable() {
		s.setFocus(s.frame.first((*Node).focusable))
	} else if s.focus != nil && (s.focus.owner() != s || !s.focus.focusable()) {
		s.reveal = nil
		if s.navigable() {
			s.reveal = s.frame.best(func(n *Node) float32 { return n.rect().Center().Distance(s.lastFocus) })
		}
		s.setFocus(s.reveal)
	}
	if s.reveal != nil && s.reveal.owner() == s {
		s.show(s.reveal)
	}
	s.reveal = nil
	s.setFocus(s.focus)
}

func (s *Screen) show(n *Node) {
	for l := n.scroller(); l != nil; l = l.scroller() {
		l.list.Reveal(s.root.metrics, n)
	}
}

// moveFocus is the player's move to n, which may be nil.
func (s *Screen) moveFocus(n *Node) {
	if r := s.root; n != nil && n != s.focus {
		s.show(n)
		s.setFocus(n)
		r.hovered, r.following = nil, false
		r.Cue(CueFocus)
	}
}

// best returns the focusable widget of the least finite cost, the first among equals.
func (n *Node) best(cost func(*Node) float32) (found *Node) {
	least := math32.Inf(1)
	n.walk(func(c *Node) bool {
		if c.focusable() {
			if x := cost(c); x < least {
				found, least = c, x
			}
		}
		return true
	})
	return found
}

// inOrder returns the control after or before the focus in the tree, going round at the ends.
func (s *Screen) inOrder(forward bool) *Node {
	var first, last, before, after *Node
	s.frame.walk(func(n *Node) bool {
		if !n.focusable() {
			return true
		}
		if first == nil {
			first = n
		}
		if n == s.focus {
			before = last
		} else if last != nil && last == s.focus {
			after = n
		}
		last = n
		return true
	})
	switch {
	case forward && after != nil:
		return after
	case forward:
		return first
	case before != nil:
		return before
	}
	return last
}

// toward returns the control that lies next in a direction. It looks through
// the lists that hold the focus before it looks outside them, and with wrap, it
// goes round from the bottom of the screen to the top and back.
func (s *Screen) toward(direction math32.Vector2, wrap bool) *Node {
	from := s.focus.rect()
	for l := s.focus.scroller(); l != nil; l = l.scroller() {
		if n := s.nearest(l, from, direction); n != nil {
			return n
		}
		view := l.rect()
		from = math32.Box2{Min: from.Min.Max(view.Min).Min(view.Max), Max: from.Max.Max(view.Min).Min(view.Max)}
	}
	if n := s.nearest(&s.frame.Node, from, direction); n != nil || !wrap || direction.Y == 0 {
		return n
	}
	return s.nearest(&s.frame.Node, moved(from, direction.Scale(-1<<15)), direction)
}

func (s *Screen) nearest(scope *Node, from math32.Box2, direction math32.Vector2) *Node {
	return scope.best(func(n *Node) float32 {
		box := n.rect()
		for l := n.scroller(); l != nil; l = l.scroller() {
			if !s.focus.within(l) && !l.rect().Expand(-1).Overlaps(box) {
				return math32.Inf(1)
			}
		}
		return distance(from, box, direction)
	})
}

// distance is the gap to a box that lies ahead, plus a dearer price for being off to the side.
func distance(from, to math32.Box2, direction math32.Vector2) float32 {
	offset := to.Center().Sub(from.Center())
	gap := offset.Abs().Sub(from.Size().Add(to.Size()).Scale(0.5))
	along, side := direction.Abs(), math32.Vec2(direction.Y, direction.X).Abs()
	if offset.Dot(direction) <= 0 || gap.Dot(along) < 0 {
		return math32.Inf(1)
	}
	aside := gap.Dot(side)
	if aside >= 0 {
		aside = 4*aside + from.Size().Dot(along)
	}
	return gap.Dot(along) + max(aside, 0) + offset.Abs().Dot(side)/64
}

// leap returns the control a page away in the focus's list, or the one at the end of the list or screen.
func (s *Screen) leap(c Command) *Node {
	scope, from := &s.frame.Node, s.focus.rect().Center()
	if l := s.focus.scroller(); l != nil {
		scope = l
	}
	if c == CommandStart || c == CommandEnd {
		return scope.best(func(n *Node) float32 { return -c.Direction().Y * n.rect().Center().Y })
	}
	goal := from.AddScaled(c.Direction(), scope.box.Size().Y)
	return scope.best(func(n *Node) float32 { return n.rect().Center().Distance(goal) })
}
