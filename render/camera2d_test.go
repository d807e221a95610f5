package render_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestCamera2DConvertsBothWays(t *testing.T) {
	point := v2(3, 1)
	for c, want := range map[render.Camera2D]math32.Vector2{
		{}:                            v2(403, 299),
		{Position: v2(1, 2), Zoom: 2}: v2(404, 302),
		{Rotation: math.Pi / 2}:       v2(401, 303),
		{PixelsPerUnit: 32}:           v2(496, 268),
		{View: v2(0, 10)}:             v2(580, 240),
		{View: v2(16, 9)}:             v2(550, 250),
		{View: v2(16, 0), Zoom: 2}:    v2(700, 200),
		{View: v2(16, 9), PixelsPerUnit: 16, PixelPerfect: true}: v2(544, 252),
		{Position: v2(0.3, 0), Zoom: 0.2, PixelPerfect: true}:    v2(403, 299),
	} {
		assert.InDelta(t, 0, c.WorldToScreen(point, 800, 600).Distance(want), 1e-3, "%+v", c)
		assert.InDelta(t, 0, c.ScreenToWorld(want, 800, 600).Distance(point), 1e-3, "%+v", c)
	}
	assert.Equal(t, math32.Rect(-7, -4, 16, 12), render.Camera2D{Position: v2(1, 2), View: v2(16, 0)}.Bounds(1024, 768))
}

func TestLayersAreSeenThroughTheCameraWithParallax(t *testing.T) {
	g := newRig(t)
	g.frame.Camera2D = render.Camera2D{Position: v2(4, 0), PixelsPerUnit: 4, Rotation: math.Pi / 2}
	g.layer(render.LayerOptions{}, render.Sprite{Image: solid(4, 4, red)})
	g.layer(render.LayerOptions{Parallax: opt.Of(v2(0.5, 1))}, block(-0.5, -0.5, 1, 1, green))
	g.layer(render.LayerOptions{Screen: true, PixelsPerUnit: 2}, render.Sprite{Image: solid(8, 8, blue), Pivot: topLeft})
	p := g.draw()
	p.allIs(30, 14, 4, 4, red)
	p.allIs(30, 22, 4, 4, green)
	p.allIs(0, 0, 4, 4, blue)
	assert.Equal(t, 3*16, p.lit())

	g.frame.Camera2D.Zoom = -1
	oneLine(t, g.Render(g.frame), "2D camera", "Zoom -1")
}

func TestPixelPerfectKeepsEveryPixelSquare(t *testing.T) {
	g := newRigWith(t, render.Options{Validate: true, Width: 63, Height: 61})
	l := g.layer(render.LayerOptions{}, render.Sprite{})
	for n := range 24 {
		l.Set(0, render.Sprite{Image: drawing("rgb", "wrg", "bwr"), Position: v2(float32(n)/6, float32(n)*0.113), FlipX: n%4 > 1})
		g.frame.Camera2D = render.Camera2D{Position: v2(float32(n)*0.21, 0.4), View: v2(18, 18), PixelPerfect: true}
		p, counts := g.draw(), map[[3]byte]int{}
		for i := 0; i < len(p.Pix); i += 4 {
			counts[[3]byte(p.Pix[i:])]++
		}
		assert.Equal(t, map[[3]byte]int{{}: 63*61 - 81, {255}: 27, {1: 255}: 18, {2: 255}: 18, {255, 255, 255}: 18}, counts, "step %d", n)
	}
}
