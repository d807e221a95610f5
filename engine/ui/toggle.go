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
		t.repaint()
	}
}

// SetLabel changes the text beside the toggle.
func (t *Toggle) SetLabel(text string) { t.setting.label.set(&t.Node, text) }

func (t *Toggle) role() role       { return controlRole }
func (t *Toggle) texts() [3]string { return [3]string{t.setting.label.content} }

func switchSize(m *metrics) math32.Vector2 {
	return math32.Vec2(m.px(2.45*m.TextSize), m.px(1.35*m.TextSize))
}

func (t *Toggle) widths(m *metrics) span {
	return t.setting.widths(m, &t.Node, exactly(switchSize(m).X+2*t.setting.inset(m)))
}

func (t *Toggle) heights(m *metrics, width float32) span { return t.setting.heights(m, width) }

func (t *Toggle) paint(p *painter, box math32.Box2) {
	size := switchSize(p.metrics)
	track := band(t.setting.paint(p, &t.Node, box), size.Y)
	track.Max.X -= t.setting.inset(p.metrics)
	track.Min.X = track.Max.X - size.X
	knob, color := math32.Rect(track.Min.X, track.Min.Y, size.Y, size.Y), p.Track
	if t.on {
		knob, color = moved(knob, math32.Vec2(size.X-size.Y, 0)), p.Accent
	}
	p.pill(track, color)
	p.pill(knob.Expand(-p.stroke(3)), p.Knob)
}

func (t *Toggle) pointer(r *Root, e input.Event) { r.activateOnRelease(&t.Node, e) }

func (t *Toggle) command(r *Root, c command) bool {
	if c == activate {
		t.SetValue(!t.on)
		r.cue(CueClick)
		if t.onChange != nil {
			t.onChange(t.on)
		}
	}
	return c == activate
}
