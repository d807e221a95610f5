package sprites

import (
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render/text"
)

// words is a Text's font and spans, with its handles followed and its markup read.
type words struct {
	font    *text.Font
	spans   []text.Span
	version uint64 // counts their changes, from 1
	warned  bool   // of a wrong tag, which may move with each change

	// What they were made from.
	text      string
	markup    bool
	fonts     [4]library.Font
	fallbacks []library.Font
	given     []scene.TextSpan
	names     []scene.TextName
	changes   uint64 // the library's count
}

// follow makes the words again if t or an asset has changed.
func (w *words) follow(s *scene.Scene, e ecs.Entity, t *scene.Text) {
	assets, fonts := s.Assets(), [...]library.Font{t.Font, t.Bold, t.Italic, t.BoldItalic}
	if w.version == 0 || w.fonts != fonts || !slices.Equal(w.fallbacks, t.Fallbacks) || w.changes != changes(assets) {
		w.fonts, w.fallbacks, w.changes = fonts, append(w.fallbacks[:0], t.Fallbacks...), changes(assets)
		w.font = assets.Font(t.Font, t.Fallbacks...)
		if styles := (text.Styles{Bold: assets.Font(t.Bold), Italic: assets.Font(t.Italic), BoldItalic: assets.Font(t.BoldItalic)}); styles != (text.Styles{}) {
			w.font = w.font.WithStyles(styles)
		}
	} else if w.text == t.Text && w.markup == t.Markup && slices.Equal(w.given, t.Spans) && slices.Equal(w.names, t.Names) {
		return
	}
	w.text, w.markup, w.given, w.names = t.Text, t.Markup, append(w.given[:0], t.Spans...), append(w.names[:0], t.Names...)
	w.version++
	var err error
	if w.spans, err = t.AppendSpans(slices.Delete(w.spans, 0, len(w.spans)), assets); err != nil && !w.warned {
		s.Warn(e, "its Text's "+err.Error())
	}
	w.warned = err != nil
}

func (w *words) layOut(l *text.Layout, style text.Style) {
	if w.markup || len(w.given) > 0 {
		l.SetSpans(w.spans, style)
	} else {
		l.Set(w.text, style)
	}
}
