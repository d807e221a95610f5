package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
)

// Layout finds widths first, since text wraps, and then the heights that go with
// them. All three steps are kept until the widget or a descendant changes.

func (n *Node) anchor() Anchor { return cmp.Or(n.style.Anchor, n.self.Traits().Anchor) }

// Widths returns those of a child with its margins, for its parent's layout.
func (m *Metrics) Widths(n *Node) Span {
	if n.measuredBy != m {
		margin := m.Insets(n.style.Margin)
		n.measuredBy, n.width = m, n.self.Widths(m)
		if w := m.Pixels(n.style.Width); w > 0 {
			n.width = Exactly(w)
		}
		n.width = n.width.Plus(Exactly(margin.Left + margin.Right))
	}
	return n.width
}

// Heights returns those of a child with its margins, in a room of some width.
func (m *Metrics) Heights(n *Node, room float32) Span {
	return n.outerHeights(m, n.widthIn(m, room, n.ParentFlow()))
}

// Placed returns where a child was put, as if nothing were scrolled.
func (m *Metrics) Placed(n *Node) math32.Box2 { return n.box }

// outerHeights returns the heights of a widget with its margins, at a width with its margins.
func (n *Node) outerHeights(m *Metrics, width float32) Span {
	if n.heightBy != m || n.heightFor != width {
		m.Widths(n)
		margin := m.Insets(n.style.Margin)
		n.heightBy, n.heightFor, n.height = m, width, n.self.Heights(m, max(width-margin.Left-margin.Right, 0))
		if h := m.Pixels(n.style.Height); h > 0 && n.list != nil {
			n.height = Span{h, min(h, n.height.Least)}
		} else if h > 0 {
			n.height = Exactly(h)
		}
		n.height = n.height.Plus(Exactly(margin.Top + margin.Bottom))
	}
	return n.height
}

// widthIn returns the outer width that a widget takes in the room that a parent gives it.
func (n *Node) widthIn(m *Metrics, room float32, parent Flow) float32 {
	widths := m.Widths(n)
	if m.Pixels(n.style.Width) == 0 && (parent == FlowAcross || n.anchor() == Fill ||
		parent == FlowDown && n.anchor() == Auto && n.self.Traits().Role != RoleImage) {
		return room
	}
	return widths.In(room)
}

func (n *Node) heightIn(m *Metrics, width, room float32, parent Flow) float32 {
	heights := n.outerHeights(m, width)
	container := n.list != nil || n.self.Traits().Role == RoleBox || n.self.Traits().Role == RolePanel
	if (m.Pixels(n.style.Height) == 0 || parent == FlowDown && n.list != nil) &&
		(parent == FlowDown || n.anchor() == Fill || parent == FlowAcross && n.anchor() == Auto && container) {
		return room
	}
	return heights.In(room)
}

// Place puts a child in a room, as its style and its parent's flow say, and arranges
// what is in it. A hidden child gets an empty box at the room's corner.
func (m *Metrics) Place(n *Node, room math32.Box2) {
	if n.hidden {
		n.box, n.arrangedBy = math32.Box2{Min: room.Min, Max: room.Min}, nil
		return
	}
	parent := n.ParentFlow()
	var size math32.Vector2
	size.X = n.widthIn(m, room.Size().X, parent)
	size.Y = n.heightIn(m, size.X, room.Size().Y, parent)
	spare := room.Size().Sub(size).Max(math32.Vector2{}).Mul(n.anchor().share())
	outer := math32.Rect(room.Min.X+m.floor(spare.X), room.Min.Y+m.floor(spare.Y), size.X, size.Y)
	if box := shrunk(outer, m.Insets(n.style.Margin)); n.arrangedBy != m || box != n.box {
		n.arrangedBy, n.box = m, box
		n.self.Arrange(m, box)
	}
}

// placeBeside lays out a screen's content below a box, or above it where there is more room.
// Its anchor lines it up with the box, as far as the picture allows.
func (s *Screen) placeBeside(m *Metrics, box, picture math32.Box2) {
	s.frame.box = picture
	for _, n := range s.frame.children {
		width := m.Widths(n).In(picture.Size().X)
		heights, below, above := m.Heights(n, width), picture.Max.Y-box.Max.Y, box.Min.Y-picture.Min.Y
		at, height := math32.Vec2(box.Min.X+(box.Size().X-width)*n.anchor().share().X, box.Max.Y), heights.In(below)
		if heights.Natural > below && above > below {
			height = heights.In(above)
			at.Y = box.Min.Y - height
		}
		at = at.Min(picture.Max.Sub(math32.Vec2(width, height))).Max(picture.Min)
		m.Place(n, math32.Rect(m.floor(at.X), m.floor(at.Y), width, height))
	}
}
