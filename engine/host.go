package engine

import (
	"iter"
	"time"
)

// Host is the part of an engine that is for a program which hosts a game, such as an
// editor, a debug console or a test harness. A game itself needs none of it.
type Host struct{ engine *Engine }

// Host returns play mode, the hooks, the viewport and the instruments. It is the same every time.
func (e *Engine) Host() *Host { return &e.host }

// PassTimes yields the parts of [Stats.GPUTime] by name, in order, and nothing before anything is drawn.
func (h *Host) PassTimes() iter.Seq2[string, time.Duration] {
	if r := h.engine.display.renderer; r != nil {
		return r.PassTimes()
	}
	return func(func(string, time.Duration) bool) {}
}

// RecordSound gives record the samples of each frame from now on, left and right in turn
// at the mixer's rate, in a slice that is then reused. Nil ends that. With a speaker
// they are silence.
func (h *Host) RecordSound(record func(samples []float32)) { h.engine.sound.Record = record }
