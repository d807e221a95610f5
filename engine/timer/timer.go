// Package timer counts seconds, as plain data that is saved and rolls back with its scene.
//
//	timer.After(ctx.Scene(), ctx.Entity(), 2, "fuse")
//
//	func (b *Bomb) OnTimeout(ctx *script.Context, t timer.Timeout) { /* t.Name is "fuse" */ }
//
// A [Timer] is for a script's own field. [After], [Every] and [DestroyAfter] need no ticking.
package timer

import "math"

// Timer counts up to its Duration. One whose Duration is not above 0, such as the
// zero Timer, is stopped: it is Done, and never goes off.
type Timer struct {
	Duration float32 // seconds
	Repeat   bool
	Elapsed  float64 // seconds of this lap; write 0 to start again
}

// rounding is the share of a lap by which a sum of float32 steps may fall short of it.
const rounding = 1e-6

// Tick adds seconds, and returns how many times the timer went off in them: at most
// once, unless it repeats. Seconds that are not above 0 and finite are ignored.
func (t *Timer) Tick(seconds float32) (laps int) {
	if !(seconds > 0 && seconds <= math.MaxFloat32) || t.Done() {
		return 0
	}
	duration := float64(t.Duration)
	t.Elapsed += float64(seconds)
	whole := math.Floor(t.Elapsed/duration + rounding)
	switch {
	case !(whole >= 1):
		return 0
	case !t.Repeat:
		t.Elapsed = duration
		return 1
	}
	// Rounding is dropped at each lap, or it would add up to a step.
	if t.Elapsed -= float64(whole * duration); t.Elapsed < duration*rounding || t.Elapsed >= duration {
		t.Elapsed = 0
	}
	return int(min(whole, math.MaxInt32))
}

// Done reports whether the timer has stopped, which one that repeats never does by itself.
func (t Timer) Done() bool {
	return !(t.Duration > 0) || !t.Repeat && t.Elapsed >= float64(t.Duration)
}

// Progress returns the share of this lap that has passed, from 0 to 1.
func (t Timer) Progress() float32 {
	if t.Done() {
		return 1
	}
	return float32(min(max(t.Elapsed/float64(t.Duration), 0), 1))
}

// Left returns the seconds until the timer next goes off, or 0 if it is Done.
func (t Timer) Left() float32 {
	if t.Done() {
		return 0
	}
	return float32(max(float64(t.Duration)-t.Elapsed, 0))
}
