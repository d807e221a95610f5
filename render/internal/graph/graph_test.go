package graph

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The renderer's own tests run every pass under synchronization validation.
func TestNoPassPlacesABarrier(t *testing.T) {
	files := 0
	require.NoError(t, filepath.WalkDir("../passes", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) != ".go" {
			return err
		}
		source, err := os.ReadFile(path)
		assert.NotRegexp(t, `\.(\w*Barrier\w*|Transition|Discard|Rest|BeginPass)\(`, string(source), "%s: declare the use to the graph", path)
		files++
		return err
	}))
	assert.Positive(t, files)
}
