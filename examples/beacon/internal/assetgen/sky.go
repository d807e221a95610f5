package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log"

	"github.com/ingot3d/ingot/math32"
)

// sunward is where the level's Sun shines from.
var sunward = math32.Vec3(-0.86, 0.42, 0.28).Normalize()

// dusk is the sky's colour at each height, given as the sine of the angle above the horizon.
var dusk = []struct {
	height float32
	color  uint32
}{{-1, 0x2f6f86}, {-0.15, 0x5a8fa3}, {-0.02, 0xffd2ab}, {0.01, 0xffd2ab}, {0.08, 0xf7b7a8}, {0.2, 0xb3a8d0}, {0.4, 0x7298d6}, {1.01, 0x4a72c0}}

// sky is an equirectangular panorama.
func sky() []byte {
	const width, height = 512, 256
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		level, up := math32.Sincos(math32.Pi * (float32(y) + 0.5) / height)
		for x := range width {
			sin, cos := math32.Sincos(2 * math32.Pi * ((float32(x)+0.5)/width - 0.5))
			r, g, b := skyColor(math32.Vec3(level*cos, up, level*sin)).SRGB()
			picture.Set(x, y, color.RGBA{uint8(255*r + 0.5), uint8(255*g + 0.5), uint8(255*b + 0.5), 255})
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		log.Fatal(err)
	}
	return file.Bytes()
}

func skyColor(way math32.Vector3) math32.Color {
	i := 1
	for dusk[i].height < way.Y {
		i++
	}
	low, high := dusk[i-1], dusk[i]
	c := math32.Hex(low.color).Lerp(math32.Hex(high.color), (way.Y-low.height)/(high.height-low.height))
	away := 1 - way.Dot(sunward)
	return c.Lerp(math32.Hex(0xffdca8), 0.7*math32.Exp(-14*away)).Lerp(math32.Hex(0xfffdf0), math32.Exp(-300*away))
}
