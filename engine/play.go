package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/engine/internal/backstage"
	"github.com/ingot3d/ingot/engine/internal/platform"
	"github.com/ingot3d/ingot/render"
)

// State says what a frame does with the engine's scene.
type State uint8

// The states.
const (
	Running    State = iota // scripts and physics run on the scene itself, as in a shipped game
	Editing                 // the scene is drawn, and nothing runs; see Options.Editing
	Playing                 // scripts and physics run on a copy
	Simulating              // physics alone runs on a copy
)

func (s State) String() string {
	if s > Simulating {
		return fmt.Sprintf("State(%d)", s)
	}
	return [...]string{"running", "editing", "playing", "simulating"}[s]
}

// trial is what lasts from Play or Simulate to Stop.
type trial struct {
	state         State
	original      *stage
	earlier       []*stage // which outlast it
	restoreAssets func()
	restoreUI     func() // nil while there is none
	restoreSound  func() // likewise
	window        platform.Settings
	layers        []*render.Layer
	frozen        bool
	steps         int // asked for and not yet taken
	stopping      bool
}

// State returns what the next frame will do.
func (h *Host) State() State {
	e := h.engine
	switch {
	case e.trial != nil:
		return e.trial.state
	case e.options.Editing:
		return Editing
	}
	return Running
}

func (e *Engine) runsGame() bool { return e.Host().State() == Running || e.Host().State() == Playing }

// Play runs scripts and physics on a copy of the scene until [Host.Stop].
// Meanwhile [Engine.Scene] is the copy, in which each entity has the id of its
// original, and a script's Quit is a Stop. Call it between frames.
func (h *Host) Play() error { return h.engine.begin(Playing) }

// Simulate is [Host.Play] with physics alone: no script or system is called.
func (h *Host) Simulate() error { return h.engine.begin(Simulating) }

func (e *Engine) begin(state State) error {
	switch {
	case e.closed:
		return errClosed
	case e.inFrame:
		return errors.New("engine: Play and Simulate cannot start inside a frame; return from the handler first")
	case e.trial != nil:
		return fmt.Errorf("engine: it is already %v; call Stop first", e.trial.state)
	}
	t := &trial{state: state, original: e.current, earlier: slices.Clone(e.stages), restoreAssets: backstage.Checkpoint(e.assets)}
	clone, err := e.current.scene.Clone()
	if err != nil {
		t.restoreAssets()
		return fmt.Errorf("engine: the scene cannot be copied: %w", err)
	}
	e.trial, t.window, t.layers = t, e.display.controls.Desk().Settings, slices.Clone(e.display.layers)
	if root := e.menus.root; root != nil {
		t.restoreUI = backstage.CheckpointUI(root)
	}
	if e.sound != nil {
		t.restoreSound = e.sound.Checkpoint()
	}
	e.SetScene(clone)
	return nil
}

// Stop ends Play or Simulate, if either is under way: at once, or if a frame is
// in progress, when that has ended. It closes the copy and every scene made
// since, goes back to the original, and puts the assets back as they were, the
// values of materials included, the window's settings, the UI's screens and the
// mixer. The engine's resources and actions are left as they are.
//
// It may be called after recovering from a script's panic.
func (h *Host) Stop() {
	e := h.engine
	t := e.trial
	if t == nil {
		return
	}
	if t.stopping = true; e.inFrame {
		return
	}
	e.inFrame = true // what OnDestroy asks for comes too late
	defer func() {
		e.inFrame, e.trial, e.leaving, e.err = false, nil, nil, nil
		e.enter(t.original)
		e.stages = slices.DeleteFunc(e.stages, func(st *stage) bool { return !slices.Contains(t.earlier, st) })
		t.restoreAssets()
		e.display.controls.Desk().Apply(t.window)
		e.display.layers = t.layers
		if t.restoreSound != nil {
			t.restoreSound()
			e.holdSounds()
		}
	}()
	defer e.closeStages(0, t.earlier) // those that a screen's OnClose made
	defer func() {
		if t.restoreUI != nil {
			t.restoreUI()
		}
	}()
	e.closeStages(0, t.earlier)
}

// closeStages closes those from index i on, but for the spared ones, even if an
// OnDestroy panics or makes another.
func (e *Engine) closeStages(i int, spared []*stage) {
	if i < len(e.stages) {
		defer e.closeStages(i+1, spared)
		if !slices.Contains(spared, e.stages[i]) {
			e.stages[i].close()
		}
	}
}

// SetFrozen freezes or frees the copy that Play or Simulate runs; otherwise it
// does nothing. A frozen copy is drawn and can be edited, and no script is called.
// A game's own pause, during which its menus run, is the scene's SetPaused.
func (h *Host) SetFrozen(frozen bool) {
	e := h.engine
	if e.trial != nil {
		e.trial.frozen, e.trial.steps = frozen, 0
		e.holdSounds()
	}
}

// Frozen reports whether Play or Simulate is frozen.
func (h *Host) Frozen() bool { return h.engine.trial != nil && h.engine.trial.frozen }

// StepFrozen freezes Play or Simulate, and lets the next frame take exactly one fixed
// step, with its OnUpdate. Each further call lets one more frame do so.
func (h *Host) StepFrozen() {
	e := h.engine
	if e.trial != nil {
		e.trial.frozen = true
		e.trial.steps++
	}
}

// move does what the state asks of a frame that stands for that many seconds.
func (e *Engine) move(st *stage, seconds float64) {
	state := e.Host().State()
	if t := e.trial; t != nil && t.steps > 0 {
		t.steps--
		seconds = st.clock.toEndOfNextStep()
	} else if state == Editing || e.Host().Frozen() {
		e.runPhysics(st, 0)
		return
	}
	if state == Simulating {
		e.runPhysics(st, seconds)
	} else {
		e.runGame(st, seconds)
	}
}

// runPhysics keeps bodies level with components even when no time passes, so
// that an editor's queries and outlines are right.
func (e *Engine) runPhysics(st *stage, seconds float64) {
	e.beginInput(false, 0)
	e.input.SkipSteps()
	if !st.scene.Paused() {
		st.clock.advance(seconds)
	}
	e.Fail(backstage.Sync(st.scene))
	for st.clock.step() {
		e.Fail(backstage.Step(st.scene, float32(1/st.clock.rate)))
	}
	backstage.SetBlend(st.scene, st.clock.blend())
}
