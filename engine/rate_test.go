package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

type stepCounter struct {
	Steps int
	Time  float64
}

func (c *stepCounter) OnFixedUpdate(ctx *script.Context) { c.Steps, c.Time = c.Steps+1, ctx.Time() }

func TestAServerThatCallsFrameAtItsStepRateKeepsTime(t *testing.T) {
	for _, rate := range []int{7, 30, 60, 128} {
		e, err := engine.New(engine.Options{StepRate: rate})
		require.NoError(t, err)
		t.Cleanup(e.Close)
		require.NoError(t, engine.Register[stepCounter](e, "Counter"))
		s := e.Scene()
		counter := s.Spawn(stepCounter{})
		for tick := range 100 * rate {
			require.NoError(t, e.Frame())
			require.Equal(t, tick+1, scene.Edit[stepCounter](s, counter).Steps)
		}
		assert.InDelta(t, 100, scene.Edit[stepCounter](s, counter).Time, 1e-3)
	}
}
