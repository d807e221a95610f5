package ecs_test

import (
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
)

func TestDisabledEntitiesAreSeenOnlyByThoseWhoAsk(t *testing.T) {
	w, e := populate(3)
	w.Add(e[2], ecs.Disabled{})
	read := ecs.Read[position]()
	assert.Equal(t, 2, ecs.NewQuery1(w, read).Len())
	assert.Equal(t, 3, ecs.NewQuery1(w, read, ecs.IncludeDisabled()).Len())
	assert.Equal(t, 1, ecs.NewQuery1(w, read, ecs.With[ecs.Disabled]()).Len())
	assert.Equal(t, 3, ecs.NewQuery2(w, read, ecs.Read[ecs.Disabled]().Optional()).Len())

	enabled, all := ecs.NewTracker[position](w), ecs.NewTracker[position](w, ecs.IncludeDisabled())
	assert.Equal(t, e[:2], changed(enabled))
	assert.Equal(t, e, changed(all))
	ecs.StoreOf[position](w).Write(e[2])
	assert.Empty(t, changed(enabled))
	assert.Equal(t, e[2:], changed(all))
}
