package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/engine/plugin"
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

func (s State) mode() plugin.Modes {
	return [...]plugin.Modes{Running: plugin.Play, Editing: plugin.Edit, Playing: plugin.Play, Simulating: plugin.Simulate}[s]
}

// playSession is what lasts from Play or Simulate to Stop.
type playSession struct {
	state     State
	original  *stage
	earlier   []*stage // which outlast it
	restores  []func() // of what outlives scenes
	restoreUI func()   // nil while there is none
	frozen    bool
	steps     int // asked for and not yet taken
	stopping  bool
}

func (s *playSession) restore() {
	for _, restore := range s.restores {
		restore()
	}
}

// checkpoint returns what puts back all that outlives scenes, but for the UI.
func (e *Engine) checkpoint() []func() {
	desk := e.display.controls.Desk()
	window, layers := desk.Settings, slices.Clone(e.display.layers)
	restores := []func(){
		e.assets.Host().Checkpoint(),
		e.resources.checkpoint(),
		e.Actions().Checkpoint(),
		func() { desk.Apply(window) },
		func() { e.display.layers = layers },
	}
	for _, i := range e.turns {
		if p := &e.plugins[i]; p.Checkpoint != nil {
			restores = append(restores, p.Checkpoint())
		}
	}
	return restores
}

// restingMode is that of the next frame, unless StepFrozen has asked for a step.
func (e *Engine) restingMode() plugin.Modes {
	if e.Host().Frozen() {
		return plugin.Edit
	}
	return e.Host().State().mode()
}

// State returns what the next frame will do.
func (h *Host) State() State {
	e := h.engine
	switch {
	case e.session != nil:
		return e.session.state
	case e.options.Editing:
		return Editing
	}
	return Running
}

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
	case e.session != nil:
		return fmt.Errorf("engine: it is already %v; call Stop first", e.session.state)
	}
	t := &playSession{state: state, original: e.current, earlier: slices.Clone(e.stages), restores: e.checkpoint()}
	clone, err := e.current.scene.Clone()
	if err != nil {
		t.restore()
		return fmt.Errorf("engine: the scene cannot be copied: %w", err)
	}
	e.session = t
	if root := e.menus.root; root != nil {
		t.restoreUI = root.Checkpoint()
	}
	e.SetScene(clone)
	return nil
}

// Stop ends Play or Simulate, if either is under way: at once, or if a frame is
// in progress, when that has ended. It closes the copy and every scene made
// since, goes back to the original, and puts the assets back as they were, the
// values of materials included, the window's settings, the UI's screens, the
// mixer, the engine's resources and the bindings of its actions.
//
// It may be called after recovering from a script's panic.
func (h *Host) Stop() {
	e := h.engine
	t := e.session
	if t == nil {
		return
	}
	if t.stopping = true; e.inFrame {
		return
	}
	e.inFrame = true // what OnDestroy asks for comes too late
	defer func() {
		e.inFrame, e.session, e.leaving, e.afterFrame, e.err = false, nil, nil, nil, nil
		e.enter(t.original)
		e.stages = slices.DeleteFunc(e.stages, func(st *stage) bool { return !slices.Contains(t.earlier, st) })
		t.restore()
		e.observe(0)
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
	if e.session != nil {
		e.session.frozen, e.session.steps = frozen, 0
		e.observe(0)
	}
}

// Frozen reports whether Play or Simulate is frozen.
func (h *Host) Frozen() bool { return h.engine.session != nil && h.engine.session.frozen }

// StepFrozen freezes Play or Simulate, and lets the next frame take exactly one fixed
// step, with its OnUpdate. Each further call lets one more frame do so.
func (h *Host) StepFrozen() {
	e := h.engine
	if e.session != nil {
		e.session.frozen = true
		e.session.steps++
	}
}
