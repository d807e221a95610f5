package text_test

import (
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// grey is a tint at which a glyph's opacity is its plain coverage.
var grey = opt.Of(math32.RGBA(0.2, 0.2, 0.2, 1))

func screen() *render.Layer { return render.NewLayer(render.LayerOptions{Screen: true}) }

// ink returns the area that an unturned sprite covers in a screen layer, and its centre.
func ink(s render.Sprite) (area float32, center math32.Vector2) {
	for y := range s.Image.Height {
		for x := range s.Image.Width {
			a := float32(s.Image.Pix[4*(y*s.Image.Width+x)+3]) / 255
			area, center = area+a, center.AddScaled(math32.Vec2(float32(x)+0.5, float32(y)+0.5), a)
		}
	}
	return area * s.Scale.X * s.Scale.Y, s.Position.Add(center.Scale(1 / area).Mul(s.Scale))
}

func TestGlyphsAreMadeAtTheSizeSeen(t *testing.T) {
	for _, outlines := range []string{"glyf", "CFF "} {
		style := text.Style{Font: parse(t, opentype.WriteTTF(blockTables(500, outlines))), Size: 20}
		for _, scale := range []float32{1, 1.5, 2} {
			for _, x := range []float32{-7, 7, 7.25, 7.5} {
				layer := screen()
				text.Draw(layer, " x", style, text.DrawOptions{Position: math32.Vec2(x, 3.2), Scale: math32.Vec2(scale, scale), Tint: grey, Order: 3})
				require.Equal(t, 1, layer.Len())
				s := layer.At(0)
				assert.Equal(t, math32.Vec2(1, 1), s.Scale)
				assert.Equal(t, math32.Vec2(math32.Round(s.Position.X), math32.Round(s.Position.Y)), s.Position)
				assert.Equal(t, float32(3), s.Order)
				area, center := ink(s)
				assert.InEpsilon(t, 6*12*scale*scale, area, 0.01)
				assert.InDelta(t, x+15*scale, center.X, 0.26)
				assert.InDelta(t, 3+10*scale, center.Y, 0.01)
			}
		}
	}
}

func TestHugeTextIsMagnified(t *testing.T) {
	style, layer := blocks(t), screen()
	style.Size = 1e5
	text.Draw(layer, "x", style, text.DrawOptions{})
	area, _ := ink(layer.At(0))
	assert.InEpsilon(t, 0.3*0.6*1e10, area, 0.01)
	assert.Less(t, layer.At(0).Image.Height, 512)
}

func TestClipLeavesOutFarGlyphs(t *testing.T) {
	layer, clip := screen(), math32.Rect(0, 2000, 50, 40)
	text.Draw(layer, strings.Repeat("x\n", 1000), blocks(t), text.DrawOptions{Clip: opt.Of(clip)})
	assert.GreaterOrEqual(t, layer.Len(), 2)
	assert.Less(t, layer.Len(), 12)
	assert.Equal(t, opt.Of(clip), layer.At(0).Clip)

	layer.Clear()
	text.Draw(layer, "x", blocks(t), text.DrawOptions{Position: math32.Vec2(500, 0), Clip: opt.Of(math32.Box2{})})
	assert.Zero(t, layer.Len())
}

func TestCacheIsBounded(t *testing.T) {
	f, layer, drawn := parse(t, goregular.TTF), screen(), 0
	for size := float32(512); drawn < 40<<20; size -= 4 {
		layer.Clear()
		text.Draw(layer, "MW@", text.Style{Font: f, Size: size}, text.DrawOptions{})
		for i := range layer.Len() {
			drawn += len(layer.At(i).Image.Pix)
		}
	}
	assert.LessOrEqual(t, f.CachedBytes(), 32<<20)
}

func TestDrawingAgainAllocatesNothing(t *testing.T) {
	l, layer := text.NewLayout("The quick brown fox", text.Style{Width: 60}), screen()
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 10 {
			layer.Clear()
			l.Draw(layer, text.DrawOptions{})
			for score := 10; score < 40; score++ {
				text.Draw(layer, "Score "+strconv.Itoa(score), text.Style{}, text.DrawOptions{})
			}
		}
	}))
	assert.Equal(t, 16+30*7, layer.Len())
}

func TestLayersAreFilledAtOnce(t *testing.T) {
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			layer := screen()
			for n := range 50 {
				text.Draw(layer, strconv.Itoa(100+n), text.Style{Size: float32(10 + i%2)}, text.DrawOptions{})
			}
			assert.Equal(t, 150, layer.Len())
		})
	}
	group.Wait()
}

func BenchmarkScore(b *testing.B) {
	for name, step := range map[string]int{"unchanged": 0, "changing": 1} {
		b.Run(name, func(b *testing.B) {
			layer, digits, score := screen(), make([]byte, 0, 32), int64(100000)
			b.ReportAllocs()
			for b.Loop() {
				layer.Clear()
				score += int64(step)
				text.Draw(layer, "Score "+string(strconv.AppendInt(digits, score, 10)), text.Style{}, text.DrawOptions{})
			}
		})
	}
}

func BenchmarkWrap1000Characters(b *testing.B) {
	s, l := strings.Repeat("Pack my box with five dozen liquor jugs ", 25), new(text.Layout)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		l.Set(s, text.Style{Width: float32(400 + i%2)})
	}
}
