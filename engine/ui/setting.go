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
	part  Span // the control's width
}

func (s *setting) widths(m *Metrics, n *Node, part Span) Span {
	s.part = part
	label := s.label.widths(m.TextStyle(n.Style(), m.TextSize))
	if s.label.content == "" {
		return part
	}
	return label.Plus(part).Plus(Span{4 * m.Gutter(), 3 * m.Gutter()})
}

// split returns the room of the label and of the control.
func (s *setting) split(m *Metrics, box math32.Box2) (label, part math32.Box2) {
	if s.label.content == "" {
		return math32.Box2{}, box
	}
	box = shrunk(box, render.Insets{Left: m.Gutter(), Right: m.Gutter()})
	label, part = box, box
	part.Min.X = max(box.Max.X-s.part.In(box.Size().X-m.Gutter()-s.label.width), box.Min.X)
	label.Max.X = max(part.Min.X-m.Gutter(), box.Min.X)
	return label, part
}

func (s *setting) heights(m *Metrics, width float32) Span {
	label, _ := s.split(m, math32.Rect(0, 0, width, 0))
	return controlHeight(m, s.label.wrapped(label.Size().X))
}

// paint draws all but the control, and returns its room.
func (s *setting) paint(p *Painter, n *Node, box math32.Box2) math32.Box2 {
	label, part := s.split(p.Metrics, box)
	p.DrawSkin(box, n.Style().Background)
	if p.State(n).Lit() {
		p.DrawSkin(box, Skin{Color: faded(p.Accent, 0.05), Radius: p.Button.Radius})
	}
	p.DrawFocus(n, box, p.Button.Radius)
	s.label.paint(p, n, label)
	return part
}

// inset keeps a control that has no label clear of the focus ring.
func (s *setting) inset(m *Metrics) float32 {
	if s.label.content == "" {
		return m.Gutter()
	}
	return 0
}

// well returns the box of a field or key in the control's room.
func (s *setting) well(m *Metrics, part math32.Box2) math32.Box2 {
	if s.label.content == "" {
		return part
	}
	return band(part, max(min(part.Size().Y, controlHeight(m, &s.label.layout).Natural)-2*m.Pixels(detail(m, 5)), 0))
}

func textColor(p *Painter, n *Node) math32.Color4 { return cmp.Or(n.Style().TextColor, p.Text) }
