package render_test

import (
	"unsafe"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/host"
)

var (
	v2      = math32.Vec2
	topLeft = opt.Of(math32.Vector2{})

	onScreen = render.LayerOptions{Screen: true}
	crisp    = render.LayerOptions{Screen: true, Filter: asset.FilterNearest}
)

// layer adds a layer to the rig's frame.
func (g *rig) layer(o render.LayerOptions, sprites ...render.Sprite) *render.Layer {
	l := render.NewLayer(o)
	for _, s := range sprites {
		l.Add(s)
	}
	g.frame.Layers = append(g.frame.Layers, l)
	return l
}

// uploaded draws a frame, and returns the bytes that it sends for the sprites of its one layer.
func (g *rig) uploaded() int {
	g.t.Helper()
	g.render()
	with, layers := g.Stats().UploadedBytes, g.frame.Layers
	g.frame.Layers = nil
	g.render()
	g.frame.Layers = layers
	return with - g.Stats().UploadedBytes - int(unsafe.Sizeof(host.LayerBlock{}))
}

func block(x, y, width, height float32, c math32.Color) render.Sprite {
	return render.RectSprite(math32.Rect(x, y, width, height), c.Alpha(1))
}

func stretched(img *asset.Image, x, y, width, height float32) render.Sprite {
	return render.Sprite{Image: img, Position: v2(x, y), Size: v2(width, height), Pivot: topLeft}
}

// painted returns an image given 0xRRGGBBAA for each pixel.
func painted(width, height int, at func(x, y int) uint32) *asset.Image {
	img := &asset.Image{Name: "painted", Width: width, Height: height, Pix: make([]byte, 0, 4*width*height)}
	for y := range height {
		for x := range width {
			c := at(x, y)
			img.Pix = append(img.Pix, byte(c>>24), byte(c>>16), byte(c>>8), byte(c))
		}
	}
	return img
}

func solid(width, height int, c math32.Color) *asset.Image {
	rgba := c.Hex()<<8 | 255
	return painted(width, height, func(int, int) uint32 { return rgba })
}

// drawing makes an image from rows of letters.
func drawing(rows ...string) *asset.Image {
	inks := map[byte]uint32{'r': 0xff0000ff, 'g': 0x00ff00ff, 'b': 0x0000ffff, 'w': 0xffffffff, '.': 0x00ff0000}
	return painted(len(rows[0]), len(rows), func(x, y int) uint32 { return inks[rows[y][x]] })
}

// allIs checks every pixel of a rectangle.
func (p picture) allIs(x, y, width, height int, want math32.Color) {
	p.t.Helper()
	p.pixelIs(x, y, want)
	for i := range width * height {
		if p.RGBAAt(x+i%width, y+i/width) != p.RGBAAt(x, y) {
			p.pixelIs(x+i%width, y+i/width, want)
		}
	}
}

// area sums the linear light of the red channel.
func (p picture) area() (sum float64) {
	for i := 0; i < len(p.Pix); i += 4 {
		sum += float64(math32.Hex(uint32(p.Pix[i])).B)
	}
	return sum
}
