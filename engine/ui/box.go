package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Box holds other widgets. When they do not fit, labels wrap and lists, sliders
// and text fields shrink; what still does not fit spills over.
//
// The zero Box is a column. A new widget with children embeds one, which lays them out
// by that widget's [Traits.Flow] unless it has its own Widths, Heights and Arrange.
type Box struct {
	Node
	traits Traits
	kind   boxKind
	slots  *[]float32 // the children's lengths along the flow, with margins
}

type boxKind uint8

const (
	plainBox boxKind = iota
	panelBox
	listBox
	spacerBox
)

func newBox(kind boxKind, t Traits, children []Widget) *Box {
	b := &Box{kind: kind, traits: t}
	b.Add(children...)
	return b
}

// NewColumn returns a box that places its children from top to bottom.
func NewColumn(children ...Widget) *Box { return newBox(plainBox, Traits{Flow: FlowDown}, children) }

// NewRow returns a box that places its children from left to right.
func NewRow(children ...Widget) *Box { return newBox(plainBox, Traits{Flow: FlowAcross}, children) }

// NewPanel returns a column with the theme's background and padding.
func NewPanel(children ...Widget) *Box {
	return newBox(panelBox, Traits{Role: RolePanel, Flow: FlowDown}, children)
}

// NewOverlay returns a box that places each child by its anchor alone, the last
// on top. For it the anchor Auto means Fill.
func NewOverlay(children ...Widget) *Box {
	return newBox(plainBox, Traits{Anchor: Fill}, children)
}

// NewSpacer returns an empty box that takes up the spare length of a row or column.
// For it a Grow of 0 means 1, unless its style gives it a length there.
func NewSpacer() *Box { return newBox(spacerBox, Traits{Flow: FlowDown}, nil) }

// Traits implements [Widget].
func (b *Box) Traits() Traits {
	t := cmp.Or(b.traits, Traits{Flow: FlowDown})
	t.Role = max(t.Role, RoleBox)
	return t
}

func (b *Box) flow() Flow { return b.Widget().Traits().Flow }

func (b *Box) padding(m *Metrics) render.Insets {
	var usual float32
	switch b.kind {
	case panelBox:
		usual = m.Padding.Or(24)
	case listBox:
		usual = detail(m, 6)
	default:
	}
	return m.Insets(b.Style().Padding.Or(Inset(usual)))
}

func (b *Box) spacing(m *Metrics) float32 {
	usual := m.Spacing.Or(8)
	if b.kind == listBox {
		usual /= 2
	}
	return m.Pixels(b.Style().Spacing.Or(usual))
}

// gaps returns the sum of the spaces between the children.
func (b *Box) gaps(m *Metrics) float32 {
	shown := 0
	for i := range b.Len() {
		if !b.Child(i).Hidden() {
			shown++
		}
	}
	return float32(max(shown-1, 0)) * b.spacing(m)
}

// gather combines the children's spans: their sum along the flow, and else the greatest.
func (b *Box) gather(m *Metrics, axis Flow, spanOf func(i int) Span) (all Span) {
	for i := range b.Len() {
		switch {
		case b.Child(i).Hidden():
		case b.flow() == axis:
			all = all.Plus(spanOf(i))
		default:
			all = all.AtLeast(spanOf(i))
		}
	}
	if b.flow() == axis {
		all = all.Plus(Exactly(b.gaps(m)))
	}
	return all
}

// Widths implements [Widget].
func (b *Box) Widths(m *Metrics) Span {
	pad := b.padding(m)
	return b.gather(m, FlowAcross, func(i int) Span { return m.Widths(b.Child(i)) }).Plus(Exactly(pad.Left + pad.Right))
}

// Heights implements [Widget].
func (b *Box) Heights(m *Metrics, width float32) Span {
	pad := b.padding(m)
	width = max(width-pad.Left-pad.Right, 0)
	if b.flow() == FlowAcross {
		b.shareWidth(m, width)
	}
	return b.gather(m, FlowDown, func(i int) Span { return b.childHeights(m, i, width) }).Plus(Exactly(pad.Top + pad.Bottom))
}

func (b *Box) shareWidth(m *Metrics, width float32) {
	b.distribute(width-b.gaps(m), func(i int) Span { return m.Widths(b.Child(i)) })
}

func (b *Box) childHeights(m *Metrics, i int, width float32) Span {
	if b.flow() == FlowAcross {
		width = (*b.slots)[i]
	}
	return m.Heights(b.Child(i), width)
}

// Arrange implements [Widget].
func (b *Box) Arrange(m *Metrics, box math32.Box2) {
	room := shrunk(box, b.padding(m))
	size, spacing, flow := room.Size(), b.spacing(m), b.flow()
	switch flow {
	case FlowAcross:
		b.shareWidth(m, size.X)
	case FlowDown:
		b.distribute(size.Y-b.gaps(m), func(i int) Span { return b.childHeights(m, i, size.X) })
	}
	for i := range b.Len() {
		switch c := b.Child(i); {
		case c.Hidden(), flow == FlowLayered:
			m.Place(c, room)
		case flow == FlowAcross:
			m.Place(c, math32.Rect(room.Min.X, room.Min.Y, (*b.slots)[i], size.Y))
			room.Min.X += (*b.slots)[i] + spacing
		default:
			m.Place(c, math32.Rect(room.Min.X, room.Min.Y, size.X, (*b.slots)[i]))
			room.Min.Y += (*b.slots)[i] + spacing
		}
	}
}

// Paint implements [Widget].
func (b *Box) Paint(p *Painter, box math32.Box2) {
	look := b.Style().Background
	if b.kind == panelBox {
		look = cmp.Or(look, p.Panel)
	}
	p.DrawSkin(box, look)
	b.paintChildren(p, 0, b.Len())
}

func (b *Box) paintChildren(p *Painter, from, to int) {
	for i := from; i < to; i++ {
		p.DrawChild(b.Child(i))
	}
}
