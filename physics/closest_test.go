package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

var anyDistance = float32(math.Inf(1))

func TestTheClosestPointOfBoxesAndBalls(t *testing.T) {
	r, rng := newRig(t, physics.Options{}), rand.New(rand.NewPCG(5, 5))
	half, centres := v3(0.3, 0.4, 0.5), map[physics.Body]vec{}
	for i := range 200 {
		at := scatter(rng, 20)
		centres[r.add(options{Shape: box(half.X, half.Y, half.Z), Position: at, Motion: [2]physics.Motion{physics.Static}[i%2]})] = at
	}
	for range 300 {
		from, want := scatter(rng, 25), physics.Hit{Distance: anyDistance}
		for b, at := range centres {
			if on := from.Max(at.Sub(half)).Min(at.Add(half)); on.Distance(from) < want.Distance {
				want = physics.Hit{Body: b, Distance: on.Distance(from), Point: on, Normal: from.Sub(on).Normalize()}
			}
		}
		point, ok, err := r.ClosestPoint(from, anyDistance, anything)
		require.True(t, ok, err)
		ball, ok, err := r.Closest(physics.Probe{Shape: sphere(0.01), Position: from}, want.Distance, anything)
		require.True(t, ok, err)
		ball.Distance += 0.01
		for _, got := range []physics.Hit{point, ball} {
			require.Equal(t, want.Body, got.Body)
			require.InDelta(t, want.Distance, got.Distance, 1e-3)
			require.Less(t, want.Point.Distance(got.Point)+want.Normal.Distance(got.Normal), float32(0.03))
		}
		_, ok, err = r.ClosestPoint(from, 0.99*want.Distance, anything)
		require.False(t, ok, err)
		next, _, _ := r.ClosestPoint(from, anyDistance, physics.QueryFilter{Ignore: want.Body})
		require.NotEqual(t, want.Body, next.Body)
	}
	assert.Zero(t, testing.AllocsPerRun(2, func() { _, _, _ = r.ClosestPoint(vec{}, anyDistance, anything) }))
	_, _, err := r.ClosestPoint(vec{}, -1, anything)
	assert.ErrorContains(t, err, "distance of zero or more")
}

func TestShapesThatOverlapShareTheirClosestPoint(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	for i := range 400 {
		a := physics.Placed{Shape: assortment[i%5], Position: scatter(rng, 0.2)}
		b := physics.Placed{Shape: assortment[i/5%5], Position: scatter(rng, 0.05).Add(a.Position)}
		hit, err := a.Closest(physics.Probe(b))
		require.NoError(t, err)
		require.Equal(t, physics.Hit{Point: hit.Point}, hit)
		for _, shape := range []physics.Placed{a, b} {
			speck, err := shape.Closest(physics.Probe{Shape: sphere(0.002), Position: hit.Point})
			require.NoError(t, err)
			require.Zero(t, speck.Distance, "shapes %d and %d", i%5, i/5%5)
		}
	}
}

func TestTheClosestPointOfASurface(t *testing.T) {
	field := must(physics.NewHeightField(make([]float32, 41*41), physics.HeightFieldOptions{Columns: 41}))
	quad := must(physics.NewMesh([]vec{{}, {Z: 40}, {X: 40}, {X: 40, Z: 40}}, []uint32{0, 1, 2, 1, 3, 2}))
	for _, shape := range []*physics.Shape{field, quad} {
		for _, side := range []float32{1, -1} {
			hit, err := physics.Placed{Shape: shape, Position: v3(0, 1, 0)}.Closest(physics.Probe{Shape: sphere(0.5), Position: v3(13.3, 1+3*side, 7.2)})
			require.NoError(t, err)
			assert.InDelta(t, 2.5, hit.Distance, 1e-4)
			assert.Less(t, hit.Point.Distance(v3(13.3, 1, 7.2))+hit.Normal.Distance(v3(0, side, 0)), float32(1e-3))
		}
	}
}

func TestAPlacedShapeAnswersAsABodyDoes(t *testing.T) {
	rng, hits := rand.New(rand.NewPCG(7, 7)), 0
	for i := range 300 {
		r := newRig(t, physics.Options{})
		placed := physics.Placed{Shape: assortment[i%6], Position: scatter(rng, 5), Rotation: math32.QuatAxisAngle(scatter(rng, 1).Normalize(), 2)}
		r.add(options{Shape: placed.Shape, Position: placed.Position, Rotation: placed.Rotation})
		probe, all := physics.Probe{Shape: assortment[i/6%6], Position: placed.Position.Add(scatter(rng, 2))}, physics.QueryFilter{Sensors: true}
		ray := math32.Ray{Origin: probe.Position, Direction: placed.Position.Add(scatter(rng, 0.5)).Sub(probe.Position)}
		var want, got [3]physics.Hit
		var found bool
		want[0], _ = r.CastRay(ray, 9, all)
		want[1], _, _ = r.CastShape(probe, ray.Direction, 9, all)
		want[2], _, _ = r.Closest(probe, 9, all)
		got[0], found, _ = placed.CastRay(ray, 9)
		got[1], _, _ = placed.CastShape(probe, ray.Direction, 9)
		got[2], _ = placed.Closest(probe)
		require.Equal(t, want[0].Body != 0, found)
		for j := range want {
			if want[j].Body != 0 {
				want[j].Body, hits = 0, hits+1
			}
		}
		require.Equal(t, want, got)
	}
	assert.Greater(t, hits, 700)
	_, _, err := physics.Placed{}.CastRay(math32.Ray{Direction: down}, 1)
	assert.ErrorIs(t, err, physics.ErrInvalid)
}

func TestARayCanReportWhatItStartsIn(t *testing.T) {
	inside := physics.QueryFilter{Inside: true}
	for i, shape := range assortment {
		r := newRig(t, physics.Options{})
		floor, body := r.floor(), r.add(options{Shape: shape, Position: v3(0, 5, 0)})
		ray := math32.Ray{Origin: v3(0, 5, 0), Direction: down}
		if i == 2 {
			ray.Origin.Y = 4.6 // in the capsule's lower cap
		}
		hit, _ := r.CastRay(ray, 9, inside)
		assert.Equal(t, body, hit.Body)
		assert.Less(t, hit.Distance+hit.Point.Distance(ray.Origin)+hit.Normal.Distance(down.Neg()), float32(1e-5))
		assert.Len(t, r.CastRayAll(nil, ray, 9, inside), 2)
		hit, _ = r.CastRay(ray, 9, anything)
		assert.Equal(t, floor, hit.Body, "unless asked, it passes out")
		hit, _ = r.CastRay(math32.Ray{Origin: v3(0, 4, 0), Direction: down}, 9, inside)
		assert.Equal(t, floor, hit.Body, "what lies behind it is not hit")
	}
}
