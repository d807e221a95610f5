package audio_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
)

func TestACheckpointBringsBackWhatEndedAndNeverReusesAHandle(t *testing.T) {
	m, err := audio.NewMixer(audio.Options{})
	require.NoError(t, err)
	defer m.Close()
	ramp := make([]float32, 48000)
	for i := range ramp {
		ramp[i] = float32(i) / 48000
	}
	sound, err := audio.NewSound(ramp, audio.SoundOptions{})
	require.NoError(t, err)
	newBus := func() audio.Bus {
		bus, err := m.NewBus(audio.BusOptions{})
		require.NoError(t, err)
		return bus
	}
	bus := newBus()
	voice := m.Play(sound, audio.PlayOptions{Bus: bus})
	m.Advance(100 * time.Millisecond)
	restore := m.Checkpoint()
	m.RemoveBus(bus)
	laterBus := newBus()
	later := m.Play(sound, audio.PlayOptions{Bus: laterBus})
	m.SetBusVolume(audio.Bus{}, 0.1)
	m.Advance(100 * time.Millisecond)

	restore()
	samples := make([]float32, 2*4800)
	m.Mix(samples)
	assert.InDelta(t, 0.2, samples[len(samples)-1], 1e-3)
	assert.True(t, m.Playing(voice) && m.RemoveBus(bus))
	assert.NotEqual(t, laterBus, newBus())
	assert.NotEqual(t, later, m.Play(sound, audio.PlayOptions{}))
}
