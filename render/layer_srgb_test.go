package render_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// The expected bytes are Porter and Duff's "over" of bytes, as a paint program works it out.
func TestBlendSRGBMixesBytesAsPaintProgramsDo(t *testing.T) {
	g := newRig(t)
	painterly := render.LayerOptions{Screen: true, Filter: asset.FilterNearest, BlendSRGB: true}
	ramp := painted(side, side, func(x, y int) uint32 { return uint32(x+side*(y%4))*0x01010100 | 255 })
	under := g.layer(painterly, stretched(ramp, 0, 0, side, side))
	require.Equal(t, ramp.Pix, g.draw().Pix, "opaque pixels")

	film := painted(side, side, func(x, y int) uint32 { return uint32(255-4*x)<<24 | uint32(4*y)<<16 | 0xc800 | uint32(4*y+3) })
	over := stretched(film, 0, 0, side, side)
	over.Tint = opt.Of(math32.Hex(0xff8040).Alpha(0.75))
	g.layer(painterly, over)
	for _, o := range []render.LayerOptions{painterly, crisp} {
		under.SetOptions(o)
		for i, got := range g.draw().Pix {
			if i%4 != 3 {
				alpha, tint := float64(film.Pix[i|3])/255*0.75, [...]float64{0xff, 0x80, 0x40}[i%4]/255
				require.InDelta(t, alpha*tint*float64(film.Pix[i])+(1-alpha)*float64(ramp.Pix[i]), got, 1.5, "byte %d", i)
			}
		}
	}

	g.frame.Layers, g.frame.Environment.Background = nil, opt.Of(math32.Hex(0x204060))
	g.layer(painterly, render.RectSprite(math32.Rect(0, 0, side, side), math32.Hex(0xa0c0e0).Alpha(0.5)))
	g.layer(onScreen, render.RectSprite(math32.Rect(0, 0, 8, side), black.Alpha(0.5)))
	p := g.draw()
	p.pixelIs(20, 20, math32.Hex(0x6080a0))
	p.pixelIs(4, 20, math32.Hex(0x6080a0).Scale(0.5))
}
