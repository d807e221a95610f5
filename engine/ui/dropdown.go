package ui

import (
	"slices"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// Dropdown chooses one of several texts, from a list that opens when it is worked like a [Button].
type Dropdown struct {
	Node
	setting setting
	options DropdownOptions
	shown   text.Layout
	popup   *Screen
}

// DropdownOptions describes a drop-down.
type DropdownOptions struct {
	Label    string
	Choices  []string
	Value    int // an index of Choices; any other is none, and shows a dash
	OnChange func(index int)
}

// NewDropdown returns a drop-down.
func NewDropdown(o DropdownOptions) *Dropdown {
	o.Choices = slices.Clone(o.Choices)
	d := &Dropdown{setting: setting{label: caption{content: o.Label}}, options: o}
	d.SetValue(o.Value)
	return d
}

// Value returns the index of the choice, or -1 for none.
func (d *Dropdown) Value() int { return d.options.Value }

// SetValue chooses by index. One that is out of range chooses none.
func (d *Dropdown) SetValue(index int) {
	if index < 0 || index >= len(d.options.Choices) {
		index = -1
	}
	if index != d.options.Value {
		d.options.Value = index
		d.Repaint()
	}
}

// SetChoices replaces the choices, and closes the list. The value stays if it is still in range.
func (d *Dropdown) SetChoices(choices []string) {
	if !slices.Equal(choices, d.options.Choices) {
		d.popup.Close()
		d.options.Choices = slices.Clone(choices)
		d.SetValue(d.options.Value)
		d.Invalidate()
	}
}

// SetLabel changes the text beside the drop-down.
func (d *Dropdown) SetLabel(text string) { d.setting.label.set(&d.Node, text) }

func (d *Dropdown) choice() string {
	if d.options.Value < 0 {
		return "–"
	}
	return d.options.Choices[d.options.Value]
}

// Traits implements [Widget].
func (d *Dropdown) Traits() Traits { return Traits{Role: RoleControl} }

// Texts implements [Widget].
func (d *Dropdown) Texts() [3]string { return [3]string{d.setting.label.content, d.choice()} }

// Widths implements [Widget].
func (d *Dropdown) Widths(m *Metrics) Span {
	width, style := m.Pixels(m.ControlWidth), m.TextStyle(d.Style(), m.TextSize)
	for _, choice := range d.options.Choices {
		width = max(width, math32.Ceil(text.Measure(choice, style).X)+4*m.Gutter())
	}
	return d.setting.widths(m, &d.Node, Span{width, m.Pixels(m.ControlWidth / 2)})
}

// Heights implements [Widget].
func (d *Dropdown) Heights(m *Metrics, width float32) Span { return d.setting.heights(m, width) }

// Paint implements [Widget].
func (d *Dropdown) Paint(p *Painter, box math32.Box2) {
	well, look := d.setting.well(p.Metrics, d.setting.paint(p, &d.Node, box)), p.Button
	if d.popup.IsOpen() {
		look = p.Pressed
	} else if p.State(&d.Node).Lit() {
		look = p.Hovered
	}
	p.DrawSkin(well, look)
	if well == box {
		p.DrawFocus(&d.Node, box, look.Radius)
	}
	color := textColor(p, &d.Node)
	d.shown.Set(d.choice(), d.setting.label.style)
	drawClipped(p, &d.shown, shrunk(well, render.Insets{Left: p.Gutter(), Right: 2 * p.Gutter()}), 0, color)

	// The arrow is a stack of ever shorter lines.
	step, side := p.Stroke(0), p.Stroke(p.TextSize/3)
	line := band(well, side)
	line = math32.Rect(well.Max.X-p.Gutter()+step-2*side, line.Min.Y, 2*side-step, step)
	for ; line.Min.X < line.Max.X; line = moved(shrunk(line, render.Insets{Left: step, Right: step}), math32.Vec2(0, step)) {
		p.DrawRect(line, color)
	}
}

// Pointer implements [Widget].
func (d *Dropdown) Pointer(r *Root, e input.Event) { activateOnRelease(r, &d.Node, e) }

// Command implements [Widget].
func (d *Dropdown) Command(r *Root, c Command) bool {
	if c == CommandActivate && len(d.options.Choices) > 0 {
		d.open(r)
		r.Cue(CueClick)
	}
	return c == CommandActivate
}

func (d *Dropdown) open(r *Root) {
	m, box, own, list := r.Metrics(), d.Rect(), d.Style(), NewList()
	for i, choice := range d.options.Choices {
		list.Add(Styled(NewButton(choice, func() { d.choose(i) }), Style{Font: own.Font, TextSize: own.TextSize, TextAlign: text.AlignLeft}))
	}
	_, part := d.setting.split(m, box)
	list.SetStyle(Style{Width: part.Size().X / m.Scale, Anchor: Right, Margin: render.Insets{Right: (box.Max.X - part.Max.X) / m.Scale}})
	d.popup.Close()
	d.popup = r.Push(list, ScreenOptions{Kind: Popup, Beside: &d.Node})
	list.Child(max(d.options.Value, 0)).Focus()
}

func (d *Dropdown) choose(index int) {
	old := d.options.Value
	d.popup.Close()
	if d.SetValue(index); index != old && d.options.OnChange != nil {
		d.options.OnChange(index)
	}
}
