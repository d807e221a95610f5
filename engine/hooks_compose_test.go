package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/render"
)

func TestHooksCompose(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 16, Height: 16, Offscreen: true}, nil)
	host := g.Engine().Host()
	var inputs, draws string
	var seen float32
	hooks := func(name string, digit float32) engine.Hooks {
		return engine.Hooks{
			Input:  func(*input.Queue) { inputs += name },
			Camera: func(c render.Camera) render.Camera { c.Height = 10*c.Height + digit; return c },
			Draw:   func(f *render.Frame) { draws, seen = draws+name, f.Camera.Height },
		}
	}
	expect := func(order string, height float32) {
		t.Helper()
		inputs, draws = "", ""
		g.Run(1)
		assert.Equal(t, []string{order, order}, []string{inputs, draws})
		assert.Equal(t, height, seen, "each camera is given the last one's")
	}

	host.SetHooks(hooks("a", 1))
	removeB := host.AddHooks(hooks("b", 2))
	expect("ab", 12)

	host.SetHooks(hooks("c", 3))
	expect("bc", 23)

	var removeOnce func()
	removeOnce = host.AddHooks(engine.Hooks{Input: func(*input.Queue) { removeOnce(); removeB() }})
	host.AddHooks(hooks("d", 4))
	inputs = ""
	g.Run(1)
	assert.Equal(t, "bcd", inputs, "a hook that removes hooks makes none be skipped")
	removeB()
	expect("cd", 34)
}
