package ui

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// TextField edits one line of text. While it has the focus, no key reaches the game.
type TextField struct {
	Node
	setting setting
	options TextFieldOptions

	layout, hint  text.Layout
	caret, anchor int     // the ends of the selection, in bytes
	scroll        float32 // pixels of text to the left of the view
	selection     []math32.Box2
	history       history

	lastClick float64 // the root's time
	clicks    int     // in quick succession
	clickedAt math32.Vector2
}

// TextFieldOptions describes a text field.
type TextFieldOptions struct {
	Label       string
	Value       string
	Placeholder string // shown while it is empty
	// MaxLength is the most graphemes that it holds; 0 means 1024. Whatever it
	// is, the field holds no more than 64 KiB.
	MaxLength int
	OnChange  func(value string)
	OnSubmit  func(value string) // for Enter, or a gamepad's south button
}

// NewTextField returns a text field.
func NewTextField(o TextFieldOptions) *TextField {
	f := &TextField{setting: setting{label: caption{content: o.Label}}, options: o}
	f.options.Value = ""
	f.SetValue(o.Value)
	return f
}

// Value returns the text, which is valid UTF-8.
func (f *TextField) Value() string { return f.options.Value }

// SetValue replaces the text as if it were pasted: newlines and tabs become
// spaces, and it is cut to MaxLength. Unless it is the same, the caret goes to the end,
// and earlier edits cannot be undone.
func (f *TextField) SetValue(value string) {
	if value != f.options.Value {
		f.anchor, f.caret, f.history = 0, len(f.options.Value), history{}
		f.replace(value)
	}
}

// Selection returns the offsets in bytes of the selected text. They are equal, and the caret's, if none is.
func (f *TextField) Selection() (start, end int) {
	return min(f.anchor, f.caret), max(f.anchor, f.caret)
}

// Select selects from one offset to another, where the caret goes. Each is moved
// into the text, and back to the start of a grapheme.
func (f *TextField) Select(from, to int) {
	f.anchor, f.caret = f.boundary(from), f.boundary(to)
	f.Repaint()
}

// SetLabel changes the text beside the field.
func (f *TextField) SetLabel(text string) { f.setting.label.set(&f.Node, text) }

// Traits implements [Widget].
func (f *TextField) Traits() Traits { return Traits{Role: RoleControl} }

// Texts implements [Widget].
func (f *TextField) Texts() [3]string {
	return [3]string{f.setting.label.content, f.options.Value, f.options.Placeholder}
}

// Widths implements [Widget].
func (f *TextField) Widths(m *Metrics) Span {
	return f.setting.widths(m, &f.Node, Span{m.Pixels(m.ControlWidth), m.Pixels(m.ControlWidth / 3)})
}

// Heights implements [Widget].
func (f *TextField) Heights(m *Metrics, width float32) Span { return f.setting.heights(m, width) }

func (f *TextField) shaped() *text.Layout {
	f.layout.Set(f.options.Value, f.setting.label.style)
	return &f.layout
}

// boundary returns the start of the grapheme that holds offset, or the nearer end of the text.
func (f *TextField) boundary(offset int) int {
	if offset >= len(f.options.Value) {
		return len(f.options.Value)
	}
	return f.shaped().Previous(offset + 1)
}

// view returns the field's well, the part that shows text, and where the text's corner is.
func (f *TextField) view(m *Metrics, box math32.Box2) (well, view math32.Box2, origin math32.Vector2) {
	_, part := f.setting.split(m, box)
	well = f.setting.well(m, part)
	side := m.Pixels(m.TextSize / 2)
	view = shrunk(well, render.Insets{Left: side, Right: side})
	l := f.shaped()
	room, caret := view.Size().X, l.Caret(f.caret).Min.X
	over := math32.Ceil(l.Size().X) - room
	switch {
	case over > 0:
		f.scroll = math32.Clamp(math32.Clamp(f.scroll, math32.Ceil(caret-room), math32.Floor(caret)), 0, over)
	case l.Lines()[0].RightToLeft:
		f.scroll = over
	default:
		f.scroll = 0
	}
	return well, view, math32.Vec2(view.Min.X-f.scroll, view.Center().Y-l.Size().Y/2)
}

// Paint implements [Widget].
func (f *TextField) Paint(p *Painter, box math32.Box2) {
	f.setting.paint(p, &f.Node, box)
	well, view, origin := f.view(p.Metrics, box)
	p.DrawSkin(well, p.Field)
	if well == box {
		p.DrawFocus(&f.Node, box, p.Field.Radius)
	}
	clip, focused, line := p.Clip, p.State(&f.Node).Focused, band(view, math32.Ceil(f.layout.Size().Y))
	p.Clip = clip.Intersect(view.Expand(p.Stroke(detail(p.Metrics, 2))))
	between := func(left, right float32) math32.Box2 {
		line.Min.X, line.Max.X = math32.Round(origin.X+left), math32.Round(origin.X+right)
		return line
	}
	if focused {
		f.selection = f.layout.AppendSelection(f.selection[:0], f.anchor, f.caret)
		for _, b := range f.selection {
			p.DrawRect(between(b.Min.X, b.Max.X), faded(p.Accent, 0.3))
		}
	}
	if f.options.Value == "" {
		f.hint.Set(f.options.Placeholder, f.setting.label.style)
		p.DrawText(&f.hint, view, 0, faded(p.Muted, 0.6))
	}
	p.DrawText(&f.layout, moved(view, math32.Vec2(-f.scroll, 0)), 0, textColor(p, &f.Node))
	if p.State(&f.Node).Caret {
		x := math32.Round(f.layout.Caret(f.caret).Min.X) - p.Stroke(1)
		p.DrawRect(between(x, x+p.Stroke(detail(p.Metrics, 2))), p.Accent)
	}
	p.Clip = clip
}
