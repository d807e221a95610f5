// Package codec turns WAV and MP3 files into samples, from any frame on.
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

func unsupported(format string) error {
	return fmt.Errorf("%s is not supported; convert it to PCM WAV or MP3", format)
}
