package text

import (
	"slices"
	"sync"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
)

type emphasis uint8

const (
	bold emphasis = 1 << iota
	italic
)

const (
	fauxWeight = 1.0 / 24 // ems by which a glyph is thickened
	fauxSlant  = 0.2
)

// Styles are the fonts of a family beside its regular one. Any may be nil.
type Styles struct{ Bold, Italic, BoldItalic *Font }

// WithStyles returns a font that uses others for the spans that are bold or italic.
// The Go font has its own.
func (f *Font) WithStyles(s Styles) *Font {
	styled := &Font{faces: f.list()}
	for e, other := range [...]*Font{bold: s.Bold, italic: s.Italic, bold | italic: s.BoldItalic} {
		if other != nil {
			styled.variants = append(styled.variants, variant{f.list()[0], emphasis(e), other.list()[0]})
		}
	}
	styled.variants = slices.Concat(styled.variants, f.ownVariants())
	return styled
}

// variant is the face that stands for a regular one.
type variant struct {
	regular  *face
	emphasis emphasis
	face     *face
}

func (f *Font) ownVariants() []variant {
	if f == nil {
		return nil
	}
	return f.variants
}

// pen is what draws a grapheme. That of an image has no face.
type pen struct {
	face *face
	size float32
	faux emphasis // what the face lacks
}

func (f *Font) pen(grapheme []rune, size float32, wanted emphasis) pen {
	regular := f.choose(grapheme)
	for e := wanted; e != 0; e = (e - 1) & wanted {
		if found := f.variant(regular, e); found != nil && found.has(grapheme) {
			return pen{found, size, wanted &^ e}
		}
	}
	return pen{regular, size, wanted}
}

func (f *Font) variant(regular *face, e emphasis) *face {
	for _, v := range f.ownVariants() {
		if v.regular == regular && v.emphasis == e {
			return v.face
		}
	}
	if regular == goFaces()[0] {
		return goVariants[e]()
	}
	return nil
}

var goVariants = [...]func() *face{
	bold:          sync.OnceValue(func() *face { return goFace(gobold.TTF) }),
	italic:        sync.OnceValue(func() *face { return goFace(goitalic.TTF) }),
	bold | italic: sync.OnceValue(func() *face { return goFace(gobolditalic.TTF) }),
}

// thicken spreads each row of a mask to the right, by a number of pixels.
func thicken(mask []byte, width int, by float32) {
	for row := range slices.Chunk(mask, width) {
		for left := by; left > 0; left-- {
			for x := width - 1; x > 0; x-- {
				if row[x-1] > row[x] {
					row[x] += byte(min(left, 1) * float32(row[x-1]-row[x]))
				}
			}
		}
	}
}
