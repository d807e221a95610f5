package audio_test

import (
	"bytes"
	"log/slog"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	ts "github.com/ingot3d/ingot/audio/internal/testsound"
)

const (
	rate = 48000
	ms   = time.Millisecond
)

func newMixer(t testing.TB, o audio.Options) *audio.Mixer {
	t.Helper()
	m, err := audio.NewMixer(o)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, m.Close()) })
	return m
}

func newBus(t testing.TB, m *audio.Mixer, o audio.BusOptions) audio.Bus {
	t.Helper()
	b, err := m.NewBus(o)
	require.NoError(t, err)
	return b
}

func sound(t testing.TB, samples []float32, rate, channels int) *audio.Sound {
	t.Helper()
	s, err := audio.NewSound(samples, audio.SoundOptions{SampleRate: rate, Channels: channels})
	require.NoError(t, err)
	return s
}

// tone lasts a second, at half of full scale.
func tone(t testing.TB, hertz float64, rate int) *audio.Sound {
	return sound(t, ts.Sine(hertz, 0.5, rate, rate), rate, 1)
}

// steady lasts a second, and shows a voice's gain in every sample.
func steady(t testing.TB, level float32) *audio.Sound {
	return sound(t, slices.Repeat([]float32{level}, rate), rate, 1)
}

func floatWAV(samples []float32, rate, channels int, more ...[]byte) []byte {
	return ts.WAV(ts.Format(3, channels, rate, 32), ts.Chunk("data", ts.Pack(samples)), slices.Concat(more...))
}

func oneFile(data []byte) fstest.MapFS { return fstest.MapFS{"sound": {Data: data}} }

func stream(t testing.TB, data []byte) *audio.Sound {
	t.Helper()
	s, err := audio.Stream(oneFile(data), "sound")
	require.NoError(t, err)
	return s
}

func decode(t testing.TB, data []byte) *audio.Sound {
	t.Helper()
	s, err := audio.Parse(data)
	require.NoError(t, err)
	return s
}

func render(m *audio.Mixer, d time.Duration) (left, right []float32) {
	samples := make([]float32, 2*int(d*time.Duration(m.SampleRate())/time.Second))
	m.Mix(samples)
	for pair := range slices.Chunk(samples, 2) {
		left, right = append(left, pair[0]), append(right, pair[1])
	}
	return left, right
}

func renderLeft(m *audio.Mixer, d time.Duration) []float32 {
	left, _ := render(m, d)
	return left
}

// settled is the last frame of 20 ms, by when every change is complete.
func settled(m *audio.Mixer) [2]float32 {
	left, right := render(m, 20*ms)
	return [2]float32{left[len(left)-1], right[len(right)-1]}
}

// analyze fits a sine to whole cycles. It returns its level, and that of all else as a sine of the same power.
func analyze(samples []float32, hertz float64) (level, rest float64) {
	var a, b, left float64
	n, w := float64(len(samples)), 2*math.Pi*hertz/rate
	for i, v := range samples {
		a += 2 / n * float64(v) * math.Sin(w*float64(i))
		b += 2 / n * float64(v) * math.Cos(w*float64(i))
	}
	for i, v := range samples {
		left += math.Pow(float64(v)-a*math.Sin(w*float64(i))-b*math.Cos(w*float64(i)), 2)
	}
	return math.Hypot(a, b), math.Sqrt(2 * left / n)
}

func decibels(ratio float64) float64 { return 20 * math.Log10(ratio) }

func peak(samples []float32) (most float32) {
	for _, v := range samples {
		most = max(most, v, -v)
	}
	return most
}

func largestStep(samples []float32) (most float32) {
	for i := 1; i < len(samples); i++ {
		most = max(most, samples[i]-samples[i-1], samples[i-1]-samples[i])
	}
	return most
}

// same fails with the first difference, where testify would print every sample.
func same(t testing.TB, want, got []float32, tolerance float64) {
	t.Helper()
	require.Equal(t, len(want), len(got), "samples")
	for i := range want {
		if !(math.Abs(float64(want[i]-got[i])) <= tolerance) {
			t.Fatalf("sample %d of %d is %v, not %v", i, len(want), got[i], want[i])
		}
	}
}

type logBook struct {
	sync.Mutex
	text bytes.Buffer
}

func (l *logBook) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(p)
}

func (l *logBook) lines() []string {
	l.Lock()
	defer l.Unlock()
	return slices.Collect(strings.Lines(l.text.String()))
}

func captureLog(t testing.TB) *logBook {
	book, before := new(logBook), slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(book, nil)))
	t.Cleanup(func() { slog.SetDefault(before) })
	return book
}
