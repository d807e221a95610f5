package ui_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
)

// rig plays a root as the engine does. Each of its actions takes a frame.
type rig struct {
	*ui.Root
	t     testing.TB
	queue input.Queue
	frame ui.Tick
	world []input.Event // what reached the game, but for moves and new gamepads
	log   []string
}

func newRig(t testing.TB) *rig {
	g := &rig{Root: ui.New(ui.Options{}), t: t, frame: ui.Tick{Width: 800, Height: 600, Elapsed: 0.02}}
	g.queue.PlaceCursor(math32.Vec2(1, 1))
	g.step()
	return g
}

func (g *rig) step() *input.State {
	g.Update(&g.queue, g.frame)
	state := g.queue.BeginFrame()
	g.queue.SkipSteps()
	for _, e := range state.Events() {
		if e.Kind != input.Move && e.Kind != input.Connect {
			g.world = append(g.world, e)
		}
	}
	g.Layer()
	return state
}

func (g *rig) show(w ui.Widget) *ui.Screen { return g.Push(w, ui.ScreenOptions{}) }

// button returns one that logs its clicks.
func (g *rig) button(name string) *ui.Button {
	return ui.NewButton(name, func() { g.log = append(g.log, name) })
}

func (g *rig) rect(text string) math32.Box2 {
	g.t.Helper()
	n := g.Find(text)
	require.NotNil(g.t, n, text)
	return n.Rect()
}

func (g *rig) moveTo(p math32.Vector2) { g.queue.MoveTo(p); g.step() }
func (g *rig) press(b input.Button)    { g.queue.Press(b); g.step() }
func (g *rig) release(b input.Button)  { g.queue.Release(b); g.step() }
func (g *rig) write(s string)          { g.queue.Type(s); g.step() }
func (g *rig) click(text string)       { g.t.Helper(); g.clickAt(g.rect(text).Center()) }

func (g *rig) clickAt(p math32.Vector2) {
	g.queue.MoveTo(p)
	g.tap(input.MouseLeft)
}

// tap presses the buttons together, and releases them.
func (g *rig) tap(buttons ...input.Button) {
	for _, b := range buttons {
		g.queue.Press(b)
	}
	for _, b := range buttons {
		g.queue.Release(b)
	}
	g.step()
}

func (g *rig) focusIs(text string) {
	g.t.Helper()
	require.NotNil(g.t, g.Focused())
	require.Equal(g.t, text, g.Focused().Widget().(*ui.Button).Text())
}

func block(s ui.Style) *ui.Box { return ui.Styled(ui.NewColumn(), s) }
