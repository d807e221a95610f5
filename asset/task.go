package asset

import (
	"context"
	"io/fs"
	"math"
)

// Task is a load that runs in the background. Any goroutine may use it. It needs
// no closing, and one that is dropped runs to its end.
type Task[T Model | Image] struct {
	progress progress
	done     chan struct{}
	result   *T
	err      error
}

// Start runs [Load] on a goroutine of its own, which uses fsys until the task is
// done. Cancelling ctx ends it early, with an error that wraps ctx.Err().
func Start(ctx context.Context, fsys fs.FS, name string, opts Options) *Task[Model] {
	return start(ctx, fsys, name, opts, decodeModel)
}

// StartImage is [Start] for [LoadImage].
func StartImage(ctx context.Context, fsys fs.FS, name string, opts Options) *Task[Image] {
	return start(ctx, fsys, name, opts, decodeImage)
}

func start[T Model | Image](ctx context.Context, fsys fs.FS, name string, opts Options, decode decoder[T]) *Task[T] {
	t := &Task[T]{progress: progress{ctx: ctx}, done: make(chan struct{})}
	go func() {
		defer close(t.done)
		t.result, t.err = load(&t.progress, fsys, name, opts, decode)
	}()
	return t
}

// Progress estimates the share of the work that is done. It never falls, and is
// exactly 1 once the task has ended, well or badly, and not before. It neither
// blocks nor allocates, so a game can call it in every frame.
func (t *Task[T]) Progress() float32 {
	select {
	case <-t.done:
		return 1
	default:
		return math.Float32frombits(t.progress.fraction.Load())
	}
}

// Done returns a channel that is closed when the task ends.
func (t *Task[T]) Done() <-chan struct{} { return t.done }

// Wait blocks until the task ends. Every call returns the same result.
func (t *Task[T]) Wait() (*T, error) {
	<-t.done
	return t.result, t.err
}
