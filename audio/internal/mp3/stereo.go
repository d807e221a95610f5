package mp3

import (
	"math"
	"slices"
)

// separate turns the spectra of joint stereo into left and right. The granule and factors are the second channel's.
func separate(h Header, s *[2]spectrum, g *granule, factors *scaleFactors) {
	var coded [4]bool // by window: the second channel has sound in this band or above
	bands := g.bands()
	for i, b := range slices.Backward(bands) {
		first, second := s[0][b.from:b.to], s[1][b.from:b.to]
		if h.intensity() && !coded[b.window] && slices.ContainsFunc(second, func(v float32) bool { return v != 0 }) {
			coded[b.window], coded[whole] = true, true
		}
		if h.intensity() && !coded[b.window] {
			if left, right, ok := intensityGains(h, g, factors, positionBand(bands, i)); ok {
				for j, v := range first {
					first[j], second[j] = v*left, v*right
				}
				continue
			}
		}
		if h.midSide() {
			for j, mid := range first {
				first[j], second[j] = (mid+second[j])*(1/math.Sqrt2), (mid-second[j])*(1/math.Sqrt2)
			}
		}
	}
}

// positionBand returns the band whose scale factor is band i's position. The highest goes with the one below.
func positionBand(bands []band, i int) int {
	windows := 3
	if bands[i].window == whole {
		windows = 1
	}
	if i+windows >= len(bands) {
		return i - windows
	}
	return i
}

// intensityGains shares a band between the sides, unless its position is the one that opts out.
func intensityGains(h Header, g *granule, factors *scaleFactors, band int) (left, right float32, ok bool) {
	position := factors[band].value
	if h.version() == mpeg1 {
		sin, cos := math.Sincos(float64(position) * math.Pi / 12)
		return float32(sin / (sin + cos)), float32(cos / (sin + cos)), position < 7
	}
	left, right = 1, quarterDoublings(-g.intensityStep*((position+1)/2))
	if position%2 == 1 {
		left, right = right, left
	}
	return left, right, !factors[band].full
}
