package art

import (
	"image"
	"math"

	"github.com/ingot3d/ingot/asset"
)

// Island returns the map: land by its height, inside a dark edge.
func Island(width, height int) *asset.Image {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			u, v := 2*float64(x)/float64(width)-1, 2*float64(y)/float64(height)-1
			land := 0.85 - 1.05*math.Hypot(u, v) + 0.55*noise(x, y, 22) + 0.2*noise(x, y, 9) + 0.07*noise(x, y, 3)
			const byHeight = "DDDDBBbfggggGGGFFFSSs#"
			letter := byHeight[min(max(int(land*20+4), 0), len(byHeight)-1)]
			if letter == 'D' && hash(x/3, y) > 0.485 {
				letter = 'B'
			}
			if x == 0 || y == 0 || x == width-1 || y == height-1 {
				letter = 'k'
			}
			dot(img, x, y, letter)
		}
	}
	return asset.NewImage(img)
}

// Dusk returns a dithered sky with stars, over two ranges of hills.
func Dusk(width, height int) *asset.Image {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			const sky = "knnNvVlee"
			down, dither := float64(y)/float64(height), float64((x+y)%2*2+y%2)/4
			letter := sky[min(int(down*10+dither), len(sky)-1)]
			switch {
			case down > 0.8+0.12*noise(x, 0, 50):
				letter = 'n'
			case down > 0.68+0.2*noise(x, 99, 36)+0.03*noise(x, 0, 7):
				letter = 'v'
			case down < 0.45 && hash(x, y) > 0.496:
				letter = 's'
			}
			dot(img, x, y, letter)
		}
	}
	return asset.NewImage(img)
}

// noise is value noise from -0.5 to 0.5, with features of a size in pixels.
func noise(x, y, size int) float64 {
	mix := func(a, b float64, at int) float64 {
		t := float64(at%size) / float64(size)
		return a + (b-a)*t*t*(3-2*t)
	}
	i, j := x/size, y/size
	return mix(mix(hash(i, j), hash(i+1, j), x), mix(hash(i, j+1), hash(i+1, j+1), x), y)
}

func hash(x, y int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + 77
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h>>8)/(1<<24) - 0.5
}
