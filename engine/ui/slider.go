package ui

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// Slider chooses a number, by dragging or by left and right.
type Slider struct {
	Node
	setting  setting
	options  SliderOptions
	shown    text.Layout // the value
	room     float32     // for the value
	dragging bool
}

// SliderOptions describes a slider.
type SliderOptions struct {
	Label    string
	Value    float32
	Min, Max float32 // at the left and the right; two zeros mean 0 to 1
	// Step is the distance between the values that it can take, from Min. With 0
	// it takes any, and a key moves it by a twentieth.
	Step     float32
	Format   func(value float32) string // shows the value beside the track; nil does not
	OnChange func(value float32)        // called all through a drag
}

// NewSlider returns a slider. If Min or Max is not finite, it goes from 0 to 1.
func NewSlider(o SliderOptions) *Slider {
	if o.Min == 0 && o.Max == 0 || !math32.IsFinite(o.Max-o.Min) {
		o.Min, o.Max = 0, 1
	}
	s := &Slider{setting: setting{label: caption{content: o.Label}}, options: o}
	s.options.Value = s.snapped(float64(o.Value))
	return s
}

// Value returns the number chosen.
func (s *Slider) Value() float32 { return s.options.Value }

// SetValue chooses the nearest number that the slider can take. NaN is Min.
func (s *Slider) SetValue(value float32) {
	if value = s.snapped(float64(value)); value != s.options.Value {
		s.options.Value = value
		s.Repaint()
	}
}

// SetLabel changes the text beside the slider.
func (s *Slider) SetLabel(text string) { s.setting.label.set(&s.Node, text) }

// Track returns the pixels over which the knob's centre travels, from Min to
// Max. It is zero if the slider is not shown.
func (s *Slider) Track() math32.Box2 {
	if s.Rect() == (math32.Box2{}) {
		return math32.Box2{}
	}
	return s.track(s.Root().Metrics(), s.Rect())
}

func (s *Slider) snapped(value float64) float32 {
	o := &s.options
	low, high := float64(min(o.Min, o.Max)), float64(max(o.Min, o.Max))
	if math.IsNaN(value) {
		return o.Min
	}
	if step := float64(length(o.Step)); step > 0 && value > low && value < high {
		value = float64(o.Min) + math.Round((value-float64(o.Min))/step)*step
	}
	// The error that steps pile up must not keep the value from an end.
	if near := (high - low) * 1e-6; value < low+near {
		value = low
	} else if value > high-near {
		value = high
	}
	return float32(value)
}

func (s *Slider) choose(r *Root, value float64) {
	old := s.options.Value
	if s.SetValue(float32(value)); s.options.Value != old {
		r.Cue(CueChange)
		if s.options.OnChange != nil {
			s.options.OnChange(s.options.Value)
		}
	}
}

// Traits implements [Widget].
func (s *Slider) Traits() Traits { return Traits{Role: RoleControl} }

// Texts implements [Widget].
func (s *Slider) Texts() [3]string { return [3]string{s.setting.label.content} }

// Widths implements [Widget].
func (s *Slider) Widths(m *Metrics) Span {
	s.room = 0
	if o := &s.options; o.Format != nil {
		style := m.TextStyle(s.Style(), m.TextSize)
		s.room = math32.Ceil(max(text.Measure(o.Format(o.Min), style).X, text.Measure(o.Format(o.Max), style).X)) + m.Gutter()
	}
	least := m.Pixels(m.ControlWidth/3) + s.room
	return s.setting.widths(m, &s.Node, Span{max(m.Pixels(m.ControlWidth), least), least}.Plus(Exactly(2*s.setting.inset(m))))
}

// Heights implements [Widget].
func (s *Slider) Heights(m *Metrics, width float32) Span { return s.setting.heights(m, width) }

func knobRadius(m *Metrics) float32 { return m.Stroke(m.TextSize / 2) }

func (s *Slider) track(m *Metrics, box math32.Box2) math32.Box2 {
	_, part := s.setting.split(m, box)
	side := knobRadius(m) + s.setting.inset(m)
	return band(shrunk(part, render.Insets{Left: side, Right: side + s.room}), 2*m.Stroke(3))
}

// Paint implements [Widget].
func (s *Slider) Paint(p *Painter, box math32.Box2) {
	o, part := &s.options, s.setting.paint(p, &s.Node, box)
	track, radius := s.track(p.Metrics, box), knobRadius(p.Metrics)
	x := track.Min.X
	if o.Max != o.Min {
		x += math32.Round(track.Size().X * (o.Value - o.Min) / (o.Max - o.Min))
	}
	rail := shrunk(track, render.Insets{Left: -radius, Right: -radius})
	drawPart(p, rail, p.Rail, p.Track)
	rail.Max.X = x
	drawPart(p, rail, p.Filled, p.Accent)
	drawPart(p, math32.Rect(x-radius, track.Center().Y-radius, 2*radius, 2*radius), p.Handle, p.Knob)
	if o.Format != nil {
		part.Max.X -= s.setting.inset(p.Metrics)
		s.shown.Set(o.Format(o.Value), s.setting.label.style)
		p.DrawText(&s.shown, part, 1, p.Muted)
	}
}

// Pointer implements [Widget].
func (s *Slider) Pointer(r *Root, e input.Event) {
	o, track := &s.options, s.track(r.Metrics(), s.Rect())
	if e.Kind == input.Press {
		reach := 1.5 * knobRadius(r.Metrics())
		s.dragging = e.Cursor.X >= track.Min.X-reach && e.Cursor.X <= track.Max.X+reach
	}
	if s.dragging && e.Kind != input.Release {
		share := math32.Clamp((e.Cursor.X-track.Min.X)/max(track.Size().X, 1), 0, 1)
		s.choose(r, float64(o.Min)+float64(share)*(float64(o.Max)-float64(o.Min)))
	}
}

// Command implements [Widget].
func (s *Slider) Command(r *Root, c Command) bool {
	o := &s.options
	switch c {
	case CommandLeft, CommandRight:
		step := math32.Copysign(cmp.Or(length(o.Step), (o.Max-o.Min)/20), o.Max-o.Min)
		s.choose(r, float64(o.Value)+float64(step*c.Direction().X))
	case CommandStart:
		s.choose(r, float64(o.Min))
	case CommandEnd:
		s.choose(r, float64(o.Max))
	default:
		return false
	}
	return true
}
