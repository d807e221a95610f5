package audio_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	ts "github.com/ingot3d/ingot/audio/internal/testsound"
)

func encodeMP3(t testing.TB, samples []float32, rate, channels int, flags string) []byte {
	args := append(strings.Fields(flags), "--quiet", "--resample", fmt.Sprint(float64(rate)/1000), "in", "out")
	pcm := make([]int16, len(samples))
	for i, v := range samples {
		pcm[i] = int16(v * 32768)
	}
	return ts.Convert(t, ts.WAV(ts.Format(1, channels, rate, 16), ts.Chunk("data", ts.Pack(pcm))), "lame", args...)
}

// drums is a chord with bursts of noise, which make an encoder use short blocks and its reservoir.
func drums(frames, channels int) []float32 {
	random := rand.New(rand.NewPCG(1, 2))
	samples := make([]float32, frames*channels)
	for i := range samples {
		n, c := float64(i/channels), float64(i%channels)
		samples[i] = float32(0.2*math.Sin(n*0.05) + 0.1*math.Sin(n*(0.11+c/50)) + 0.4*(random.Float64()-0.5)*math.Exp(-math.Mod(n, 5000)/200))
	}
	return samples
}

const mp3Tolerance = 0.25 / 32768

func TestMP3MatchesAnotherDecoder(t *testing.T) {
	const frames = 40123
	for _, c := range []struct {
		rate, channels int
		flags          string
	}{
		{44100, 2, "-b 128"}, {44100, 1, "-V 2"}, {48000, 2, "-b 320 -p"}, {32000, 2, "-V 9"},
		{24000, 2, "-b 64"}, {22050, 1, "-b 32"}, {22050, 2, "-b 96"}, {22050, 2, "-V 4"}, {16000, 1, "-V 5"},
		{12000, 2, "-b 48"}, {11025, 1, "-b 32"}, {22050, 2, "-b 160"}, {8000, 2, "-V 3"}, {8000, 1, "-b 8"}, {24000, 2, "-b 16 -p"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			flags := c.flags + " --tt title --add-id3v2 -m " + []string{"m", "s"}[c.channels-1]
			file := encodeMP3(t, drums(frames, c.channels), c.rate, c.channels, flags)
			s := decode(t, file)
			assert.Equal(t, []int{c.rate, c.channels}, []int{s.SampleRate(), s.Channels()})
			if bytes.Contains(file[:400], []byte("Info")) || bytes.Contains(file[:400], []byte("Xing")) {
				assert.EqualValues(t, frames, s.Frames(), "the encoder's delay and padding are left out")
			}
			same(t, ts.MPG123(t, file), s.Samples(), mp3Tolerance)
			same(t, perform(t, s, 1), perform(t, stream(t, file), 1), 0)
		})
	}
}

func TestJointStereoMP3OfSharpAttacks(t *testing.T) {
	for rate, flags := range map[int]string{48000: "-V 0 -m f", 44100: "-b 128 -m j", 24000: "-V 4 -m j", 11025: "-b 48 -m f"} {
		file := encodeMP3(t, drums(40000, 2), rate, 2, flags)
		apart := ts.SignalToNoise(ts.MPG123(t, file), decode(t, file).Samples())
		t.Logf("%d Hz, %s: %.0f dB", rate, flags, apart)
		assert.Greater(t, apart, 100.0, flags)
	}
}

func TestALoudMP3IsNotClipped(t *testing.T) {
	square := ts.Sine(440, 1, rate, rate/4)
	for i, v := range square {
		square[i] = float32(math.Copysign(0.99, float64(v)))
	}
	file := encodeMP3(t, square, rate, 1, "-b 128")
	want := ts.MPG123(t, file)
	require.Greater(t, peak(want), float32(1.05))
	same(t, want, decode(t, file).Samples(), mp3Tolerance)
}

func TestCorpusMP3(t *testing.T) {
	file := ts.Corpus(t, "country_excerpt.mp3")
	s := decode(t, file)
	assert.Equal(t, []int{44100, 2, 200 * 1152}, []int{s.SampleRate(), s.Channels(), int(s.Frames())})
	same(t, ts.MPG123(t, file), s.Samples(), mp3Tolerance)
}

func TestAnMP3LoopsWithNoGap(t *testing.T) {
	m := newMixer(t, audio.Options{})
	m.Play(stream(t, encodeMP3(t, ts.Sine(440, 0.5, rate, rate/4), rate, 1, "-V 0")), audio.PlayOptions{Loop: true})
	level, rest := analyze(renderLeft(m, 1000*ms), 440)
	assert.InDelta(t, 0.5, level, 0.01)
	assert.Less(t, decibels(rest/level), -45.0)
}

func TestMP3sWithTagsJunkAndDamage(t *testing.T) {
	file := encodeMP3(t, drums(40000, 2), rate, 2, "-b 128") // 384 bytes a frame
	want := decode(t, file).Samples()
	frames := file[3*384 : 7*384]
	tag := slices.Concat([]byte{'I', 'D', '3', 4, 0, 0x10, 0, 0, byte(len(frames) >> 7), byte(len(frames) & 127)}, frames, []byte("3DI4567890"))
	for name, dressed := range map[string][]byte{
		"frames inside two tags": slices.Concat(tag, tag, file, tag),
		"padding first":          slices.Concat(make([]byte, 777), file),
		"a false frame last":     slices.Concat(file, []byte("APETAGEX\xff\xfb\x94\x00"), make([]byte, 999)),
		"junk between frames":    slices.Concat(file[:10*384], []byte("junk\xff\xfb"), file[10*384:]),
	} {
		t.Run(name, func(t *testing.T) { same(t, want, decode(t, dressed).Samples(), 0) })
	}

	cut := decode(t, file[:20*384+100]).Samples()
	same(t, want[:2*(19*1152-576-529)], cut, 0)

	random := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		damaged := slices.Clone(file)
		for i := 4; i < 384; i++ {
			damaged[10*384+i] = byte(random.Uint32())
		}
		got := decode(t, damaged).Samples()
		require.Equal(t, len(want), len(got))
		same(t, want[2*14*1152:], got[2*14*1152:], 0)
	}
}
