package text

import "github.com/ingot3d/ingot/math32"

// Style is all that decides where glyphs go. The zero Style is the Go font at
// size 16, unwrapped. A number that is negative or NaN counts as zero.
type Style struct {
	Font *Font

	// Size is the height of an em, in the units of the layer, up to a million; 0 means [Font.DefaultSize].
	Size float32

	// Width is where lines wrap, and what they are aligned in. With 0 they do
	// not wrap, and are aligned in the width of the longest.
	Width float32

	Align       Align
	Direction   Direction
	LineSpacing float32 // times the font's own distance between lines; 0 means 1
	TabWidth    float32 // between tab stops; 0 means two ems
	Language    string  // a BCP 47 tag such as "sr", for fonts whose letters depend on it

	// Features turns OpenType features on and off: "tnum -liga" gives digits of
	// one width and no ligatures. Words that name no feature of the font do nothing.
	Features string
}

// Align says where a line goes when it is shorter than the layout.
type Align uint8

// The alignments.
const (
	AlignStart Align = iota // left, or right in a right-to-left paragraph
	AlignEnd
	AlignLeft
	AlignCenter
	AlignRight
)

// Direction is the way in which a paragraph runs. Words of the other direction
// keep their own.
type Direction uint8

// The directions.
const (
	AutoDirection Direction = iota // that of the paragraph's first letter
	LeftToRight
	RightToLeft
)

// resolved returns the style with its defaults filled in, and with no NaN to upset ==.
func (s Style) resolved() Style {
	s.Size = min(positiveOr(s.Size, s.Font.DefaultSize()), 1e6)
	s.Width = positiveOr(s.Width, 0)
	if !math32.IsFinite(s.Width) {
		s.Width = 0
	}
	s.LineSpacing = min(positiveOr(s.LineSpacing, 1), 1e3)
	s.TabWidth = min(max(positiveOr(s.TabWidth, 2*s.Size), s.Size/64), 1e9)
	return s
}

// share returns how much of a line's spare room goes to its left.
func (a Align) share(rightToLeft bool) float32 {
	switch {
	case a == AlignCenter:
		return 0.5
	case a == AlignRight, a == AlignStart && rightToLeft, a == AlignEnd && !rightToLeft:
		return 1
	}
	return 0
}

func positiveOr(x, otherwise float32) float32 {
	if x > 0 {
		return x
	}
	return otherwise
}
