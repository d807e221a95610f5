package geom_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// Points on a coarse grid are repeated, collinear and coplanar, as those of models are.
func TestHullsAreClosedAndHoldTheirPoints(t *testing.T) {
	for seed := range uint64(400) {
		rng := rand.New(rand.NewPCG(seed, 0))
		grid, turn := []int{3, 5, 1000}[seed%3], math32.QuatEuler(float32(seed%2), float32(seed%4), 0)
		points := make([]math32.Vector3, 20+rng.IntN(200))
		for i := range points {
			p := math32.Vec3(float32(rng.IntN(grid)), float32(rng.IntN(grid)), float32(rng.IntN(grid))).Scale(1 / float32(grid))
			points[i] = turn.Rotate(p).Add(math32.Vec3(float32(seed%5), 0, 0))
		}
		corners, err := geom.Wrap(points, geom.MaxVertices)
		require.NoError(t, err)
		hull, err := geom.NewHull(corners)
		require.NoError(t, err)
		poly := hull.Poly
		require.Equal(t, 2, len(poly.Vertices)-len(poly.Edges)+len(poly.Faces), "Euler's formula, seed %d", seed)
		var outside, offFace float32
		for i, face := range poly.Faces {
			for _, p := range points {
				outside = max(outside, face.Normal.Dot(p.Sub(hull.Center))-face.Offset)
			}
			for _, v := range poly.Corners(i) {
				offFace = max(offFace, face.Offset-face.Normal.Dot(poly.Vertices[v]))
			}
		}
		require.Less(t, max(outside, offFace), float32(0.002), "seed %d", seed)

		few, err := geom.Wrap(points, 6)
		require.NoError(t, err)
		require.LessOrEqual(t, len(few), 6)
	}
}
