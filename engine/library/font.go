package library

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/render/text"
)

func fontKind() *Kind {
	return plainKind[Font]("font", KindOptions[text.Font]{
		Extensions:  []string{".ttf", ".otf", ".ttc", ".woff", ".fnt"},
		Placeholder: func() *text.Font { return nil }, // the Go font
	}, readFont)
}

// LoadFont loads a TrueType, OpenType, WOFF or BMFont font, or the first of a collection.
// [Load] reaches the others, by a [Source] whose Part is such as "font/2".
func (l *Library) LoadFont(path string) (Font, error) { return load[Font](l, path, "") }

func readFont(f file) (*text.Font, error) {
	number, found := strings.CutPrefix(f.source.Part, "font/")
	index, err := strconv.Atoi(number)
	if f.source.Part != "" && (!found || err != nil) {
		return nil, fmt.Errorf(`%w; give one such as "font/2"`, errPart("font", f.source.Part))
	}
	return text.LoadFont(f.fsys, f.name, text.FontOptions{Index: index})
}

// AddFont adds a font that the program made, with any fallbacks that it has.
func (l *Library) AddFont(font *text.Font) (Font, error) {
	if font == nil {
		return 0, errors.New("add font: the font is nil; make one with text.ParseFont, or use the zero handle for the Go font")
	}
	return Font(l.added(l.insert(&entry{kind: kindFor[Font](l), value: font}))), nil
}

// Font returns h's font, taking the characters that it lacks from the fallbacks in turn.
// A handle that is not alive stands for the Go font, which is nil. With fallbacks,
// each call makes a new font.
func (l *Library) Font(h Font, fallbacks ...Font) (font *text.Font) {
	font = valueOf[text.Font](l, id(h))
	for _, fallback := range fallbacks {
		if other := l.Font(fallback); other != nil {
			font = font.WithFallback(other)
		}
	}
	return font
}
