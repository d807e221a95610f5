// Package codec turns WAV, MP3, Ogg Vorbis and FLAC files into samples, from any frame on.
package codec

import (
	"fmt"
	"math"
)

// The limits of every sound.
const (
	MinRate  = 1000
	MaxRate  = 384000
	maxLevel = 1000 // of a float sample; far past any real one, and far from overflow
)

// Info describes a sound as it is decoded.
type Info struct {
	Rate     int
	Channels int // 1 or 2
	Frames   int64
	// The frames that repeat, the end not among them. Both are 0 if the file names none.
	LoopStart, LoopEnd int64
	Truncated          bool // the file shows that there was more
}

// fitLoop keeps the loop inside the sound, and drops one that is then empty.
func (i *Info) fitLoop() {
	if i.LoopEnd = min(i.LoopEnd, i.Frames); i.LoopStart >= i.LoopEnd {
		i.LoopStart, i.LoopEnd = 0, 0
	}
}

// Track is what parsing a file finds. It never changes, and so serves many decoders.
type Track interface {
	Info() Info
	// Decoder reads f, which has the content that was parsed.
	Decoder(f *File) Decoder
}

// Decoder gives the same samples for a frame wherever it starts, and is fastest in order.
type Decoder interface {
	// Decode fills left, and right if there are two channels, from frame at on.
	// The frames lie inside the track.
	Decode(at int64, left, right []float32) error
}

// Parse tells the format of f by its content, and reads its layout.
func Parse(f *File) (Track, error) {
	track, err := parse(f)
	if f.err != nil {
		return nil, f.err
	}
	return track, err
}

// CheckRate refuses a sample rate outside the limits.
func CheckRate(rate int) error {
	if rate < MinRate || rate > MaxRate {
		return fmt.Errorf("a sample rate of %d Hz is outside %d to %d", rate, MinRate, MaxRate)
	}
	return nil
}

// Tame makes a float sample safe to mix. What is not finite becomes silence,
// as does what is so small that the processor would be slow on it.
func Tame(v float64) float32 {
	if size := math.Abs(v); size > 1e-15 && size <= math.MaxFloat64 {
		return float32(min(max(v, -maxLevel), maxLevel))
	}
	return 0
}

// tameLossy lets a loud recording overshoot full scale, as its coding makes it do, and holds a damaged one short of deafening.
func tameLossy(v float32) float32 {
	const most = 4
	return Tame(float64(min(max(v, -most), most)))
}

// guard turns a library's panic into an error.
func guard(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return call()
}

func unsupported(format string) error {
	return fmt.Errorf("%s is not supported; convert it to Ogg Vorbis, FLAC, MP3 or PCM WAV", format)
}
