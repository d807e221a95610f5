package particles_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

func TestAReplayAddsOnlyTheBurstsThatAreNew(t *testing.T) {
	st := newStage(t, engine.Options{})
	id := st.spawn(st.counter())
	st.Run(1)
	var early scene.Snapshot
	require.NoError(t, st.scene().Snapshot(&early))
	emit := func(counts ...int) {
		st.onStep = func(ctx *script.Context) {
			for _, count := range counts {
				if ctx.Scene().Steps() == 3 {
					particles.Emit(ctx, id, count)
				}
			}
		}
	}
	replay := func(counts ...int) int {
		emit(counts...)
		now := st.scene().Steps()
		require.NoError(t, st.scene().Restore(&early))
		for st.scene().Steps() < now {
			require.NoError(t, st.Engine().Step())
		}
		st.Run(1)
		return st.count()
	}
	emit(2)
	st.Run(5)
	assert.Equal(t, 2, replay(3), "a corrected count is the same burst")
	assert.Equal(t, 4, replay(2, 2))
	assert.Equal(t, 4, replay())
	assert.Equal(t, 4, replay(2, 2))

	require.NoError(t, st.scene().Restore(&early))
	st.Run(5)
	assert.Equal(t, 8, st.count(), "frames that go on from a checkpoint are no replay")
}
