package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// A mesh this large keeps its triangles in runs, and its indices in two parts.
func TestAHugeMeshActsAsASmallOne(t *testing.T) {
	const cells, unused = 260, 1<<20 - 30_000
	vertices := make([]math32.Vector3, unused)
	var indices []uint32
	for i := range uint32((cells + 1) * (cells + 1)) {
		x, z, v := i/(cells+1), i%(cells+1), unused+i
		if vertices = append(vertices, v3(float32(x), 0, float32(z))); x < cells && z < cells {
			indices = append(indices, v, v+1, v+cells+1, v+1, v+cells+2, v+cells+1)
		}
	}
	mesh, err := physics.NewMesh(vertices, indices)
	require.NoError(t, err)
	mirrored, err := mesh.Scaled(v3(-1, 1, 1))
	require.NoError(t, err)
	r := newRig(t, physics.Options{})
	r.add(options{Shape: mesh, Motion: physics.Static})
	r.add(options{Shape: mirrored, Motion: physics.Static})

	rng := rand.New(rand.NewPCG(4, 4))
	for range 300 {
		x, z, half := rng.IntN(cells), rng.IntN(cells), rng.IntN(2)
		within := 0.3 + 0.4*float32(half)
		above, triangle := v3((float32(x)+within)*float32(1-2*rng.IntN(2)), 2, float32(z)+within), 2*(x*cells+z)+half
		hit, ok := r.CastRay(math32.Ray{Origin: above, Direction: down}, 5, anything)
		require.True(t, ok)
		require.Equal(t, triangle, hit.Part)
		hit, ok, err = r.CastShape(physics.Probe{Shape: sphere(0.1), Position: above}, down, 5, anything)
		require.NoError(t, err)
		require.True(t, ok)
		require.Equal(t, triangle, hit.Part)
		require.InDelta(t, 1.9, hit.Distance, 0.01)
	}

	puck := r.add(options{Shape: box(0.4, 0.1, 0.4), Position: v3(105, 0.1, 50), Velocity: v3(10, 0, 7), Surface: physics.Surface{Friction: opt.Float(0)}})
	r.step(120)
	assert.InDelta(t, 0, r.Position(puck).Distance(v3(125, 0.1, 64)), 0.05, "it catches on no seam")
}
