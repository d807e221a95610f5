package audio

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/ingot3d/ingot/audio/internal/codec"
	"github.com/ingot3d/ingot/audio/internal/feed"
)

// UnknownLength is the [Sound.Frames] of a stream that was given none. At 48000 Hz it lasts 265 days.
const UnknownLength int64 = 1 << 40

const defaultAhead = 100 * time.Millisecond

// SampleReader is a game's own decoder or generator. If it is an [io.Closer], it is closed when it is done with.
type SampleReader interface {
	// ReadSamples is [io.Reader]'s Read for samples, with the channels in turn and a full
	// scale of ±1. One that is not finite becomes silence. An error other than [io.EOF]
	// is logged, and ends the voice.
	ReadSamples(samples []float32) (n int, err error)
}

// SampleReaderFunc makes a function a [SampleReader].
type SampleReaderFunc func(samples []float32) (n int, err error)

// ReadSamples calls f.
func (f SampleReaderFunc) ReadSamples(samples []float32) (int, error) { return f(samples) }

// StreamOptions describe the samples of a [SampleReader].
type StreamOptions struct {
	Name       string // for warnings
	SampleRate int    // in hertz, from 1000 to 384000; 0 means 48000
	Channels   int    // 1, or 2 for left and right in turn; 0 means 1
	Frames     int64  // 0 means until io.EOF, or for ever
	// Ahead is how far ahead of the mixer it is read, and so how late a change in a generator is
	// heard; 0 means 100 ms. It is at most 32768 frames. Less than a speaker takes at once leaves gaps.
	Ahead time.Duration
}

// NewStream makes a sound of a game's own decoder or generator. Open returns a reader whose first frame
// is start. It is called for each voice, and again after a seek, a loop or a spell as a virtual voice.
//
// Each voice calls open and its reader on a goroutine of its own. They may allocate and
// block, though [Mixer.Close] waits for them, as does a mixer with no speaker.
func NewStream(open func(start int64) (SampleReader, error), o StreamOptions) (*Sound, error) {
	info, err := rawInfo(o.SampleRate, o.Channels)
	switch {
	case err != nil:
		return nil, err
	case open == nil:
		return nil, errors.New("audio: a stream needs a function that opens it")
	case o.Frames < 0 || o.Frames > UnknownLength:
		return nil, fmt.Errorf("audio: a stream of %d frames is outside 0 to %d", o.Frames, UnknownLength)
	}
	info.Frames = cmp.Or(o.Frames, UnknownLength)
	return &Sound{info: info, source: &feed.Source{
		Name: o.Name, Lead: max(toFrames(cmp.Or(o.Ahead, defaultAhead), info.Rate), 1),
		Open: func() (feed.Reader, error) { return &customReader{open: open, channels: info.Channels}, nil },
	}}, nil
}

// customReader gives a feed the samples of a SampleReader, which it opens again for any frame but the next.
type customReader struct {
	open     func(start int64) (SampleReader, error)
	channels int
	reader   SampleReader
	next     int64
	samples  []float32
}

func (c *customReader) Read(at int64, left, right []float32) (int, error) {
	if c.reader == nil || at != c.next {
		c.Close()
		reader, err := c.open(at)
		if err != nil {
			return 0, err
		}
		if c.reader = reader; reader == nil {
			return 0, errors.New("its open function returned neither a reader nor an error")
		}
	}
	c.samples = slices.Grow(c.samples[:0], len(left)*c.channels)[:len(left)*c.channels]
	n, err := c.fill()
	frames, channels := n/c.channels, [2][]float32{left, right}
	for channel, out := range channels[:c.channels] {
		for i := range frames {
			out[i] = codec.Tame(float64(c.samples[i*c.channels+channel]))
		}
	}
	if c.next = at + int64(frames); err != nil {
		c.Close()
	}
	return frames, err
}

func (c *customReader) fill() (filled int, err error) {
	const patience = 100 // reads in a row that give nothing
	for idle := 0; filled < len(c.samples) && err == nil; idle++ {
		if idle == patience {
			return filled, io.ErrNoProgress
		}
		rest := c.samples[filled:]
		var n int
		if n, err = c.reader.ReadSamples(rest); n < 0 || n > len(rest) {
			return filled, fmt.Errorf("ReadSamples returned %d for %d samples", n, len(rest))
		}
		if n > 0 {
			filled, idle = filled+n, 0
		}
	}
	return filled, err
}

func (c *customReader) Close() {
	if closer, ok := c.reader.(io.Closer); ok {
		_ = closer.Close() // it was only read
	}
	c.reader = nil
}
