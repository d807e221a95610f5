package library

import (
	"context"
	"sync"

	"github.com/ingot3d/ingot/asset"
)

// Task is a load whose file is read and decoded on other goroutines, while frames go on.
// The task itself belongs to the library's goroutine. One that is dropped loads nothing.
type Task[H HandleType] struct {
	progress func() float32
	wait     func() (H, error)
}

// StartModel is [Library.LoadModel] in the background. Cancelling ctx ends it with an error.
func (l *Library) StartModel(ctx context.Context, path string) *Task[Model] {
	return start[Model](l, path, l.modelReading, func(f file) *asset.Task[asset.Model] {
		return asset.Start(ctx, f.fsys, f.name, l.loading)
	})
}

// StartTexture is [Library.LoadTexture] in the background. Cancelling ctx ends it with an error.
func (l *Library) StartTexture(ctx context.Context, path string) *Task[Texture] {
	if hasExtension(path, ".target") { // which has nothing to decode
		return &Task[Texture]{func() float32 { return 1 }, sync.OnceValues(func() (Texture, error) { return l.LoadTexture(path) })}
	}
	return start[Texture](l, path, l.textureReading, func(f file) *asset.Task[asset.Image] {
		return asset.StartImage(ctx, f.fsys, f.name, l.loading)
	})
}

func start[H HandleType, T asset.Model | asset.Image](
	l *Library, path string, finish func(*T, error) reading, begin func(file) *asset.Task[T],
) *Task[H] {
	t, k := &Task[H]{progress: func() float32 { return 1 }}, kindFor[H](l)
	read := l.read // if it is loaded now, and released before Wait
	if f, err := l.locate(path); err == nil && l.loaded[key{k, f.source}] == 0 {
		f, inputs := l.watch(f)
		task := begin(f)
		t.progress, read = task.Progress, func(*Kind, file) watched { return watched{finish(task.Wait()), inputs} }
	}
	t.wait = sync.OnceValues(func() (H, error) {
		i, err := l.load(k, path, "", read)
		return H(i), err
	})
	return t
}

// Progress estimates the share of the work that is done, and is 1 once there is none left.
func (t *Task[H]) Progress() float32 { return t.progress() }

// Wait blocks until the file is read, and puts the asset in the library. It counts as
// one load, however often it is called.
func (t *Task[H]) Wait() (H, error) { return t.wait() }
