package view

import (
	"math"
	"sync"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/texture"
)

// albedoTable holds the share of an even sky that a GGX surface reflects, as a factor of its
// reflectance head on (red) and a constant (green). The view's cosine runs across, and roughness down.
var albedoTable = sync.OnceValue(func() *asset.Image {
	const side = 32
	return texture.FloatImage("albedo table", side, side, func(x, y int) (r, g, b float32) {
		scale, bias := specularAlbedo(max(float64(x)/(side-1), 0.01), float64(y)/(side-1))
		return float32(scale), float32(bias), 0
	})
})

// specularAlbedo integrates the lobe over half vectors that are spread as its facets are.
func specularAlbedo(nv, roughness float64) (scale, bias float64) {
	const samples, goldenAngle = 256, 2.39996323
	a2, sine := math.Pow(roughness, 4), math.Sqrt(1-nv*nv)
	for i := range samples {
		u := (float64(i) + 0.5) / samples
		nh2 := (1 - u) / (1 + (a2-1)*u)
		nh := math.Sqrt(nh2)
		vh := sine*math.Sqrt(max(1-nh2, 0))*math.Cos(float64(i)*goldenAngle) + nv*nh
		if nl := 2*vh*nh - nv; nl > 0 {
			weight := 2 * nl * vh / nh / (nl*math.Sqrt(nv*nv*(1-a2)+a2) + nv*math.Sqrt(nl*nl*(1-a2)+a2)) / samples
			x := 1 - vh
			grazing := x * x * x * x * x
			scale, bias = scale+weight*(1-grazing), bias+weight*grazing
		}
	}
	return scale, bias
}
