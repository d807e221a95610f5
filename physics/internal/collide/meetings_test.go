package collide

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

func (d dice) compound(count int) *geom.Shape {
	parts := make([]geom.Part, count)
	for i := range parts {
		shape := d.shape(geom.Kind(d.IntN(int(geom.Compound))))
		parts[i] = geom.Part{Shape: shape, Pose: geom.Pose{Position: d.direction(), Rotation: d.rotation()}, Volume: shape.Volume}
	}
	s := geom.NewCompound(parts, geom.Centroid(parts))
	return &s
}

func TestPartsThatAreNotListedAreAsFarApartAsIsSaid(t *testing.T) {
	d, s, q := newDice(7), &Scratch{}, &Meetings{}
	var near, far int
	for round := range 1500 {
		a, b := d.compound(1+d.IntN(10)), d.compound(1+d.IntN(10))
		if round%3 == 0 {
			b = b.Parts[0].Shape
		}
		pose := geom.Pose{Position: d.direction().Scale(d.between(1, 5)), Rotation: d.rotation()}
		asked := map[[2]int32]bool{}
		q.Reset()
		listed := s.List(q, a, b, pose, func(i, j int32) bool { asked[[2]int32{i, j}] = true; return true })
		near, far = near+len(asked), far+positive(listed.gap-2*lookout)
		for i := range a.PartCount() {
			for j := range b.PartCount() {
				var c piece
				c.place(a, i)
				part, at := b.Part(j, pose)
				frame := at.Frame()
				if _, gap := c.nearest(part, &frame); !asked[[2]int32{i, j}] {
					require.GreaterOrEqual(t, gap, math32.Max(listed.gap, lookout)-1e-3, "round %d", round)
				}
			}
		}
	}
	require.Greater(t, near, 1000)
	require.Greater(t, far, 100)
}
