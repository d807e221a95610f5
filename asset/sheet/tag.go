package sheet

import (
	"iter"
	"math"
)

// Tag is an animation. It holds no time of its own, so any number of sprites can share one.
type Tag struct {
	Frames   []*Frame // at least one, in the order of the sheet
	Reverse  bool     // it starts from the last
	PingPong bool     // it goes there and back, and shows the frame at a turn once

	// Repeat is how many times it plays; 0 is for ever. As in Aseprite, each way of a ping-pong counts.
	Repeat int
	Data   string // the tag's user data
}

// MaxEntered is the most frames that [Tag.Entered] visits.
const MaxEntered = 1 << 16

// Once returns a tag that loops as one that plays a single round, and any other as it is.
func (t Tag) Once() Tag {
	if t.Repeat == 0 {
		if t.Repeat = 1; t.PingPong && len(t.Frames) > 1 {
			t.Repeat = 2
		}
	}
	return t
}

// Duration returns the seconds until the tag ends, or for one that loops, until it starts again.
func (t Tag) Duration() float32 {
	c := t.start()
	if t.Repeat == 0 {
		return float32(c.round)
	}
	for c.step = t.steps() / c.period * c.period; c.step < t.steps(); {
		c.next()
	}
	return float32(c.time())
}

// At returns the frame that is shown at a time since the start. One that ends stays at either end.
func (t Tag) At(seconds float32) *Frame {
	c := t.seek(float64(seconds))
	return t.Frames[c.index()]
}

// Entered visits the index in Frames of each frame that is come to between two times, in order: at its start, or if
// time runs backwards, at its end. From is included and to is not, so calls that follow on from each
// other visit each showing of a frame exactly once. The times of a tag that loops may be in any round.
func (t Tag) Entered(from, to float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		c := t.seek(from)
		if to > from {
			if c.time() < from {
				c.next()
			}
			for n := 0; n < MaxEntered && c.time() < to && c.exists() && yield(c.index()); n++ {
				c.next()
			}
			return
		}
		if c.next(); c.time() > from {
			c.previous()
		}
		for n := 0; n < MaxEntered && c.time() > to && c.time() <= from; n++ {
			if c.previous(); !c.exists() || !yield(c.index()) {
				return
			}
		}
	}
}

// steps counts the showings of frames in a tag that ends.
func (t Tag) steps() int {
	if n := len(t.Frames); t.PingPong && n > 1 {
		return 1 + t.Repeat*(n-1)
	}
	return t.Repeat * len(t.Frames)
}

// cursor is at the start of one showing of a frame.
type cursor struct {
	Tag
	period int     // steps in a round
	round  float64 // its seconds
	step   int
	within float64 // seconds since the round began
}

func (t Tag) start() cursor {
	c := cursor{Tag: t, period: len(t.Frames)}
	if t.PingPong && c.period > 1 {
		c.period = 2*c.period - 2
	}
	for ; c.step < c.period; c.step++ {
		c.round += float64(t.Frames[c.index()].Duration)
	}
	if c.step = 0; t.Repeat == 0 {
		c.round = float64(float32(c.round))
	}
	return c
}

// seek finds the showing that has a time, or the nearest.
func (t Tag) seek(seconds float64) cursor {
	const maxRounds = 1 << 40
	c := t.start()
	rounds := math.Floor(seconds / c.round)
	if t.Repeat > 0 {
		rounds = max(min(rounds, float64((t.steps()-1)/c.period)), 0)
	}
	if math.Abs(rounds) < maxRounds {
		c.step = int(rounds) * c.period
	}
	if c.time() > seconds && (t.Repeat == 0 || c.step > 0) { // by rounding
		c.previous()
	}
	for range c.period {
		if c.next(); !c.exists() || !(c.time() <= seconds) {
			c.previous()
			break
		}
	}
	return c
}

func (c *cursor) exists() bool { return c.Repeat == 0 || c.step >= 0 && c.step < c.steps() }

// phase returns the step within its round.
func (c *cursor) phase() int {
	if phase := c.step % c.period; phase >= 0 {
		return phase
	}
	return c.step%c.period + c.period
}

func (c *cursor) index() int {
	i := c.phase()
	if i >= len(c.Frames) {
		i = c.period - i
	}
	if c.Reverse {
		return len(c.Frames) - 1 - i
	}
	return i
}

// time is rounded as a player's float32 is: for a tag that loops, within the round.
func (c *cursor) time() float64 {
	before := float64(float64((c.step-c.phase())/c.period) * c.round)
	if c.Repeat > 0 {
		return float64(float32(before + c.within))
	}
	return before + float64(float32(c.within))
}

func (c *cursor) next() {
	c.within += float64(c.Frames[c.index()].Duration)
	if c.step++; c.phase() == 0 {
		c.within = 0
	}
}

func (c *cursor) previous() {
	if c.phase() > 0 {
		c.step--
		c.within -= float64(c.Frames[c.index()].Duration)
		return
	}
	last := c.step - 1
	for c.step, c.within = c.step-c.period, 0; c.step < last; {
		c.next()
	}
}
