package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// Theme is how a root's widgets look. A field left zero takes its default, a
// dark theme, or follows the field that its comment names. To do without a
// colour, give one that is clear but not zero, such as {1, 1, 1, 0}.
type Theme struct {
	Font          *text.Font // nil is the Go font
	TextSize      float32    // 0 means 18
	TitleSize     float32    // 0 means 1.75 times TextSize
	ControlHeight float32    // the least of a button or other control; 0 means 2.4 times TextSize
	ControlWidth  float32    // of a slider, a text field or a button in a column; 0 means 11 times TextSize

	Spacing opt.Value[float32] // between widgets; unset is 8
	Padding opt.Value[float32] // inside a panel; unset is 24

	// FitHeight scales the whole UI with the picture, which is then this many
	// units high. With 0, a unit follows the display scale.
	FitHeight float32

	// PixelArt rounds the scale down to a whole number, puts every edge on a whole
	// unit, and enlarges images with nearest filtering. A unit is a pixel of the art.
	PixelArt bool

	TooltipDelay opt.Value[float32] // seconds; unset is 0.5

	Text     math32.Color4
	Muted    math32.Color4 // placeholders and values; follows Text
	Accent   math32.Color4 // a toggle that is on, a slider's fill, the caret, the selection
	Focus    math32.Color4 // the ring round the focused widget; follows Accent
	Track    math32.Color4 // of toggles and sliders, and scroll bars
	Knob     math32.Color4
	Backdrop math32.Color4 // over all that is under a modal screen

	// HUDOutline is drawn round light text in a HUD, which must be read against anything.
	HUDOutline math32.Color4

	Panel, Field, Button Skin
	Hovered, Pressed     Skin // of a button; they follow Button and Accent
	Disabled             Skin // of a button; zero dims Button
	FocusRing            Skin // over the focused widget; zero is a ring of Focus

	Slot                       Skin // follows Field
	SlotHovered, SlotAccepting Skin // they follow Slot and Accent
	Tooltip                    Skin // follows Field

	// Rail is the track of a toggle, a slider or a progress bar, Filled the part that is on, and
	// Handle a knob or a scroll bar. Zero is a plain shape of Track, Accent or Knob.
	Rail, Filled, Handle Skin
}

// Skin is a filled rectangle.
type Skin struct {
	Color       math32.Color4 // tints Image, for which zero means white
	Radius      float32
	Border      math32.Color4
	BorderWidth float32 // 0 means 1

	Image  *asset.Image
	Source math32.Box2   // the part of Image to use, in pixels; zero is all of it
	Slice  render.Insets // the edges of Image that do not stretch; each pixel is a unit
}

func (t Theme) resolved() Theme {
	hex := func(rgb uint32) math32.Color4 { return math32.Hex(rgb).Alpha(1) }
	t.TextSize = cmp.Or(length(t.TextSize), 18)
	t.TitleSize = cmp.Or(length(t.TitleSize), 1.75*t.TextSize)
	t.ControlHeight = cmp.Or(length(t.ControlHeight), 2.4*t.TextSize)
	t.ControlWidth = cmp.Or(length(t.ControlWidth), 11*t.TextSize)
	t.Panel = cmp.Or(t.Panel, Skin{Color: hex(0x1b2030), Radius: 14, Border: hex(0x323a52)})
	t.Field = cmp.Or(t.Field, Skin{Color: hex(0x11141f), Radius: 8, Border: hex(0x323a52)})
	t.Button = cmp.Or(t.Button, Skin{Color: hex(0x2d3550), Radius: 8})
	t.Text = cmp.Or(t.Text, hex(0xeef1f8))
	t.Muted = cmp.Or(t.Muted, t.Text.Lerp(math32.SRGB(0.42, 0.46, 0.56).Alpha(1), 0.82))
	t.Accent = cmp.Or(t.Accent, hex(0x5b9dff))
	t.Focus = cmp.Or(t.Focus, t.Accent)
	t.Track = cmp.Or(t.Track, hex(0x454f6e))
	t.Knob = cmp.Or(t.Knob, hex(0xffffff))
	t.Backdrop = cmp.Or(t.Backdrop, math32.Hex(0x05060a).Alpha(0.85))
	t.HUDOutline = cmp.Or(t.HUDOutline, hex(0x11141f))
	t.Hovered = cmp.Or(t.Hovered, t.Button.Hovered(t.Accent))
	t.Pressed = cmp.Or(t.Pressed, t.Button.Pressed(t.Accent))
	t.Slot = cmp.Or(t.Slot, t.Field)
	t.SlotHovered = cmp.Or(t.SlotHovered, t.Slot.Hovered(t.Accent))
	t.SlotAccepting = cmp.Or(t.SlotAccepting, t.Slot.toward(t.Accent, 0.03))
	t.Tooltip = cmp.Or(t.Tooltip, t.Field)
	return t
}

func (l Skin) fill() math32.Color4 {
	if l.Image != nil {
		return cmp.Or(l.Color, math32.RGBA(1, 1, 1, 1))
	}
	return l.Color
}

// Hovered returns the skin with a little of an accent.
func (l Skin) Hovered(accent math32.Color4) Skin { return l.toward(accent, 0.09) }

// Pressed returns the skin with more of an accent.
func (l Skin) Pressed(accent math32.Color4) Skin { return l.toward(accent, 0.3) }

func (l Skin) toward(color math32.Color4, share float32) Skin {
	l.Color = l.fill().Lerp(color, share)
	return l
}
