package text_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

func TestDefaultIsTheGoFont(t *testing.T) {
	o := newOracle(t, goregular.TTF)
	l := text.NewLayout("Wig", text.Style{})
	assert.Equal(t, o.ids("Wig"), ids(l))
	assert.InDelta(t, 16*(o.advance('W')+o.advance('i')+o.advance('g')), l.Size().X, 0.01)
	m, err := o.Metrics(nil, fixed.I(16), font.HintingNone)
	require.NoError(t, err)
	assert.InDelta(t, float32(m.Height)/64, l.Size().Y, 0.05)
	assert.InDelta(t, float32(m.Ascent)/64, l.Lines()[0].Baseline, 0.05)
}

func TestCorpusFont(t *testing.T) {
	f, o := open(t, firaFile)
	assert.Contains(t, f.Name(), "Fira Mono")
	l := text.NewLayout("iWλж", text.Style{Font: f, Size: 50})
	assert.Equal(t, o.ids("iWλж"), ids(l))
	assert.InDelta(t, 4*50*o.advance('m'), l.Size().X, 0.02)
}

func TestKerning(t *testing.T) {
	style := blocks(t)
	assert.InDelta(t, 16, text.Measure("AV", style).X, 0.01)
	assert.InDelta(t, 20, text.Measure("VA", style).X, 0.01)
	style.Features = "-kern nonsense!"
	assert.InDelta(t, 20, text.Measure("AV", style).X, 0.01)

	f, o := open(t, dejaVuFile)
	kern, err := o.Kern(nil, o.id('T'), o.id('o'), fixed.I(100), font.HintingNone)
	require.NoError(t, err)
	require.Negative(t, kern)
	assert.InDelta(t, 100*(o.advance('T')+o.advance('o'))+float32(kern)/64, text.Measure("To", text.Style{Font: f, Size: 100}).X, 0.05)
}

func TestLigatureHasACaretInside(t *testing.T) {
	f, o := open(t, dejaVuFile)
	l := text.NewLayout("fi", text.Style{Font: f, Size: 100})
	assert.Equal(t, o.ids("\ufb01"), ids(l))
	assert.InDelta(t, 50*o.advance('\ufb01'), l.Caret(1).Min.X, 0.05)
	assert.Equal(t, o.ids("fi"), ids(text.NewLayout("fi", text.Style{Font: f, Features: "-liga"})))
}

func TestVisualOrder(t *testing.T) {
	f, o := open(t, dejaVuFile)
	// Capitals stand for Hebrew letters, as in the examples of UAX #9.
	hebrew := strings.NewReplacer("A", "\u05d0", "B", "\u05d1", "C", "\u05d2").Replace
	for _, c := range []struct {
		logical, visual string
		direction       text.Direction
	}{
		{"ABC", "CBA", text.AutoDirection},
		{"ab ABC cd", "ab CBA cd", text.AutoDirection},
		{"AB cd CA!", "!AC cd BA", text.AutoDirection},
		{"ab ABC 12 cd", "ab 12 CBA cd", text.AutoDirection},
		{"ab AB 12 CA", "ab AC 12 BA", text.AutoDirection},
		{"A(B)", "(B)A", text.AutoDirection},
		{"AB cd", "BA cd", text.LeftToRight},
		{"ab!", "!ab", text.RightToLeft},
	} {
		l := text.NewLayout(hebrew(c.logical), text.Style{Font: f, Direction: c.direction})
		assert.Equal(t, o.ids(hebrew(c.visual)), ids(l), c.logical)
	}
	wrapped := text.NewLayout(hebrew("AAA BBB CCC"), text.Style{Font: f, Size: 20, Width: 95})
	assert.Equal(t, o.ids(hebrew(" BBB AAACCC")), ids(wrapped))
	for _, line := range wrapped.Lines() {
		assert.InDelta(t, 95, line.Box.Max.X, 0.01)
		assert.InDelta(t, 95, wrapped.Caret(line.Start).Min.X, 0.01)
	}
}

func TestArabicJoins(t *testing.T) {
	f, o := open(t, dejaVuFile)
	// Three behs take their final, medial and initial forms, from the left; lam and alef join in one.
	assert.Equal(t, o.ids("\ufe90\ufe92\ufe91"), ids(text.NewLayout("\u0628\u0628\u0628", text.Style{Font: f})))
	assert.Equal(t, o.ids("\ufefb"), ids(text.NewLayout("\u0644\u0627", text.Style{Font: f})))
}

func TestFallbackAndMarks(t *testing.T) {
	dejaVu, o := open(t, dejaVuFile)
	style := blocks(t)
	assert.False(t, style.Font.Has('\u05d0'))
	assert.Equal(t, "Go", text.NewLayout("é", style).Placed()[0].Font)

	style.Font = style.Font.WithFallback(dejaVu)
	assert.True(t, style.Font.Has('\u05d0'))
	l := text.NewLayout("a\u05d0q\u0301", style)
	assert.Equal(t, append([]int{'a' - 31}, o.ids("\u05d0q\u0301")...), ids(l), "a letter and its mark come from one font")
	assert.InDelta(t, 10+20*(o.advance('\u05d0')+o.advance('q')), l.Size().X, 0.01)
	assert.InDelta(t, 20, l.Size().Y, 0.01)
	assert.Equal(t, o.ids("é"), ids(text.NewLayout("e\u0301", text.Style{Font: dejaVu})))
}

func TestWrapping(t *testing.T) {
	style := blocks(t)
	style.Width = 50
	for s, want := range map[string][]string{
		"":                     {""},
		"ab cd ef":             {"ab cd ", "ef"},
		"abcde     f":          {"abcde     ", "f"},
		"abcdefghijkl m":       {"abcde", "fghij", "kl m"},
		"a bcdefgh":            {"a ", "bcdef", "gh"},
		"abc-def":              {"abc-", "def"},
		"ab cd!?":              {"ab ", "cd!?"},
		"a b\u00a0cd":          {"a ", "b\u00a0cd"},
		"a\nb\r\nc\rd\u2028\n": {"a", "b", "c", "d", "", ""},
		"abc\u00addef":         {"abc\u00ad", "def"},
		"a bcd\u00adef":        {"a ", "bcd\u00adef"},
		"一二三四五六。":              {"一二三四五", "六。"},
	} {
		assert.Equal(t, want, lines(s, style), "%q", s)
		assert.LessOrEqual(t, text.Measure(s, style).X, float32(50.01), "%q", s)
	}
	assert.InDelta(t, 40, text.Measure("abc\u00addef", style).X, 0.01, "the hyphen shows")
	style.Width = 1
	assert.Equal(t, []string{"a", "e\u0301"}, lines("ae\u0301", style))
}

func TestTextFitsItsOwnWidth(t *testing.T) {
	const s = "Pack my box with five dozen liquor jugs"
	for size := float32(7); size < 60; size += 1.37 {
		style := text.Style{Size: size}
		style.Width = text.Measure(s, style).X
		assert.Len(t, lines(s, style), 1)
	}
}

func TestTabsAlignmentAndSpacing(t *testing.T) {
	style := blocks(t)
	assert.InDelta(t, 90, text.Measure("a\tbcde\tf", text.Style{Font: style.Font, Size: 20, TabWidth: 20}).X, 0.01)
	for align, want := range map[text.Align]float32{text.AlignStart: 0, text.AlignLeft: 0, text.AlignCenter: 15, text.AlignRight: 30, text.AlignEnd: 30} {
		style.Align, style.Width, style.LineSpacing = align, 50, 1.5
		l := text.NewLayout("ab cdef", style)
		assert.InDelta(t, want, l.Placed()[0].X, 0.01)
		assert.Equal(t, math32.Vec2(40, 60), l.Size())
		assert.InDelta(t, 30+5+16, l.Lines()[1].Baseline, 0.01)
	}
}

func TestCarets(t *testing.T) {
	style := blocks(t)
	style.Width = 50
	l := text.NewLayout("ab cd ef\r\n\ng", style)
	for offset, want := range map[int]math32.Vector2{-1: {}, 2: {X: 20}, 6: {Y: 20}, 8: {X: 20, Y: 20}, 10: {Y: 40}, 99: {X: 10, Y: 60}} {
		assert.Equal(t, math32.Rect(want.X, want.Y, 0, 20), l.Caret(offset), offset)
	}
	for p, want := range map[math32.Vector2]int{{X: 14, Y: -9}: 1, {X: 16}: 2, {X: 1e30}: 5, {X: 99, Y: 25}: 8, {X: 9, Y: 45}: 10, {X: 99, Y: 999}: 12} {
		assert.Equal(t, want, l.OffsetAt(p), p)
	}
	assert.Equal(t, []math32.Box2{math32.Rect(30, 0, 30, 20), math32.Rect(0, 20, 10, 20)}, l.AppendSelection(nil, 7, 3))
	assert.Equal(t, []int{2, 5, 3, 0, 10, 8}, []int{l.NextWord(0), l.NextWord(2), l.PreviousWord(6), l.PreviousWord(3), l.Next(8), l.Previous(10)})
}

func TestCaretsKeepGraphemesWhole(t *testing.T) {
	f, _ := open(t, dejaVuFile)
	parts := []string{"a", "e\u0301\u0323", "\U0001f468\u200d\U0001f467", "\U0001f1ec\U0001f1e7", "\xff", " ", "\u05d0\u05b8", "\u05d1", "\r\n", "z"}
	l := text.NewLayout(strings.Join(parts, ""), text.Style{Font: f})
	at := 0
	for _, part := range parts {
		assert.Equal(t, at, l.OffsetAt(l.Caret(at).Center()), "%q", part)
		assert.Equal(t, at+len(part), l.Next(at), "%q", part)
		assert.Equal(t, at, l.Previous(at+len(part)), "%q", part)
		at += len(part)
	}
	mixed := text.NewLayout("ab\u05d0\u05d1", text.Style{Font: f})
	assert.Len(t, mixed.AppendSelection(nil, 1, 4), 2, "b and the first Hebrew letter lie apart")
}

func FuzzLayout(f *testing.F) {
	nan, inf := math32.NaN(), math32.Inf(1)
	for _, size := range []float32{0, -1, 1e-40, 1e30, nan, inf} {
		f.Add("a\xff\xc0\x00\x1c \u05d0\u202e\u2067\tb\u00ad\u0301\r\n\ufeff", size, size)
		f.Add(strings.Repeat("\u05d0 b", 1500), size, float32(40))
	}
	f.Fuzz(func(t *testing.T, s string, size, width float32) {
		l := text.NewLayout(s, text.Style{Size: size, Width: width, TabWidth: width, LineSpacing: width})
		require.True(t, l.Size().IsFinite())
		for at := 0; at < len(s); at = l.Next(at) {
			require.Equal(t, at, l.Previous(l.Next(at)))
			require.True(t, l.Caret(at).Min.IsFinite())
		}
		layer := render.NewLayer(render.LayerOptions{Screen: true})
		l.Draw(layer, text.DrawOptions{Scale: math32.Vec2(width, 1)})
		for i := range layer.Len() {
			require.LessOrEqual(t, layer.At(i).Image.Width, 2048)
		}
	})
}
