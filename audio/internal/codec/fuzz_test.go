package codec

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ingot3d/ingot/audio/internal/mp3"
	ts "github.com/ingot3d/ingot/audio/internal/testsound"
)

// survive checks what must hold for any file: a one-line error, or finite samples in proportion to its size.
func survive(t *testing.T, data []byte) {
	f := FromBytes(data)
	track, err := Parse(f)
	if err != nil {
		if strings.Contains(err.Error(), "\n") {
			t.Fatalf("an error of several lines: %q", err)
		}
		return
	}
	info, framesPerByte := track.Info(), 576/24 // in the smallest MP3 frame
	if _, ok := track.(*wav); ok {
		framesPerByte = 1
	}
	if info.Frames < 0 || info.Frames > int64(len(data)*framesPerByte) || CheckRate(info.Rate) != nil ||
		info.LoopStart < 0 || info.LoopStart > info.LoopEnd || info.LoopEnd > info.Frames {
		t.Fatalf("%+v from %d bytes", info, len(data))
	}
	left, right := make([]float32, info.Frames), make([]float32, info.Frames)
	d := track.Decoder(f)
	for _, at := range []int64{info.Frames / 2, 0} {
		if err := d.Decode(at, left[at:], right[at:]); err != nil {
			t.Fatal(err)
		}
	}
	for _, v := range slices.Concat(left, right) {
		if !(math.Abs(float64(v)) <= maxLevel*maxChannels) {
			t.Fatalf("a sample of %v", v)
		}
	}
}

func FuzzWAV(f *testing.F) {
	data := ts.Chunk("data", ts.Pack(ts.Sine(900, 0.5, 8000, 24)))
	for _, bits := range []int{8, 16, 24, 32} {
		f.Add(ts.WAV(ts.Format(1, 1, 8000, bits), ts.Chunk("LIST", []byte("odd")), data, ts.Loop(1, 4)))
	}
	f.Add(ts.WAV(data, ts.Format(3, 2, 44100, 64)))
	f.Add(ts.WAV(ts.Chunk("ds64", ts.Pack([3]uint64{0, 48})), ts.Extensible(3, 6, 48000, 32, 0x3f), data))
	f.Fuzz(func(t *testing.T, data []byte) { survive(t, data) })
}

func FuzzMP3(f *testing.F) {
	for _, h := range []mp3.Header{0xfffb1064, 0xfffa10c4, 0xfff31244, 0xffe310c4} {
		frame := make([]byte, h.Size())
		for i := range frame {
			frame[i] = byte(i * i % 7)
		}
		copy(frame, []byte{byte(h >> 24), byte(h >> 16), byte(h >> 8), byte(h)})
		tag := slices.Clone(frame)
		copy(tag[4+h.SideSize():], "Info\x00\x00\x00\x01\x00\x00\x00\x03LAME")
		f.Add(slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x00\x01x"), tag, frame, frame, frame))
	}
	f.Fuzz(func(t *testing.T, data []byte) { survive(t, data) })
}
