package nav_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/nav"
)

func TestPolygonsAndEdgesCoverTheFloorOnce(t *testing.T) {
	// The floor is on the grid, so a cell of ledge and two of radius leave a square of 8.1 m.
	m := bake(t, level{}.floor(0, 0, 9, 9, 0), nav.Options{TileCells: 32})
	var area, walls, seams float32
	for p := range m.Polygons() {
		for i := 2; i < len(p.Corners); i++ {
			area += p.Corners[i-1].Sub(p.Corners[0]).Cross(p.Corners[i].Sub(p.Corners[0])).Y / 2
		}
	}
	for e := range m.Edges() {
		if e.Wall {
			walls += e.A.Distance(e.B)
		} else {
			seams += e.A.Distance(e.B)
		}
	}
	assert.InDelta(t, 8.1*8.1, area, 0.01)
	assert.InDelta(t, 4*8.1, walls, 0.01)
	assert.InDelta(t, 2*8.1, seams, 0.01)
	assert.InDelta(t, 0, m.Bounds().Min.Distance(v3(0.45, 0, 0.45)), 0.001)
}

func TestEdgesFollowTheGround(t *testing.T) {
	ridge := level{}.quad(v3(1, 0, 1), v3(1, 0, 4), v3(7, 3, 4), v3(7, 3, 1)).quad(v3(7, 3, 1), v3(7, 3, 4), v3(13, 0, 4), v3(13, 0, 1))
	for e := range bake(t, ridge, nav.Options{}).Edges() {
		p := e.A.Lerp(e.B, 0.5)
		assert.InDelta(t, 3-max(p.X-7, 7-p.X)/2, p.Y, 0.1)
	}
}

func TestCrossingsLeaveOutLinksWithNoGround(t *testing.T) {
	all := slices.Collect(linked(t, bake(t, rooms(), nav.Options{}), nav.Link{To: v3(0, 50, 0)}, vault).Crossings())
	assert.Len(t, all, 1)
	assert.Equal(t, vault, all[0].Link)
}
