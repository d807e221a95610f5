package ui

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Box holds other widgets. When they do not fit, labels wrap and lists, sliders
// and text fields shrink; what still does not fit spills over.
type Box struct {
	Node
	flow  flow
	panel bool
}

type flow uint8

const (
	down flow = iota
	across
	layered
)

// NewColumn returns a box that places its children from top to bottom.
func NewColumn(children ...Widget) *Box { return (&Box{flow: down}).with(children) }

// NewRow returns a box that places its children from left to right.
func NewRow(children ...Widget) *Box { return (&Box{flow: across}).with(children) }

// NewPanel returns a column with the theme's background and padding.
func NewPanel(children ...Widget) *Box { return (&Box{flow: down, panel: true}).with(children) }

// NewOverlay returns a box that places each child by its anchor alone, the last
// on top. For it the anchor Auto means Fill.
func NewOverlay(children ...Widget) *Box {
	return (&Box{Node: Node{usualAnchor: Fill}, flow: layered}).with(children)
}

// NewSpacer returns an empty box that takes up the spare length of a row or column.
// For it a Grow of 0 means 1, unless its style gives it a length there.
func NewSpacer() *Box { return &Box{Node: Node{spacer: true}} }

func (b *Box) with(children []Widget) *Box {
	b.Add(children...)
	return b
}

// Add appends widgets, skipping nil. It panics if that would put a box inside itself.
func (b *Box) Add(children ...Widget) { b.Insert(len(b.children), children...) }

// Insert is Add before the child at index i, or at the nearer end if there is none.
func (b *Box) Insert(i int, children ...Widget) {
	i = min(max(i, 0), len(b.children))
	for _, w := range children {
		if w == nil {
			continue
		}
		n := w.node()
		if b.within(n) {
			panic("ui: a box cannot be added to itself, or to a box inside it")
		}
		if n.parent == &b.Node && slices.Contains(b.children[:i], n) {
			i--
		}
		n.Remove()
		n.self, n.parent, n.inColumn = w, &b.Node, b.flow == down
		b.children = slices.Insert(b.children, i, n)
		i++
	}
	b.invalidate()
}

// Clear removes all the children.
func (b *Box) Clear() {
	for _, c := range b.children {
		c.parent = nil
		c.invalidate()
	}
	b.children = slices.Delete(b.children, 0, len(b.children))
	b.invalidate()
}

// Len returns the number of children, hidden or not.
func (b *Box) Len() int { return len(b.children) }

// Children yields the children as they were when the loop began.
func (b *Box) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { slices.Values(slices.Clone(b.children))(yield) }
}

func (b *Box) role() role {
	if b.panel {
		return panelRole
	}
	return boxRole
}

func (b *Box) padding(m *metrics) render.Insets {
	var usual float32
	if b.panel {
		usual = m.Padding.Or(24)
	} else if b.list != nil {
		usual = 6
	}
	return m.insets(b.style.Padding.Or(Inset(usual)))
}

func (b *Box) spacing(m *metrics) float32 {
	usual := m.Spacing.Or(8)
	if b.list != nil {
		usual /= 2
	}
	return m.px(b.style.Spacing.Or(usual))
}

// gaps returns the sum of the spaces between the children.
func (b *Box) gaps(m *metrics) float32 {
	shown := 0
	for _, c := range b.children {
		if !c.hidden {
			shown++
		}
	}
	return float32(max(shown-1, 0)) * b.spacing(m)
}

// gather combines the children's spans: their sum along the flow, and else the greatest.
func (b *Box) gather(m *metrics, axis flow, spanOf func(*Node) span) (all span) {
	for _, c := range b.children {
		switch {
		case c.hidden:
		case b.flow == axis:
			all = all.plus(spanOf(c))
		default:
			all = all.atLeast(spanOf(c))
		}
	}
	if b.flow == axis {
		all = all.plus(exactly(b.gaps(m)))
	}
	return all
}

func (b *Box) widths(m *metrics) span {
	pad := b.padding(m)
	return b.gather(m, across, func(c *Node) span { return c.outerWidths(m) }).plus(exactly(pad.Left + pad.Right))
}

func (b *Box) heights(m *metrics, width float32) span {
	pad := b.padding(m)
	width = max(width-pad.Left-pad.Right, 0)
	if b.flow == across {
		b.shareWidth(m, width)
	}
	return b.gather(m, down, func(c *Node) span { return b.childHeights(m, c, width) }).plus(exactly(pad.Top + pad.Bottom))
}

func (b *Box) shareWidth(m *metrics, width float32) {
	distribute(b.children, width-b.gaps(m), func(c *Node) span { return c.outerWidths(m) })
}

func (b *Box) childHeights(m *metrics, c *Node, width float32) span {
	if b.flow == across {
		width = c.slot
	}
	return c.outerHeights(m, c.widthIn(m, width, b.flow))
}

func (b *Box) arrange(m *metrics) { b.arrangeIn(m, shrunk(b.box, b.padding(m))) }

func (b *Box) arrangeIn(m *metrics, room math32.Box2) {
	size, spacing := room.Size(), b.spacing(m)
	switch b.flow {
	case across:
		b.shareWidth(m, size.X)
	case down:
		distribute(b.children, size.Y-b.gaps(m), func(c *Node) span { return b.childHeights(m, c, size.X) })
	}
	for _, c := range b.children {
		switch {
		case c.hidden:
			// A list searches its rows by height, so even these must be in order.
			c.box, c.arrangedBy = math32.Box2{Min: room.Min, Max: room.Min}, nil
		case b.flow == across:
			c.place(m, math32.Rect(room.Min.X, room.Min.Y, c.slot, size.Y), across)
			room.Min.X += c.slot + spacing
		case b.flow == down:
			c.place(m, math32.Rect(room.Min.X, room.Min.Y, size.X, c.slot), down)
			room.Min.Y += c.slot + spacing
		default:
			c.place(m, room, layered)
		}
	}
}

func (b *Box) paint(p *painter, box math32.Box2) {
	look := b.style.Background
	if b.panel {
		look = cmp.Or(look, p.Panel)
	}
	p.skin(box, look)
	for _, c := range b.children {
		p.widget(c)
	}
}
