// Package art draws the example's pictures and its font.
package art

import (
	"image"
	"image/color"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// palette gives each letter of a drawing its colour. Any other is clear.
var palette = map[byte]uint32{
	'#': 0xffffff, 'k': 0x14101f, 'n': 0x1f1a30, 'N': 0x2c2542, 'v': 0x40365c, 'V': 0x5d5080, 'l': 0x8577ab,
	'w': 0xf6ecd6, 's': 0xc4cede, 'S': 0x7f8ba6, 'y': 0xffd970, 'Y': 0xe0a040, 'o': 0xa8683a, 'O': 0x6b3f2c,
	'r': 0xf0605d, 'R': 0xa82f47, 'g': 0x8fd16a, 'G': 0x4c9a52, 'F': 0x2c6548, 'b': 0x6cc4f0, 'B': 0x3a78c2, 'D': 0x28498a,
	'f': 0xf5c39a, 'e': 0xd08f6c,
}

// Color returns the colour of a letter of the palette.
func Color(letter byte) math32.Color4 { return math32.Hex(palette[letter]).Alpha(1) }

func dot(img *image.NRGBA, x, y int, letter byte) {
	if rgb, ok := palette[letter]; ok {
		img.SetNRGBA(x, y, color.NRGBA{R: byte(rgb >> 16), G: byte(rgb >> 8), B: byte(rgb), A: 255})
	}
}

func stamp(img *image.NRGBA, left, top int, rows []string) {
	for y, row := range rows {
		for x := range len(row) {
			dot(img, left+x, top+y, row[x])
		}
	}
}

// drawing returns the image of rows of letters, with spaces between the rows.
func drawing(letters string) *asset.Image {
	rows := strings.Fields(letters)
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	stamp(img, 0, 0, rows)
	return asset.NewImage(img)
}

// outlined is drawing with a dark line all round.
func outlined(letters string) *asset.Image {
	rows := strings.Fields(letters)
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0])+2, len(rows)+2))
	for y, row := range rows {
		for x := range len(row) {
			if row[x] != '.' {
				stamp(img, x, y, []string{".k.", "kkk", ".k."})
			}
		}
	}
	stamp(img, 1, 1, rows)
	return asset.NewImage(img)
}
