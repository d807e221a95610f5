package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/ingot3d/ingot/math32"
)

func TestOutlinesAreClosedAndWhereAnotherParserHasThem(t *testing.T) {
	const line, em, size = "Hg 8", 2048, 10
	f, err := sfnt.Parse(goregular.TTF)
	require.NoError(t, err)
	metrics, err := f.Metrics(nil, em, font.HintingNone)
	require.NoError(t, err)
	want, seen := math32.Vec2(0, size*float32(metrics.Ascent)/em), 0
	for glyph, pen := range NewLayout(line, Style{Size: size}).Glyphs() {
		id, _ := f.GlyphIndex(nil, rune(line[seen]))
		bounds, advance, err := f.GlyphBounds(nil, id, em, font.HintingNone)
		require.NoError(t, err)
		assert.InDelta(t, 0, pen.Sub(want).Length(), 0.002)

		var low, high, travel math32.Vector2
		for i, c := range glyph.AppendOutline(nil) {
			if i == 0 {
				low, high = c.Start, c.Start
			}
			low, high, travel = low.Min(c.End), high.Max(c.End), travel.Add(c.End.Sub(c.Start))
		}
		assert.InDelta(t, 0, travel.Length(), 1e-6)
		assert.InDeltaSlice(t, []int{int(bounds.Min.X), int(bounds.Min.Y), int(bounds.Max.X), int(bounds.Max.Y)},
			[]float32{low.X * em, low.Y * em, high.X * em, high.Y * em}, 1, "%c", line[seen])
		want.X, seen = want.X+size*float32(advance)/em, seen+1
	}
	assert.Equal(t, len(line), seen)
	assert.Empty(t, Glyph{}.AppendOutline(nil))
}

func TestCubicsAreMatchedToTheirTolerance(t *testing.T) {
	// These points give y = x^3.
	curves := appendCubic(nil, [4]math32.Vector2{{}, {X: 1.0 / 3}, {X: 2.0 / 3}, {X: 1, Y: 1}}, maxHalvings)
	assert.Equal(t, math32.Vec2(1, 1), curves[len(curves)-1].End)
	for _, c := range curves {
		for s := float32(0); s < 1; s += 0.1 {
			p := c.Start.Lerp(c.Control, s).Lerp(c.Control.Lerp(c.End, s), s)
			assert.InDelta(t, p.X*p.X*p.X, p.Y, 1.0/2000)
		}
	}
}
