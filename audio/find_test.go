package audio_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
)

func TestASoundIsFoundInAnotherLetterCase(t *testing.T) {
	const click = "RIFF\x28\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00\x02\x00\x10\x00data\x04\x00\x00\x00\x00\x40\x00\x40"
	file := &fstest.MapFile{Data: []byte(click)}
	files := fstest.MapFS{"Sounds/Jump.wav": file, "hit.wav": file, "HIT.wav": file}
	for _, read := range []func(fs.FS, string) (*audio.Sound, error){audio.Load, audio.Stream} {
		for _, name := range []string{"sounds/jump.wav", `SOUNDS\JUMP.WAV`, "./Sounds/Jump.wav", "hit.wav"} {
			_, err := read(files, name)
			require.NoError(t, err, name)
		}
		_, err := read(files, "Hit.wav")
		require.ErrorContains(t, err, `could be "HIT.wav" or "hit.wav"`)
		_, err = read(files, "sounds/land.wav")
		require.ErrorIs(t, err, fs.ErrNotExist)
	}
}
