package audio_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	ts "github.com/ingot3d/ingot/audio/internal/testsound"
)

// convert runs a program on a file called in, and returns the one called out.
func convert(t testing.TB, in []byte, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		ts.Missing(t, program)
	}
	cmd := exec.Command(program, args...)
	cmd.Dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(cmd.Dir, "in"), in, 0o600))
	said, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", said)
	out, err := os.ReadFile(filepath.Join(cmd.Dir, "out"))
	require.NoError(t, err)
	return out
}

func encodeMP3(t testing.TB, samples []float32, rate, channels int, flags string) []byte {
	args := append(strings.Fields(flags), "--quiet", "--resample", fmt.Sprint(float64(rate)/1000), "in", "out")
	pcm := make([]int16, len(samples))
	for i, v := range samples {
		pcm[i] = int16(v * 32768)
	}
	return convert(t, ts.WAV(ts.Format(1, channels, rate, 16), ts.Chunk("data", ts.Pack(pcm))), "lame", args...)
}

func mpg123(t testing.TB, file []byte) []float32 {
	raw := convert(t, file, "mpg123", "-q", "-e", "f32", "-O", "out", "in")
	samples := make([]float32, len(raw)/4)
	_, err := binary.Decode(raw, binary.LittleEndian, samples)
	require.NoError(t, err)
	return samples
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

const mp3Tolerance = 3.0 / 32768 // go-mp3 truncates to 16 bits

func TestMP3MatchesAnotherDecoder(t *testing.T) {
	const frames = 40123
	for _, c := range []struct {
		rate, channels int
		flags          string
	}{
		{44100, 2, "-b 128"}, {44100, 1, "-V 2"}, {48000, 2, "-b 320 -p"}, {32000, 2, "-V 9"},
		{24000, 2, "-b 64"}, {22050, 1, "-b 32"}, {22050, 2, "-b 96"}, {22050, 2, "-V 4"}, {16000, 1, "-V 5"},
		{12000, 2, "-b 48"}, {11025, 1, "-b 32"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			flags := c.flags + " --tt title --add-id3v2 -m " + []string{"m", "s"}[c.channels-1]
			file := encodeMP3(t, drums(frames, c.channels), c.rate, c.channels, flags)
			s := decode(t, file)
			assert.Equal(t, []int{c.rate, c.channels}, []int{s.SampleRate(), s.Channels()})
			if bytes.Contains(file[:400], []byte("Info")) || bytes.Contains(file[:400], []byte("Xing")) {
				assert.EqualValues(t, frames, s.Frames(), "the encoder's delay and padding are left out")
			}
			same(t, mpg123(t, file), s.Samples(), mp3Tolerance)
			same(t, perform(t, s, 1), perform(t, stream(t, file), 1), 0)
		})
	}
}

// These are where go-mp3 falls short: the top band of short blocks in joint stereo,
// and the last byte of the largest frames at 22050 Hz.
func TestMP3sThatAreOnlyNearlyExact(t *testing.T) {
	for rate, flags := range map[int]string{44100: "-b 128 -m j", 22050: "-b 160 -m s", 24000: "-V 4 -m j"} {
		file := encodeMP3(t, drums(40000, 2), rate, 2, flags)
		want, got := mpg123(t, file), decode(t, file).Samples()
		require.Equal(t, len(want), len(got))
		var signal, noise float64
		for i, v := range want {
			signal, noise = signal+float64(v*v), noise+float64((v-got[i])*(v-got[i]))
		}
		t.Logf("%s: %.0f dB", flags, decibels(noise/signal)/2)
		assert.Less(t, decibels(noise/signal)/2, -30.0, flags)
	}
}

func TestCorpusMP3(t *testing.T) {
	file := ts.Corpus(t, "country_excerpt.mp3")
	s := decode(t, file)
	assert.Equal(t, []int{44100, 2, 200 * 1152}, []int{s.SampleRate(), s.Channels(), int(s.Frames())})
	same(t, mpg123(t, file), s.Samples(), mp3Tolerance)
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
