package game

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

func peak(samples []float32) float32 { return max(slices.Max(samples), -slices.Min(samples)) }

func TestSoundsNeitherClipNorClick(t *testing.T) {
	names, err := fs.Glob(Files, "assets/*.wav")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		sound, err := audio.Load(Files, name)
		require.NoError(t, err)
		s := sound.Samples()
		t.Logf("%-18s %5.2f s, peak %.2f, RMS %.3f", name, sound.Duration().Seconds(), peak(s), rms(s))
		assert.InDelta(t, 0.4, peak(s), 0.25, name)
		if name == "assets/theme.wav" {
			assert.InDelta(t, s[0], s[len(s)-1], 0.01, "the loop's seam")
		} else {
			assert.Less(t, math32.Abs(s[0])+math32.Abs(s[len(s)-1]), float32(0.002), name)
		}
	}
}

func TestTheMusicFollowsItsSliderAndLoops(t *testing.T) {
	listen := func(volume float32, frames int) []float32 {
		p := open(t, engine.Options{}, Options{})
		p.ClickText("Options")
		p.slide("Music", volume)
		p.Run(second)
		return p.Record(func() { p.Run(frames) })
	}
	const samples = 2 * 48000 // in a second
	full := listen(1, 29*second)
	assert.InEpsilon(t, 0.25, rms(listen(0.5, second))/rms(full[:samples]), 0.01)
	for chunk := range slices.Chunk(full, samples/50) {
		require.Greater(t, rms(chunk), 0.005, "a gap")
	}
}

func TestEffectsComeFromTheirSide(t *testing.T) {
	for side, key := range []input.Button{input.KeyLeft, input.KeyRight} {
		p := open(t, engine.Options{}, Options{})
		p.ClickText("Options")
		p.slide("Music", 0)
		p.ClickText("Back")
		p.ClickText("Play")
		p.Hold(second, key)
		var ears [2][]float32
		for i, v := range p.Record(func() { p.Hold(8, input.KeySpace) }) {
			ears[i%2] = append(ears[i%2], v)
		}
		assert.Greater(t, rms(ears[side]), 1.3*rms(ears[1-side]), key)
	}
}

// The mixer's limiter would hold a louder mix at 1.
func TestTheMixHasHeadroom(t *testing.T) {
	p := open(t, engine.Options{}, Options{})
	p.ClickText("Play")
	mix := p.Record(func() { p.playWell(40 * second) })
	t.Logf("peak %.2f, RMS %.3f", peak(mix), rms(mix))
	assert.InDelta(t, 0.6, peak(mix), 0.3)
}
