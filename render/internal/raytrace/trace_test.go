package raytrace

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

func point(r *rand.Rand) math32.Vector3 {
	return math32.Vec3(2*r.Float32()-1, 2*r.Float32()-1, 2*r.Float32()-1)
}

func TestATreeFindsWhatTryingEveryTriangleDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	triangles := make([]Triangle, 500)
	for i := range triangles {
		at := point(r).Scale(float32(i % 4)) // a quarter of them are in one heap
		triangles[i] = Triangle{[3]math32.Vector3{at, at.Add(point(r)), at.Add(point(r))}, i%5 == 0}
	}
	keep := func(h Hit) bool { return h.Triangle%2 == 0 }
	tree, hits := New(triangles), 0
	for range 2000 {
		from, d, reach := point(r).Scale(4), point(r).Normalize(), 6*r.Float32()
		want := Hit{Distance: reach, Triangle: -1}
		for _, f := range tree.faces {
			if h, ok := f.meet(from, d, want.Distance); ok && (!f.doubtful || keep(h)) {
				want = h
			}
		}
		got, found := tree.Nearest(from, d, reach, keep)
		require.Equal(t, want.Triangle >= 0, found)
		require.Equal(t, found, tree.Blocked(from, d, reach, keep))
		if found {
			hits++
			require.Equal(t, want, got)
			c := triangles[got.Triangle].Corners
			on := c[0].Scale(1-got.U-got.V).AddScaled(c[1], got.U).AddScaled(c[2], got.V)
			assert.InDelta(t, 0, on.Distance(from.AddScaled(d, got.Distance)), 1e-3)
		}
	}
	assert.Greater(t, hits, 200)
}

func TestNoRaySlipsOutOfAClosedMeshAtAVertex(t *testing.T) {
	mesh := asset.NewSphere(asset.SphereOptions{})
	triangles := make([]Triangle, mesh.TriangleCount())
	for i, index := range mesh.Indices {
		triangles[i/3].Corners[i%3] = mesh.Positions[index]
	}
	tree := New(triangles)
	for _, p := range mesh.Positions {
		h, found := tree.Nearest(math32.Vector3{}, p.Normalize(), 9, nil)
		require.True(t, found && h.Back, p)
	}
}
