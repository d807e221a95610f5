package audio_test

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	ts "github.com/ingot3d/ingot/audio/internal/testsound"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// beside is a source that is heard within 10 m. From a metre to its right, it is at full volume on the left.
func beside(x float32) opt.Value[audio.Source] {
	return opt.Of(audio.Source{Position: math32.Vec3(x-1, 0, 0), MaxDistance: 10})
}

func listenAt(m *audio.Mixer, x float32) {
	m.SetListener(audio.Listener{Position: math32.Vec3(x, 0, 0)})
}

func TestOfManySourcesTheNearOnesPlay(t *testing.T) {
	for _, c := range []struct {
		sources, voices int
		loop            bool
	}{{300, 0, true}, {5000, 0, false}, {300, 2, true}, {300, 2, false}} {
		m, s := newMixer(t, audio.Options{MaxVoices: c.voices}), steady(t, 0.5)
		var voices []audio.Voice
		for i := range c.sources {
			voices = append(voices, m.Play(s, audio.PlayOptions{Loop: c.loop, Source: beside(20 * float32(i))}))
			if i%100 == 0 {
				m.Mix(make([]float32, 320))
			}
		}
		for _, i := range []int{0, c.sources - 1, c.sources / 2, 0} {
			listenAt(m, 20*float32(i))
			assert.InDelta(t, 0.5, settled(m)[0], 1e-6, "%+v", c)
			assert.Equal(t, 1, m.Voices())
		}
		assert.False(t, slices.ContainsFunc(voices, func(v audio.Voice) bool { return !m.Playing(v) }))
		m.Advance(time.Second)
		assert.Equal(t, c.loop, m.Playing(voices[7]), "one that nobody heard ends on time")
	}
}

func TestAVirtualVoiceKeepsItsPlaceAndComesBackWithNoClick(t *testing.T) {
	file := floatWAV(ts.Sine(47, 0.5, 44100, 44100), 44100, 1)
	for name, hide := range map[string]func(*audio.Mixer) (show func()){
		"out of range": func(m *audio.Mixer) func() {
			listenAt(m, 100)
			return func() { listenAt(m, 0) }
		},
		"outranked": func(m *audio.Mixer) func() {
			louder := m.Play(steady(t, 0), audio.PlayOptions{Loop: true, Volume: opt.Float(2)})
			return func() { m.Stop(louder, 0) }
		},
	} {
		for _, s := range []*audio.Sound{decode(t, file), stream(t, file)} {
			m, twin := newMixer(t, audio.Options{MaxVoices: 1}), newMixer(t, audio.Options{})
			o := audio.PlayOptions{Loop: true, Pitch: 1.1, Source: beside(0)}
			m.Play(s, o)
			twin.Play(s, o)
			want, heard := renderLeft(twin, 2000*ms), renderLeft(m, 100*ms)
			show := hide(m)
			heard = append(heard, renderLeft(m, 1700*ms)...)
			assert.Zero(t, peak(heard[5280:]), name)
			show()
			heard = append(heard, renderLeft(m, 200*ms)...)
			same(t, want[86880:], heard[86880:], 1e-6)
			assert.Less(t, largestStep(heard), float32(0.0054), name) // the tone steps by 0.0034, and a ramp by 0.001
		}
	}
}

func TestTheQuietestGiveWayAndComeBack(t *testing.T) {
	m, s := newMixer(t, audio.Options{}), steady(t, 1e-5)
	var voices [301]audio.Voice // by volume
	for i := range 300 {
		n := 1 + i*7%300
		voices[n] = m.Play(s, audio.PlayOptions{Volume: opt.Float(float32(n) / 4), Pan: -1})
	}
	sum := func(from, to float64) float64 { return 1e-5 / 4 * (from + to) * (to - from + 1) / 2 }
	assert.InDelta(t, sum(45, 300), settled(m)[0], 1e-6)
	assert.Equal(t, 256, m.Voices())
	for _, v := range voices[257:] {
		m.Stop(v, 0)
	}
	assert.InDelta(t, sum(1, 256), settled(m)[0], 1e-6)

	m.Play(steady(t, 1), audio.PlayOptions{Volume: opt.Float(0.01), Pan: 1, Loop: true})
	m.Play(steady(t, 1), audio.PlayOptions{Volume: opt.Float(0.02), Pan: 1, Priority: 1})
	m.Play(steady(t, 1), audio.PlayOptions{Volume: opt.Float(0.04), Pan: 1})
	assert.InDelta(t, 0.03, settled(m)[1], 1e-6, "music and a high priority are spared")
}

func TestAStreamOutOfRangeHoldsNoFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out device
		m := newMixer(t, audio.Options{Speaker: out.speaker()})
		disk, s := onDisk(t)
		var last audio.Voice
		for i := range 300 {
			last = m.Play(s, audio.PlayOptions{Source: beside(20 * float32(i))})
		}
		disk.delay.Store(int64(10 * ms))
		for _, x := range []float32{0, 20 * 299, 0, 20 * 299} {
			listenAt(m, x)
			var heard []float32
			for range 100 {
				heard = out.listen(t)
			}
			assert.InDelta(t, 0.5, heard[0], 1e-6)
			assert.EqualValues(t, 1, disk.open.Load())
		}
		assert.Equal(t, 4*time.Second, position(t, m, last), "waiting for the disk costs it no time")
	})
}

func TestACheckpointOutlastsGrowth(t *testing.T) {
	m, s := newMixer(t, audio.Options{}), steady(t, 0.5)
	kept := m.Play(s, audio.PlayOptions{Loop: true, Source: beside(0)})
	restore := m.Checkpoint()
	for range 2 {
		for range 1000 {
			m.Play(s, audio.PlayOptions{Source: beside(500)})
		}
		assert.InDelta(t, 0.5, settled(m)[0], 1e-6)
		restore()
	}
	assert.True(t, m.Playing(kept))
	listenAt(m, 500)
	assert.Zero(t, settled(m))
}

func TestVirtualVoicesAllocateNothing(t *testing.T) {
	m, s := newMixer(t, audio.Options{MaxVoices: 4}), tone(t, 440, 44100)
	for i := range 1000 {
		m.Play(s, audio.PlayOptions{Loop: true, Source: beside(float32(i))})
	}
	buffer := make([]float32, 1600)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for i := range 50 {
			listenAt(m, 500*float32(math.Sin(float64(i))))
			m.Stop(m.Play(s, audio.PlayOptions{}), 0)
			m.Mix(buffer)
		}
	}))
}

func TestAMixerThatNobodyReadsIsBounded(t *testing.T) {
	m, s := newMixer(t, audio.Options{}), steady(t, 0.5)
	first := m.Play(s, audio.PlayOptions{})
	for range 1<<16 + 300 {
		require.NotZero(t, m.Play(s, audio.PlayOptions{}))
	}
	assert.False(t, m.Playing(first))
}

// BenchmarkVirtual mixes a sixtieth of a second of 10,000 sources with a moving listener.
func BenchmarkVirtual(b *testing.B) {
	for name, reach := range map[string]float32{"out-of-range": 10, "outranked": 0} {
		b.Run(name, func(b *testing.B) {
			m, s := newMixer(b, audio.Options{}), tone(b, 440, rate)
			for i := range 10000 {
				m.Play(s, audio.PlayOptions{Loop: true, Source: opt.Of(audio.Source{Position: math32.Vec3(20*float32(i), 0, 0), MaxDistance: reach})})
			}
			buffer := make([]float32, 2*rate/60)
			for frame := 0; b.Loop(); frame++ {
				listenAt(m, float32(frame))
				m.Mix(buffer)
			}
		})
	}
}
