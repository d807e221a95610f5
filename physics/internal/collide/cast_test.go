package collide

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// The distance along a straight path is convex, so a search by thirds finds whether it reaches zero, and halving finds when.
func firstTouch(gapAt func(time float32) float32) (time, least float32) {
	low, high := float32(0), float32(1)
	for range 30 {
		if a, b := (2*low+high)/3, (low+2*high)/3; gapAt(a) <= gapAt(b) {
			high = b
		} else {
			low = a
		}
	}
	least, low = gapAt(high), 0
	for range 24 {
		if middle := (low + high) / 2; gapAt(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return high, least
}

func TestACastStopsWhereTheDistanceFirstVanishes(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	point := func(size float32) vec {
		return math32.Vec3(rng.Float32()-0.5, rng.Float32()-0.5, rng.Float32()-0.5).Scale(2 * size)
	}
	hull, err := geom.NewHull([]vec{point(0.6), point(0.6), point(0.6), point(0.6), point(0.6), point(0.6), point(0.6)})
	require.NoError(t, err)
	shapes := []geom.Shape{geom.NewSphere(0.3), geom.NewCapsule(0.2, 0.5), geom.NewBox(math32.Vec3(0.2, 0.3, 0.5)), geom.NewCylinder(0.3, 0.4), hull}
	hits := 0
	for round := range 3000 {
		triangle, _ := geom.NewMesh([]vec{point(1), point(1), point(1)}, []uint32{0, 1, 2})
		target := &triangle
		if kind := round / len(shapes) % (2 * len(shapes)); kind < len(shapes) {
			target = &shapes[kind]
		}
		from := point(1).Normalize().Scale(3)
		m := Mover{Shape: &shapes[round%len(shapes)], Motion: point(1).Sub(from).Scale(1 + rng.Float32())}
		m.Frame.Set(from, math32.Quaternion{X: rng.Float32(), Y: rng.Float32(), Z: rng.Float32(), W: rng.Float32() - 0.5}.Normalize())
		if round%3 == 0 {
			m.Shrink(0.01, &geom.Shape{})
		}
		every := func(_, _ int32) bool { return true }
		impact, hit := Cast(target, &m, 1, every)

		var c piece
		if c.load(target, 0, 0, every); c.shape == nil && c.triangle.Normal().Dot(from.Sub(c.triangle.Corners[0])) < 0 {
			require.False(t, hit, "round %d starts behind", round)
			continue
		}
		gapAt := func(time float32) float32 {
			frame := m.Frame
			frame[3] = from.AddScaled(m.Motion, time)
			_, gap := c.nearest(m.Shape, &frame)
			return gap
		}
		switch time, least := firstTouch(gapAt); {
		case least <= 0:
			hits++
			require.True(t, hit, "round %d", round)
			require.LessOrEqual(t, impact.Fraction, time+1e-4, "round %d", round)
			require.InDelta(t, 0, gapAt(impact.Fraction), 2*castGap, "round %d", round)
		case least > 2*castGap:
			require.False(t, hit, "round %d", round)
		}
	}
	require.Greater(t, hits, 500)
}
