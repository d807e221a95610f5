package ecs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
)

func TestCopySharesNothingAndRewritesEntities(t *testing.T) {
	type patrol struct {
		stops map[string][]ecs.Entity
		cache int `ecs:"transient"`
	}
	var w ecs.World
	original := &patrol{map[string][]ecs.Entity{"hall": {1, ecs.None}}, 7}

	same, err := w.Copy(original, nil)
	require.NoError(t, err)
	require.Equal(t, original, same)
	same.(*patrol).stops["hall"][0] = 5

	moved, err := w.Copy(original, func(e ecs.Entity) ecs.Entity { return e + 1 })
	require.NoError(t, err)
	assert.Equal(t, &patrol{map[string][]ecs.Entity{"hall": {2, ecs.None}}, 7}, moved)
	assert.Equal(t, []ecs.Entity{1, ecs.None}, original.stops["hall"])

	_, err = w.Copy(&struct{ next *int }{}, nil)
	assert.ErrorIs(t, err, ecs.ErrNotCloneable)
	assert.Panics(t, func() { _, _ = w.Copy(*original, nil) })
}
