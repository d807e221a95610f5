package text_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/bidi"
	"github.com/ingot3d/ingot/render/text"
)

var (
	icon    = &asset.Image{Width: 4, Height: 2, Pix: make([]byte, 32)}
	markup  = text.Markup{Images: map[string]text.Image{"icon": {Pixels: icon}}}
	scarlet = opt.Of(math32.RGBA(1, 0, 0, 1))
)

func rich(t *testing.T, s string, style text.Style) *text.Layout {
	t.Helper()
	spans, err := markup.Parse(s)
	require.NoError(t, err)
	l := new(text.Layout)
	l.SetSpans(spans, style)
	return l
}

func spritesOf(l *text.Layout, o text.DrawOptions) (all []render.Sprite) {
	layer := render.NewLayer(render.LayerOptions{Screen: true})
	l.Draw(layer, o)
	for i := range layer.Len() {
		all = append(all, layer.At(i))
	}
	return all
}

// Unicode's conformance file comes with the shaper's module.
func TestLevelsAreThoseOfUnicodesCases(t *testing.T) {
	folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/go-text/typesetting").Output()
	need.NoError(t, err)
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "bidi", "test", "BidiCharacterTest.txt"))
	need.NoError(t, err)
	var r bidi.Resolver
	cases := 0
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(line, ";")
		if line[0] == '#' || len(fields) != 5 {
			continue
		}
		var runes []rune
		for code := range strings.FieldsSeq(fields[0]) {
			n, _ := strconv.ParseInt(code, 16, 32)
			runes = append(runes, rune(n))
		}
		levels, base := r.Resolve(runes, [...]bidi.Level{0, 1, bidi.Auto}[fields[1][0]-'0'])
		for i, want := range strings.Fields(fields[3]) {
			if want != "x" && want != strconv.Itoa(int(levels[i])) || fields[2] != strconv.Itoa(int(base)) {
				t.Fatalf("%s got %v in %d", line, levels, base)
			}
		}
		cases++
	}
	assert.Greater(t, cases, 90000)
}

func TestColoursMoveNoGlyph(t *testing.T) {
	sans, _ := open(t, dejaVuFile)
	for _, s := range []string{"AVATAR office", "سلام عليكم 123 abc", "abc אבג 12 def (גב)"} {
		style := text.Style{Font: sans, Width: 70}
		var spans []text.Span
		for i, r := range s {
			spans = append(spans, text.Span{Text: string(r), Color: opt.Of(math32.RGBA(float32(i), 0, 0, 1)), Underline: i%2 == 0})
		}
		var l text.Layout
		l.SetSpans(spans, style)
		assert.Equal(t, text.NewLayout(s, style).Placed(), l.Placed(), s)
	}
}

func TestSizesAndImagesWrapAndRaiseTheirLine(t *testing.T) {
	style := blocks(t)
	style.Width = 70
	l := rich(t, "a [size=2]bb[/size] [img=icon]c dddd", style)
	require.Len(t, l.Lines(), 3)
	for i, want := range []math32.Box2{math32.Rect(0, 0, 60, 40), math32.Rect(0, 40, 50, 20), math32.Rect(0, 60, 40, 20)} {
		assert.Equal(t, want, l.Lines()[i].Box)
	}
	assert.InDelta(t, 32, l.Lines()[0].Baseline, 1e-4)
	picture := spritesOf(l, text.DrawOptions{Tint: opt.Of(math32.RGBA(0, 1, 0, 0.5))})[3]
	assert.Same(t, icon, picture.Image)
	assert.Equal(t, math32.Rect(0, 40, 40, 20), math32.Box2{Min: picture.Position, Max: picture.Position.Add(picture.Size)})
	assert.Equal(t, opt.Of(math32.RGBA(1, 1, 1, 0.5)), picture.Tint)
	assert.Len(t, spritesOf(l, text.DrawOptions{TintOnly: true}), 8)

	l = rich(t, "א[img=icon]ב", text.Style{})
	assert.Greater(t, l.Caret(2).Min.X, l.Caret(5).Min.X, "an image is read in the direction of its words")
}

func TestUnderlineFollowsTheLinesAndTheReveal(t *testing.T) {
	style := blocks(t)
	style.Width = 50
	rules := func(o text.DrawOptions) (all [][3]float32) {
		for _, s := range spritesOf(rich(t, "a[u]b cc ddd[/u]e", style), o) {
			if s.Image == nil {
				all = append(all, [3]float32{s.Position.X, s.Position.Y, s.Size.X})
			}
		}
		return all
	}
	assert.Equal(t, [][3]float32{{10, 18, 40}, {0, 38, 30}}, rules(text.DrawOptions{}))
	assert.Equal(t, [][3]float32{{10, 18, 40}, {0, 38, 10}}, rules(text.DrawOptions{Reveal: opt.Of(7)}))
}

func TestBoldAndItalicUseTheFamilyOrAreMade(t *testing.T) {
	style := blocks(t)
	style.Size = 240 // a block is 72 by 144, and bold adds 10
	first := func(s string) render.Sprite { return spritesOf(rich(t, s, style), text.DrawOptions{})[0] }
	assert.InDelta(t, 10, first("[b]a").Size.X-first("a").Size.X, 1)
	assert.InDelta(t, 0.2*144, first("[i]a").Size.X-first("a").Size.X, 1)
	assert.InDelta(t, 130, rich(t, "[b]a", style).Size().X, 0.1)

	sans, o := open(t, dejaVuFile)
	style.Font = style.Font.WithStyles(text.Styles{Bold: sans}).WithFallback(nil)
	assert.Equal(t, append([]int{'a' - 31}, o.ids("aa")...), ids(rich(t, "[i]a[b]a[/b][/i][b]a", style)))
	assert.Greater(t, rich(t, "[b]mmm", text.Style{}).Size().X, text.Measure("mmm", text.Style{}).X)
}

func TestRevealGoesByGraphemeAndMovesNothing(t *testing.T) {
	sans, _ := open(t, dejaVuFile)
	l := rich(t, "q\u0301[color=#f00]אב\n[img=icon]z", text.Style{Font: sans, Align: text.AlignCenter})
	require.Equal(t, 5, l.Graphemes())
	all := spritesOf(l, text.DrawOptions{})
	for count, want := range [][]int{{}, {0, 1}, {0, 1, 3}, {0, 1, 2, 3}, {0, 1, 2, 3, 4}, {0, 1, 2, 3, 4, 5}} {
		got := spritesOf(l, text.DrawOptions{Reveal: opt.Of(count)})
		require.Len(t, got, len(want))
		for i, at := range want {
			assert.Equal(t, all[at], got[i])
		}
	}
	assert.Equal(t, scarlet, all[2].Tint)

	layer := render.NewLayer(render.LayerOptions{Screen: true})
	reveal := func() {
		for count := range 6 {
			layer.Clear()
			l.Draw(layer, text.DrawOptions{Reveal: opt.Of(count)})
		}
	}
	reveal() // so that the layer has both grown and been emptied
	assert.Zero(t, testing.AllocsPerRun(2, reveal))
}

func TestALigatureIsSharedOutAmongItsLetters(t *testing.T) {
	sans, _ := open(t, dejaVuFile)
	style := text.Style{Font: sans, Size: 40}
	whole := spritesOf(text.NewLayout("fi", style), text.DrawOptions{})
	require.Len(t, whole, 1)
	parts := spritesOf(rich(t, "f[color=#f00]i", style), text.DrawOptions{})
	require.Len(t, parts, 2)
	assert.Equal(t, whole[0].Size.X, parts[0].Size.X+parts[1].Size.X)
	assert.Equal(t, scarlet, parts[1].Tint)
	assert.Equal(t, parts[:1], spritesOf(text.NewLayout("fi", style), text.DrawOptions{Reveal: opt.Of(1)}))
}

func TestMarkup(t *testing.T) {
	spans, err := markup.Parse("a[b]b[color=#ff000080][size=2][s]c[/s][/size][/color][/b][[d]")
	require.NoError(t, err)
	assert.Equal(t, []text.Span{
		{Text: "a"}, {Text: "b", Bold: true},
		{Text: "c", Bold: true, Strikethrough: true, Scale: 2, Color: opt.Of(math32.RGBA(1, 0, 0, 128.0/255))}, {Text: "["}, {Text: "d]"},
	}, spans)
	for s, want := range map[string]string{
		"x[colour=#fff]y": `did you mean "color"`, "[img=icno]": `did you mean "icon"`, "[font=a]": "no font has", "[/b]": "no tag is open",
		"a[b": `write "[["`, "[size=NaN]": "give a multiple", "[color=red]": "give #rgb", "[b=1]": "takes no value", "[]": "no such tag",
	} {
		spans, err := markup.Parse(s)
		assert.ErrorContains(t, err, want)
		assert.Equal(t, s, joined(spans), "a wrong tag is shown")
	}
	_, err = markup.Parse(strings.Repeat("[b]", 33))
	assert.ErrorContains(t, err, "more than 32")
	assert.Equal(t, 8, text.NewLayout("[b]a[/b]", text.Style{}).Graphemes())
}

func joined(spans []text.Span) string {
	var all strings.Builder
	for _, s := range spans {
		all.WriteString(s.Text)
	}
	return all.String()
}

func FuzzMarkup(f *testing.F) {
	for _, s := range []string{"[/u][b]x", "[[[", "a[", "[img=icon]\u0301[size=64]\t\u00ad[u]א\r[/u]\n", "[color=#123][i]f[/i]i"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		spans, err := markup.Parse("[u]" + text.Escape(s) + "[/u]")
		require.NoError(t, err)
		require.Equal(t, s, joined(spans))
		for _, span := range spans {
			require.Equal(t, text.Span{Text: span.Text, Underline: true}, span)
		}
		spans, _ = markup.Parse(s)
		var l text.Layout
		l.SetSpans(spans, text.Style{Width: 50})
		require.LessOrEqual(t, len(spritesOf(&l, text.DrawOptions{Reveal: opt.Of(3)})), len(spritesOf(&l, text.DrawOptions{})))
	})
}
