package engine

import (
	"context"
	"fmt"
	"slices"
	"time"
	"weak"

	"github.com/ingot3d/ingot/engine/internal/scenefile"
	"github.com/ingot3d/ingot/engine/scene"
)

// StartScene is [Engine.LoadScene] in the background. Cancelling ctx ends it with an error. If the engine
// draws every frame, the scene is also warmed, as by [Engine.Warm], so that its first frame does not stall.
// Pass the scene to [Engine.ReplaceScene] or [Engine.SetScene]. A task that is dropped leaves nothing loaded.
func (e *Engine) StartScene(ctx context.Context, path string) scene.Task {
	return &sceneTask{engine: e, ctx: ctx, path: path, files: e.factory.StartLoad(ctx, path)}
}

// sceneTask makes its scene as soon as it is asked for its progress with the files read, since
// only the entities say which meshes go with which materials.
type sceneTask struct {
	engine *Engine
	ctx    context.Context
	path   string
	files  *scenefile.Task // nil once the scene is made

	scene       *scene.Scene
	err         error
	first, last int // the display's count of jobs done, before its own and after them
	warm, taken bool
}

// unclaimed is a scene that its task has yet to hand over.
type unclaimed struct {
	task  weak.Pointer[sceneTask]
	scene *scene.Scene
}

func (t *sceneTask) Progress() float32 {
	const reading, uploading = 0.7, 0.25 // and the rest is for pipelines
	e, d := t.engine, &t.engine.display
	switch {
	case t.files != nil && !e.warms():
		return t.files.Progress()
	case t.files != nil && t.files.Progress() < 1:
		return reading * t.files.Progress()
	case t.files != nil:
		t.makeScene()
	}
	if t.warm = t.warm || t.err != nil || t.ctx.Err() != nil || !e.warms(); !t.warm {
		if d.warmed < t.last {
			d.warmFor(warmingSlice) // the caller may be running no frames
		}
		t.warm = d.warmed >= t.last && d.renderer.Warming() == 0
	}
	if t.warm {
		return 1
	}
	return reading + uploading*min(float32(d.warmed-t.first)/float32(max(t.last-t.first, 1)), 1)
}

func (t *sceneTask) makeScene() {
	e, d, files := t.engine, &t.engine.display, t.files
	if t.files = nil; e.closed {
		files.Drop()
		t.err = errClosed
		return
	}
	if t.scene, t.err = e.adopt(files.Finish(e.complete(e.options.Scene))); t.err == nil {
		e.warm(e.stageOf(t.scene), t.scene.World())
		t.first, t.last = d.warmed, d.warmed+len(d.jobs)
		e.unclaimed = append(e.unclaimed, unclaimed{weak.Make(t), t.scene})
	}
}

func (t *sceneTask) Wait() (*scene.Scene, error) {
	if t.files != nil {
		t.makeScene()
	}
	for t.Progress() < 1 {
		time.Sleep(time.Millisecond)
	}
	if t.taken || t.err != nil {
		return t.scene, t.err
	}
	t.taken = true
	t.engine.unclaimed = slices.DeleteFunc(t.engine.unclaimed, func(u unclaimed) bool { return u.scene == t.scene })
	switch {
	case t.ctx.Err() != nil:
		t.err = fmt.Errorf("%s: %w", t.path, t.ctx.Err())
	case t.engine.closed:
		t.err = errClosed
	case t.scene.Closed():
		t.err = fmt.Errorf("%s: it was loaded during a Play that has stopped; start it again", t.path)
	default:
		return t.scene, nil
	}
	t.scene.Close()
	t.scene = nil
	return nil, t.err
}

// closeUnclaimed closes the scenes of tasks that were cancelled or dropped.
func (e *Engine) closeUnclaimed() {
	e.unclaimed = slices.DeleteFunc(e.unclaimed, func(u unclaimed) bool {
		t := u.task.Value()
		if t == nil || t.ctx.Err() != nil {
			u.scene.Close()
		}
		return u.scene.Closed()
	})
}
