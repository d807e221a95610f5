package text

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Markup turns text with tags into spans. Its fields hold what tags can name.
//
//	[b]bold[/b] [i]italic[/i] [u]underlined[/u] [s]struck through[/s]
//	[color=#ffcc00]gold[/color] [size=1.5]larger[/size] [font=runes]text[/font] [img=coin]
//
// Tags nest, up to 32 deep, and the end of the text closes any that are open.
// "[[" is one bracket: pass what a player wrote through [Escape].
type Markup struct {
	Fonts  map[string]*Font
	Images map[string]Image
	Colors map[string]math32.Color4 // beside #rgb, #rrggbb and #rrggbbaa, which are in sRGB
}

const (
	maxTagDepth = 32
	maxTagBytes = 256
)

var tagNames = []string{"b", "i", "u", "s", "color", "size", "font", "img"}

// Escape returns markup that shows s as it is.
func Escape(s string) string { return strings.ReplaceAll(s, "[", "[[") }

// Parse returns the spans of s. A tag that is wrong stays in them as text, so
// they can be shown whatever the error, which describes the first.
func (m Markup) Parse(s string) ([]Span, error) { return m.AppendSpans(nil, s) }

// AppendSpans is [Markup.Parse] for a slice that is used again. The spans' texts are parts of s.
func (m Markup) AppendSpans(spans []Span, s string) (_ []Span, first error) {
	var t tagStack
	show := func(text string) {
		if span := t.look; text != "" {
			span.Text = text
			spans = append(spans, span)
		}
	}
	for from, at := 0, 0; ; {
		skip := strings.IndexByte(s[at:], '[')
		if skip < 0 {
			show(s[from:])
			return spans, first
		}
		if at += skip; strings.HasPrefix(s[at:], "[[") {
			show(s[from : at+1])
			from, at = at+2, at+2
			continue
		}
		show(s[from:at])
		from = at
		tag, err := cutTag(s[at:])
		var image Span
		if err == nil {
			image, err = m.apply(&t, tag[1:len(tag)-1])
		}
		if at += len(tag); err == nil {
			from = at
		} else if first == nil {
			first = fmt.Errorf("markup: %q at byte %d: %w", tag, from, err)
		}
		if image.Image.Pixels != nil {
			spans = append(spans, image)
		}
	}
}

var errLoneBracket = errors.New(`no "]" ends the tag; write "[[" for a bracket`)

func cutTag(s string) (string, error) {
	end := 1 + strings.IndexAny(s[1:min(len(s), maxTagBytes)], "[]")
	if s[end] != ']' {
		return "[", errLoneBracket
	}
	return s[:end+1], nil
}

// tagStack holds the tags that are open, each with the look before it.
type tagStack struct {
	look  Span
	depth int
	open  [maxTagDepth]struct {
		name string
		look Span
	}
}

func (t *tagStack) close(name string) error {
	if t.depth == 0 {
		return errors.New("no tag is open")
	}
	last := &t.open[t.depth-1]
	if last.name != name {
		return fmt.Errorf("close [%s] first", last.name)
	}
	t.look, t.depth = last.look, t.depth-1
	return nil
}

// apply opens or closes a tag, or returns the span of an image.
func (m Markup) apply(t *tagStack, tag string) (image Span, err error) {
	if name, closes := strings.CutPrefix(tag, "/"); closes {
		return image, t.close(name)
	}
	name, value, hasValue := strings.Cut(tag, "=")
	look := t.look
	switch name {
	case "b":
		look.Bold = true
	case "i":
		look.Italic = true
	case "u":
		look.Underline = true
	case "s":
		look.Strikethrough = true
	case "color":
		look.Color, err = m.color(value)
	case "size":
		scale, _ := strconv.ParseFloat(value, 32)
		if look.Scale = float32(scale); !(scale > 0 && scale <= maxSpanScale) {
			err = fmt.Errorf("give a multiple of the text's size, up to %d, as in [size=1.5]", maxSpanScale)
		}
	case "font":
		look.Font, err = lookUp("font", m.Fonts, value)
	case "img":
		look.Image, err = lookUp("image", m.Images, value)
		look.Color = opt.Value[math32.Color4]{} // an icon in red words keeps its own colours
		return look, err
	default:
		return image, fmt.Errorf("no such tag; %s", suggest.Advice(name, tagNames))
	}
	switch {
	case err != nil:
		return image, err
	case hasValue && len(name) == 1:
		return image, errors.New("the tag takes no value")
	case t.depth == maxTagDepth:
		return image, fmt.Errorf("more than %d tags are open", maxTagDepth)
	}
	t.open[t.depth].name, t.open[t.depth].look = name, t.look
	t.look, t.depth = look, t.depth+1
	return image, nil
}

func (m Markup) color(value string) (opt.Value[math32.Color4], error) {
	digits, isHex := strings.CutPrefix(value, "#")
	if !isHex && len(m.Colors) > 0 {
		c, err := lookUp("colour", m.Colors, value)
		return opt.Of(c), err
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	switch {
	case !isHex || err != nil || len(digits) != 3 && len(digits) != 6 && len(digits) != 8:
		return opt.Value[math32.Color4]{}, errors.New("give #rgb, #rrggbb or #rrggbbaa")
	case len(digits) == 3:
		n = (n>>8<<16|n>>4&15<<8|n&15)*0x11<<8 | 0xff
	case len(digits) == 6:
		n = n<<8 | 0xff
	}
	c := math32.Hex(uint32(n >> 8))
	return opt.Of(math32.RGBA(c.R, c.G, c.B, float32(n&0xff)/255)), nil
}

func lookUp[T any](kind string, named map[string]T, name string) (T, error) {
	value, found := named[name]
	switch {
	case found:
		return value, nil
	case len(named) == 0:
		return value, fmt.Errorf("no %s has been given a name", kind)
	}
	return value, fmt.Errorf("no %s has that name; %s", kind, suggest.Advice(name, slices.Sorted(maps.Keys(named))))
}
