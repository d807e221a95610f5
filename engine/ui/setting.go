package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// setting is the shape that toggles, sliders, text fields and key buttons share:
// a label on the left and the control on the right. With no label, the control is all.
type setting struct {
	label caption
	part  span // the control's width
}

func (s *setting) widths(m *metrics, n *Node, part span) span {
	s.part = part
	label := s.label.widths(m.textStyle(&n.style, m.TextSize))
	if s.label.content == "" {
		return part
	}
	return label.plus(part).plus(span{4 * m.gutter(), 3 * m.gutter()})
}

// split returns the room of the label and of the control.
func (s *setting) split(m *metrics, box math32.Box2) (label, part math32.Box2) {
	if s.label.content == "" {
		return math32.Box2{}, box
	}
	box = shrunk(box, render.Insets{Left: m.gutter(), Right: m.gutter()})
	label, part = box, box
	part.Min.X = max(box.Max.X-s.part.in(box.Size().X-m.gutter()-s.label.width), box.Min.X)
	label.Max.X = max(part.Min.X-m.gutter(), box.Min.X)
	return label, part
}

func (s *setting) heights(m *metrics, width float32) span {
	label, _ := s.split(m, math32.Rect(0, 0, width, 0))
	return m.controlHeight(s.label.wrapped(label.Size().X))
}

// paint draws all but the control, and returns its room.
func (s *setting) paint(p *painter, n *Node, box math32.Box2) math32.Box2 {
	label, part := s.split(p.metrics, box)
	p.skin(box, n.style.Background)
	if p.lit(n) {
		p.skin(box, Skin{Color: faded(p.Accent, 0.05), Radius: p.Button.Radius})
	}
	p.ring(n, box, p.Button.Radius)
	s.label.paint(p, n, label)
	return part
}

// inset keeps a control that has no label clear of the focus ring.
func (s *setting) inset(m *metrics) float32 {
	if s.label.content == "" {
		return m.gutter()
	}
	return 0
}

// well returns the box of a field or key in the control's room.
func (s *setting) well(m *metrics, part math32.Box2) math32.Box2 {
	if s.label.content == "" {
		return part
	}
	return band(part, max(min(part.Size().Y, m.controlHeight(&s.label.layout).natural)-2*m.px(5), 0))
}

func textColor(p *painter, n *Node) math32.Color4 { return cmp.Or(n.style.TextColor, p.Text) }
