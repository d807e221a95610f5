// Package art makes the example's pictures and meshes, the same on each run.
package art

import "github.com/ingot3d/ingot/math32"

// hash returns a number from 0 to 1 that looks random.
func hash(x, y int) float32 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x7f4a7c15 + 0x3c6ef372
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float32(h>>8) / (1 << 24)
}

// noise is value noise from 0 to 1, which repeats after a period that is a power of two.
func noise(x, y float32, period int) float32 {
	left, top := math32.Floor(x), math32.Floor(y)
	at := func(i, j int) float32 { return hash((int(left)+i)&(period-1), (int(top)+j)&(period-1)+period) }
	u, v := smooth(0, 1, x-left), smooth(0, 1, y-top)
	return math32.Lerp(math32.Lerp(at(0, 0), at(1, 0), u), math32.Lerp(at(0, 1), at(1, 1), u), v)
}

// fractal adds octaves of noise, each half as large and as strong as the last.
func fractal(x, y float32, period, octaves int) float32 {
	var sum, total float32
	for i := range octaves {
		scale := float32(int(1) << i)
		sum, total = sum+noise(x*scale, y*scale, period<<i)/scale, total+1/scale
	}
	return sum / total
}

// endless is a period that nothing reaches.
const endless = 1 << 12

func smooth(from, to, x float32) float32 {
	t := math32.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}
