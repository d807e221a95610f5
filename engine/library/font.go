package library

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/render/text"
)

type fontEntry struct {
	font *text.Font // nil is the Go font
}

// LoadFont loads a TrueType, OpenType or WOFF font, or the first of a collection.
// [Load] reaches the others, by a [Source] whose Part is such as "font/2".
func (l *Library) LoadFont(path string) (Font, error) { return l.loadFont(path, "") }

func (l *Library) loadFont(path, part string) (Font, error) {
	number, found := strings.CutPrefix(part, "font/")
	index, err := strconv.Atoi(number)
	if part != "" && (!found || err != nil) {
		return 0, fmt.Errorf(`%s: a font has no part %q; give one such as "font/2"`, path, part)
	}
	i, err := l.loadAs(path, part, func(e *entry) bool { return e.font != nil }, func(f file) (*entry, error) {
		font, err := text.LoadFont(f.fsys, f.name, text.FontOptions{Index: index})
		if err != nil {
			return nil, err
		}
		return l.insert(&entry{source: f.source, font: &fontEntry{font}}), nil
	})
	return Font(i), err
}

// AddFont adds a font that the program made, with any fallbacks that it has.
func (l *Library) AddFont(font *text.Font) (Font, error) {
	if font == nil {
		return 0, errors.New("add font: the font is nil; make one with text.ParseFont, or use the zero handle for the Go font")
	}
	return Font(l.insert(&entry{font: &fontEntry{font}}).use()), nil
}

// Font returns h's font, taking the characters that it lacks from the fallbacks in turn.
// A handle that is not alive stands for the Go font, which is nil. With fallbacks,
// each call makes a new font.
func (l *Library) Font(h Font, fallbacks ...Font) (font *text.Font) {
	if e := l.find(id(h)); e != nil && e.font != nil {
		font = e.font.font
	}
	for _, fallback := range fallbacks {
		if other := l.Font(fallback); other != nil {
			font = font.WithFallback(other)
		}
	}
	return font
}
