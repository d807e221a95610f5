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
	checksummed := false                        // so that damage is an error, which may be found late
	switch track.(type) {
	case *wav:
		framesPerByte = 1
	case *vorbisTrack, *flacTrack:
		framesPerByte, checksummed = 1<<14, true
	}
	if info.Frames < 0 || info.Frames > int64(len(data)*framesPerByte) || CheckRate(info.Rate) != nil ||
		info.LoopStart < 0 || info.LoopStart > info.LoopEnd || info.LoopEnd > info.Frames {
		t.Fatalf("%+v from %d bytes", info, len(data))
	}
	frames := min(info.Frames, 1<<20)
	left, right := make([]float32, frames), make([]float32, frames)
	d := track.Decoder(f)
	for _, at := range []int64{frames / 2, 0} {
		if err := d.Decode(at, left[at:], right[at:]); err != nil && (!checksummed || strings.Contains(err.Error(), "\n")) {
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

func shortWAV(channels int) []byte {
	samples := make([]int16, 1500*channels)
	for i := range samples {
		samples[i] = int16(i*i%997*8) * int16(i/700%2)
	}
	return ts.WAV(ts.Format(1, channels, 8000*channels, 16), ts.Chunk("data", ts.Pack(samples)))
}

// sealPages mends the checksums of an Ogg file, so that a change reaches the decoder.
func sealPages(data []byte) []byte {
	data = slices.Clone(data)
	f := FromBytes(data)
	for p := (oggPage{}); p.read(f, p.end) == nil; {
		le.PutUint32(data[p.at+22:], p.sum(f))
	}
	return data
}

func FuzzVorbis(f *testing.F) {
	for _, channels := range []int{1, 2, 6} {
		f.Add(ts.Convert(f, shortWAV(channels), "oggenc", "-Q", "-c", "LOOPSTART=9", "-o", "out", "in"))
	}
	f.Fuzz(func(t *testing.T, data []byte) { survive(t, sealPages(data)) })
}

func FuzzFLAC(f *testing.F) {
	for _, channels := range []int{1, 2, 3} { // the last has a rate that is hidden from the library
		f.Add(ts.Convert(f, shortWAV(channels), "flac", "-s", "--channel-map=none", "--no-padding", "-b", "576", "-T", "LOOPEND=0:0.01", "-o", "out", "in"))
	}
	f.Fuzz(func(t *testing.T, data []byte) { survive(t, data) })
}

// Every byte of the headers and packets matters to the library, which panics on many.
func TestADamagedVorbisFileIsAnErrorAtWorst(t *testing.T) {
	file := ts.Convert(t, shortWAV(1), "oggenc", "-Q", "-o", "out", "in")
	for at := 0; at < len(file); at += 11 {
		data := slices.Clone(file)
		data[at] ^= 0x5a
		survive(t, sealPages(data))
	}
}

func TestHugeCodebooksAreRefusedBeforeTheyAreMade(t *testing.T) {
	file := ts.Convert(t, shortWAV(1), "oggenc", "-Q", "-o", "out", "in")
	copy(file[strings.Index(string(file), "BCV")+5:], "\xff\xff\xff")
	if _, err := Parse(FromBytes(sealPages(file))); err == nil || !strings.Contains(err.Error(), "past the limit") {
		t.Fatal(err)
	}
}

// A recording cut from a longer one has granule positions that do not start from 0 (Vorbis I, A.2).
func TestGranulePositionsTrimTheStart(t *testing.T) {
	samples := make([]int16, 200000)
	for i := range samples {
		samples[i] = int16(i * i % 997 * 8)
	}
	file := ts.Convert(t, ts.WAV(ts.Format(1, 1, 44100, 16), ts.Chunk("data", ts.Pack(samples))), "oggenc", "-Q", "-o", "out", "in")
	want := ts.Convert(t, file, "oggdec", "-Q", "-R", "-o", "out", "in")
	for _, shift := range []int64{-100, 123456} {
		data := slices.Clone(file)
		for p := (oggPage{}); p.read(FromBytes(data), p.end) == nil; {
			if p.granule > 0 {
				le.PutUint64(data[p.at+6:], uint64(p.granule+shift))
			}
		}
		data = sealPages(data)
		track, err := Parse(FromBytes(data))
		if err != nil || track.Info().Frames != 200000+min(shift, 0) {
			t.Fatalf("moved by %d: %v, %v", shift, track, err)
		}
		got := make([]float32, track.Info().Frames)
		if err := track.Decoder(FromBytes(data)).Decode(0, got, nil); err != nil {
			t.Fatal(err)
		}
		for i := 1; i <= len(got); i++ {
			if v := float32(int16(le.Uint16(want[len(want)-2*i:]))); math.Abs(float64(v-32768*got[len(got)-i])) > 0.51 {
				t.Fatalf("moved by %d, sample %d from the end differs", shift, i)
			}
		}
	}
}
