package ui

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// Style is one widget's size, place and departures from the [Theme]. Children
// do not inherit it. A length that is negative or NaN counts as zero.
type Style struct {
	Width, Height float32 // 0 fits the content
	Grow          float32 // its share of the spare length of a row or column
	Anchor        Anchor
	Margin        render.Insets // kept clear outside it

	Padding opt.Value[render.Insets] // inside a box or list; unset is the theme's in a panel, and else none
	Spacing opt.Value[float32]       // between the children of a box or list

	// Background is drawn behind the widget, and stops clicks. It replaces the
	// theme's look of a panel, a list or a button.
	Background Skin

	Font      *text.Font
	TextSize  float32
	TextColor math32.Color4 // zero is the theme's
	// TextOutline is drawn round the text of a label or a button. Zero is none, except
	// that light text in a HUD then has the theme's HUDOutline.
	TextOutline math32.Color4
	TextAlign   text.Align // of a label or button; AlignStart centres a button's text and a title
}

// Styled sets a widget's style and returns the widget, for use within a tree.
func Styled[W Widget](w W, s Style) W {
	w.node().SetStyle(s)
	return w
}

// Inset returns the same length on all four sides.
func Inset(length float32) render.Insets {
	return render.Insets{Left: length, Top: length, Right: length, Bottom: length}
}

// Anchor places a widget in the room that its parent gives it: all of a screen
// or an overlay, the width of a column, or the height of a row.
type Anchor uint8

// The anchors.
const (
	Auto Anchor = iota // Fill across a row or column, except for images and for controls in a row; else Center
	Fill               // on each axis for which it has no size of its own
	TopLeft
	Top
	TopRight
	Left
	Center
	Right
	BottomLeft
	Bottom
	BottomRight
)

// share returns how much of the spare room goes to the left of a widget, and above it.
func (a Anchor) share() math32.Vector2 {
	if a < TopLeft || a > BottomRight {
		a = Center
	}
	return math32.Vec2(float32((a-TopLeft)%3)/2, float32((a-TopLeft)/3)/2)
}
