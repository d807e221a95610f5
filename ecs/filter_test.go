package ecs_test

import (
	"reflect"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
)

func TestOrKeepsWhatPassesAnyFilter(t *testing.T) {
	w, e := populate(4)
	w.Add(e[0], frozen{})
	w.Add(e[1], selected{})
	w.Add(e[2], frozen{}, selected{})
	count := func(filters ...ecs.Filter) int { return ecs.NewDynamicQuery(w, nil, filters...).Len() }
	assert.Equal(t, 3, count(ecs.Or(ecs.With[frozen](), ecs.With[selected]())))
	assert.Equal(t, 3, count(ecs.Or(ecs.Or(ecs.Without[frozen]()), ecs.With[selected]())))
	assert.Equal(t, 4, count(ecs.Or(ecs.With[frozen](), ecs.Filter{})))
	assert.Zero(t, count(ecs.Or()))
	assert.Panics(t, func() { ecs.Or(ecs.IncludeDisabled()) })
	assert.Panics(t, func() { ecs.WithType(nil) })
}

func TestGetAndSingleMarkOnlyWhatTheyReturn(t *testing.T) {
	w, e := populate(3)
	tracker := ecs.NewTracker[position](w)
	q := ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[health]().Optional(), ecs.With[selected]())
	w.Add(e[0], selected{})
	w.Add(e[2], selected{})
	tracker.Clear()
	_, _, several := q.Single()
	_, found := q.Get(e[1])
	assert.False(t, several || found)
	assert.Empty(t, changed(tracker))

	w.Remove(e[0], reflect.TypeFor[selected]())
	only, row, ok := q.Single()
	assert.True(t, ok)
	assert.Equal(t, e[2], only)
	assert.Equal(t, ecs.Row2[position, health]{A: &position{X: 2}}, row)
	assert.Equal(t, e[2:], changed(tracker))
}

func TestADynamicQueryMarksTheTermsThatItWrites(t *testing.T) {
	w, e := populate(3)
	positions, velocities := ecs.NewTracker[position](w), ecs.NewTracker[velocity](w)
	positions.Clear()
	velocities.Clear()
	q := ecs.NewDynamicQuery(w, []ecs.Term{{Type: reflect.TypeFor[position](), Write: true}, {Type: reflect.TypeFor[velocity]()}})
	for c := range q.Chunks() {
		assert.Equal(t, []position{{X: 0}, {X: 1}, {X: 2}}, c.Column(0))
	}
	assert.Equal(t, e, changed(positions))
	assert.Empty(t, changed(velocities))
}
