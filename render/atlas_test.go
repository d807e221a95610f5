package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func numbered(n int) math32.Color { return math32.Hex(uint32(n+1) * 0x9e3779) }

func TestImagesOfAnySizeCanBeAddedLate(t *testing.T) {
	g := newRig(t)
	g.render()
	l := g.layer(onScreen)
	for n, size := range [][2]int{{1, 1}, {200, 13}, {7, 300}, {1100, 1100}, {1100, 1100}, {5, 5}, {4000, 3}, {9, 9}} {
		l.Add(stretched(solid(size[0], size[1], numbered(n)), float32(8*n), 0, 8, 8))
		if sent := g.uploaded(); n != 6 { // which changes the size of several pages
			assert.Less(t, sent, 4*size[0]*size[1]+4096, "image %d alone is sent", n)
		}
		p := g.draw()
		for i := range n + 1 {
			p.allIs(8*i, 0, 8, 8, numbered(i))
		}
		if _, pages := g.AtlasPixels(); n == 4 {
			assert.Equal(t, 2, pages)
		}
		assert.Equal(t, 1, g.Stats().DrawCalls)
	}
}

func TestThousandsOfSmallImagesKeepTheirPixels(t *testing.T) {
	g := newRig(t)
	l, area := g.layer(onScreen), 0
	for n := range side * side {
		width, height := 3+n%17, 3+n%23
		area += width * height
		l.Add(stretched(solid(width, height, numbered(n)), float32(n%side), float32(n/side), 1, 1))
		if n%1000 == 0 {
			g.render()
		}
	}
	p := g.draw()
	for n := range side * side {
		p.pixelIs(n%side, n/side, numbered(n))
	}
	pixels, _ := g.AtlasPixels()
	assert.Less(t, pixels, 3*area)
}

func TestUnusedImagesAreKeptAWhileAndThenEvicted(t *testing.T) {
	g := newRig(t)
	g.layer(onScreen, stretched(solid(20, 20, green), 32, 0, 8, 8))
	l := g.layer(onScreen)
	show := func(img *asset.Image) int {
		l.Clear()
		l.Add(stretched(img, 0, 0, 8, 8))
		return g.uploaded()
	}
	a, b := solid(30, 30, red), solid(30, 30, blue)
	show(a)
	show(b)
	assert.Less(t, show(a), 200)
	assert.Less(t, show(b), 200)

	var early int
	for n := range 150 {
		show(solid(60+n%40, 60+n%31, numbered(n)))
		g.AgeAtlas(30)
		p := g.draw()
		p.allIs(0, 0, 8, 8, numbered(n))
		p.allIs(32, 0, 8, 8, green)
		if n == 30 {
			early, _ = g.AtlasPixels()
		}
	}
	late, _ := g.AtlasPixels()
	assert.Equal(t, early, late)
	assert.Less(t, l.ImageSlots(), 8)
}

func TestABadImageIsAnErrorUntilItIsRemoved(t *testing.T) {
	g := newRig(t)
	l := g.layer(render.LayerOptions{Order: 3, Screen: true}, stretched(solid(2, 2, green), 0, 0, 8, 8), render.Sprite{})
	for cause, img := range map[string]*asset.Image{
		"RGBA8":   {Name: "bad", Width: 1, Height: 1, Format: asset.RGBA32F, Pix: make([]byte, 16)},
		"1000000": {Name: "bad", Width: 1_000_000, Height: 1, Pix: make([]byte, 4_000_000)},
		"bytes":   {Name: "bad", Width: 4, Height: 4},
	} {
		l.Set(1, render.Sprite{Image: img})
		oneLine(t, g.Render(g.frame), "layer 3", "bad", cause)
		require.NotPanics(t, func() { render.PickSprite(g.frame.Layers, render.SpritePickOptions{MinAlpha: 1}) })
	}
	l.Delete(1, 2)
	g.draw().allIs(0, 0, 8, 8, green)
}
