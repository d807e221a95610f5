package audio_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/audio"
	ts "github.com/ingot3d/ingot/audio/internal/testsound"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestDistanceAndDirection(t *testing.T) {
	const middle = math.Sqrt2 / 2
	at := math32.Vec3
	turnedLeft := audio.Listener{Position: at(10, 0, 0), Rotation: math32.QuatAxisAngle(at(0, 1, 0), math.Pi/2)}
	for name, c := range map[string]struct {
		listener audio.Listener
		source   audio.Source
		want     [2]float32
	}{
		"on the listener":    {want: [2]float32{middle, middle}},
		"to the right":       {source: audio.Source{Position: at(1, 0, 0)}, want: [2]float32{0, 1}},
		"far left":           {source: audio.Source{Position: at(-4, 0, 0)}, want: [2]float32{0.25, 0}},
		"ahead":              {source: audio.Source{Position: at(0, 0, -2)}, want: [2]float32{middle / 2, middle / 2}},
		"30° to the right":   {source: audio.Source{Position: at(1, 0, -1.7320508)}, want: [2]float32{0.3826834 / 2, 0.9238795 / 2}},
		"large":              {source: audio.Source{Position: at(10, 0, 0), MinDistance: 5}, want: [2]float32{0, 0.5}},
		"steep":              {source: audio.Source{Position: at(3, 0, 0), Rolloff: opt.Float(2)}, want: [2]float32{0, 0.2}},
		"half out of range":  {source: audio.Source{Position: at(8, 0, 0), MaxDistance: 9, Rolloff: opt.Float(0)}, want: [2]float32{0, 0.5}},
		"out of range":       {source: audio.Source{Position: at(10, 0, 0), MaxDistance: 9}},
		"a turned listener":  {turnedLeft, audio.Source{Position: at(10, 0, -2)}, [2]float32{0, 0.5}},
		"and ahead of that ": {turnedLeft, audio.Source{Position: at(9, 0, 0)}, [2]float32{middle, middle}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMixer(t, audio.Options{})
			m.Play(steady(t, 1), audio.PlayOptions{Source: opt.Of(c.source), Pan: -1})
			render(m, 10*ms)
			m.SetListener(c.listener)
			got := settled(m)
			same(t, c.want[:], got[:], 1e-5)
		})
	}
}

func TestAStereoSourceIsOneChannel(t *testing.T) {
	m := newMixer(t, audio.Options{})
	onlyLeft := sound(t, slices.Repeat([]float32{0.5, 0}, rate), rate, 2)
	v := m.Play(onlyLeft, audio.PlayOptions{Source: opt.Of(audio.Source{})})
	assert.True(t, m.SetSource(v, audio.Source{Position: math32.Vec3(1, 0, 0)}))
	assert.Equal(t, [2]float32{0, 0.25}, settled(m))
	assert.False(t, m.SetSource(m.Play(onlyLeft, audio.PlayOptions{}), audio.Source{}))
}

func TestDoppler(t *testing.T) {
	// f' = f (c + the listener's speed towards the source) / (c - the source's towards the listener)
	for want, speeds := range map[float64][2]float32{1000: {0, 34.3}, 990: {34.3, 0}, 720: {0, -85.75}, 900: {-20, 20}} {
		m := newMixer(t, audio.Options{})
		m.SetListener(audio.Listener{Velocity: math32.Vec3(speeds[0], 0, 0)})
		source := audio.Source{Position: math32.Vec3(1, 0, 0), Velocity: math32.Vec3(-speeds[1], 50, 0)}
		m.Play(sound(t, ts.Sine(900, 0.5, rate, rate), rate, 1), audio.PlayOptions{Source: opt.Of(source)})
		_, right := render(m, 500*ms)
		level, _ := analyze(right, want)
		assert.InDelta(t, 0.5, level, 0.001, "%v Hz", want)
	}
}
