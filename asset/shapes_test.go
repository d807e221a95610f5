package asset_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

func TestShapes(t *testing.T) {
	const pi = math.Pi
	for name, c := range map[string]struct {
		mesh         *asset.Mesh
		size         math32.Vector3
		area, volume float64
	}{
		"cube":            {asset.NewBox(asset.BoxOptions{}), vec3(1, 1, 1), 6, 1},
		"box":             {asset.NewBox(asset.BoxOptions{Size: vec3(2, -3, 4)}), vec3(2, 3, 4), 52, 24},
		"plane":           {asset.NewPlane(asset.PlaneOptions{Size: math32.Vec2(2, 5), Segments: 3}), vec3(2, 0, 5), 10, 0},
		"sphere":          {asset.NewSphere(asset.SphereOptions{Radius: 2}), vec3(4, 4, 4), 16 * pi, 32 * pi / 3},
		"cylinder":        {asset.NewCylinder(asset.CylinderOptions{Radius: 2, Height: 3}), vec3(4, 3, 4), 20 * pi, 12 * pi},
		"capsule":         {asset.NewCapsule(asset.CapsuleOptions{Radius: 1, Height: 5}), vec3(2, 5, 2), 10 * pi, 13 * pi / 3},
		"default capsule": {asset.NewCapsule(asset.CapsuleOptions{}), vec3(1, 2, 1), 2 * pi, 5 * pi / 12},
		"squat capsule":   {asset.NewCapsule(asset.CapsuleOptions{Radius: 1, Height: 1}), vec3(2, 2, 2), 4 * pi, 4 * pi / 3},
	} {
		t.Run(name, func(t *testing.T) {
			requireSound(t, asset.NewModel(asset.Primitive{Mesh: c.mesh}))
			assertNear(t, c.size.Scale(-0.5), c.mesh.Bounds().Min, 1e-5)
			assertNear(t, c.size.Scale(0.5), c.mesh.Bounds().Max, 1e-5)
			var area, volume float64
			for i := range c.mesh.TriangleCount() {
				normal := windingNormal(c.mesh, i)
				area += float64(normal.Length()) / 2
				volume += float64(normal.Dot(c.mesh.Positions[c.mesh.Indices[3*i]])) / 6
				checkShading(t, c.mesh, i)
			}
			assert.InDelta(t, c.area, area, 0.01*c.area)
			assert.InDelta(t, c.volume, volume, 0.02*c.volume)
			if c.volume > 0 {
				checkWatertight(t, c.mesh)
			}
		})
	}
}

// checkShading holds a triangle's normals and tangents to its positions and UVs.
func checkShading(t *testing.T, m *asset.Mesh, triangle int) {
	t.Helper()
	i := m.Indices[3*triangle:][:3]
	e1, e2 := m.Positions[i[1]].Sub(m.Positions[i[0]]), m.Positions[i[2]].Sub(m.Positions[i[0]])
	d1, d2 := m.UVs[i[1]].Sub(m.UVs[i[0]]), m.UVs[i[2]].Sub(m.UVs[i[0]])
	require.Negative(t, d1.Cross(d2), "the texture is mirrored")
	alongU := e1.Scale(d2.Y).AddScaled(e2, -d1.Y).Scale(1 / d1.Cross(d2)).Normalize()
	for _, v := range i {
		require.Greater(t, m.Normals[v].Dot(e1.Cross(e2).Normalize()), float32(0.98))
		require.Greater(t, m.Tangents[v].XYZ().Dot(alongU), float32(0.98))
		require.Equal(t, float32(1), m.Tangents[v].W)
		require.Equal(t, m.UVs[v], m.UVs[v].Max(math32.Vector2{}).Min(math32.Vec2(1, 1)))
	}
}

// checkWatertight wants every edge to be run along once in each direction.
func checkWatertight(t *testing.T, m *asset.Mesh) {
	t.Helper()
	edges := map[[2]math32.Vector3]int{}
	for i, from := range m.Indices {
		edges[[2]math32.Vector3{m.Positions[from], m.Positions[m.Indices[i-i%3+(i+1)%3]]}]++
	}
	for edge := range edges {
		require.Equal(t, 1, edges[[2]math32.Vector3{edge[1], edge[0]}], edge)
	}
}

func TestAnySegmentCountGivesASolid(t *testing.T) {
	for _, segments := range []int{-1, 1, 3, 5, 18} {
		checkWatertight(t, asset.NewSphere(asset.SphereOptions{Segments: segments}))
		checkWatertight(t, asset.NewCapsule(asset.CapsuleOptions{Segments: segments}))
	}
	assert.Equal(t, 4*1024, asset.NewCylinder(asset.CylinderOptions{Segments: math.MaxInt}).TriangleCount())
}
