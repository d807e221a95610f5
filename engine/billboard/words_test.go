package billboard_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/billboard"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/text"
)

// coverage is what another parser and rasteriser make of a line of text, whose points place takes
// from ems, counted from the line's top left, to pixels. It works at 9 x 9 to a pixel.
func coverage(file []byte, line string, place func(x, y float32) (float32, float32)) (shares [side][side]float64) {
	const fine, em = 9, fixed.Int26_6(2048)
	f, r := must(sfnt.Parse(file)), vector.NewRasterizer(fine*side, fine*side)
	pen := fixed.Point26_6{Y: must(f.Metrics(nil, em, font.HintingNone)).Ascent}
	at := func(p fixed.Point26_6) (x, y float32) {
		x, y = place(float32(pen.X+p.X)/float32(em), float32(pen.Y+p.Y)/float32(em))
		return fine * x, fine * y
	}
	for _, letter := range line {
		id := must(f.GlyphIndex(nil, letter))
		for _, s := range must(f.LoadGlyph(nil, id, em, nil)) {
			switch x, y := at(s.Args[0]); s.Op {
			case sfnt.SegmentOpMoveTo:
				r.MoveTo(x, y)
			case sfnt.SegmentOpLineTo:
				r.LineTo(x, y)
			default:
				endX, endY := at(s.Args[1])
				r.QuadTo(x, y, endX, endY)
			}
		}
		pen.X += must(f.GlyphAdvance(nil, id, em, font.HintingNone))
	}
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	for i, alpha := range mask.Pix {
		shares[i/mask.Stride/fine][i%mask.Stride/fine] += float64(alpha) / 255 / fine / fine
	}
	return shares
}

func (s *studio) covers(want [side][side]float64, tolerance float64, what string) {
	s.t.Helper()
	picture := s.Screenshot()
	var worst, ink float64
	for y := range side {
		for x := range side {
			worst, ink = max(worst, math.Abs(light(picture.RGBAAt(x, y).G)-want[y][x])), ink+want[y][x]
		}
	}
	assert.Greater(s.t, ink, 1.0, what)
	assert.Less(s.t, worst, tolerance, what)
}

var topLeft = opt.Of(math32.Vector2{})

func TestTextCoversWhatItsOutlinesDo(t *testing.T) {
	s := newStudio(t, engine.Options{})
	const line = "g@W8"
	e := s.scene.Spawn(scene.At(-7.9, 7.8, 0), billboard.Text{Text: line, Pivot: topLeft})
	for _, c := range []struct {
		em        float32 // pixels
		tolerance float64
	}{{4, 0.1}, {11, 0.05}, {21, 0.05}, {50, 0.05}} {
		scene.Edit[billboard.Text](s.scene, e).Size = c.em / 4
		want := coverage(goregular.TTF, line, func(x, y float32) (float32, float32) { return 0.4 + c.em*x, 0.8 + c.em*y })
		s.covers(want, c.tolerance, fmt.Sprint(c.em, " pixels to the em"))
	}

	*scene.Edit[billboard.Text](s.scene, e) = billboard.Text{Text: "k", Size: 150, Pivot: topLeft, Offset: math32.Vec2(-22, 92)}
	want := coverage(goregular.TTF, "k", func(x, y float32) (float32, float32) { return 0.4 - 88 + 600*x, 0.8 - 368 + 600*y })
	s.covers(want, 0.05, "a corner from close by")
}

func TestFixedTextIsSharpAtAnAngle(t *testing.T) {
	s := newStudio(t, engine.Options{})
	*scene.Edit[scene.Camera](s.scene, s.camera) = scene.Camera{Height: 16}
	at := scene.At(-8, 8, 0)
	at.Rotation = math32.QuatAxisAngle(math32.Vec3(0, 1, 0), math32.Acos(0.2))
	s.scene.Spawn(at, billboard.Text{Text: "Sign", Size: 10, Pivot: topLeft, Facing: billboard.Fixed})
	s.covers(coverage(goregular.TTF, "Sign", func(x, y float32) (float32, float32) { return 8 * x, 40 * y }), 0.05, "a fifth as wide")
}

func TestWrappingAlignmentAndBackground(t *testing.T) {
	s := newStudio(t, engine.Options{})
	mono := must(s.Engine().Assets().AddFont(must(text.ParseFont(gomono.TTF, text.FontOptions{}))))
	e := s.scene.Spawn(scene.At(-6, 6, 0), billboard.Text{Text: "abc d", Font: mono, Size: 4, Width: 10, Align: text.AlignRight, Pivot: topLeft})

	// From the font's tables: a letter is 1229/2048 em wide, and a line 2367/2048 em high.
	const letter, line = 1229.0 / 2048, 2367.0 / 2048
	want := coverage(gomono.TTF, "abc", func(x, y float32) (float32, float32) { return 48 + 16*(x-3*letter), 8 + 16*y })
	second := coverage(gomono.TTF, "d", func(x, y float32) (float32, float32) { return 48 + 16*(x-letter), 8 + 16*(y+line) })
	for i := range side * side {
		want[i/side][i%side] += second[i/side][i%side]
	}
	s.covers(want, 0.05, "two lines against the right")

	scene.Edit[billboard.Text](s.scene, e).Background = math32.RGBA(0, 0, 1, 1)
	s.covers(want, 0.05, "over the background")
	s.shows(blue, image.Rect(4, 4, 52, 49), "a quarter of an em all round")

	s.wall(-1, 0, 4) // from pixel 16 to 32, and 24 to 40
	s.shows(red, image.Rect(16, 24, 32, 40), "in front of both")
}
