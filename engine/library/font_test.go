package library_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/need"
)

// dejaVu returns the path of DejaVu Sans.
func dejaVu(t *testing.T) string {
	const path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
	_, err := os.Stat(path)
	need.NoError(t, err)
	return path
}

func TestAFontTakesWhatItLacksFromFallbacksThatAreAlive(t *testing.T) {
	const alef = 'א'
	path := dejaVu(t)
	l := library.New(library.Options{})
	restore := l.Host().Checkpoint()
	sans, err := l.LoadFont(path)
	require.NoError(t, err)
	again, err := library.Load[library.Font](l, library.Source{Path: path})
	require.NoError(t, err)
	assert.Equal(t, sans, again)
	assert.False(t, l.Font(0).Has(alef))
	assert.True(t, l.Font(0, sans).Has(alef))
	assert.Equal(t, l.Font(0).Name(), l.Font(0, sans).Name())
	assert.Nil(t, l.Sound(library.Sound(sans)))

	for _, part := range []string{"font/1", "font/-1", "bold"} {
		_, err = library.Load[library.Font](l, library.Source{Path: path, Part: part})
		assert.ErrorContains(t, err, path, part)
	}
	_, err = l.LoadSound(path)
	assert.ErrorContains(t, err, path)
	restore()
	assert.False(t, l.Font(0, sans).Has(alef))
}
