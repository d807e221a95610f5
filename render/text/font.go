package text

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"sync"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/bmfont"
)

// Font is a typeface and those that stand in for the characters it lacks, of
// which the Go font is always the last. A nil *Font is the Go font.
type Font struct {
	faces    []*face
	variants []variant
}

// FontOptions says how to read a font file.
type FontOptions struct {
	Index int // which font of a collection, from 0
}

// ParseFont reads a TrueType, OpenType or WOFF font, or a collection, of up to
// 256 MiB. It does not keep data.
func ParseFont(data []byte, o FontOptions) (*Font, error) { return parseFont("font", data, o) }

// LoadFont is [ParseFont] for a file, which is found as by [asset.FindFile].
// It also reads BMFont fonts, in text, XML or binary form, with the pages that they name.
func LoadFont(fsys fs.FS, name string, o FontOptions) (*Font, error) {
	found, err := asset.FindFile(fsys, name)
	if err != nil {
		return nil, err
	}
	file, err := fsys.Open(found)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxFontBytes {
		return nil, fmt.Errorf("%s: %w", name, errTooLarge)
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFontBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !bmfont.Is(data) {
		return parseFont(name, data, o)
	}
	if o.Index != 0 {
		return nil, fmt.Errorf("%s: no font at index %d: the file has 1", name, o.Index)
	}
	f, err := loadPages(fsys, path.Dir(found), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Font{faces: []*face{f}}, nil
}

func parseFont(name string, data []byte, o FontOptions) (*Font, error) {
	f, err := parseFace(data, o.Index)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Font{faces: []*face{f}}, nil
}

// WithFallback returns a font that takes each character from the first of f
// and others to have it. Lines keep the height that f gives them.
func (f *Font) WithFallback(others ...*Font) *Font {
	faces, variants := slices.Clone(f.list()), slices.Clone(f.ownVariants())
	for _, other := range others {
		faces, variants = append(faces, other.list()...), append(variants, other.ownVariants()...)
	}
	return &Font{faces, variants}
}

// Name returns the font's family, such as "Fira Mono".
func (f *Font) Name() string { return f.list()[0].name }

// DefaultSize returns what a [Style.Size] of 0 means: 16, or for a BMFont font, the
// pixels to the em at which it was made. That is sharp at whole multiples of them.
func (f *Font) DefaultSize() float32 {
	if f != nil && len(f.faces) > 0 && f.faces[0].pages != nil {
		return f.faces[0].unitsPerEm
	}
	return 16
}

// Has reports whether the font or a fallback has a glyph for r.
func (f *Font) Has(r rune) bool { return f.covering([]rune{r}) != nil }

func (f *Font) list() []*face {
	if f == nil || len(f.faces) == 0 {
		return goFaces()
	}
	return f.faces
}

// choose returns the face for a grapheme: one face draws a letter and its marks.
func (f *Font) choose(grapheme []rune) *face {
	if found := f.covering(grapheme); found != nil {
		return found
	}
	if found := f.covering(grapheme[:1]); found != nil {
		return found
	}
	return f.list()[0]
}

func (f *Font) covering(runes []rune) *face {
	for _, candidate := range f.list() {
		if candidate.has(runes) {
			return candidate
		}
	}
	if last := goFaces()[0]; last.has(runes) {
		return last
	}
	return nil
}

var goFaces = sync.OnceValue(func() []*face { return []*face{goFace(goregular.TTF)} })

func goFace(data []byte) *face {
	f, err := parseFace(data, 0)
	if err != nil {
		panic("text: the Go font: " + err.Error())
	}
	return f
}
