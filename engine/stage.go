package engine

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/backstage"
	"github.com/ingot3d/ingot/engine/internal/dispatch"
	"github.com/ingot3d/ingot/engine/internal/draw"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/internal/sound"
	"github.com/ingot3d/ingot/engine/scene"
)

// stage is a scene with what the engine keeps beside it.
type stage struct {
	scene   *scene.Scene
	running **scene.Scene // the engine's
	scripts *dispatch.Runner
	mirror  *draw.Mirror  // nil until it is drawn
	sprites *draw.Sprites // nil until it is drawn or picked
	picks   bool          // its sprites are brought up to date for each frame, drawn or not
	sounds  *sound.Scene  // nil until it has any
	sources *ecs.Query1[scene.SoundSource]
	clock   clock

	shownLines int // how many of the scene's lines the last frame had
}

// Scene returns the scene that runs.
func (e *Engine) Scene() *scene.Scene { return e.current.scene }

// NewScene returns an empty scene, to fill and pass to [Engine.SetScene].
// It lasts until it or the engine is closed.
func (e *Engine) NewScene(o scene.Options) (*scene.Scene, error) {
	if e.closed {
		return nil, errClosed
	}
	s, err := backstage.NewScene(e.assets, e.Types(), e.complete(o))
	if err != nil {
		return nil, err
	}
	e.stageOf(s)
	return s, nil
}

// LoadScene is [Engine.NewScene] for the scene in a file, whose physics settings take
// the place of the engine's. Register the game's types first.
//
// An error names the file, the line and the entity. What can be loaded without
// loss, such as a scene with a missing asset, gives [scene.Scene.Warnings] instead.
func (e *Engine) LoadScene(path string) (*scene.Scene, error) {
	if e.closed {
		return nil, errClosed
	}
	s, err := backstage.LoadScene(e.assets, e.Types(), path, e.complete(e.options.Scene))
	if err != nil {
		return nil, err
	}
	e.stageOf(s)
	return s, nil
}

// ParseScene is [Engine.LoadScene] for data that stands for the file at path.
func (e *Engine) ParseScene(path string, data []byte) (*scene.Scene, error) {
	if e.closed {
		return nil, errClosed
	}
	s, err := backstage.ParseScene(e.assets, e.Types(), path, data, e.complete(e.options.Scene))
	if err != nil {
		return nil, err
	}
	e.stageOf(s)
	return s, nil
}

func (e *Engine) complete(o scene.Options) scene.Options {
	o.Logger = cmp.Or(o.Logger, e.options.Logger)
	return o
}

// SetScene makes s the scene that runs: at once, or if a frame is in progress,
// when that has ended. The one that ran stands still, with its clock, until it
// is set again; close it if it never will be.
//
// It panics if s is nil, or does not use this engine's assets.
func (e *Engine) SetScene(s *scene.Scene) {
	if s == nil {
		panic("engine: SetScene was given a nil scene; check the error of LoadScene or NewScene first")
	}
	if s.Assets() != e.assets {
		panic("engine: SetScene needs a scene from this engine's NewScene")
	}
	if e.inFrame {
		e.next = e.stageOf(s)
	} else {
		e.enter(e.stageOf(s))
		e.holdSounds()
	}
}

// ChangeScene loads the scene in a file, makes it the one that runs, and closes the one
// that ran: at once, or if a frame is in progress, when that has ended. Of several
// changes in a frame the last counts. After an error the old scene runs on.
func (e *Engine) ChangeScene(path string) error {
	s, err := e.LoadScene(path)
	if err != nil {
		return err
	}
	old := e.current
	if e.SetScene(s); e.inFrame {
		e.leaving = append(e.leaving, old, e.next)
	} else {
		old.scene.Close()
		e.dropClosed()
	}
	return nil
}

func (e *Engine) enter(st *stage) { e.current, e.next, e.running = st, nil, st.scene }

// leave closes what ChangeScene replaced in this frame.
func (e *Engine) leave() {
	for i := 0; i < len(e.leaving); i++ { // an OnDestroy may change scene again
		if st := e.leaving[i]; st != cmp.Or(e.next, e.current) {
			st.scene.Close()
		}
	}
	e.leaving = nil
}

func (e *Engine) stageOf(s *scene.Scene) *stage {
	for _, st := range e.stages {
		if st.scene == s {
			return st
		}
	}
	st := &stage{
		scene:   s,
		running: &e.running,
		sources: ecs.NewQuery1(s.World(), ecs.Read[scene.SoundSource]()),
		clock:   clock{rate: e.options.stepRate()},
		scripts: dispatch.NewRunner(e.registry, frame.State{
			Host: scriptHost{e}, Resources: e.resources, Scene: s, Input: new(input.State),
		}),
	}
	e.stages = append(e.stages, st)
	return st
}

// changeScenes does what has to wait for the end of a frame.
func (e *Engine) changeScenes() {
	if e.next != nil {
		e.enter(e.next)
	}
	e.dropClosed()
	if ending := e.quitting || e.trial != nil && e.trial.stopping; e.current.scene.Closed() && !ending {
		e.Fail(errSceneClosed)
	}
}

var errSceneClosed = errors.New("engine: the running scene is closed; follow Close with SetScene or Quit, or use ChangeScene")

func (e *Engine) dropClosed() {
	e.stages = slices.DeleteFunc(e.stages, func(st *stage) bool {
		if st.scene.Closed() {
			st.close()
		}
		return st.scene.Closed()
	})
}

func (st *stage) updateSprites(d *display) {
	if st.sprites == nil {
		st.sprites = draw.NewSprites(st.scene)
	}
	st.sprites.Resize(d.width, d.height)
	st.sprites.Aim = d.hooks.Camera2D
	st.sprites.Update()
}

func (st *stage) close() {
	defer func() { // even if an OnDestroy panics
		st.scripts.Close()
		state := st.scripts.State()
		state.Follows, state.Entity = st.running, ecs.None
		if st.mirror != nil {
			st.mirror.Close()
			st.mirror = nil
		}
		if st.sounds != nil {
			st.sounds.Close()
			st.sounds = nil
		}
		if st.sprites != nil {
			st.sprites.Close()
			st.sprites = nil
		}
	}()
	st.scene.Close()
}
