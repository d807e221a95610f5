package nav_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
)

func TestADoorRebuildsOnlyItsTilesOfALoadedMesh(t *testing.T) {
	open, err := nav.Decode(bake(t, rooms(), nav.Options{TileCells: 32}).Encode())
	require.NoError(t, err)
	shut := with(t, open, door)
	assert.Equal(t, nav.Partial, status(shut, v3(-5, 0, 3), v3(5, 0, 3)))
	assert.Equal(t, nav.Complete, status(open, v3(-5, 0, 3), v3(5, 0, 3)))
	shared, all := shut.SharedTiles(open)
	assert.Equal(t, 2, all-shared, "the door is on the line between two tiles")
	assert.Same(t, shut, with(t, shut, door, door))

	q := nav.NewQuery(open)
	near, far := on(t, q, v3(-1, 0, 3)).Polygon, on(t, q, v3(-8, 0, -3)).Polygon
	assert.False(t, shut.Valid(near))
	assert.True(t, shut.Valid(far))
	assert.True(t, with(t, shut).Valid(near))
	assert.False(t, open.Valid(0))
}

func TestAMeshForgetsItsHistory(t *testing.T) {
	o := large
	o.TileCells = 40
	base, r := linked(t, bake(t, town(1, 50), o), nav.Link{From: v3(-9, 0, 0), To: v3(9, 0, 0)}), dice(1)
	var pool []nav.Volume
	for i := range 20 {
		pool = append(pool, nav.Box(v3(r.Float32()*40-20, 1, r.Float32()*40-20), v3(3, 1, 2), r.Float32(), []nav.Area{1, 2, nav.Blocked}[i%3]))
	}
	m := base
	for range 15 {
		r.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
		m = with(t, m, pool[:15]...)
		r.Shuffle(15, func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
		requireSame(t, with(t, base, pool[:15]...), m)
	}
	requireSame(t, base, with(t, m))
}

func TestObstaclesKeepTheAgentItsRadiusAway(t *testing.T) {
	base := bake(t, level{}.floor(-9, -9, 9, 9, 0).floor(-9, -9, 9, 9, 4), nav.Options{})
	const yaw = 0.5
	turn := math32.QuatAxisAngle(v3(0, 1, 0), yaw)
	q := nav.NewQuery(with(t, base, nav.Cylinder(v3(-4, 1, -4), 1, 1, nav.Blocked), nav.Box(v3(3, 1, 3), v3(3, 1, 0.2), yaw, nav.Blocked)))
	q.Reach = v3(3, 1, 3)
	for i := range 100 {
		sin, cos := math32.Sincos(float32(i))
		p := on(t, q, v3(-4+0.9*sin, 0, -4+0.9*cos)).Position
		assert.InDelta(t, 1.3+cell, across(p, v3(-4, 0, -4)), cell*1.5)
		inside := v3(3, 0, 3).Add(turn.Rotate(v3(2*sin, 0, 0)))
		assert.InDelta(t, 0.5+cell, across(on(t, q, inside).Position, inside), cell*1.5)
	}
	assert.Equal(t, v3(3, 4, 3), on(t, q, v3(3, 4, 3)).Position, "the storey above")
}
