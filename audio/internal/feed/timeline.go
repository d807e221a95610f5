package feed

import "math"

// Timeline lays a sound out as it is heard, with its loop unrolled for ever.
type Timeline struct {
	Frames             int64
	LoopStart, LoopEnd int64 // both 0 if the sound plays once
}

// End is the time at which the sound is over.
func (l Timeline) End() int64 {
	if l.LoopEnd > 0 {
		return math.MaxInt64
	}
	return l.Frames
}

// At returns the frame that is heard at time t, from 0 to End, and how many follow it without a jump.
func (l Timeline) At(t int64) (frame, run int64) {
	if l.LoopEnd == 0 {
		return t, l.Frames - t
	}
	if t >= l.LoopEnd {
		t = l.LoopStart + (t-l.LoopStart)%(l.LoopEnd-l.LoopStart)
	}
	return t, l.LoopEnd - t
}
