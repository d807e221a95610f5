// Package testsound builds and finds sound files for tests.
package testsound

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/ingot3d/ingot/internal/need"
)

// Pack lays fixed-size values out in little-endian order.
func Pack(values ...any) []byte {
	var b []byte
	for _, v := range values {
		var err error
		if b, err = binary.Append(b, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
	return b
}

// Chunk is a RIFF chunk with its padding.
func Chunk(id string, body []byte) []byte {
	return slices.Concat([]byte(id), Pack(uint32(len(body))), body, make([]byte, len(body)%2))
}

// Format is the "fmt " chunk of a plain WAV.
func Format(tag, channels, rate, bits int) []byte {
	align := channels * ((bits + 7) / 8)
	return Chunk("fmt ", Pack(uint16(tag), uint16(channels), uint32(rate), uint32(rate*align), uint16(align), uint16(bits)))
}

// Extensible is the "fmt " chunk of WAVE_FORMAT_EXTENSIBLE.
func Extensible(tag, channels, rate, bits int, speakers uint32) []byte {
	const guid = "\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"
	return Chunk("fmt ", Pack(Format(0xfffe, channels, rate, bits)[8:], uint16(22), uint16(bits), speakers, uint16(tag), []byte(guid)))
}

// Loop is a sampler chunk with one loop, from the first frame to the last.
func Loop(first, last uint32) []byte {
	return Chunk("smpl", Pack([9]uint32{7: 1}, [6]uint32{2: first, 3: last}))
}

// WAV is a file of chunks.
func WAV(chunks ...[]byte) []byte {
	return Chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...))
}

// Sine returns n samples of a tone.
func Sine(hertz, level float64, rate, n int) []float32 {
	s := make([]float32, n)
	for i := range s {
		s[i] = float32(level * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return s
}

// Corpus returns a file of ../shared/corpus/audio, beside the checkout.
func Corpus(t testing.TB, name string) []byte {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	data, err := os.ReadFile(filepath.Join(here, "../../../../../shared/corpus/audio", name))
	if err != nil {
		need.Missing(t, "../shared/corpus/audio/%s is missing", name)
	}
	return data
}
