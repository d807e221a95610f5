package engine

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/plugin"
)

// runPhases is a frame but for its picture.
func (e *Engine) runPhases(st *stage, real float64) {
	mode, seconds := e.pace(st, real)
	state := st.scripts.State()
	state.RealDelta = float32(real)
	st.run(plugin.BeginFrame, mode)

	e.updateUI(mode == plugin.Play, real)
	in := e.input.BeginFrame()
	e.cursor = in.Cursor()
	if st.scene.Paused() {
		seconds = 0
	}
	if mode != plugin.Play || st.scene.Paused() {
		e.input.SkipSteps()
	}
	st.clock.advance(seconds)

	st.atFrame(in, seconds)
	st.run(plugin.Input, mode)
	for paced := mode == plugin.Play && e.paceSteps(true); !paced && st.clock.due(); {
		e.step(st, mode, false)
		st.reached = st.clock.Steps
	}
	st.atFrame(in, seconds)
	for phase := plugin.Update; phase <= plugin.EndFrame; phase++ {
		st.run(phase, mode)
	}
}

// pace returns the mode of a frame that stands for that many seconds, and how many of them pass in the scene.
func (e *Engine) pace(st *stage, real float64) (mode plugin.Modes, seconds float64) {
	if s := e.session; s != nil && s.steps > 0 {
		s.steps--
		return s.state.mode(), st.clock.toEndOfNextStep()
	}
	if mode = e.restingMode(); mode == plugin.Edit {
		return mode, 0
	}
	return mode, real * st.scene.TimeScale()
}

func (st *stage) atFrame(in *input.State, seconds float64) {
	state := st.scripts.State()
	state.Input, state.Time, state.Delta = in, st.clock.frameTime(), float32(seconds)
	st.clock.showFrame()
}
