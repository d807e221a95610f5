//go:build !cgo && linux

package speaker_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/audio/speaker"
)

func TestWithoutCgoOpeningSaysSo(t *testing.T) {
	s := speaker.Default()
	_, err := s.Open(nil, s.SampleRate)
	assert.ErrorContains(t, err, "without cgo")

	m, err := audio.NewMixer(audio.Options{Speaker: s})
	require.NoError(t, err)
	assert.ErrorContains(t, m.SpeakerErr(), "without cgo")
	assert.NoError(t, m.Close())
}
