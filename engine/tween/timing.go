package tween

import "math"

// Forever is the Loops of a tween that never ends.
const Forever = -1

// Timing is when a tween moves, and how far it has got. Times are in seconds.
type Timing struct {
	Duration float32 // from one value to the other; 0 is a jump
	Delay    float32 // before the first loop
	Ease     Ease
	Loops    int     // how many times it plays; 0 means 1, and below that, [Forever]
	PingPong bool    // each loop goes there and back, and so takes twice as long
	Elapsed  float64 // with the delay; write 0 to start again
}

// rounding is the share of a tween's length by which a sum of float32 steps may fall short of it.
const rounding = 1e-6

// Tick adds seconds, and reports whether the tween ended in them. Seconds that are not above 0 and finite are ignored.
func (t *Timing) Tick(seconds float32) (ended bool) {
	if !(seconds > 0 && seconds <= math.MaxFloat32) || t.Done() {
		return false
	}
	t.Elapsed += float64(seconds)
	return t.Done()
}

// Done reports whether the last loop has ended. Even a tween of no length takes one Tick.
func (t Timing) Done() bool { return t.Elapsed > 0 && reached(t.Elapsed, t.length()) }

// Progress returns the eased share of the way from the first value to the second.
func (t Timing) Progress() float32 {
	since := t.Elapsed - positive(t.Delay)
	switch {
	case t.Done() && t.PingPong:
		return 0
	case t.Done():
		return 1
	case !(since > 0 && t.Duration > 0):
		return 0
	}
	legs := since / float64(t.Duration)
	if !t.PingPong {
		return t.Ease.At(float32(math.Mod(legs, 1)))
	}
	return t.Ease.At(float32(1 - math.Abs(1-math.Mod(legs, 2))))
}

func (t Timing) length() float64 {
	loop := positive(t.Duration)
	if t.PingPong {
		loop += loop
	}
	if t.Loops < 0 && loop > 0 {
		return math.Inf(1)
	}
	return positive(t.Delay) + float64(loop*float64(max(t.Loops, 1)))
}

func reached(elapsed, length float64) bool { return elapsed >= float64(length*(1-rounding)) }

func positive(seconds float32) float64 {
	if seconds > 0 {
		return float64(seconds)
	}
	return 0
}
