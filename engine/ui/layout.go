package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
)

// Layout finds widths first, since text wraps, and then the heights that go with
// them. All three steps are kept until the widget or a descendant changes.

func (n *Node) anchor() Anchor { return cmp.Or(n.style.Anchor, n.usualAnchor) }

func (n *Node) grow() float32 {
	grow, own := length(n.style.Grow), n.style.Width
	if n.inColumn {
		own = n.style.Height
	}
	if n.spacer && grow == 0 && length(own) == 0 {
		return 1
	}
	return grow
}

// outerWidths returns the widths of a widget with its margins.
func (n *Node) outerWidths(m *metrics) span {
	if n.measuredBy != m {
		margin := m.insets(n.style.Margin)
		n.measuredBy, n.width = m, n.self.widths(m)
		if w := m.px(n.style.Width); w > 0 {
			n.width = exactly(w)
		}
		n.width = n.width.plus(exactly(margin.Left + margin.Right))
	}
	return n.width
}

// outerHeights returns the heights of a widget with its margins, at a width with its margins.
func (n *Node) outerHeights(m *metrics, width float32) span {
	if n.heightBy != m || n.heightFor != width {
		n.outerWidths(m)
		margin := m.insets(n.style.Margin)
		n.heightBy, n.heightFor, n.height = m, width, n.self.heights(m, max(width-margin.Left-margin.Right, 0))
		if h := m.px(n.style.Height); h > 0 && n.list != nil {
			n.height = span{h, min(h, n.height.least)}
		} else if h > 0 {
			n.height = exactly(h)
		}
		n.height = n.height.plus(exactly(margin.Top + margin.Bottom))
	}
	return n.height
}

// widthIn returns the outer width that a widget takes in the room that a parent gives it.
func (n *Node) widthIn(m *metrics, room float32, parent flow) float32 {
	widths := n.outerWidths(m)
	if m.px(n.style.Width) == 0 && (parent == across || n.anchor() == Fill ||
		parent == down && n.anchor() == Auto && n.self.role() != imageRole) {
		return room
	}
	return widths.in(room)
}

func (n *Node) heightIn(m *metrics, width, room float32, parent flow) float32 {
	heights := n.outerHeights(m, width)
	container := n.list != nil || n.self.role() == boxRole || n.self.role() == panelRole
	if (m.px(n.style.Height) == 0 || parent == down && n.list != nil) &&
		(parent == down || n.anchor() == Fill || parent == across && n.anchor() == Auto && container) {
		return room
	}
	return heights.in(room)
}

// place puts a widget in its room, and arranges what is in it.
func (n *Node) place(m *metrics, room math32.Box2, parent flow) {
	var size math32.Vector2
	size.X = n.widthIn(m, room.Size().X, parent)
	size.Y = n.heightIn(m, size.X, room.Size().Y, parent)
	spare := room.Size().Sub(size).Max(math32.Vector2{}).Mul(n.anchor().share())
	outer := math32.Rect(room.Min.X+math32.Floor(spare.X), room.Min.Y+math32.Floor(spare.Y), size.X, size.Y)
	if box := shrunk(outer, m.insets(n.style.Margin)); n.arrangedBy != m || box != n.box {
		n.arrangedBy, n.box = m, box
		n.self.arrange(m)
	}
}

// distribute sets the slots of the children that are shown, so that they fill
// room if any can grow, and fit in it as far as they can shrink.
func distribute(children []*Node, room float32, spanOf func(*Node) span) {
	var total span
	var growth float32
	for _, c := range children {
		if !c.hidden {
			total, growth = total.plus(spanOf(c)), growth+c.grow()
		}
	}
	spare, weights := room-total.natural, growth
	if spare < 0 {
		weights = total.natural - total.least
		spare = max(spare, -weights)
	}
	// Rounding the running sum leaves no pixel over.
	var passed, given float32
	for _, c := range children {
		if c.hidden {
			continue
		}
		s := spanOf(c)
		c.slot = s.natural
		if weights == 0 {
			continue
		}
		if spare < 0 {
			passed += s.natural - s.least
		} else {
			passed += c.grow()
		}
		due := math32.Round(spare * passed / weights)
		c.slot, given = c.slot+due-given, due
	}
}
