package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRollingBackEightStepsAndReplayingGivesTheSameBits(t *testing.T) {
	g, err := newGame()
	require.NoError(t, err)
	defer g.physics.Close()
	play := func(from int, inputs func(int) input) (hashes [delay]uint64) {
		for i := range hashes {
			require.NoError(t, g.step(inputs(from+i)))
			hashes[i] = g.hash()
		}
		return hashes
	}
	var s state
	for step := 0; step < steps; step += delay {
		require.NoError(t, g.save(&s))
		start, first := g.hash(), play(step, inputAt)

		require.NoError(t, g.restore(&s))
		require.Equal(t, start, g.hash())
		require.NotEqual(t, first, play(step, func(int) input { return input{drop: true, x: 0.1} }))

		require.NoError(t, g.restore(&s))
		require.Equal(t, first, play(step, inputAt), "from step %d", step)
	}
	assert.Greater(t, g.score.hits, 20, "the balls must meet for the test to mean much")
	assert.Equal(t, lifetime/5, g.world.Len(), "and old ones must go")
}

func TestALatePlayerEndsWhereAPromptOneDoes(t *testing.T) {
	prompt, err := playPromptly()
	require.NoError(t, err)
	late, rollbacks, err := playLate()
	require.NoError(t, err)
	assert.Equal(t, prompt, late)
	assert.Equal(t, steps/5, rollbacks)
}
