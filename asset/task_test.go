package asset_test

import (
	"context"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
)

// gatedFS stops at each Open until the test lets it go on.
type gatedFS struct {
	fstest.MapFS

	arrived, resume chan struct{}
}

func (g gatedFS) Open(name string) (fs.File, error) {
	g.arrived <- struct{}{}
	<-g.resume
	return g.MapFS.Open(name)
}

// stepThrough loads the triangle, and calls visit as each file is opened.
func stepThrough(ctx context.Context, t *testing.T, visit func(progress float32)) (*asset.Model, error) {
	t.Helper()
	f := newFixture(t)
	f.model()
	files := gatedFS{f.files, make(chan struct{}), make(chan struct{})}
	task := asset.Start(ctx, files, "models/ship.gltf", asset.Options{})
	for {
		select {
		case <-files.arrived:
			visit(task.Progress())
			files.resume <- struct{}{}
		case <-task.Done():
			assert.Equal(t, float32(1), task.Progress())
			return task.Wait()
		}
	}
}

func TestProgressRisesInTheBackground(t *testing.T) {
	var seen []float32
	model, err := stepThrough(t.Context(), t, func(progress float32) { seen = append(seen, progress) })
	assertIsTriangle(t, model, err)
	require.Len(t, seen, 3)
	assert.IsIncreasing(t, append(seen, 1))
}

func TestCancellingStopsALoad(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opened := 0
	_, err := stepThrough(ctx, t, func(float32) { opened++; cancel() })
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, opened)
}

func TestStartImage(t *testing.T) {
	img, err := asset.StartImage(t.Context(), newFixture(t).files, "models/maps/paint.png", asset.Options{}).Wait()
	require.NoError(t, err)
	assert.Equal(t, []byte{10, 20, 30, 40}, img.Pix)
}
