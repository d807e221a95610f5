package library

import (
	"context"
	"sync"

	"github.com/ingot3d/ingot/asset"
)

// Task is a load whose file is read and decoded on other goroutines, while frames go on.
// The task itself belongs to the library's goroutine. One that is dropped loads nothing.
type Task[H Model | Texture] struct {
	progress func() float32
	wait     func() (H, error)
}

// StartModel is [Library.LoadModel] in the background. Cancelling ctx ends it with an error.
func (l *Library) StartModel(ctx context.Context, path string) *Task[Model] {
	return start(l, path, l.loadModel, func(f file) *asset.Task[asset.Model] {
		return asset.Start(ctx, f.fsys, f.name, l.loadOptions())
	})
}

// StartTexture is [Library.LoadTexture] in the background. Cancelling ctx ends it with an error.
func (l *Library) StartTexture(ctx context.Context, path string) *Task[Texture] {
	return start(l, path, l.loadTexture, func(f file) *asset.Task[asset.Image] {
		return asset.StartImage(ctx, f.fsys, f.name, l.loadOptions())
	})
}

func start[H Model | Texture, T asset.Model | asset.Image](
	l *Library, path string, load func(string, func(file) (*T, error)) (H, error), begin func(file) *asset.Task[T],
) *Task[H] {
	t := &Task[H]{progress: func() float32 { return 1 }}
	read := func(f file) (*T, error) { return begin(f).Wait() } // if it is loaded now, and released before Wait
	if f, err := l.locate(path); err == nil && l.loaded[f.source] == 0 {
		reading := begin(f)
		t.progress, read = reading.Progress, func(file) (*T, error) { return reading.Wait() }
	}
	t.wait = sync.OnceValues(func() (H, error) { return load(path, read) })
	return t
}

// Progress estimates the share of the work that is done, and is 1 once there is none left.
func (t *Task[H]) Progress() float32 { return t.progress() }

// Wait blocks until the file is read, and puts the asset in the library. It counts as
// one load, however often it is called.
func (t *Task[H]) Wait() (H, error) { return t.wait() }
