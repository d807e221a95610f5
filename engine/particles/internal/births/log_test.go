package births

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
)

func TestAStillStreamIsOneBatchThatExpiresInOrder(t *testing.T) {
	var l Log
	for second := range 100 {
		l.Add(Batch{Count: 4, Time: float64(second), Interval: 0.25, Lifetime: math32.Vec2(1, 2), From: Origin(), To: Origin()})
	}
	l.Expire(99.9, 1000)
	assert.Equal(t, 8, l.Len(), "those born at 98, 98.25 and so on to 99.75")
	require.Len(t, l.Since(l.First()), 1)
	assert.Equal(t, 98.0, l.Since(l.First())[0].Since(l.First()).Time)

	l.Expire(99.9, 3)
	assert.Equal(t, 397, l.First(), "the limit takes the oldest")
	l.Expire(101.75, 1000)
	assert.Zero(t, l.Len())
	assert.Empty(t, l.Since(l.First()))
}

func TestAMovingStreamKeepsItsPathInBoundedMemory(t *testing.T) {
	var l Log
	at := func(x int) Pose { return PoseOf(math32.Mat4Translation(math32.Vec3(float32(x), 0, 0))) }
	for second := range 1000 {
		l.Add(Batch{Count: 5, Time: float64(second), Interval: 0.2, Lifetime: math32.Vec2(10, 10), From: at(5 * second), To: at(5*second + 4)})
		l.Expire(float64(second+1), 1000)
	}
	assert.Less(t, cap(l.batches), 64)
	rest := l.Since(4993)
	require.Len(t, rest, 2)
	assert.Equal(t, 2, rest[0].Since(4993).Count)
	assert.InDelta(t, 4993, rest[0].Since(4993).From.Position.X, 1e-3, "each was born at its serial number")
}
