package audio_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/math32/opt"
)

func noise(t testing.TB, frames int) *audio.Sound {
	random, samples := rand.New(rand.NewPCG(3, 4)), make([]float32, frames)
	for i := range samples {
		samples[i] = 0.2 * (random.Float32() - 0.5)
	}
	return sound(t, samples, rate, 1)
}

func rms(samples []float32) float64 {
	var sum float64
	for _, v := range samples {
		sum += float64(v) * float64(v)
	}
	return math.Sqrt(sum / float64(len(samples)))
}

func TestLowPassHasButterworthsResponse(t *testing.T) {
	for _, cutoff := range []float64{200, 1000, 8000} {
		for _, hertz := range []float64{100, 1000, 8000, 16000} {
			m := newMixer(t, audio.Options{})
			above := newBus(t, m, audio.BusOptions{LowPass: float32(cutoff), Volume: opt.Float(0.5)})
			bus := newBus(t, m, audio.BusOptions{Parent: newBus(t, m, audio.BusOptions{Parent: above, Volume: opt.Float(0.5)}), LowPass: 12000})
			m.Play(tone(t, hertz, rate), audio.PlayOptions{Bus: bus})
			level, _ := analyze(renderLeft(m, 200*ms)[rate/10:], hertz)
			response := func(cutoff float64) float64 { // after the bilinear transform
				return 1 / math.Sqrt(1+math.Pow(math.Tan(math.Pi*hertz/rate)/math.Tan(math.Pi*cutoff/rate), 4))
			}
			assert.InDelta(t, decibels(0.125*response(cutoff)*response(12000)), decibels(level), 0.05, "%v Hz through %v Hz", hertz, cutoff)
		}
	}
}

func TestLowPassGlidesEvenlyInPitch(t *testing.T) {
	m := newMixer(t, audio.Options{})
	bus := newBus(t, m, audio.BusOptions{LowPass: 4000})
	m.Play(tone(t, 1000, rate), audio.PlayOptions{Bus: bus, Loop: true})
	render(m, 20*ms)
	m.SetBusLowPass(bus, 250, time.Second)
	level, _ := analyze(renderLeft(m, 510*ms)[rate*49/100:], 1000)
	assert.InDelta(t, -3, decibels(level/0.5), 0.2, "half way, the cutoff is 1000 Hz")
}

func TestReverbDecaysInItsTimeAndHasItsLevel(t *testing.T) {
	for _, decay := range []time.Duration{500 * ms, 2 * time.Second} {
		for _, damping := range []float32{0, 1} {
			m, s := newMixer(t, audio.Options{}), noise(t, 2*rate)
			m.SetBusReverb(audio.Bus{}, audio.Reverb{Wet: 1, Decay: decay, Damping: opt.Float(damping)})
			m.Play(s, audio.PlayOptions{})
			wet := renderLeft(m, 2*time.Second)
			for i, v := range s.Samples() {
				wet[i] -= v
			}
			left, right := render(m, 100*ms+decay)
			at := func(d time.Duration) []float32 { return left[(100*ms+d)*rate/time.Second:][:rate/5] }
			if damping > 0 {
				assert.Less(t, float64(largestStep(at(decay/2))), float64(peak(at(decay/2))), "what is left is dull")
				continue
			}
			assert.InDelta(t, 0, decibels(rms(wet[rate:])/rms(s.Samples())), 1.5)
			assert.InDelta(t, -30, decibels(rms(at(decay/2))/rms(at(0))), 1.5)
			var product float64
			for i := range left {
				product += float64(left[i]*right[i]) / float64(len(left))
			}
			assert.InDelta(t, 0, product/rms(left)/rms(right), 0.2, "the two sides are unlike")
		}
	}
}

func TestChangingEffectsDoesNotClick(t *testing.T) {
	m := newMixer(t, audio.Options{})
	bus := newBus(t, m, audio.BusOptions{Volume: opt.Float(0.25)})
	m.Play(tone(t, 100, rate), audio.PlayOptions{Bus: bus, Loop: true})
	heard, restore := renderLeft(m, 52500*time.Microsecond), m.Checkpoint()
	for i, change := range []func(){
		func() { m.SetBusLowPass(bus, 150, 0) },
		func() { m.SetBusLowPass(bus, 9000, 0) },
		func() { m.SetBusLowPass(audio.Bus{}, 20, 0) },
		func() { m.SetBusLowPass(audio.Bus{}, 0, 0) },
		func() { m.SetBusReverb(bus, audio.Reverb{Wet: 1}) },
		func() { m.SetBusReverb(bus, audio.Reverb{Wet: 0.5, Decay: 200 * ms, Damping: opt.Float(1)}) },
		func() { m.SetBusReverb(bus, audio.Reverb{Wet: 1, Decay: 9 * time.Second}) },
		func() { m.SetBusMuted(bus, true) },
		func() { m.SetBusMuted(bus, false) },
		restore,
		func() { m.SetBusReverb(bus, audio.Reverb{Wet: 1}) },
		func() { m.RemoveBus(bus); newBus(t, m, audio.BusOptions{LowPass: 50}) },
	} {
		change()
		heard = slices.Concat(heard[len(heard)-1:], renderLeft(m, 170*ms))
		// The tone moves by 0.0016 in a sample, and a switch would jump by up to 0.125.
		assert.Less(t, largestStep(heard), float32(0.008), "change %d", i)
	}
	assert.Zero(t, peak(heard[rate/50:]))
}

func TestEffectsThatAreOffChangeNoBit(t *testing.T) {
	m, s := newMixer(t, audio.Options{}), noise(t, rate)
	bus := newBus(t, m, audio.BusOptions{LowPass: 300, Reverb: audio.Reverb{Wet: 1}})
	m.Play(s, audio.PlayOptions{Bus: bus})
	render(m, 100*ms)
	m.SetBusLowPass(bus, 0, 0)
	m.SetBusReverb(bus, audio.Reverb{})
	render(m, 20*ms)
	same(t, s.Samples()[rate*12/100:][:rate/10], renderLeft(m, 100*ms), 0)
}

func TestATailFollowsItsBusAndEndsInTrueSilence(t *testing.T) {
	m := newMixer(t, audio.Options{})
	bus := newBus(t, m, audio.BusOptions{LowPass: 3000, Reverb: audio.Reverb{Wet: 1, Decay: 400 * ms}})
	m.Play(noise(t, rate/10), audio.PlayOptions{Bus: bus})
	render(m, 120*ms)
	m.SetBusMuted(bus, true)
	assert.Equal(t, [2]float32{}, settled(m))
	m.SetBusMuted(bus, false)
	tail := renderLeft(m, 2*time.Second)
	assert.Greater(t, peak(tail), float32(0.005))
	assert.Zero(t, peak(tail[rate*3/2:]))

	m.Play(sound(t, append([]float32{1}, make([]float32, 9*rate)...), rate, 1), audio.PlayOptions{Bus: bus})
	for _, v := range renderLeft(m, 9*time.Second) {
		if v != 0 && math.Abs(float64(v)) < 0x1p-126 {
			t.Fatalf("%v is denormal", v)
		}
	}
}

func TestACheckpointEndsTheTailOfALaterBus(t *testing.T) {
	m := newMixer(t, audio.Options{})
	restore := m.Checkpoint()
	m.Play(noise(t, rate), audio.PlayOptions{Bus: newBus(t, m, audio.BusOptions{Reverb: audio.Reverb{Wet: 1}})})
	render(m, 200*ms)
	restore()
	assert.Equal(t, [2]float32{}, settled(m))
}

func TestEffectsIgnoreBadNumbersAndMixWithoutAllocating(t *testing.T) {
	m, nan := newMixer(t, audio.Options{}), float32(math.NaN())
	bus := newBus(t, m, audio.BusOptions{LowPass: 1, Reverb: audio.Reverb{Wet: 0.5, Decay: time.Hour, Damping: opt.Float(7)}})
	m.SetBusLowPass(bus, nan, 0)
	m.SetBusReverb(bus, audio.Reverb{Wet: nan, Decay: time.Hour, Damping: opt.Float(nan)})
	status, _ := m.BusStatus(bus)
	require.Equal(t, audio.BusStatus{Volume: 1, LowPass: 10, Reverb: audio.Reverb{Wet: 0.5, Decay: 30 * time.Second, Damping: opt.Float(1)}}, status)

	m.Play(noise(t, rate), audio.PlayOptions{Bus: bus, Loop: true})
	samples := make([]float32, 1600)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for i := range 20 {
			m.SetBusLowPass(bus, float32(i%3*500), 0)
			m.SetBusReverb(bus, audio.Reverb{Wet: float32(i % 4), Decay: time.Duration(i) * 100 * ms})
			m.Mix(samples)
		}
	}))
	assert.Positive(t, peak(samples))
}

// BenchmarkEffects mixes a second of one voice, and reports the share of a core that it takes.
func BenchmarkEffects(b *testing.B) {
	for name, o := range map[string]audio.BusOptions{"none": {}, "low-pass": {LowPass: 800}, "reverb": {Reverb: audio.Reverb{Wet: 0.3}}} {
		b.Run(name, func(b *testing.B) {
			m, samples := newMixer(b, audio.Options{}), make([]float32, 2*rate)
			m.Play(noise(b, rate), audio.PlayOptions{Bus: newBus(b, m, o), Loop: true})
			start := cpuTime(b)
			for b.Loop() {
				m.Mix(samples)
			}
			b.ReportMetric(100*(cpuTime(b)-start).Seconds()/float64(b.N), "%core")
		})
	}
}
