package ecs_test

import (
	"reflect"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
)

func TestComponentsAreReachedByRunTimeType(t *testing.T) {
	w, typ, unmet := ecs.NewWorld(), reflect.TypeFor[health](), reflect.TypeFor[label]()
	e, tracker := w.Spawn(health(3), frozen{}), ecs.NewTracker[health](w)
	changed(tracker)
	var all []any
	for _, value := range w.Components(e) {
		all = append(all, value)
	}
	assert.Equal(t, []any{new(health(3)), &frozen{}}, all)
	assert.Same(t, ecs.StoreOf[health](w).Read(e), w.Read(e, typ))
	assert.Empty(t, changed(tracker))
	assert.Same(t, w.Read(e, typ), w.Write(e, typ))
	assert.Equal(t, []ecs.Entity{e}, changed(tracker))

	assert.Nil(t, w.Write(e, unmet))
	assert.False(t, w.Remove(e, unmet))
	assert.True(t, w.Remove(e, typ))
	assert.Nil(t, w.Read(e, typ))
	assert.False(t, w.Remove(ecs.None, typ))
}
