package engine_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// tracer notes its name in each of some phases.
func tracer(log *[]string, name string, modes plugin.Modes, phases ...plugin.Phase) plugin.Plugin {
	return plugin.Plugin{Name: name, Subsystem: func(*scene.Scene) (s plugin.Subsystem, err error) {
		for _, phase := range phases {
			s.Tasks = append(s.Tasks, plugin.Task{Phase: phase, Modes: modes, Run: func(*script.Context) { *log = append(*log, fmt.Sprint(name, phase)) }})
		}
		s.Close = func() { *log = append(*log, name+" closed") }
		return s, nil
	}}
}

func TestPluginsTakeTheirTurnsInEachPhase(t *testing.T) {
	var log []string
	e := enginetest.New(t, engine.Options{}, nil).Engine()
	a, b, c := tracer(&log, "a", 0, plugin.Update, plugin.PreStep), tracer(&log, "b", 0, plugin.Update), tracer(&log, "c", 0, plugin.Update, plugin.BeginFrame)
	a.After, c.Before = []string{"b", "absent"}, []string{"b", plugin.Scripts}
	require.NoError(t, errors.Join(e.Use(a), e.Use(b), e.Use(c), engine.AddSystem(e, func(*scene.Scene) script.System {
		return script.System{Update: func(*script.Context) { log = append(log, "script") }}
	})))
	require.NoError(t, e.Advance(2.0/60))
	assert.Equal(t, []string{"c0", "a2", "a2", "c7", "script", "b7", "a7"}, log)

	assert.ErrorContains(t, e.Use(a), `plugin "a": the engine has one of that name`)
	assert.ErrorContains(t, e.Use(plugin.Plugin{}), "no Name")
	assert.ErrorContains(t, e.Use(plugin.Plugin{Name: "d", After: []string{"a"}, Before: []string{"c"}}), "c after d after a after b after c")
	assert.ErrorContains(t, e.Use(tracer(&log, "e", plugin.Edit, plugin.Physics)), "would never run")
}

func TestATaskRunsInItsModesAndASubsystemClosesWithItsScene(t *testing.T) {
	var log []string
	g := enginetest.New(t, engine.Options{Editing: true}, func(e *engine.Engine) error {
		return errors.Join(e.Use(tracer(&log, "always", plugin.Always, plugin.Update)),
			e.Use(tracer(&log, "simulate", plugin.Simulate, plugin.Update)), e.Use(tracer(&log, "play", 0, plugin.Update)))
	})
	host := g.Engine().Host()
	frame := func() []string {
		log = nil
		g.Run(1)
		return log
	}
	assert.Equal(t, []string{"always7"}, frame())
	require.NoError(t, host.Simulate())
	assert.Equal(t, []string{"always7", "simulate7"}, frame())
	log = nil
	host.Stop()
	assert.Equal(t, []string{"play closed", "simulate closed", "always closed"}, log)
	require.NoError(t, host.Play())
	assert.Equal(t, []string{"always7", "play7"}, frame())
	host.SetFrozen(true)
	assert.Equal(t, []string{"always7"}, frame())
}

func TestStopRestoresResourcesAndBindings(t *testing.T) {
	type bag struct{ Items []string }
	type pointing struct {
		Count int
		To    *bag
	}
	e := enginetest.New(t, engine.Options{Editing: true}, nil).Engine()
	b, p := engine.SetResource(e, bag{[]string{"key"}}), engine.SetResource(e, pointing{Count: 1})
	require.NoError(t, e.Actions().Define(input.Action{Name: "jump", Buttons: []input.Button{input.KeySpace}}))
	require.NoError(t, e.Host().Play())
	b.Items[0], p.Count = "lost", 2
	engine.SetResource(e, knock{})
	require.NoError(t, errors.Join(e.Actions().Bind("jump", input.KeyJ),
		e.Actions().Define(input.Action{Name: "duck", Buttons: []input.Button{input.KeyC}}), e.Actions().Bind("duck", input.KeyD)))
	e.Host().Stop()
	assert.Equal(t, []string{"key"}, b.Items)
	assert.Equal(t, 1, p.Count)
	assert.Nil(t, engine.Resource[knock](e))
	assert.Equal(t, []input.Button{input.KeySpace}, e.Actions().Bound("jump"))
	assert.Equal(t, []input.Button{input.KeyC}, e.Actions().Bound("duck"))
}
