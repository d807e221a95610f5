package math32_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
)

func TestBox2(t *testing.T) {
	a, b, far := math32.Rect(1, 2, 4, 2), math32.Rect(3, 3, 5, 5), math32.Rect(6, 0, 1, 1)
	assert.Equal(t, math32.Vec2(3, 3), a.Center())
	assert.Equal(t, math32.Rect(1, 2, 7, 6), a.Union(b))
	assert.Equal(t, math32.Rect(3, 3, 2, 1), a.Intersect(b))
	assert.Equal(t, math32.Rect(0, 1, 6, 4), a.Expand(1))
	assert.True(t, a.Overlaps(b) && a.Contains(math32.Vec2(5, 4)))
	assert.False(t, a.Overlaps(far) || a.Contains(math32.Vec2(5, 4.1)))
	assert.True(t, a.Intersect(far).IsEmpty())
	assert.Zero(t, a.Intersect(far).Size())
}
