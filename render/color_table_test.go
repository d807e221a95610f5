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

func gridOf(n int, f func(r, g, b float32) math32.Vector3) asset.ColorSamples {
	s := asset.ColorSamples{Size: n, Max: math32.Vec3(1, 1, 1)}
	for i := range n * n * n {
		s.Entries = append(s.Entries, f(float32(i%n)/float32(n-1), float32(i/n%n)/float32(n-1), float32(i/n/n)/float32(n-1)))
	}
	return s
}

func TestGrading(t *testing.T) {
	g := newRig(t)
	air := &g.frame.Environment
	grade := func(table asset.ColorTable) {
		var err error
		air.Grade, err = g.NewColorTable(&table)
		require.NoError(t, err)
	}
	const n = 16
	var patches []render.Instance
	for i := range uint32(n * n) {
		at := placed((float32(i%n)+0.5)*2/n-1, (float32(i/n)+0.5)*2/n-1, 0, 2.0/n)
		patches = append(patches, g.patch(math32.Hex(i<<16|i*37%256<<8|i*101%256).Scale(1.1), at))
	}
	air.ToneMap = render.ToneMapNeutral
	plain := g.draw()
	for _, size := range []int{2, 33} {
		grade(asset.ColorTable{Grid: gridOf(size, math32.Vec3)})
		assert.LessOrEqual(t, farthest(plain, g.draw()), 1)
	}

	// The curve inverts red, and the grid, over twice the range, then moves each channel on by one.
	table := asset.ColorTable{
		Curve: asset.ColorSamples{Size: 2, Max: math32.Vec3(1, 1, 1), Entries: []math32.Vector3{{X: 1}, {Y: 1, Z: 1}}},
		Grid:  gridOf(5, func(r, g, b float32) math32.Vector3 { return math32.Vec3(b, r, g).Scale(2) }),
	}
	table.Grid.Max = math32.Vec3(2, 2, 2)
	grade(table)
	check := func(before, after picture, strength float64) {
		for i := 0; i < len(before.Pix); i += 4 {
			c := before.Pix[i:]
			for j, want := range [...]uint8{c[2], 255 - c[0], c[1]} {
				require.InDelta(t, float64(c[j])*(1-strength)+float64(want)*strength, float64(after.Pix[i+j]), 1.5)
			}
		}
	}
	check(plain, g.draw(), 1)
	air.GradeStrength = opt.Float(0.25)
	check(plain, g.draw(), 0.25)
	assertNoAllocations(t, func() { _ = g.Render(g.frame) })

	for _, p := range patches {
		g.scene.Remove(p)
	}
	air.Background = opt.Of(math32.RGB(0.1, 0.9, 0.4))
	flat := g.draw()
	assert.Zero(t, g.Stats().DrawCalls)
	air.Grade.Close()
	check(g.draw(), flat, 0.25)

	_, err := g.NewColorTable(&asset.ColorTable{Grid: asset.ColorSamples{Size: 3}})
	oneLine(t, err, "0 entries", "needs 27")
}
