package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func TestAResumedWorldReportsNoContactTwice(t *testing.T) {
	w, err := physics.NewWorld(physics.Options{})
	require.NoError(t, err)
	defer w.Close()
	cube, err := physics.NewBox(math32.Vec3(1, 1, 1))
	require.NoError(t, err)
	add := func(x, y float32, motion physics.Motion) physics.Body {
		b, err := w.AddBody(physics.BodyOptions{Shape: cube, Position: math32.Vec3(x, y, 0), Motion: motion, Listen: physics.ListenStay})
		require.NoError(t, err)
		return b
	}
	floor, sleeper := add(0, 0, physics.Static), add(0, 1, physics.Dynamic)
	shelf, crate := add(5, 0, physics.Static), add(5, 1, physics.Dynamic)
	touches := []physics.Touch{{A: sleeper, B: floor}, {A: shelf, B: crate}, {A: floor, B: crate}, {B: crate}, {B: crate}}
	require.NoError(t, w.Resume(touches, []physics.Body{sleeper}))
	assert.NotEqual(t, touches[3].B, touches[4].B, "each missing body has a handle of its own")
	assert.Len(t, w.Touches(), len(touches))

	var saved, stored physics.Snapshot
	w.Save(&saved)
	data, err := saved.MarshalBinary()
	require.NoError(t, err)
	require.NoError(t, stored.UnmarshalBinary(data))
	require.NoError(t, w.Restore(&stored))

	require.NoError(t, w.Step(1.0/60))
	kinds := map[physics.ContactKind]int{}
	for _, c := range w.Contacts() {
		kinds[c.Kind]++
	}
	assert.Equal(t, map[physics.ContactKind]int{physics.Stay: 1, physics.Exit: 3}, kinds)
	assert.Equal(t, touches[:2], w.Touches())
	state, _ := w.BodyState(sleeper)
	assert.False(t, state.Awake)
}
