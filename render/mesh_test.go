package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestAMeshChangesAndClosesWhileInFlight(t *testing.T) {
	g := newRig(t)
	m := g.mesh(&asset.Mesh{})
	g.scene.Add(render.InstanceOptions{Mesh: m, Material: g.flat})
	assert.Zero(t, g.draw().lit())

	data := quad()
	for _, c := range []math32.Color{red, green} {
		g.render()
		data.Colors = []math32.Color4{c.Alpha(1), c.Alpha(1), c.Alpha(1), c.Alpha(1)}
		require.NoError(t, m.Update(data))
		g.draw().shows(0, 0, c)
	}

	data.Indices[0] = 912
	oneLine(t, m.Update(data), "912")
	oneLine(t, m.Update(nil), "nil")
	g.draw().shows(0, 0, green)

	g.render()
	m.Close()
	assert.Zero(t, g.draw().lit())
	oneLine(t, m.Update(quad()), "closed")
}

func TestLinesAndPointsWithoutNormalsAreUnlit(t *testing.T) {
	g := newRig(t)
	want := math32.RGB(0.5, 0.25, 0.75) // by glTF, the base colour plus the emissive
	paint := g.pbr(asset.Material{BaseColor: opt.Of(math32.RGBA(0.5, 0.25, 0.25, 1)), Emissive: blue.Scale(0.5)})
	const half = 1.0 / side // of a pixel
	ends := []math32.Vector3{{X: -0.5 + half, Y: -0.25 + half}, {X: 0.5 + half, Y: 0.25 + half}}
	m := g.mesh(&asset.Mesh{Topology: asset.Points, Positions: ends, Indices: []uint32{0, 1}})
	g.scene.Add(render.InstanceOptions{Mesh: m, Material: paint})
	p := g.draw()
	assert.Equal(t, 2, p.lit())
	p.pixelIs(16, 39, want)

	require.NoError(t, m.Update(&asset.Mesh{Topology: asset.Lines, Positions: ends, Indices: []uint32{0, 1}}))
	g.frame.Environment.Sun = sunAt(0)
	g.frame.Environment.Sun.NoShadow = true
	g.fromAfar()
	p = g.draw()
	assert.InDelta(t, 40, p.lit(), 10, "devices differ in how wide a slanting line is")
	for n := range side * side {
		if p.RGBAAt(n%side, n/side).R != 0 {
			p.pixelIs(n%side, n/side, want)
		}
	}

	away := []math32.Vector3{{Z: -1}, {Z: -1}}
	require.NoError(t, m.Update(&asset.Mesh{Topology: asset.Points, Positions: ends, Normals: away, Indices: []uint32{0, 1}}))
	g.draw().pixelIs(16, 39, blue.Scale(0.5))
}
