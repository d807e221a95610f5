package lightbake

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

type sun struct {
	toward math32.Vector3
	light  math32.Color
}

func newSun(s *render.Sun) sun {
	color, _, _, _ := render.Daylight()
	light := s.Color.Or(color).Scale(s.Intensity.Or(render.DefaultSunIntensity))
	if !(brightness(light) > 0) {
		return sun{}
	}
	return sun{cmp.Or(s.Direction, render.DefaultSunDirection()).Neg().Normalize(), light}
}

// skyColors are the two colours, or what a panorama is multiplied and turned by.
type skyColors struct {
	above, below    math32.Color
	intensity, turn float32
}

func newSkyColors(l *Level) skyColors {
	if l.Map != nil {
		return skyColors{intensity: max(l.MapIntensity.Or(1), 0), turn: l.MapRotation / (2 * math.Pi)}
	}
	_, above, below, _ := render.Daylight()
	return skyColors{above: l.Sky.Or(above), below: l.Ground.Or(below)}
}

// A panorama is shrunk to this, so that a sun in it is wide enough for every probe's rays to find.
const skyWidth, skyHeight = 24, 12

type sky struct {
	skyColors
	panorama *[skyHeight][skyWidth]math32.Color
}

func newSky(l *Level) sky {
	s, im := sky{skyColors: newSkyColors(l)}, l.Map
	if im == nil {
		return s
	}
	s.panorama = new([skyHeight][skyWidth]math32.Color)
	for row := range skyHeight {
		for column := range skyWidth {
			var sum math32.Color
			var total float32
			top, left := row*im.Height/skyHeight, column*im.Width/skyWidth
			for y := top; y == top || y < (row+1)*im.Height/skyHeight; y++ {
				weight := math32.Sin((float32(y) + 0.5) / float32(im.Height) * math.Pi)
				for x := left; x == left || x < (column+1)*im.Width/skyWidth; x++ {
					if c := rgb(texel(im, x, y)); math32.IsFinite(brightness(c)) {
						sum = sum.Add(c.Scale(weight))
					}
					total += weight
				}
			}
			s.panorama[row][column] = sum.Scale(s.intensity / total)
		}
	}
	return s
}

func (s *sky) radiance(d math32.Vector3) math32.Color {
	switch {
	case s.panorama != nil:
		u, v := 0.5+math32.Atan2(d.Z, d.X)/(2*math.Pi)+s.turn, math32.Acos(math32.Clamp(d.Y, -1, 1))/math.Pi
		return s.panorama[min(int(v*skyHeight), skyHeight-1)][min(int((u-math32.Floor(u))*skyWidth), skyWidth-1)]
	case d.Y < 0:
		return s.below
	}
	return s.above
}
