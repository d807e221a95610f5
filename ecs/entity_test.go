package ecs

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASlotOutOfGenerationsIsRetired(t *testing.T) {
	w := NewWorld()
	first := w.Spawn()
	w.Destroy(first)
	w.free[0] = makeEntity(uint32(first), math.MaxUint32) // four billion reuses on

	last := w.Spawn()
	assert.True(t, w.Destroy(last))
	assert.NotEqual(t, first.Index(), w.Spawn().Index())
	assert.False(t, w.Alive(first) || w.Alive(last))
}
