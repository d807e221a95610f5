package library_test

import (
	"context"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/library"
)

// gated opens nothing until its gate is closed.
type gated struct {
	files fs.FS
	gate  chan struct{}
}

func (g gated) Open(name string) (fs.File, error) {
	<-g.gate
	return g.files.Open(name)
}

func TestALoadInTheBackgroundIsOneOrdinaryLoad(t *testing.T) {
	slow := gated{files(t), make(chan struct{})}
	l := library.New(library.Options{Files: slow})
	task := l.StartModel(t.Context(), "models/sail.gltf")
	assert.Less(t, task.Progress(), float32(1))
	close(slow.gate)

	sail := must(task.Wait())
	assert.Equal(t, float32(1), task.Progress())
	assert.Equal(t, sail, must(task.Wait()))
	assert.Equal(t, sail, must(l.LoadModel("models/sail.gltf")))
	assert.True(t, l.Release(sail))
	assert.True(t, l.Release(sail))
	assert.False(t, alive(l, sail))
}

func TestATaskOutlastsTheReleaseOfWhatWasAlreadyLoaded(t *testing.T) {
	l := library.New(library.Options{Files: files(t)})
	first := must(l.LoadTexture("textures/cloth.png"))
	task := l.StartTexture(t.Context(), "textures/cloth.png")
	assert.Equal(t, float32(1), task.Progress())
	l.Release(first)
	cloth, _ := l.Texture(must(task.Wait()))
	assert.Equal(t, 3, cloth.Width)
}

func TestATaskThatFailsOrIsCancelledSaysSo(t *testing.T) {
	l := library.New(library.Options{Files: files(t)})
	for path, want := range map[string]string{"torn.gltf": "torn.gltf: ", "": "path is empty"} {
		_, err := l.StartModel(t.Context(), path).Wait()
		require.ErrorContains(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := l.StartModel(ctx, "models/sail.gltf").Wait()
	require.ErrorIs(t, err, context.Canceled)
}
