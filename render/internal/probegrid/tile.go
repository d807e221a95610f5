package probegrid

import (
	"math"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// A probe's light is an octahedral map about Y, whose outer texels lie on its seams. So it
// filters with no border, and is exact along the axes, where most of a building's normals point.
const (
	Side       = 7  // texels
	Directions = 38 // that they stand for. The second half are the opposites of the first.
)

// Normals are the unit directions.
var Normals, _ = unfold()

// Texels says which of them each texel has, row by row.
var Texels = func() [Side * Side]uint8 { _, texels := unfold(); return texels }()

func unfold() (normals [Directions]math32.Vector3, texels [Side * Side]uint8) {
	const middle = Side / 2
	found := 0
	for i := range texels {
		x, z := float32(i%Side-middle), float32(i/Side-middle)
		y := middle - math32.Abs(x) - math32.Abs(z)
		if y < 0 {
			x, z = fold(x, z, middle)
		}
		n := math32.Vec3(x, y, z).Normalize()
		if !slices.Contains(normals[:], n) {
			normals[found], normals[found+Directions/2] = n, n.Neg()
			found++
		}
		texels[i] = uint8(slices.Index(normals[:], n))
	}
	return normals, texels
}

// fold reflects a point in the nearest side of the diamond that has that reach.
func fold(x, z, reach float32) (float32, float32) {
	u, v := reach-math32.Abs(z), reach-math32.Abs(x)
	if x < 0 {
		u = -u
	}
	if z < 0 {
		v = -v
	}
	return u, v
}

type tap struct {
	direction uint8
	share     float32
}

// tapsOf filters the map as a GPU does.
func tapsOf(n math32.Vector3) [4]tap {
	const middle = Side / 2
	scale := middle / (math32.Abs(n.X) + math32.Abs(n.Y) + math32.Abs(n.Z))
	x, z := n.X*scale, n.Z*scale
	if n.Y < 0 {
		x, z = fold(x, z, middle)
	}
	column, row := min(max(int(x+middle), 0), Side-2), min(max(int(z+middle), 0), Side-2)
	u, v, t := x+middle-float32(column), z+middle-float32(row), Texels[row*Side+column:]
	return [4]tap{{t[0], (1 - u) * (1 - v)}, {t[1], u * (1 - v)}, {t[Side], (1 - u) * v}, {t[Side+1], u * v}}
}

// Packed is a colour with nine bits to a channel and a shared exponent, as Vulkan's E5B9G9R9 is.
type Packed uint32

// Pack rounds a colour, which is held to the range of 0 to 65408.
func Pack(c math32.Color) Packed {
	channels := [3]float64{float64(c.R), float64(c.G), float64(c.B)}
	for i, x := range channels {
		if channels[i] = 0; x > 0 {
			channels[i] = min(x, 65408)
		}
	}
	_, exponent := math.Frexp(max(channels[0], channels[1], channels[2], 0x1p-16) * (512 / 511.5))
	p := Packed(exponent+15) << 27
	for i, x := range channels {
		p |= Packed(min(math.Ldexp(x, 9-exponent)+0.5, 511)) << (9 * i)
	}
	return p
}

// Color unpacks it.
func (p Packed) Color() math32.Color {
	unit := math.Float32frombits(uint32(p>>27+127-24) << 23)
	return math32.Color{R: float32(p&511) * unit, G: float32(p>>9&511) * unit, B: float32(p>>18&511) * unit}
}
