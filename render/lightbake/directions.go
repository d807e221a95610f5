package lightbake

import (
	"math"
	"math/rand/v2"

	"github.com/ingot3d/ingot/math32"
)

// fibonacci returns directions that are spread evenly over the sphere.
func fibonacci(count int) []math32.Vector3 {
	all := make([]math32.Vector3, count)
	for i := range all {
		_, turn := math.Modf(float64(i) * math.Phi)
		all[i] = about(math32.Vec3(0, 1, 0), 1-(2*float32(i)+1)/float32(count), float32(turn))
	}
	return all
}

// about returns the direction that has a cosine with an axis, and is a share of a turn round it.
func about(axis math32.Vector3, cosine, turn float32) math32.Vector3 {
	across, sine := axis.Perpendicular(), math32.Sqrt(max(1-cosine*cosine, 0))
	y, x := math.Sincos(2 * math.Pi * float64(turn))
	return axis.Scale(cosine).AddScaled(across, sine*float32(x)).AddScaled(axis.Cross(across), sine*float32(y))
}

// r2 is Roberts's sequence, any start of which is spread evenly over the unit square.
func r2(i int) (u, v float32) {
	const plastic = 1.324717957244746
	_, x := math.Modf(0.5 + float64(i)/plastic)
	_, y := math.Modf(0.5 + float64(i)/(plastic*plastic))
	return float32(x), float32(y)
}

// random is seeded for each probe, so that a bake does not depend on its workers.
type random struct{ rand.PCG }

// share is from 0 up to 1.
func (r *random) share() float32 { return float32(r.Uint64()>>40) * 0x1p-24 }

// rotation returns the images of the three axes.
func (r *random) rotation() (x, y, z math32.Vector3) {
	y = about(math32.Vec3(0, 1, 0), 2*r.share()-1, r.share())
	x = about(y, 0, r.share())
	return x, y, x.Cross(y)
}
