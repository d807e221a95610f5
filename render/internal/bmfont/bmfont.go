// Package bmfont reads AngelCode's BMFont descriptors, in their text, XML and binary forms.
package bmfont

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/internal/textfile"
)

// The limits of a descriptor.
const (
	MaxBytes  = 32 << 20
	MaxPages  = 256
	MaxLength = 2048 // pixels, of a glyph or a line
)

// Font is a descriptor. Lengths are in pixels.
type Font struct {
	Name                   string
	Size, LineHeight, Base int
	Contents               [4]Content // of red, green, blue and alpha
	Pages                  []string   // file names
	Chars                  []Char
	Kerning                map[[2]rune]int

	codePage string // if the characters' numbers are not Unicode's
}

// Content is what a channel of the pages holds.
type Content int

// GlyphAndOutline is an outline's coverage in the lower half of the values, and its glyph's in the upper.
const GlyphAndOutline Content = 2

// Char is a glyph.
type Char struct {
	ID                        rune // -1 stands for those that the font lacks
	X, Y, Width, Height       int
	XOffset, YOffset, Advance int
	Page                      int
	Channels                  int // 1 is blue, 2 green, 4 red and 8 alpha
}

// Is reports whether a file starts as a descriptor does.
func Is(data []byte) bool {
	start := bytes.TrimSpace(textfile.Decode(data[:min(len(data), 1024)]))
	for _, signature := range []string{"BMF", "info ", "info\t", "common "} {
		if bytes.HasPrefix(start, []byte(signature)) {
			return true
		}
	}
	return bytes.HasPrefix(start, []byte("<")) && bytes.Contains(start, []byte("<font")) && !bytes.Contains(start, []byte("<svg"))
}

// Parse reads a descriptor.
func Parse(data []byte) (*Font, error) {
	f := &Font{Kerning: map[[2]rune]int{}}
	var err error
	if len(data) > MaxBytes {
		err = errors.New("larger than the limit of 32 MiB for a BMFont file")
	} else if bytes.HasPrefix(data, []byte("BMF")) {
		err = f.readBinary(data[3:])
	} else if data = textfile.Decode(data); bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
		err = f.readXML(data)
	} else {
		err = f.readText(string(data))
	}
	if err != nil {
		return nil, err
	}
	return f, f.check()
}

func (f *Font) check() error {
	if f.Size = max(f.Size, -f.Size); f.Size == 0 { // a negative size is that of the characters, and not of the cell
		f.Size = f.LineHeight
	}
	switch {
	case f.LineHeight <= 0:
		return errors.New(`it has no "common" with a lineHeight`)
	case !within(f.Size, f.LineHeight, f.Base):
		return fmt.Errorf("its size, lineHeight or base is over the limit of %d pixels", MaxLength)
	case len(f.Pages) > MaxPages:
		return fmt.Errorf("it has more than %d pages", MaxPages)
	case len(f.Chars) == 0:
		return errors.New("it has no characters")
	}
	for _, c := range f.Chars {
		switch blank := c.Width == 0 || c.Height == 0; {
		case min(c.X, c.Y, c.Width, c.Height) < 0 || !within(c.Width, c.Height, c.XOffset, c.YOffset, c.Advance):
			return fmt.Errorf("character %d has a negative rectangle, or a length over the limit of %d pixels", c.ID, MaxLength)
		case !blank && (c.Page < 0 || c.Page >= len(f.Pages) || f.Pages[c.Page] == ""):
			return fmt.Errorf("character %d is on page %d, which names no file", c.ID, c.Page)
		case c.ID > 127 && f.codePage != "":
			return fmt.Errorf("the character set %.40q is not supported; export the font as Unicode", f.codePage)
		}
	}
	return nil
}

func within(lengths ...int) bool {
	for _, n := range lengths {
		if n < -MaxLength || n > MaxLength {
			return false
		}
	}
	return true
}
