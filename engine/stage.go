package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/dispatch"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/internal/scenefile"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
)

// stage is a scene with its subsystems.
type stage struct {
	engine  *Engine
	scene   *scene.Scene
	scripts *dispatch.Runner
	clock   clock
	saved   *scenefile.Game // that it was loaded from, until it runs

	subsystems []plugin.Subsystem // of the engine's plugins, by index
	tasks      [plugin.EndFrame + 1][]plugin.Task

	reached      uint64 // the latest step that it has taken, which a restore leaves
	shownLines   int    // how many of the scene's lines the last frame had
	checkedTypes int    // how many of the world's component types were looked at for a missing plugin
	outOfMemory  bool
	closed       bool
}

// startScene is given each new scene, clones too. The engine does not keep it until [Engine.stageOf].
func (e *Engine) startScene(s *scene.Scene) (stop func(), err error) {
	st := &stage{
		engine: e, scene: s,
		clock:   clock{s.Tools().Clock(), e.options.stepRate()},
		scripts: dispatch.NewRunner(e.registry, frame.State{Host: scriptHost{e}, Resources: e.resources.byType, Scene: s, Input: new(input.State)}),
	}
	scene.Provide(s, st)
	e.resources.cover(s)
	if err := cmp.Or(st.clock.attachRate(s.World()), st.startSubsystems()); err != nil {
		st.closeSubsystems()
		return nil, err
	}
	return func() {
		if !e.inFrame || !slices.Contains(e.stages, st) {
			st.closeSubsystems()
		}
	}, nil
}

// stageOf returns that of a scene, which from now on lasts until it or the engine is closed.
func (e *Engine) stageOf(s *scene.Scene) *stage {
	st := scene.Service[*stage](s)
	if !slices.Contains(e.stages, st) {
		e.stages = append(e.stages, st)
		e.Fail(st.startSubsystems())
	}
	return st
}

// startSubsystems starts those of the plugins that are new since its last call.
func (st *stage) startSubsystems() (err error) {
	e := st.engine
	for _, p := range e.plugins[len(st.subsystems):] {
		var sub plugin.Subsystem
		if p.Subsystem != nil && !st.closed && err == nil {
			if sub, err = p.Subsystem(st.scene); err == nil {
				err = checkTasks(sub.Tasks)
			}
			if err != nil {
				sub.Tasks, sub.Extract, sub.Warm = nil, nil, nil
			}
		}
		st.subsystems = append(st.subsystems, sub)
	}
	clear(st.tasks[:])
	for _, i := range e.turns {
		for _, task := range st.subsystems[i].Tasks {
			task.Modes = cmp.Or(task.Modes, plugin.Play)
			st.tasks[task.Phase] = append(st.tasks[task.Phase], task)
		}
	}
	return err
}

func checkTasks(tasks []plugin.Task) error {
	for i, task := range tasks {
		switch stepped := task.Phase >= plugin.PreStep && task.Phase <= plugin.PostStep; {
		case task.Run == nil || task.Phase > plugin.EndFrame || task.Modes > plugin.Always:
			return fmt.Errorf("task %d needs a Run, and one of the phases and modes of package plugin", i)
		case stepped && task.Modes == plugin.Edit:
			return fmt.Errorf("task %d would never run, as an edited scene has no fixed steps; give it another Phase or Modes", i)
		}
	}
	return nil
}

func (st *stage) run(phase plugin.Phase, mode plugin.Modes) {
	for _, task := range st.tasks[phase] {
		if task.Modes&mode != 0 && !st.scene.Closed() {
			st.scripts.State().Entity = ecs.None
			task.Run(st.scripts.Context())
		}
	}
}

func (st *stage) extract(f *plugin.Frame) {
	for _, i := range st.engine.turns {
		if extract := st.engine.plugins[i].Extract; extract != nil {
			extract(f)
		}
		if extract := st.subsystems[i].Extract; extract != nil {
			extract(f)
		}
	}
}

func (st *stage) prepare(f *plugin.Frame) {
	for _, i := range st.engine.turns {
		if prepare := st.subsystems[i].Prepare; prepare != nil {
			prepare(f)
		}
	}
}

func (st *stage) close() {
	defer st.closeSubsystems() // even if an OnDestroy panics
	st.scene.Close()
}

func (st *stage) closeSubsystems() {
	if st.closed {
		return
	}
	st.closed = true
	state := st.scripts.State()
	state.Follows, state.Entity = &st.engine.running, ecs.None
	for _, sub := range slices.Backward(st.subsystems) {
		if sub.Close != nil {
			sub.Close()
		}
	}
	clear(st.subsystems)
	clear(st.tasks[:])
}
