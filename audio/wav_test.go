package audio_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	ts "github.com/ingot3d/ingot/audio/internal/testsound"
)

func TestEveryWAVEncoding(t *testing.T) {
	want := []float32{0, 0.5, -1, -0.25}
	for _, c := range []struct {
		tag, bits int
		data      []byte
	}{
		{1, 8, []byte{128, 192, 0, 96}},
		{1, 12, ts.Pack([]int16{0, 1 << 14, -1 << 15, -1 << 13})},
		{1, 16, ts.Pack([]int16{0, 1 << 14, -1 << 15, -1 << 13})},
		{1, 24, []byte{0, 0, 0, 0, 0, 0x40, 0, 0, 0x80, 0, 0, 0xe0}},
		{1, 32, ts.Pack([]int32{0, 1 << 30, -1 << 31, -1 << 29})},
		{3, 32, ts.Pack(want)},
		{3, 64, ts.Pack([]float64{0, 0.5, -1, -0.25})},
	} {
		for channels := 1; channels <= 2; channels++ {
			for _, format := range [][]byte{ts.Format(c.tag, channels, 22050, c.bits), ts.Extensible(c.tag, channels, 22050, c.bits, 0)} {
				s := decode(t, ts.WAV(format, ts.Chunk("data", c.data)))
				assert.Equal(t, want, s.Samples(), "%d bits", c.bits)
				assert.Equal(t, []int{22050, channels, 4 / channels}, []int{s.SampleRate(), s.Channels(), int(s.Frames())})
			}
		}
	}
	lowest := decode(t, ts.WAV(ts.Format(1, 1, 8000, 24), ts.Chunk("data", []byte{1, 0, 0, 0xff, 0xff, 0xff})))
	assert.Equal(t, []float32{1.0 / (1 << 23), -1.0 / (1 << 23)}, lowest.Samples())
}

func TestWAVsAsTheyAreReallySaved(t *testing.T) {
	format, pcm := ts.Format(1, 1, 8000, 16), ts.Pack([]int16{1 << 14, -1 << 14, 1 << 13, 0, 1 << 12})
	data, odd := ts.Chunk("data", pcm), ts.Chunk("LIST", []byte("abc"))
	sized := func(magic string, size uint32, before ...[]byte) []byte {
		return slices.Concat([]byte(magic), ts.Pack(size), []byte("WAVE"), slices.Concat(before...), format, []byte("data"), ts.Pack(size), pcm)
	}
	for name, file := range map[string][]byte{
		"odd chunks all round": ts.WAV(odd, format, odd, data, odd),
		"no padding":           ts.WAV(odd[:11], format, odd[:11], data),
		"padded with a space":  ts.WAV(odd[:11], []byte(" "), format, data),
		"data first":           ts.WAV(data, format),
		"a long format":        ts.WAV(ts.Chunk("fmt ", append(slices.Clone(format[8:]), 0, 0)), data),
		"sizes of zero":        sized("RIFF", 0),
		"sizes of all ones":    sized("RIFF", math.MaxUint32),
		"cut within a sample":  append(sized("RIFF", 1<<31), 7),
		"RF64":                 append(sized("RF64", math.MaxUint32, ts.Chunk("ds64", ts.Pack([3]uint64{0, 10, 5}))), odd...),
		"tags at both ends":    slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x00\x02ab"), ts.WAV(format, data), []byte("TAGa title")),
		"a huge last chunk":    ts.WAV(format, data, []byte("junk\xff\xff\xff\xff")),
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, []float32{0.5, -0.5, 0.25, 0, 0.125}, decode(t, file).Samples()) })
	}
	empty := decode(t, ts.WAV(format, ts.Chunk("data", nil), odd))
	assert.Zero(t, empty.Frames(), "a chunk after empty data is not sound")
	assert.Zero(t, newMixer(t, audio.Options{}).Play(empty, audio.PlayOptions{Loop: true}))
}

func TestSurroundIsMixedDown(t *testing.T) {
	// Left, right, centre, low frequency, and the two surrounds; ITU-R BS.775 puts the centre and surrounds at -3 dB.
	data := ts.Chunk("data", ts.Pack([]float32{0.1, 0.2, 0.3, 0.9, 0.05, 0.15}))
	for _, format := range [][]byte{ts.Format(3, 6, rate, 32), ts.Extensible(3, 6, rate, 32, 0x60f)} {
		same(t, []float32{0.1 + 0.35/math.Sqrt2, 0.2 + 0.45/math.Sqrt2}, decode(t, ts.WAV(format, data)).Samples(), 1e-6)
	}
	twoPointOne := ts.WAV(ts.Extensible(3, 3, rate, 32, 0xb), ts.Chunk("data", ts.Pack([]float32{0.1, 0.2, 0.9})))
	assert.Equal(t, []float32{0.1, 0.2}, decode(t, twoPointOne).Samples())
}

func TestLoopPoints(t *testing.T) {
	for points, want := range map[[2]uint32][2]int64{{2, 5}: {2, 6}, {2, 99}: {2, 8}, {6, 1}: {0, 8}, {50, math.MaxUint32}: {0, 8}} {
		start, end := decode(t, floatWAV(make([]float32, 8), rate, 1, ts.Loop(points[0], points[1]))).Loop()
		assert.Equal(t, want, [2]int64{start, end}, "%v", points)
	}
	_, err := steady(t, 0).WithLoop(5, rate+1)
	assert.ErrorContains(t, err, "outside the sound's 48000 frames")
}

func TestCorpusWAVs(t *testing.T) {
	coin := ts.Corpus(t, "coin.wav")
	var want []float32
	for _, b := range coin[44 : 44+18069] {
		want = append(want, (float32(b)-128)/128)
	}
	same(t, want, decode(t, coin).Samples(), 0)

	spring := ts.Corpus(t, "spring.wav")
	want = nil
	for b := range slices.Chunk(spring[44:], 2) {
		want = append(want, float32(int16(binary.LittleEndian.Uint16(b)))/32768)
	}
	s := decode(t, spring)
	same(t, want, s.Samples(), 0)
	assert.InDelta(t, 15609.0/22050, s.Duration().Seconds(), 1e-9)
}

func TestRefusalsNameTheirCause(t *testing.T) {
	data := ts.Chunk("data", make([]byte, 16))
	frames := func(header string, size int) []byte {
		return bytes.Repeat(append([]byte(header), make([]byte, size-4)...), 4)
	}
	for cause, file := range map[string][]byte{
		"empty":                 nil,
		"not WAV, MP3, Ogg":     []byte("<html>\n404\n"),
		"Git LFS":               []byte("version https://git-lfs.github.com/spec/v1\n"),
		"Ogg Opus":              []byte("OggS\x00\x02 OpusHead"),
		"incomplete metadata":   []byte("ID3\x04\x00\x00\x00\x00\x00\x01xfLaC"),
		"AIFF":                  []byte("FORM\x00\x00\x00\x04AIFF"),
		"AAC (ADTS)":            []byte("\xff\xf1\x50\x80\x00"),
		"M4A":                   []byte("\x00\x00\x00\x20ftypM4A "),
		"MP2":                   frames("\xff\xfd\x84\x00", 384),
		"free bit rate":         frames("\xff\xfb\x00\x00", 400),
		"no whole frame":        []byte("ID3\x04\x00\x00\x7f\x7f\x7f\x7f"),
		"16 ID3 tags":           bytes.Repeat([]byte("ID3\x04\x00\x00\x00\x00\x00\x00"), 17),
		"IMA ADPCM":             ts.WAV(ts.Format(0x11, 1, rate, 4), data),
		"Microsoft ADPCM":       ts.WAV(ts.Extensible(2, 1, rate, 4, 0), data),
		"mu-law":                ts.WAV(ts.Format(7, 1, rate, 8), data),
		"encoding 0x1234":       ts.WAV(ts.Format(0x1234, 1, rate, 8), data),
		"16-bit float":          ts.WAV(ts.Format(3, 1, rate, 16), data),
		"0-bit integer":         ts.WAV(ts.Format(1, 1, rate, 0), data),
		"0 channels":            ts.WAV(ts.Format(1, 0, rate, 16), data),
		"rate of 0 Hz":          ts.WAV(ts.Format(1, 1, 0, 16), data),
		`no "fmt " chunk`:       ts.WAV(data),
		`no "data" chunk`:       ts.WAV(ts.Format(1, 1, rate, 16)),
		"has only 4 bytes":      ts.WAV(ts.Format(1, 1, rate, 16))[:24],
		"more than 4096 chunks": ts.WAV(bytes.Repeat(ts.Chunk("junk", nil), 5000)),
	} {
		for _, open := range []func(fs.FS, string) (*audio.Sound, error){audio.Load, audio.Stream} {
			_, err := open(oneFile(file), "sound")
			require.ErrorContains(t, err, cause)
			assert.Regexp(t, `^sound: [^\n]+$`, err.Error())
		}
	}
	_, err := audio.Load(fstest.MapFS{}, "gone.wav")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	_, err = audio.Load(oneFile(nil), ".")
	assert.ErrorContains(t, err, "folder")
}

func TestAHugeFileIsRefusedBeforeAllocatingAndCanBeStreamed(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "long.wav")
	require.NoError(t, os.WriteFile(path, ts.WAV(ts.Format(1, 1, rate, 8), []byte("data\xff\xff\xff\xff")), 0o600))
	require.NoError(t, os.Truncate(path, 44+3000*rate))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := audio.Load(os.DirFS(dir), "long.wav")
	runtime.ReadMemStats(&after)
	assert.ErrorContains(t, err, "stream it instead")
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20))

	s, err := audio.Stream(os.DirFS(dir), "long.wav")
	require.NoError(t, err)
	assert.Equal(t, 3000*time.Second, s.Duration())
}

func TestAFileThatCannotSeekStillLoops(t *testing.T) {
	file := floatWAV(ts.Sine(441.3, 0.5, rate, rate), rate, 1, ts.Loop(30001, 40000))
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	require.NoError(t, w.AddFS(oneFile(file)))
	require.NoError(t, w.Close())
	zipped, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	require.NoError(t, err)
	for _, open := range []func(fs.FS, string) (*audio.Sound, error){audio.Load, audio.Stream} {
		s, err := open(zipped, "sound")
		require.NoError(t, err)
		same(t, perform(t, decode(t, file), 1), perform(t, s, 1), 0)
	}
}

func TestRawSamples(t *testing.T) {
	samples := []float32{0.5, nan, inf, -1e30}
	s := sound(t, samples, 0, 2)
	samples[0] = 0
	assert.Equal(t, []float32{0.5, 0, 0, -1000}, s.Samples())
	assert.Equal(t, 48000, s.SampleRate())
	for cause, o := range map[string]audio.SoundOptions{"not 3": {Channels: 3}, "shared by 2": {Channels: 2}, "-1 Hz": {SampleRate: -1}} {
		_, err := audio.NewSound(samples[:3], o)
		assert.ErrorContains(t, err, cause)
	}
}
