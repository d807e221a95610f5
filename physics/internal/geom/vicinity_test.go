package geom

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

func TestListedTrianglesAreThoseOfTheTree(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, cells := range []uint32{20, 260} { // the larger has runs
		var vertices []vec
		var indices []uint32
		for v := range (cells + 1) * (cells + 1) {
			i, j := v/(cells+1), v%(cells+1)
			if vertices = append(vertices, math32.Vec3(float32(i), rng.Float32(), float32(j))); i < cells && j < cells {
				indices = append(indices, v, v+1, v+cells+1, v+1, v+cells+2, v+cells+1)
			}
		}
		mesh, _ := NewMesh(vertices, indices)
		point := func(size float32) vec { return math32.Vec3(rng.Float32(), rng.Float32(), rng.Float32()).Scale(size) }
		listed := 0
		for range 2000 {
			var v wide.Vicinity
			low := point(1).Mul(math32.Vec3(float32(cells), 1, float32(cells)))
			mesh.Survey(&v, &wide.Walk{}, math32.Box3{Min: low, Max: low.Add(point(1))}.Expand(0.2))
			box := math32.Box3{Min: low, Max: low.Add(point(0.5))}
			if ids, _ := mesh.Listed(&v, &box); len(ids) > 0 {
				listed++
			}
			require.Equal(t, mesh.AppendParts([]int32{}, &wide.Walk{}, box), mesh.AppendParts([]int32{}, &wide.Walk{Near: &v}, box))
		}
		require.Greater(t, listed, 200)
	}
}
