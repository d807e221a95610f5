package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/engine/internal/dispatch"
	"github.com/ingot3d/ingot/engine/plugin"
)

// Use adds a feature to every scene, present and future. Call it between frames, and before loading a
// scene that has the plugin's components. After an error some of those may have been registered.
func (e *Engine) Use(p plugin.Plugin) error {
	if err := e.use(p); err != nil {
		return fmt.Errorf("engine: plugin %q: %w", p.Name, err)
	}
	return nil
}

func (e *Engine) use(p plugin.Plugin) error {
	switch {
	case e.closed:
		return errors.New("the engine is closed")
	case e.inFrame || e.session != nil:
		return errors.New("it cannot be added during a frame or Play; call Use in the game's setup")
	case p.Name == "":
		return errors.New("it has no Name; give it one")
	case slices.ContainsFunc(e.plugins, func(other plugin.Plugin) bool { return other.Name == p.Name }):
		return errors.New("the engine has one of that name; use each plugin once")
	}
	plugins := append(slices.Clip(e.plugins), p)
	turns, err := takeTurns(plugins)
	if err != nil {
		return err
	}
	for _, kind := range p.Assets {
		if err := e.assets.Host().AddKind(kind); err != nil {
			return err
		}
	}
	for _, c := range p.Components {
		if err := e.registry.Add(dispatch.Component(c)); err != nil {
			return err
		}
	}
	e.plugins, e.turns = plugins, turns
	for _, st := range e.stages {
		if err := st.startSubsystems(); err != nil {
			return err
		}
	}
	return nil
}

// takeTurns returns the plugins' indices in order. Each comes after those that it must, and otherwise as they were used.
func takeTurns(plugins []plugin.Plugin) (turns []int, err error) {
	var visit func(i int, path []string) error
	visit = func(i int, path []string) error {
		p := &plugins[i]
		if slices.Contains(turns, i) {
			return nil
		}
		if at := slices.Index(path, p.Name); at >= 0 {
			return fmt.Errorf("their Before and After make a cycle, %s after %s; drop one of them", strings.Join(path[at:], " after "), p.Name)
		}
		for j := range plugins {
			if slices.Contains(p.After, plugins[j].Name) || slices.Contains(plugins[j].Before, p.Name) {
				if err := visit(j, append(path, p.Name)); err != nil {
					return err
				}
			}
		}
		turns = append(turns, i)
		return nil
	}
	for i := 0; i < len(plugins) && err == nil; i++ {
		err = visit(i, nil)
	}
	return turns, err
}

// observe tells the plugins how the engine stands.
func (e *Engine) observe(seconds float64) { e.tellObservers(plugin.Status{Seconds: seconds}) }

func (e *Engine) tellObservers(status plugin.Status) {
	status.Scene, status.Mode = e.current.scene, e.restingMode()
	for _, i := range e.turns {
		if observe := e.plugins[i].Observe; observe != nil {
			observe(status)
		}
	}
}

func (e *Engine) closePlugins() {
	for _, i := range slices.Backward(e.turns) {
		if p := &e.plugins[i]; p.Close != nil {
			p.Close()
		}
	}
	e.assets.Host().Close()
}
