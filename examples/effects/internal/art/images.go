package art

import (
	"encoding/binary"
	"math"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// ToSun is the direction of the evening sun.
var ToSun = math32.Vec3(-0.8, 0.4, 0.42).Normalize()

// paint returns a picture of linear floats, given the colour at each share of its width and height.
func paint(width, height int, color func(u, v float32) math32.Color4) *asset.Image {
	image := &asset.Image{Width: width, Height: height, Format: asset.RGBA32F, Pix: make([]byte, 0, 16*width*height)}
	for i := range width * height {
		c := color((float32(i%width)+0.5)/float32(width), (float32(i/width)+0.5)/float32(height))
		for _, channel := range [...]float32{c.R, c.G, c.B, c.A} {
			image.Pix = binary.NativeEndian.AppendUint32(image.Pix, math.Float32bits(channel))
		}
	}
	return image
}

// SkyCube returns the faces of a cube map in a row: right, left, up, down, front (-Z) and back.
func SkyCube(side int) *asset.Image {
	return paint(6*side, side, func(u, v float32) math32.Color4 {
		face := int(6 * u)
		s, t := 2*(6*u-float32(face))-1, 2*v-1
		faces := [6][3]float32{{1, -t, s}, {-1, -t, -s}, {s, 1, -t}, {s, -1, t}, {s, -t, -1}, {-s, -t, 1}}
		return sky(math32.Vec3(faces[face][0], faces[face][1], faces[face][2]).Normalize()).Alpha(1)
	})
}

func sky(d math32.Vector3) math32.Color {
	up, sunward := max(d.Y, 0), 0.5+0.5*d.Dot(ToSun)
	horizon := math32.RGB(0.85, 0.5, 0.5).Lerp(math32.RGB(1.4, 0.75, 0.3), sunward*sunward)
	c := horizon.Lerp(math32.RGB(0.3, 0.42, 0.75), smooth(0, 0.42, up)).Lerp(math32.RGB(0.07, 0.18, 0.52), smooth(0.15, 0.8, up))
	c = c.Lerp(math32.RGB(12, 8, 4), smooth(0.998, 0.9998, sunward))
	if up < 0.02 {
		return c
	}
	// Clouds lie on a plane, and are lit where they thin out towards the sun.
	x, z := 1.5*d.X/(up+0.2)+40, 2.4*d.Z/(up+0.2)+17
	density := fractal(x, z, endless, 5)
	if density < 0.52 {
		return c
	}
	lit := smooth(-0.09, 0.07, density-fractal(x-0.12, z-0.16, endless, 3))
	cloud := math32.RGB(0.42, 0.34, 0.52).Lerp(math32.RGB(1.35, 0.85, 0.62), lit)
	return c.Lerp(cloud, smooth(0.52, 0.64, density)*smooth(0.02, 0.15, up))
}

// Ground returns sand, grass, rock and snow in a row. Each tiles, and has a height in its alpha.
func Ground(side int) *asset.Image {
	return paint(4*side, side, func(u, v float32) math32.Color4 {
		layer := int(4 * u)
		u = 4*u - float32(layer)
		broad, grain := fractal(4*u+float32(layer), 4*v, 4, 4), noise(64*u, 64*v, 64)
		switch layer {
		case 0:
			ripple := 0.5 + 0.5*math32.Sin(2*math32.Pi*(9*v+2*u+2.5*broad))
			return math32.Hex(0xb89868).Lerp(math32.Hex(0xdcc498), 0.35*ripple+0.3*grain+0.35*broad).Alpha(0.4 + 0.2*ripple)
		case 1:
			blades := noise(128*u, 32*v, 32)
			return math32.Hex(0x3f7038).Lerp(math32.Hex(0x94b34a), 0.6*broad+0.2*grain+0.2*blades).Alpha(0.8*broad + 0.2*grain)
		case 2:
			strata := noise(8*u, 16*v+3*broad, 8)
			return math32.Hex(0x5d5866).Lerp(math32.Hex(0xa8988f), 0.55*strata+0.35*broad+0.1*grain).Alpha(0.5*strata + 0.5*broad)
		}
		return math32.Hex(0xdfe6f5).Lerp(math32.Hex(0xffffff), broad).Alpha(broad)
	})
}

// Tuft returns a fan of blades of grass, on nothing.
func Tuft(side int) *asset.Image {
	return paint(side, side, func(u, v float32) math32.Color4 {
		var alpha float32
		for blade := range 5 {
			lean, rise := float32(blade-2), (1-v)/(0.6+0.4*hash(blade, 3))
			if math32.Abs(u-0.5-lean*(0.05+0.17*rise*rise)) < 0.06*(1-rise*rise) {
				alpha = 1
			}
		}
		return math32.Hex(0xc4d468).Lerp(math32.Hex(0x55903e), v).Alpha(alpha)
	})
}
