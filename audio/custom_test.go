package audio_test

import (
	"errors"
	"io"
	"math"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
)

// sliceReader gives an odd number of samples at a time, which splits frames.
type sliceReader struct {
	rest []float32
	open *atomic.Int32
}

func (r *sliceReader) ReadSamples(samples []float32) (int, error) {
	n := copy(samples[:min(len(samples), 333)], r.rest)
	if r.rest = r.rest[n:]; len(r.rest) == 0 {
		return n, io.EOF
	}
	return n, nil
}

func (r *sliceReader) Close() error {
	r.open.Add(-1)
	return nil
}

func customStream(t *testing.T, samples []float32, o audio.StreamOptions) *audio.Sound {
	var open atomic.Int32
	t.Cleanup(func() { assert.Zero(t, open.Load(), "readers left open") }) // after the mixers have closed
	s, err := audio.NewStream(func(start int64) (audio.SampleReader, error) {
		open.Add(1)
		return &sliceReader{samples[min(2*int(start), len(samples)):], &open}, nil
	}, o)
	require.NoError(t, err)
	return s
}

func TestACustomStreamGivesTheSameSamplesAsMemory(t *testing.T) {
	samples := drums(40001, 2)
	for _, o := range []audio.StreamOptions{{Frames: 40001}, {Frames: 40001, Ahead: 1}, {}, {Ahead: time.Hour}} {
		o.Channels, o.SampleRate = 2, 44100
		s, whole := customStream(t, samples, o), sound(t, samples, 44100, 2)
		for _, pitch := range []float32{1, 16} {
			same(t, perform(t, whole, pitch), perform(t, s, pitch), 0)
		}
		var heard [2][]float32
		for i, s := range []*audio.Sound{whole, s} {
			m := newMixer(t, audio.Options{})
			m.Play(s, audio.PlayOptions{})
			heard[i] = renderLeft(m, 920*ms)
			assert.Zero(t, m.Voices())
		}
		same(t, heard[0], heard[1], 0)
	}
}

func TestAnEmptyCustomStreamEndsEvenInALoop(t *testing.T) {
	s, m := customStream(t, nil, audio.StreamOptions{Channels: 2}), newMixer(t, audio.Options{})
	v := m.Play(s, audio.PlayOptions{Loop: true})
	assert.Zero(t, peak(renderLeft(m, 10*ms)))
	assert.False(t, m.Playing(v))
}

func generator(t *testing.T, o audio.StreamOptions, read audio.SampleReaderFunc) *audio.Sound {
	s, err := audio.NewStream(func(int64) (audio.SampleReader, error) { return read, nil }, o)
	require.NoError(t, err)
	return s
}

func TestAGeneratorIsStreamedOnlyAsFarAheadAsItAsks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var made atomic.Int64
		s := generator(t, audio.StreamOptions{Ahead: 20 * ms}, func(samples []float32) (int, error) {
			made.Add(int64(len(samples)))
			return copy(samples, slices.Repeat([]float32{float32(math.NaN())}, len(samples))), nil
		})
		assert.Equal(t, audio.UnknownLength, s.Frames())
		m := newMixer(t, audio.Options{})
		v := m.Play(s, audio.PlayOptions{})
		same(t, make([]float32, rate), renderLeft(m, time.Second), 0)
		synctest.Wait()
		assert.True(t, m.Playing(v))
		assert.InDelta(t, rate*1.025, made.Load(), rate*0.01)
	})
}

func TestACustomStreamThatFailsEndsWithAWarning(t *testing.T) {
	for cause, read := range map[string]audio.SampleReaderFunc{
		"the tape broke": func([]float32) (int, error) { return 0, errors.New("the tape broke") },
		"no data":        func([]float32) (int, error) { return 0, nil },
		"returned -1":    func([]float32) (int, error) { return -1, nil },
	} {
		log, m := captureLog(t), newMixer(t, audio.Options{})
		v := m.Play(generator(t, audio.StreamOptions{Name: "radio"}, read), audio.PlayOptions{})
		render(m, 20*ms)
		assert.False(t, m.Playing(v))
		require.Len(t, log.lines(), 1)
		assert.Regexp(t, "radio.*"+cause, log.lines()[0])
	}
	_, err := audio.NewStream(nil, audio.StreamOptions{})
	assert.ErrorContains(t, err, "needs a function")
}
