package scene

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/text"
)

// TextSpan is a [text.Span] of a [Text].
type TextSpan struct {
	Text   string
	Image  library.Texture // shown in place of Text
	Source math32.Box2     // pixels of Image; zero is all of it

	Font  library.Font // zero is the Text's own
	Scale float32      // times the Text's Size; 0 means 1
	Color opt.Value[math32.Color4]

	Bold, Italic             bool
	Underline, Strikethrough bool
}

// TextName gives a name to a font, an image or both, for the tags [font=name] and [img=name].
type TextName struct {
	Name   string
	Font   library.Font
	Image  library.Texture
	Source math32.Box2 // pixels of Image; zero is all of it
}

// AppendSpans appends what the text shows. The error is that of [text.Markup.Parse].
func (t *Text) AppendSpans(spans []text.Span, assets *library.Library) (_ []text.Span, err error) {
	if t.Markup {
		spans, err = t.markup(assets).AppendSpans(spans, t.Text)
	} else {
		spans = append(spans, text.Span{Text: t.Text})
	}
	for _, s := range t.Spans {
		spans = append(spans, text.Span{
			Text: s.Text, Image: textImage(assets, s.Image, s.Source), Font: t.spanFont(assets, s.Font), Scale: s.Scale, Color: s.Color,
			Bold: s.Bold, Italic: s.Italic, Underline: s.Underline, Strikethrough: s.Strikethrough,
		})
	}
	return spans, err
}

// Graphemes returns the Reveal at which all of the text is shown. It lays the text out, so keep the answer.
func (t *Text) Graphemes(assets *library.Library) int {
	var l text.Layout
	spans, _ := t.AppendSpans(nil, assets) // a wrong tag is shown, and so counts
	l.SetSpans(spans, text.Style{})
	return l.Graphemes()
}

func (t *Text) markup(assets *library.Library) (m text.Markup) {
	if len(t.Names) > 0 {
		m.Fonts, m.Images = map[string]*text.Font{}, map[string]text.Image{}
	}
	for _, n := range t.Names {
		if n.Font != 0 {
			m.Fonts[n.Name] = t.spanFont(assets, n.Font)
		}
		if n.Image != 0 {
			m.Images[n.Name] = textImage(assets, n.Image, n.Source)
		}
	}
	return m
}

func (t *Text) spanFont(assets *library.Library, h library.Font) *text.Font {
	if assets.Font(h) == nil {
		return nil
	}
	return assets.Font(h, t.Fallbacks...)
}

func textImage(assets *library.Library, h library.Texture, source math32.Box2) text.Image {
	pixels, _ := assets.Texture(h)
	return text.Image{Pixels: pixels, Source: source}
}
