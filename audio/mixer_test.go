package audio_test

import (
	"io"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	ts "github.com/ingot3d/ingot/audio/internal/testsound"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

var nan, inf = float32(math.NaN()), float32(math.Inf(1))

func position(t *testing.T, m *audio.Mixer, v audio.Voice) time.Duration {
	t.Helper()
	status, ok := m.Status(v)
	require.True(t, ok)
	return status.Position
}

func TestASoundComesOutBitForBitInReadsOfAnySize(t *testing.T) {
	samples := ts.Sine(1234, 1, rate, 2*1001)
	want := ts.Pack(samples, make([]float32, 500))
	for _, size := range []int{1, 3, 8, 1001, 4096, len(want)} {
		m := newMixer(t, audio.Options{})
		v := m.Play(sound(t, samples, rate, 2), audio.PlayOptions{})
		got := make([]byte, len(want))
		for part := range slices.Chunk(got, size) {
			n, err := m.Read(part)
			require.NoError(t, err)
			require.Len(t, part, n)
		}
		assert.True(t, slices.Equal(want, got), "reads of %d", size)
		assert.False(t, m.Playing(v))
	}
}

func TestLevelAndPan(t *testing.T) {
	for _, c := range []struct {
		options     audio.PlayOptions
		left, right float32
	}{
		{audio.PlayOptions{}, 0.5, 0.5},
		{audio.PlayOptions{Volume: opt.Float(0)}, 0, 0},
		{audio.PlayOptions{Volume: opt.Float(0.25)}, 0.125, 0.125},
		{audio.PlayOptions{Volume: opt.Float(-1)}, 0, 0},
		{audio.PlayOptions{Pan: -1}, 0.5, 0},
		{audio.PlayOptions{Pan: 7}, 0, 0.5},
		{audio.PlayOptions{Pan: 0.5}, 0.2705981, 0.5}, // √2 cos 67.5° / 2
	} {
		m := newMixer(t, audio.Options{})
		v := m.Play(steady(t, 0.5), c.options)
		left, right := render(m, 100*ms)
		same(t, slices.Repeat([]float32{c.left}, 4800), left, float64(c.left)*1e-6)
		same(t, slices.Repeat([]float32{c.right}, 4800), right, 0)
		assert.Equal(t, 100*ms, position(t, m, v), "even a muted voice moves on")
	}
}

func TestPitchAndResamplingNoise(t *testing.T) {
	for _, c := range []struct {
		rate  int
		pitch float32
		hertz float64
	}{
		{44100, 1, 1000}, {44100, 1, 10000}, {44100, 1, 16000}, {22050, 1, 8000}, {8000, 1, 3000}, {96000, 1, 15000},
		{48000, 0.5, 440}, {48000, 2, 440}, {44100, 1.25, 8000}, {48000, 1.0625, 16000}, {48000, 16, 500}, {192000, 16, 100},
	} {
		m := newMixer(t, audio.Options{})
		m.Play(tone(t, c.hertz, c.rate), audio.PlayOptions{Pitch: c.pitch, Loop: true})
		render(m, 20*ms)
		level, rest := analyze(renderLeft(m, 1000*ms), c.hertz*float64(c.pitch))
		t.Logf("%+v: level %.3f dB, noise %.0f dB", c, decibels(level/0.5), decibels(rest/0.5))
		assert.InDelta(t, 0, decibels(level/0.5), 0.05, "%+v", c)
		assert.Less(t, decibels(rest/0.5), -80.0, "%+v", c)
	}
}

func TestWhatIsTooHighForTheOutputDoesNotAlias(t *testing.T) {
	for pitch, hertz := range map[float32]float64{1.5: 21000, 2: 15500, 3: 20000, 4.4: 7100, 16: 2000} {
		m := newMixer(t, audio.Options{})
		m.Play(tone(t, hertz, rate), audio.PlayOptions{Pitch: pitch, Loop: true})
		render(m, 20*ms)
		alias := decibels(float64(peak(renderLeft(m, 200*ms))) / 0.5)
		t.Logf("%v Hz at pitch %v: %.0f dB", hertz, pitch, alias)
		assert.Less(t, alias, -78.0)
	}
}

func TestStereoChannelsStayApartWhenResampled(t *testing.T) {
	var samples []float32
	for _, v := range ts.Sine(1000, 0.5, 44100, 44100) {
		samples = append(samples, 0.25, v)
	}
	m := newMixer(t, audio.Options{})
	m.Play(sound(t, samples, 44100, 2), audio.PlayOptions{})
	left, right := render(m, 100*ms)
	same(t, slices.Repeat([]float32{0.25}, 4700), left[100:], 1e-6)
	same(t, ts.Sine(1000, 0.5, rate, 4800)[100:], right[100:], 1e-4)
}

func TestAnIntroductionThenItsLoop(t *testing.T) {
	file := floatWAV([]float32{0.1, 0.2, 0.3, 0.4, 0.5, 0.6}, rate, 1, ts.Loop(2, 4))
	want := append([]float32{0.1, 0.2}, slices.Repeat([]float32{0.3, 0.4, 0.5}, 200)...)
	for _, s := range []*audio.Sound{decode(t, file), stream(t, file)} {
		m := newMixer(t, audio.Options{})
		m.Play(s, audio.PlayOptions{Loop: true})
		same(t, want[:480], renderLeft(m, 10*ms), 0)
	}
}

func TestFadesAreStraightLines(t *testing.T) {
	line := func(from, to float32, n int) (s []float32) {
		for i := range n {
			s = append(s, from+(to-from)*float32(i)/float32(n))
		}
		return s
	}
	m := newMixer(t, audio.Options{})
	v := m.Play(steady(t, 1), audio.PlayOptions{FadeIn: 100 * ms, Loop: true})
	same(t, line(0, 1, 4800), renderLeft(m, 100*ms), 1e-6)
	m.Fade(v, 0.5, 200*ms)
	same(t, line(1, 0.5, 9600), renderLeft(m, 200*ms), 1e-6)
	m.FadeBus(audio.Bus{}, 0.5, 50*ms)
	same(t, line(0.5, 0.25, 2400), renderLeft(m, 50*ms), 1e-6)
	for i := range 10 {
		require.True(t, m.Stop(v, 100*ms), "asking again does not put the end off")
		same(t, line(0.25, 0, 4800)[480*i:][:480], renderLeft(m, 10*ms), 1e-6)
	}
	assert.False(t, m.Playing(v))

	v = m.Play(steady(t, 1), audio.PlayOptions{})
	m.SetVolume(v, 0)
	m.Fade(v, 1, 100*ms)
	same(t, line(0, 0.5, 4800), renderLeft(m, 100*ms), 1e-6)
}

func TestNoChangeClicks(t *testing.T) {
	wave := floatWAV(ts.Sine(50, 0.5, rate, rate), rate, 1)
	for _, s := range []*audio.Sound{decode(t, wave), stream(t, wave)} {
		m := newMixer(t, audio.Options{MaxVoices: 1})
		var bus audio.Bus
		var v audio.Voice
		there := func(x float32) audio.Source { return audio.Source{Position: math32.Vec3(x, 0, 0)} }
		play := func(o audio.PlayOptions) { o.Start, o.Bus, o.Loop = 5*ms, bus, true; v = m.Play(s, o) }
		heard := []float32{0}
		// Each lasts two cycles, and so the next falls near a crest.
		for i, change := range []func(){
			func() { bus = newBus(t, m, audio.BusOptions{}); play(audio.PlayOptions{}) },
			func() { m.SetVolume(v, 0) }, func() { m.Fade(v, 1, 1) },
			func() { m.SetPan(v, 1) }, func() { m.SetPan(v, -1) },
			func() { m.SetPitch(v, 1.01) }, func() { m.SetPitch(v, 1) },
			func() { m.Seek(v, 15*ms) },
			func() { m.SetBusMuted(bus, true) }, func() { m.SetBusMuted(bus, false) },
			func() { m.SetBusVolume(audio.Bus{}, 0) }, func() { m.SetBusVolume(audio.Bus{}, 1) },
			func() { m.SetPaused(v, true) }, func() { m.SetPaused(v, false) },
			func() { m.SetBusPaused(bus, true) }, func() { m.SetBusPaused(bus, false) },
			func() { play(audio.PlayOptions{Source: opt.Of(there(-1))}) },
			func() { m.SetSource(v, there(1)) }, func() { m.SetListener(audio.Listener{Position: math32.Vec3(2, 0, 0)}) },
			func() { m.Stop(v, 0) }, func() { play(audio.PlayOptions{}) },
			func() { m.RemoveBus(bus); newBus(t, m, audio.BusOptions{Muted: true}) },
		} {
			change()
			heard = append(heard[len(heard)-1:], renderLeft(m, 40*ms)...)
			// The tone itself steps by 0.0033, and a ramp over 10 ms adds 0.001 for each voice.
			assert.Less(t, largestStep(heard), float32(0.0054), "change %d", i)
			assert.Positive(t, peak(heard), "change %d", i)
		}
		assert.Zero(t, peak(renderLeft(m, 10*ms)))
	}
}

func TestPauseSeekAndPosition(t *testing.T) {
	samples := drums(rate, 1)
	m := newMixer(t, audio.Options{})
	v := m.Play(sound(t, samples, rate, 1), audio.PlayOptions{Paused: true})
	assert.Zero(t, peak(renderLeft(m, 50*ms)))
	m.SetPaused(v, false)
	same(t, samples[:4800], renderLeft(m, 100*ms), 0)
	m.SetPaused(v, true)
	assert.Zero(t, peak(renderLeft(m, 500*ms)[480:]))
	status, _ := m.Status(v)
	assert.Equal(t, audio.Status{Position: 110 * ms, Volume: 1, Pitch: 1, Paused: true}, status)
	m.Seek(v, 500*ms)
	assert.Equal(t, 500*ms, position(t, m, v))
	m.SetPaused(v, false)
	same(t, samples[24480:28800], renderLeft(m, 100*ms)[480:], 0)
	m.Seek(v, time.Hour)
	render(m, 10*ms)
	assert.False(t, m.Playing(v))
}

func TestStaleHandlesMiss(t *testing.T) {
	m := newMixer(t, audio.Options{MaxVoices: 1})
	old := m.Play(steady(t, 0.1), audio.PlayOptions{})
	render(m, 990*ms)
	assert.True(t, m.Playing(old))
	render(m, 10*ms)
	assert.False(t, m.Playing(old))
	m.Play(steady(t, 0.5), audio.PlayOptions{})
	for _, v := range []audio.Voice{old, {}} {
		_, known := m.Status(v)
		assert.NotContains(t, []bool{
			known, m.Playing(v), m.SetVolume(v, 0), m.SetPan(v, 1), m.SetPitch(v, 2), m.SetPaused(v, true),
			m.Seek(v, time.Hour), m.SetSource(v, audio.Source{}), m.Stop(v, 0),
		}, true)
	}
	assert.Equal(t, [2]float32{0.5, 0.5}, settled(m))
}

func TestWhichVoiceGivesWay(t *testing.T) {
	m, s := newMixer(t, audio.Options{MaxVoices: 4}), steady(t, 0.1)
	play := func(priority int, loop bool) audio.Voice {
		return m.Play(s, audio.PlayOptions{Priority: priority, Loop: loop})
	}
	loop, older, newer, stopping := play(0, true), play(0, false), play(0, false), play(9, true)
	assert.Zero(t, play(-1, false))
	m.Stop(stopping, time.Second)
	for _, v := range []audio.Voice{stopping, older, newer, loop} {
		assert.True(t, m.Playing(v))
		assert.NotZero(t, play(1, false))
		assert.False(t, m.Playing(v))
	}
	for range 100 { // faster than they can fall silent
		play(1, false)
		play(1, false)
		play(1, false)
		m.Mix(make([]float32, 320))
	}
	assert.Equal(t, 4, m.Voices())
	assert.InDelta(t, 0.4, settled(m)[0], 1e-6)
}

func TestBuses(t *testing.T) {
	m := newMixer(t, audio.Options{})
	outer := newBus(t, m, audio.BusOptions{Volume: opt.Float(0.5)})
	inner := newBus(t, m, audio.BusOptions{Parent: outer})
	m.SetBusVolume(inner, 0.25)
	v := m.Play(steady(t, 1), audio.PlayOptions{Bus: inner})
	other := m.Play(steady(t, 0.5), audio.PlayOptions{})
	assert.EqualValues(t, 0.625, renderLeft(m, 10*ms)[0])
	m.SetBusMuted(outer, true)
	assert.EqualValues(t, 0.5, settled(m)[0])
	m.SetBusMuted(outer, false)
	m.SetBusPaused(outer, true)
	render(m, 100*ms)
	assert.Equal(t, 40*ms, position(t, m, v))
	status, _ := m.BusStatus(outer)
	assert.Equal(t, audio.BusStatus{Volume: 0.5, Paused: true}, status)
	m.SetBusPaused(outer, false)
	assert.EqualValues(t, 0.625, settled(m)[0])

	assert.True(t, m.RemoveBus(outer))
	assert.Equal(t, []bool{false, true}, []bool{m.Playing(v), m.Playing(other)})
	newBus(t, m, audio.BusOptions{})
	assert.False(t, m.SetBusVolume(outer, 0) || m.SetBusVolume(inner, 0))
	assert.Zero(t, m.Play(steady(t, 1), audio.PlayOptions{Bus: inner}))
	_, err := m.NewBus(audio.BusOptions{Parent: inner})
	assert.ErrorContains(t, err, "removed")

	m.StopBus(audio.Bus{}, 0)
	assert.Zero(t, settled(m))
	m.SetBusVolume(audio.Bus{}, 0)
	m.Play(steady(t, 1), audio.PlayOptions{})
	assert.Zero(t, peak(renderLeft(m, 10*ms)), "nothing slips out of a bus that was muted first")
	for range 254 {
		newBus(t, m, audio.BusOptions{})
	}
	_, err = m.NewBus(audio.BusOptions{})
	assert.ErrorContains(t, err, "only 256 buses")
}

func TestTooLoudAMixIsTurnedDownAndRecovers(t *testing.T) {
	m := newMixer(t, audio.Options{})
	v := m.Play(tone(t, 440, rate), audio.PlayOptions{Volume: opt.Float(8), Loop: true})
	assert.LessOrEqual(t, peak(renderLeft(m, 100*ms)), float32(1))
	level, rest := analyze(renderLeft(m, 900*ms), 440)
	assert.InDelta(t, 1, level, 0.001)
	assert.Less(t, decibels(rest), -80.0, "clipping would add harmonics")
	m.SetVolume(v, 1)
	render(m, 1000*ms)
	same(t, ts.Sine(440, 0.5, rate, 4800), renderLeft(m, 100*ms), 0)
}

func TestAbsurdValuesDoNotPoisonTheMix(t *testing.T) {
	m := newMixer(t, audio.Options{})
	loud := sound(t, []float32{1e38, -1e38, nan}, 384000, 1)
	var bus audio.Bus
	for range 100 {
		bus = newBus(t, m, audio.BusOptions{Parent: bus, Volume: opt.Float(inf)})
	}
	values := []float32{nan, inf, -inf, 0, 1e-44, 3e38, -3e38, 1}
	for i, a := range values {
		for _, b := range values {
			long := []time.Duration{math.MinInt64, math.MaxInt64, 0}[i%3]
			source := audio.Source{Position: math32.Vec3(a, b, 0), Velocity: math32.Vec3(b, a, b), MinDistance: a, MaxDistance: b, Rolloff: opt.Float(b)}
			placed := m.Play(loud, audio.PlayOptions{Loop: true, Source: opt.Of(source), Bus: bus})
			v := m.Play(loud, audio.PlayOptions{Loop: true, Volume: opt.Float(a), Pan: b, Pitch: b, Start: long, Bus: bus})
			first := renderLeft(m, 10*ms)
			m.SetListener(audio.Listener{Position: math32.Vec3(b, a, 0), Velocity: math32.Vec3(a, a, b), Rotation: math32.Quaternion{X: a, W: b}, SpeedOfSound: a})
			m.Fade(v, b, long)
			m.SetPitch(v, a)
			m.SetPan(v, a)
			m.Seek(placed, long)
			left, right := render(m, 10*ms)
			require.True(t, peak(slices.Concat(first, left, right)) <= 1, "%v, %v", a, b)
			m.StopBus(bus, 0)
		}
	}
	v := m.Play(steady(t, 0.5), audio.PlayOptions{Loop: true})
	m.SetVolume(v, nan)
	render(m, 1000*ms)
	assert.Equal(t, [2]float32{0.5, 0.5}, settled(m))
	for _, o := range []audio.Options{{SampleRate: 5}, {MaxVoices: -1}, {MaxVoices: 1 << 30}} {
		_, err := audio.NewMixer(o)
		assert.ErrorContains(t, err, "outside")
	}
}

func TestAdvanceEndsWhereReadingWould(t *testing.T) {
	file := floatWAV(drums(44100, 2), 44100, 2)
	var heard [2][]float32
	for i := range heard {
		m := newMixer(t, audio.Options{})
		v := m.Play(stream(t, file), audio.PlayOptions{Loop: true, FadeIn: 5 * time.Second})
		once := m.Play(decode(t, file), audio.PlayOptions{})
		render(m, 1*ms)
		m.SetPitch(v, 1.3)
		if i == 0 {
			render(m, 2999*ms)
		} else {
			for _, d := range []time.Duration{1, 999_999, 998 * ms, 2000 * ms} {
				m.Advance(d)
			}
		}
		assert.False(t, m.Playing(once))
		heard[i] = renderLeft(m, 100*ms)
		m.Advance(math.MaxInt64)
		assert.True(t, m.Playing(v))
	}
	assert.Positive(t, peak(heard[0]))
	same(t, heard[0], heard[1], 1e-6)
}

func TestNothingAllocatesWhetherOrNotItIsRead(t *testing.T) {
	m, s := newMixer(t, audio.Options{MaxVoices: 16}), tone(t, 440, 44100)
	bus := newBus(t, m, audio.BusOptions{})
	m.Play(stream(t, floatWAV(drums(rate, 2), 44100, 2)), audio.PlayOptions{Loop: true})
	frame := func() {
		v := m.Play(s, audio.PlayOptions{Bus: bus, Source: opt.Of(audio.Source{})})
		m.Fade(v, 0.1, ms)
		m.SetSource(v, audio.Source{Position: math32.Vec3(1, 2, 3)})
		m.SetListener(audio.Listener{})
		m.Seek(v, 5*ms)
		m.SetBusVolume(bus, 0.5)
		m.Status(v)
	}
	buffer := make([]byte, 6400)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 200 {
			frame()
			_, _ = m.Read(buffer)
		}
	}))
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 200 {
			frame()
			m.Advance(16 * ms)
		}
	}))
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 20000 {
			frame()
		}
	}))
	assert.Equal(t, 16, m.Voices())
}

func TestManyGoroutinesCommandWhileOneReads(t *testing.T) {
	m := newMixer(t, audio.Options{MaxVoices: 8})
	file := floatWAV(drums(700, 2), 44100, 2)
	var games, reader sync.WaitGroup
	reader.Go(func() {
		_, err := io.Copy(io.Discard, m)
		assert.NoError(t, err, "Close ends the reader")
	})
	for _, s := range []*audio.Sound{decode(t, file), decode(t, file), stream(t, file)} {
		games.Go(func() {
			for i := range 1000 {
				bus, err := m.NewBus(audio.BusOptions{})
				assert.NoError(t, err)
				v := m.Play(s, audio.PlayOptions{Bus: bus, Loop: i%2 == 0})
				m.Seek(v, 3*ms)
				time.Sleep(time.Microsecond)
				m.Status(v)
				m.RemoveBus(bus)
				assert.False(t, m.Playing(v))
			}
		})
	}
	games.Wait()
	require.NoError(t, m.Close())
	reader.Wait()
	assert.Zero(t, m.Play(steady(t, 1), audio.PlayOptions{}))
}
