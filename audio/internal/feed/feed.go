// Package feed decodes a file a little ahead of the mixer, on a goroutine of its own.
package feed

import (
	"errors"
	"io/fs"
	"log/slog"
	"sync/atomic"

	"github.com/ingot3d/ingot/audio/internal/codec"
)

const (
	ringSize = 1 << 15 // frames; 0.7 s at 48000 Hz
	portion  = 1 << 11 // decoded between two looks at what the mixer wants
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
func (f *Feed) Prefetch() { signal(f.wake) }

// Want gives up the samples before a time, which never goes back, and has more decoded if there is room.
func (f *Feed) Want(from int64) {
	from = max(from, 0)
	f.wanted.Store(from)
	if filled := f.filled.Load(); filled-from <= ringSize*3/4 && filled < f.timeline.End() {
		signal(f.wake)
	}
}

// Has reports whether the samples up to a time are ready.
func (f *Feed) Has(to int64) bool { return f.filled.Load() >= min(to, f.timeline.End()) }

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
	if !f.sleep(quit) {
		return nil
	}
	file, err := codec.Open(f.source.FS, f.source.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	if file.Size() != f.source.Size {
		return errors.New("the file has changed since it was opened as a sound")
	}
	decoder := f.source.Track.Decoder(file)
	f.ring = [2][]float32{make([]float32, ringSize), make([]float32, ringSize)}
	for !f.closed.Load() {
		wanted := f.wanted.Load()
		t := max(f.filled.Load(), wanted)
		frame, run := f.timeline.At(t)
		at := t % ringSize
		n := min(run, portion, ringSize-at, wanted+ringSize-t)
		if n <= 0 {
			if !f.sleep(quit) {
				break
			}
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

// sleep reports whether there is still work to do when it wakes.
func (f *Feed) sleep(quit <-chan struct{}) bool {
	select {
	case <-f.wake:
		return !f.closed.Load()
	case <-quit:
		return false
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
