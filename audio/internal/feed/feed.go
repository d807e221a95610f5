// Package feed decodes a file a little ahead of the mixer, on a goroutine of its own.
package feed

import (
	"io/fs"
	"log/slog"
	"sync/atomic"

	"github.com/ingot3d/ingot/audio/internal/codec"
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

// Source is a file that has been parsed.
type Source struct {
	FS    fs.FS
	Name  string
	Size  int64
	Track codec.Track
}

// Feed is a ring of samples, indexed by the time on a Timeline. Whoever claims it
// first is its one reader, and must close it.
type Feed struct {
	source   *Source
	timeline Timeline
	ring     [2][]float32 // made by the goroutine before it first moves filled
	wanted   atomic.Int64 // the reader needs nothing earlier
	filled   atomic.Int64
	needed   atomic.Bool // the file should be open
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
func (f *Feed) Want(from int64) {
	from = max(from, 0)
	f.wanted.Store(from)
	if !f.needed.Load() {
		f.state.CompareAndSwap(restAsked, inUse)
		f.Prefetch()
	}
	if filled := f.filled.Load(); filled-from <= ringSize*3/4 && filled < f.timeline.End() {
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
	file, err := codec.Open(f.source.FS, f.source.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	if file.Size() != f.source.Size {
		return codec.ErrChanged
	}
	decoder := f.source.Track.Decoder(file)
	f.ring = [2][]float32{make([]float32, ringSize), make([]float32, ringSize)}
	for !f.closed.Load() && !f.rests() {
		wanted := f.wanted.Load()
		t := max(f.filled.Load(), wanted)
		frame, run := f.timeline.At(t)
		at := t % ringSize
		n := min(run, portion, ringSize-at, wanted+ringSize-t)
		if n <= 0 {
			f.sleep(quit)
			continue
		}
		if err := decoder.Decode(frame, f.ring[0][at:at+n], f.ring[1][at:at+n]); err != nil {
			return err
		}
		f.filled.Store(t + n)
		signal(f.progress)
	}
	return nil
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
