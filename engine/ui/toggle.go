package ui

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// Toggle is a switch, which is worked like a [Button].
type Toggle struct {
	Node
	setting  setting
	on       bool
	onChange func(bool)
}

// ToggleOptions describes a toggle.
type ToggleOptions struct {
	Label    string
	Value    bool
	OnChange func(on bool)
}

// NewToggle returns a toggle.
func NewToggle(o ToggleOptions) *Toggle {
	return &Toggle{setting: setting{label: caption{content: o.Label}}, on: o.Value, onChange: o.OnChange}
}

// Value reports whether the toggle is on.
func (t *Toggle) Value() bool { return t.on }

// SetValue turns the toggle on or off.
func (t *Toggle) SetValue(on bool) {
	if on != t.on {
		t.on = on
		t.Repaint()
	}
}

// SetLabel changes the text beside the toggle.
func (t *Toggle) SetLabel(text string) { t.setting.label.set(&t.Node, text) }

// Traits implements [Widget].
func (t *Toggle) Traits() Traits { return Traits{Role: RoleControl} }

// Texts implements [Widget].
func (t *Toggle) Texts() [3]string { return [3]string{t.setting.label.content} }

func switchSize(m *Metrics) math32.Vector2 {
	return math32.Vec2(m.Pixels(2.45*m.TextSize), m.Pixels(1.35*m.TextSize))
}

// Widths implements [Widget].
func (t *Toggle) Widths(m *Metrics) Span {
	return t.setting.widths(m, &t.Node, Exactly(switchSize(m).X+2*t.setting.inset(m)))
}

// Heights implements [Widget].
func (t *Toggle) Heights(m *Metrics, width float32) Span { return t.setting.heights(m, width) }

// Paint implements [Widget].
func (t *Toggle) Paint(p *Painter, box math32.Box2) {
	size := switchSize(p.Metrics)
	track := band(t.setting.paint(p, &t.Node, box), size.Y)
	track.Max.X -= t.setting.inset(p.Metrics)
	track.Min.X = track.Max.X - size.X
	knob, look, color := math32.Rect(track.Min.X, track.Min.Y, size.Y, size.Y), p.Rail, p.Track
	if t.on {
		knob, look, color = moved(knob, math32.Vec2(size.X-size.Y, 0)), p.Filled, p.Accent
	}
	drawPart(p, track, look, color)
	drawPart(p, knob.Expand(-p.Stroke(detail(p.Metrics, 3))), p.Handle, p.Knob)
}

// Pointer implements [Widget].
func (t *Toggle) Pointer(r *Root, e input.Event) { activateOnRelease(r, &t.Node, e) }

// Command implements [Widget].
func (t *Toggle) Command(r *Root, c Command) bool {
	if c == CommandActivate {
		t.SetValue(!t.on)
		r.Cue(CueClick)
		if t.onChange != nil {
			t.onChange(t.on)
		}
	}
	return c == CommandActivate
}
