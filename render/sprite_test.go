package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestSpritesBlendInLinearLight(t *testing.T) {
	g := newRig(t)
	veil := stretched(painted(1, 1, func(int, int) uint32 { return 0xff800040 }), 0, 0, 16, 16)
	glow := render.RectSprite(math32.Rect(32, 0, 16, 16), red.Alpha(0.5))
	glow.Additive = true
	g.layer(onScreen, block(0, 0, side, side, blue), veil, render.RectSprite(math32.Rect(16, 0, 16, 16), red.Alpha(0.5)), glow)
	p := g.draw()
	const a = 0x40 / 255.0
	p.allIs(0, 0, 16, 16, math32.RGB(a, a*0.2159, 1-a))
	p.allIs(16, 0, 16, 16, math32.RGB(0.5, 0, 0.5))
	p.allIs(32, 0, 16, 16, math32.RGB(0.5, 0, 1))
	assert.True(t, p.Opaque())
}

func TestTheColourOfUnseenPixelsLeavesNoFringe(t *testing.T) {
	g := newRig(t)
	g.layer(onScreen, stretched(drawing("r."), 0, 0, side, side))
	p := g.draw()
	for x := range side {
		p.pixelIs(x, 5, red.Scale(math32.Clamp((48-float32(x)-0.5)/32, 0, 1)))
	}
}

func TestASpriteIsPlacedTurnedAndFlipped(t *testing.T) {
	g := newRig(t)
	base := render.Sprite{Image: drawing("rg", "bw"), Scale: v2(8, 8)}
	for name, c := range map[string]struct {
		screen  bool
		change  func(*render.Sprite)
		x, y    int // of the top left corner
		corners [4]math32.Color
	}{
		"world":            {false, func(*render.Sprite) {}, 24, 24, [4]math32.Color{red, green, blue, white}},
		"Y is up":          {false, func(s *render.Sprite) { s.Position = v2(10, 20) }, 34, 4, [4]math32.Color{red, green, blue, white}},
		"Y is down":        {true, func(s *render.Sprite) { s.Position = v2(10, 20) }, 2, 12, [4]math32.Color{red, green, blue, white}},
		"anticlockwise":    {false, func(s *render.Sprite) { s.Rotation = math.Pi / 2 }, 24, 24, [4]math32.Color{green, white, red, blue}},
		"clockwise":        {true, func(s *render.Sprite) { s.Position, s.Rotation = v2(8, 8), math.Pi/2 }, 0, 0, [4]math32.Color{blue, red, white, green}},
		"pivot":            {false, func(s *render.Sprite) { s.Pivot = opt.Of(v2(0, 1)) }, 32, 16, [4]math32.Color{red, green, blue, white}},
		"flip in place":    {false, func(s *render.Sprite) { s.Pivot, s.FlipX = topLeft, true }, 32, 32, [4]math32.Color{green, red, white, blue}},
		"flip Y":           {false, func(s *render.Sprite) { s.FlipY = true }, 24, 24, [4]math32.Color{blue, white, red, green}},
		"mirror in pivot":  {false, func(s *render.Sprite) { s.Pivot, s.Scale.X = topLeft, -8 }, 16, 32, [4]math32.Color{green, red, white, blue}},
		"tint":             {false, func(s *render.Sprite) { s.Tint = opt.Of(math32.RGBA(0.5, 1, 0, 1)) }, 24, 24, [4]math32.Color{red.Scale(0.5), green, black, math32.RGB(0.5, 1, 0)}},
		"source cut short": {false, func(s *render.Sprite) { s.Source, s.Scale.X = math32.Rect(1, 0, 9, 9), 16 }, 24, 24, [4]math32.Color{green, green, white, white}},
	} {
		t.Run(name, func(t *testing.T) {
			s := base
			c.change(&s)
			g.frame.Layers = nil
			g.layer(render.LayerOptions{Screen: c.screen, Filter: asset.FilterNearest}, s)
			p := picture{g.draw().RGBA, t}
			for i, want := range c.corners {
				p.allIs(c.x+i%2*8, c.y+i/2*8, 8, 8, want)
			}
			assert.LessOrEqual(t, p.lit(), 16*16)
		})
	}
}

func TestSpritesWithNoPlaceDrawNothing(t *testing.T) {
	g := newRig(t)
	img, big := solid(8, 8, red), v2(20, 20)
	g.layer(render.LayerOptions{},
		render.Sprite{Size: big, Hidden: true}, render.Sprite{Size: big, Position: v2(math32.NaN(), 0)}, render.Sprite{Size: big, Scale: v2(math32.Inf(1), 1)},
		render.Sprite{Size: big, Scale: v2(0, 1), Radius: 2}, render.Sprite{Size: big, Image: img, Source: math32.Rect(9, 0, 4, 4)},
		render.Sprite{Size: big, Clip: opt.Of(math32.Box2{Min: v2(5, 5)})}, render.CircleSprite(v2(0.5, 0.5), 0, red.Alpha(1)), block(0.5, 0.5, 0, 0, red))
	assert.Zero(t, g.draw().lit())
	for i := range side * side {
		l, _ := render.PickSprite(g.frame.Layers, render.SpritePickOptions{Pixel: v2(float32(i%side), float32(i/side)), Width: side, Height: side})
		assert.Nil(t, l)
	}
}

func TestTilesNeitherBleedNorLeaveSeams(t *testing.T) {
	g := newRig(t)
	g.frame.Environment.Background = opt.Of(blue)
	sheet := painted(48, 48, func(x, y int) uint32 {
		if x/16 == 1 && y/16 == 1 {
			return 0x00ff0080 // half clear, so that an overlap shows as well as a gap
		}
		return 0xff0000ff
	})
	alone := painted(16, 16, func(int, int) uint32 { return 0x00ff0080 })
	l := g.layer(render.LayerOptions{}, render.Sprite{Image: solid(16, 16, red), Hidden: true})
	const tiles = 100
	for i := range tiles * tiles {
		s := render.Sprite{Image: alone, Position: v2(float32(i%tiles-tiles/2), float32(i/tiles-tiles/2))}
		if i%3 > 0 {
			s.Image, s.Source = sheet, render.Sheet{Width: 16, Height: 16, Columns: 3}.Cell(4)
		}
		s.Rotation = float32(i%4) * math.Pi / 2
		l.Add(s)
	}
	l.Add(render.Sprite{Image: solid(300, 16, red), Hidden: true})
	for _, filter := range []asset.Filter{asset.FilterLinear, asset.FilterNearest} {
		l.SetOptions(render.LayerOptions{Filter: filter})
		for i, zoom := range []float32{0.07, 0.33, 0.5, 1, 1.37, 2, 7.9} {
			g.frame.Camera2D = render.Camera2D{Position: v2(0.5+1.0/32, 0.413), Zoom: zoom, PixelsPerUnit: 16, Rotation: float32(i%3) * 0.4}
			g.draw().allIs(0, 0, side, side, math32.RGB(0, 128.0/255, 127.0/255))
		}
	}
}

func TestAShrunkenImageIsAveraged(t *testing.T) {
	g := newRig(t)
	lines := painted(256, 256, func(x, _ int) uint32 { return map[bool]uint32{true: 0xffffffff, false: 0xff}[x%4 == 0] })
	g.layer(onScreen, stretched(lines, 0, 0, 64, 32), stretched(lines, 0, 32, 32, 32))
	p := g.draw()
	p.allIs(0, 0, 64, 32, gray(0.25))
	p.allIs(0, 32, 32, 32, gray(0.25))
}

func TestThinLinesCountInAnImageShrunkThirtyTwoTimes(t *testing.T) {
	g := newRig(t)
	lines := painted(256, 256, func(x, _ int) uint32 { return map[bool]uint32{true: 0xffffffff, false: 0xff}[x%8 == 0] })
	g.layer(onScreen, stretched(lines, 0, 0, 16, 16), stretched(lines, 0, 16, 8, 8))
	p := g.draw()
	p.allIs(0, 0, 16, 16, gray(0.125))
	p.allIs(0, 16, 8, 8, gray(0.125))
}

func TestNineSliceKeepsItsBorders(t *testing.T) {
	g := newRig(t)
	s := stretched(drawing("rrgw", "ggbg", "wwgr"), 2, 2, 30, 20)
	s.Slice, s.Scale = render.Insets{Left: 2, Top: 1, Right: 1, Bottom: 1}, v2(2, 2)
	l := g.layer(onScreen, s)
	p := g.draw()
	p.allIs(2, 2, 4, 2, red)
	p.allIs(6, 2, 54, 2, green)
	p.allIs(60, 2, 2, 2, white)
	p.allIs(6, 4, 54, 36, blue)
	p.allIs(2, 40, 4, 2, white)
	p.allIs(60, 40, 2, 2, red)
	assert.Equal(t, 60*40, p.lit())

	s.Size.X, s.Scale.X = 1.5, 4 // narrower than its borders, which share what there is
	l.Set(0, s)
	p = g.draw()
	p.allIs(2, 2, 4, 2, red)
	p.allIs(6, 2, 2, 2, white)
}

func TestShapesCoverTheirAreas(t *testing.T) {
	g := newRig(t)
	ink, middle := red.Alpha(1), v2(31.7, 32.2)
	tint := opt.Of(ink)
	for name, c := range map[string]struct {
		sprite render.Sprite
		area   float64
	}{
		"disc":      {render.CircleSprite(middle, 20, ink), math.Pi * 400},
		"ellipse":   {render.Sprite{Position: middle, Scale: v2(50, 20), Radius: 9, Tint: tint}, math.Pi * 25 * 10},
		"ring":      {render.Sprite{Position: middle, Size: v2(40, 40), Radius: 20, Outline: 3, Tint: tint}, math.Pi * (400 - 289)},
		"rounded":   {render.Sprite{Position: middle, Size: v2(50, 30), Radius: 10, Tint: tint}, 1500 - (4-math.Pi)*100},
		"frame":     {render.Sprite{Position: middle, Size: v2(50, 30), Outline: 2, Tint: tint}, 1500 - 46*26},
		"turned":    {render.Sprite{Position: middle, Size: v2(40, 20), Rotation: 0.5, Tint: tint}, 800},
		"line":      {render.LineSprite(v2(10, 10), v2(50, 40), 4, ink), 200 + math.Pi*4},
		"thin line": {render.LineSprite(v2(5, 10.1), v2(55, 10.1), 0.25, ink), 12.55},
	} {
		g.frame.Layers = nil
		g.layer(onScreen, c.sprite)
		p := g.draw()
		assert.InEpsilon(t, c.area, p.area(), 0.015, name)
		assert.Greater(t, float64(p.lit()), c.area+20, "%s has soft edges", name)
	}
}

func TestClipIsInTheLayersSpace(t *testing.T) {
	g := newRig(t)
	s := render.Sprite{Size: v2(200, 200), Rotation: 1, Clip: opt.Of(math32.Rect(0, 0, 10, 5))}
	g.layer(render.LayerOptions{}, s)
	g.frame.Camera2D.Zoom = 2
	p := g.draw()
	p.allIs(32, 22, 20, 10, white)
	assert.Equal(t, 200, p.lit())
}

func TestASpriteIsSeenThoughItsPositionIsFarOutOfView(t *testing.T) {
	g := newRig(t)
	g.frame.Camera2D = render.Camera2D{Zoom: 3, PixelsPerUnit: 0.5, Rotation: 0.2}
	far, wide := v2(-1000, 0), solid(600, 4, white)
	for name, s := range map[string]render.Sprite{
		"size":   {Size: v2(-2100, 9)},
		"scale":  {Scale: v2(9, -2100), Rotation: math.Pi / 2},
		"pivot":  {Size: v2(10, 10), Pivot: opt.Of(v2(-99.5, 0.5))},
		"image":  {Image: wide, Pivot: opt.Of(v2(0, 0.5))},
		"source": {Image: wide, Source: math32.Rect(0, 0, 300, 4), Scale: v2(4, 1)},
	} {
		g.frame.Layers = nil
		l := g.layer(render.LayerOptions{}, render.Sprite{Position: far})
		assert.Zero(t, g.draw().lit())
		s.Position = far
		l.Set(0, s)
		assert.EqualValues(t, 255, g.draw().RGBAAt(32, 32).R, name)
	}
}

func TestAClipOfZeroHidesAll(t *testing.T) {
	g := newRig(t)
	s := block(-9, -9, 99, 99, red)
	s.Clip = opt.Of(math32.Box2{})
	l := g.layer(onScreen, s)
	g.cover(image.Rect(0, 0, side, side), opaqueWhite, render.OverlayBatch{Clip: opt.Of(image.Rectangle{})})
	assert.Zero(t, g.draw().lit())
	assert.Equal(t, s, l.At(0))
	hit, _ := render.PickSprite(g.frame.Layers, render.SpritePickOptions{Width: side, Height: side})
	assert.Nil(t, hit)
}
