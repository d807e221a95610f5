package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// cover adds a rectangle to the rig's overlay, as a batch.
func (g *rig) cover(r image.Rectangle, c color.NRGBA, b render.OverlayBatch) {
	o := &g.frame.Overlay
	n := uint32(len(o.Vertices))
	for _, uv := range []math32.Vector2{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
		at := math32.Vec2(float32(r.Min.X)+uv.X*float32(r.Dx()), float32(r.Min.Y)+uv.Y*float32(r.Dy()))
		o.Vertices = append(o.Vertices, render.OverlayVertex{Position: at, UV: uv, Color: c})
	}
	b.Count = 6
	o.Indices, o.Batches = append(o.Indices, n, n+1, n+2, n+1, n+2, n+3), append(o.Batches, b) // one of each winding
}

func (p picture) bytesAre(x, y int, want ...float64) {
	p.t.Helper()
	c := p.RGBAAt(x, y)
	assert.InDeltaSlice(p.t, append(want, 255), []float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}, 1, "pixel %d, %d", x, y)
}

var opaqueWhite = color.NRGBA{255, 255, 255, 255}

func TestAnOverlayBlendsSRGBNumbersInOrderWithinItsClips(t *testing.T) {
	g := newRig(t)
	g.patch(blue, placed(0, 0, 0, 2))
	g.cover(image.Rect(0, 0, 32, 64), color.NRGBA{40, 100, 200, 255}, render.OverlayBatch{})
	g.cover(image.Rect(0, 0, 64, 64), color.NRGBA{255, 255, 0, 128}, render.OverlayBatch{Clip: opt.Of(image.Rect(-5, 10, 900, 20))})
	g.cover(image.Rect(0, 0, 64, 64), opaqueWhite, render.OverlayBatch{Clip: opt.Of(image.Rect(70, 0, 80, 20))})
	p := g.draw()
	p.bytesAre(2, 9, 40, 100, 200)
	p.bytesAre(30, 60, 40, 100, 200)
	p.bytesAre(32, 20, 0, 0, 255)
	p.bytesAre(2, 10, (40+255)/2.0, (100+255)/2.0, 100)
	p.bytesAre(63, 19, 128, 128, 127)

	g.frame.Overlay = render.Overlay{}
	g.draw().bytesAre(2, 10, 0, 0, 255)
}

func TestAnOverlaysImageIsCopiedAgainForANewRevision(t *testing.T) {
	g := newRig(t)
	img := &asset.Image{Width: 2, Height: 1, Pix: []byte{200, 100, 50, 255, 255, 255, 255, 64}}
	g.cover(image.Rect(0, 0, 64, 64), color.NRGBA{255, 128, 255, 255}, render.OverlayBatch{Image: img})
	p := g.draw()
	p.bytesAre(1, 30, 200, 50, 50)
	p.bytesAre(62, 30, 64, 32, 64)

	*img = asset.Image{Width: 1, Height: 1, Pix: []byte{10, 20, 30, 255}}
	g.draw().bytesAre(1, 30, 200, 50, 50)
	g.frame.Overlay.Batches[0].Revision++
	g.draw().bytesAre(1, 30, 10, 10, 30)

	img.Pix[0] = 90
	g.frame.Overlay.Batches[0].Image = nil
	for range 121 {
		g.render()
	}
	g.frame.Overlay.Batches[0].Image = img
	g.draw().bytesAre(1, 30, 90, 10, 30) // the old copy was freed
}

func TestAViewportHoldsThePictureOfAWindowOfItsSize(t *testing.T) {
	g := newRig(t)
	g.patch(gray(0.2), placed(0, 0, 0, 9))
	g.patch(red, placed(0.3, 0.4, 0.1, 0.7))
	g.Resize(40, 24)
	want := g.draw()

	g.Resize(side, side)
	g.frame.Viewport = image.Rect(24, 10, 99, 34)
	got := g.draw()
	require.Equal(t, image.Rect(0, 0, side, side), got.Rect)
	for y := range side {
		for x := range side {
			c := want.RGBAAt(x-24, y-10)
			c.A = 255
			require.Equal(t, c, got.RGBAAt(x, y), "pixel %d, %d", x, y)
		}
	}

	g.frame.Viewport = image.Rect(5, 5, 5, 5)
	g.cover(image.Rect(0, 0, 3, 2), opaqueWhite, render.OverlayBatch{})
	assert.Equal(t, 6, g.draw().lit())
}

func TestABadOverlayIsRefused(t *testing.T) {
	g := newRig(t)
	g.cover(image.Rect(0, 0, 8, 8), opaqueWhite, render.OverlayBatch{})
	o := &g.frame.Overlay
	o.Indices[4] = 4
	oneLine(t, g.Render(g.frame), "index 4", "4 vertices")
	o.Indices[4], o.Batches[0].Count = 2, 9
	oneLine(t, g.Render(g.frame), "batch 0", "count of 9")
	o.Batches[0] = render.OverlayBatch{Count: 6, Image: &asset.Image{Width: 2, Height: 2}}
	oneLine(t, g.Render(g.frame), "batch 0")
	o.Batches[0].Image = nil
	assert.Equal(t, 64, g.draw().lit())

	var err error
	g.frame.Target, err = g.NewTarget(render.TargetOptions{Width: 8, Height: 8})
	require.NoError(t, err)
	oneLine(t, g.Render(g.frame), "target", "overlay")
}

func TestASteadyOverlayAllocatesNothing(t *testing.T) {
	g := newRigWith(t, render.Options{})
	g.fill(g.flat)
	g.frame.Viewport = image.Rect(8, 8, 40, 40)
	g.cover(image.Rect(0, 0, 8, 8), opaqueWhite, render.OverlayBatch{Image: &asset.Image{Width: 1, Height: 1, Pix: make([]byte, 4)}})
	g.cover(image.Rect(0, 0, 8, 8), opaqueWhite, render.OverlayBatch{Clip: opt.Of(image.Rect(1, 1, 4, 4))})
	for range 4 {
		g.render()
	}
	assertNoAllocations(t, func() {
		if err := g.Render(g.frame); err != nil {
			t.Fatal(err)
		}
	})
}

// BenchmarkViewport times whole frames of a lit scene, in a window, in a quarter of it, and in a window of that size.
func BenchmarkViewport(b *testing.B) {
	for _, c := range []struct {
		name           string
		window, within image.Point
	}{
		{name: "window", window: image.Pt(1280, 720)},
		{name: "quarter", window: image.Pt(1280, 720), within: image.Pt(640, 360)},
		{name: "small", window: image.Pt(640, 360)},
	} {
		b.Run(c.name, func(b *testing.B) {
			g := newRigWith(b, render.Options{Width: c.window.X, Height: c.window.Y, Samples: 4})
			g.scene.Add(render.InstanceOptions{Mesh: g.quad, Material: g.pbr(asset.Material{}), Transform: placed(0, 0, 0, 9)})
			g.frame.Viewport.Max = c.within
			g.draw()
			for b.Loop() {
				g.render()
			}
		})
	}
}
