package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
)

// palette names each colour by a letter. Shadows lean to violet, and lights to yellow.
var palette = map[byte]uint32{
	'k': 0x160d22, 'n': 0x2a2340, 'd': 0x3f3c5e, 's': 0x626a8c, 'l': 0x9ca8c2, 'i': 0xdfe8f2, // iron
	'R': 0x7a1f35, 'r': 0xc93a2e, 'o': 0xf5792a, 'y': 0xffb83d, 'Y': 0xffe680, 'w': 0xfffbe6, // fire
	'B': 0x47242c, 'b': 0x7d4332, 'a': 0xb06f42, 'F': 0xdb8a6e, 'f': 0xffc9a0, // leather and skin
	'T': 0x1c6275, 't': 0x2fa8a5, 'c': 0x9cf5e4, // cloth and glass
	'0': 0x1d1438, '1': 0x2f1b4e, '2': 0x4a2260, '3': 0x6e2b68, '4': 0x9a3868, '5': 0xc84f63, '6': 0xec7a5c, '7': 0xfcab68, // dusk
}

// canvas is a picture that is painted in the palette's letters. Any other letter paints nothing.
type canvas struct{ *image.NRGBA }

func newCanvas(w, h int) canvas { return canvas{image.NewNRGBA(image.Rect(0, 0, w, h))} }

// drawing returns the picture that lines of letters show, with an outline.
func drawing(rows string) canvas {
	lines := strings.Fields(rows)
	c := newCanvas(len(lines[0])+2, len(lines)+2)
	c.text(1, 1, rows)
	return c.outlined('k')
}

func (c canvas) dot(x, y int, ink byte) {
	if rgb, ok := palette[ink]; ok {
		c.SetNRGBA(x, y, color.NRGBA{byte(rgb >> 16), byte(rgb >> 8), byte(rgb), 255})
	}
}

func (c canvas) solid(x, y int) bool { return c.NRGBAAt(x, y).A > 0 }

// paint asks for the letter of each pixel in a rectangle, counted from its corner.
func (c canvas) paint(left, top, w, h int, ink func(x, y int) byte) canvas {
	for y := range h {
		for x := range w {
			c.dot(left+x, top+y, ink(x, y))
		}
	}
	return c
}

func painting(w, h int, ink func(x, y int) byte) canvas {
	return newCanvas(w, h).paint(0, 0, w, h, ink)
}

func (c canvas) fill(left, top, w, h int, ink byte) {
	c.paint(left, top, w, h, func(int, int) byte { return ink })
}

func (c canvas) text(left, top int, rows string) {
	for y, row := range strings.Fields(rows) {
		for x := range len(row) {
			c.dot(left+x, top+y, row[x])
		}
	}
}

func (c canvas) outlined(ink byte) canvas {
	before := canvas{&image.NRGBA{Pix: bytes.Clone(c.Pix), Stride: c.Stride, Rect: c.Rect}}
	return c.paint(0, 0, c.Rect.Dx(), c.Rect.Dy(), func(x, y int) byte {
		if !before.solid(x, y) && (before.solid(x-1, y) || before.solid(x+1, y) || before.solid(x, y-1) || before.solid(x, y+1)) {
			return ink
		}
		return 0
	})
}

// enlarged makes each pixel three by three, which is how many units of the menus it covers.
func (c canvas) enlarged() canvas {
	big := newCanvas(3*c.Rect.Dx(), 3*c.Rect.Dy())
	for y := range big.Rect.Dy() {
		for x := range big.Rect.Dx() {
			big.SetNRGBA(x, y, c.NRGBAAt(x/3, y/3))
		}
	}
	return big
}

func (c canvas) png() []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, c.NRGBA); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// ramp picks from a run of letters by t, from 0 to 1, with Bayer's dither where two meet.
func ramp(inks string, t float64, x, y int) byte {
	bayer := [16]float64{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5}
	i := int(math.Floor(t*float64(len(inks)-1) + 0.25 + bayer[y&3*4+x&3]/32))
	return inks[min(max(i, 0), len(inks)-1)]
}

// hash gives a number below n that looks random, and is always the same for a place.
func hash(x, y, n int) int {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + 1
	h = (h ^ h>>15) * 0x2c1b3c6d
	return int((h ^ h>>13) % uint32(n))
}

func distance(x, y int, toX, toY float64) float64 {
	return math.Hypot(float64(x)+0.5-toX, float64(y)+0.5-toY)
}
