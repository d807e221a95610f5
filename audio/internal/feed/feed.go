// Package feed decodes a sound a little ahead of the mixer, on a goroutine of its own.
package feed

import (
	"errors"
	"io"
	"log/slog"
	"math"
	"sync/atomic"
)

const (
	ringSize = 1 << 15 // frames; 0.7 s at 48000 Hz
	portion  = 1 << 11 // decoded between two looks at what the mixer wants
)

// The ring is the reader's until it asks for a rest. It can take that back until the goroutine has begun on it.
const (
	inUse = iota
	restAsked
	emptying
)

// Feed is a ring of samples, indexed by the time on a Timeline. Whoever claims it
// first is its one reader, and must close it.
type Feed struct {
	source   *Source
	timeline Timeline
	ring     [2][]float32 // made by the goroutine before it first moves filled
	wanted   atomic.Int64 // the reader needs nothing earlier
	until    atomic.Int64 // how far to decode
	filled   atomic.Int64
	end      atomic.Int64 // the time at which the source ran out, if it has
	slip     int64        // the goroutine's: how far the timeline has slipped, in a loop that ran out early
	needed   atomic.Bool  // the file should be open
	state    atomic.Int32
	claimed  atomic.Bool
	closed   atomic.Bool
	failed   atomic.Bool
	wake     chan struct{}
	progress chan struct{} // closed as the goroutine ends
}

// Start begins a feed at a time. It does not open the file until it is asked for samples.
// It calls done as its goroutine ends, which closing quit also brings about.
func Start(s *Source, l Timeline, at int64, quit <-chan struct{}, done func()) *Feed {
	f := &Feed{source: s, timeline: l, wake: make(chan struct{}, 1), progress: make(chan struct{}, 1)}
	f.wanted.Store(max(at, 0))
	f.until.Store(max(at, 0) + s.lead())
	f.end.Store(math.MaxInt64)
	go func() {
		defer done()
		defer close(f.progress)
		if err := f.run(quit); err != nil {
			slog.Warn("audio: a streamed sound has stopped", "file", s.Name, "error", err)
			f.failed.Store(true)
		}
	}()
	return f
}

// Claim reports whether the caller is the first to ask.
func (f *Feed) Claim() bool { return f.claimed.CompareAndSwap(false, true) }

// Close ends the goroutine, without waiting for it.
func (f *Feed) Close() {
	f.closed.Store(true)
	signal(f.wake)
}

// Prefetch starts decoding.
func (f *Feed) Prefetch() {
	f.needed.Store(true)
	signal(f.wake)
}

// Rest lets go of the file and the ring until the next Want.
func (f *Feed) Rest() {
	if f.needed.Swap(false) {
		f.state.CompareAndSwap(inUse, restAsked)
		signal(f.wake)
	}
}

// Want gives up the samples before a time, which never goes back, and has more decoded if there is room.
// Those up to another time, within 3/4 of the ring, are decoded however short the source's lead is.
func (f *Feed) Want(from, to int64) {
	from, lead := max(from, 0), f.source.lead()
	f.wanted.Store(from)
	f.until.Store(min(to+lead, from+ringSize))
	if !f.needed.Load() {
		f.state.CompareAndSwap(restAsked, inUse)
		f.Prefetch()
	}
	if filled := f.filled.Load(); filled <= min(to+lead*3/4, from+ringSize*3/4) && filled < f.timeline.End() {
		signal(f.wake)
	}
}

// Has reports whether the samples from the last Want up to a time are ready.
func (f *Feed) Has(to int64) bool {
	return f.state.Load() == inUse && f.filled.Load() >= min(to, f.timeline.End())
}

// Wait blocks until Has is true, or never will be. The time is within 3/4 of the ring of what is wanted.
func (f *Feed) Wait(to int64) {
	for open := true; open && !f.Has(to); {
		_, open = <-f.progress
	}
}

// End is the time at which the source ran out before its timeline did, or else never. Silence follows it.
func (f *Feed) End() int64 { return f.end.Load() }

// Failed reports whether the file could not be read, so that no more samples will come.
func (f *Feed) Failed() bool { return f.failed.Load() }

// Run returns a channel's samples from time t to where the ring wraps. Only those that the feed has are of use.
func (f *Feed) Run(channel int, t int64) []float32 { return f.ring[channel][t%ringSize:] }

func (f *Feed) run(quit <-chan struct{}) error {
	for f.sleep(quit) {
		if f.needed.Load() {
			if err := f.decode(quit); err != nil {
				return err
			}
		}
	}
	return nil
}

// decode keeps the ring full until the feed rests or ends.
func (f *Feed) decode(quit <-chan struct{}) error {
	reader, err := f.source.Open()
	if err != nil {
		return err
	}
	defer reader.Close()
	f.slip = min(f.slip, f.wanted.Load()) // a rest can go back to before the loop ran out
	f.ring = [2][]float32{make([]float32, ringSize), make([]float32, ringSize)}
	for !f.closed.Load() && !f.rests() {
		until := f.until.Load() // before wanted, so as never to be a whole ring past it
		t := max(f.filled.Load(), f.wanted.Load())
		frame, run := f.timeline.At(t - f.slip)
		at := t % ringSize
		n := min(run, portion, ringSize-at, until-t)
		if n <= 0 {
			f.sleep(quit)
			continue
		}
		if n, err = f.read(reader, t, frame, f.ring[0][at:at+n], f.ring[1][at:at+n]); err != nil {
			return err
		}
		f.filled.Store(t + n)
		signal(f.progress)
	}
	return nil
}

// read returns how many frames it has filled. Where the source runs out early, a loop goes round and any other sound ends.
func (f *Feed) read(r Reader, t, frame int64, left, right []float32) (int64, error) {
	if t >= f.end.Load() {
		clear(left)
		clear(right)
		return int64(len(left)), nil
	}
	count, err := r.Read(frame, left, right)
	n := int64(count)
	switch {
	case !errors.Is(err, io.EOF):
		return n, err
	case f.timeline.LoopEnd > 0 && frame+n > f.timeline.LoopStart:
		f.slip = t + n - f.timeline.LoopStart
	default:
		f.end.Store(t + n)
	}
	return n, nil
}

// rests empties the ring if the reader has asked for that.
func (f *Feed) rests() bool {
	if !f.state.CompareAndSwap(restAsked, emptying) {
		return false
	}
	f.filled.Store(0)
	f.ring = [2][]float32{}
	f.state.Store(inUse)
	signal(f.wake) // to look again at whether it is needed
	return true
}

// sleep reports whether there is still work to do when it wakes.
func (f *Feed) sleep(quit <-chan struct{}) bool {
	if !f.closed.Load() {
		select {
		case <-f.wake:
		case <-quit:
			f.closed.Store(true)
		}
	}
	return !f.closed.Load()
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
