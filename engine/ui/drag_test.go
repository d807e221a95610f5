package ui_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
)

// bag is a row of slots: a holds a gem, b is empty, locked takes nothing, and d holds a key.
type bag struct {
	*rig
	a, b, locked, d *ui.Slot
	cues            []ui.Cue
}

func newBag(t *testing.T, kind ui.ScreenKind) *bag {
	g := &bag{rig: newRig(t)}
	g.a = ui.NewSlot(ui.SlotOptions{
		Name:          "a",
		OnClick:       func() { g.log = append(g.log, "click") },
		OnDropOutside: func(math32.Vector2) { g.log = append(g.log, "outside") },
	}, ui.NewLabel("gem"))
	g.b = ui.NewSlot(ui.SlotOptions{Name: "b"})
	g.locked = ui.NewSlot(ui.SlotOptions{Name: "locked", Accepts: func(*ui.Slot) bool { return false }})
	g.d = ui.NewSlot(ui.SlotOptions{Name: "d"}, ui.NewLabel("key"))
	g.Push(ui.NewPanel(ui.NewGrid(4, g.a, g.b, g.locked, g.d)), ui.ScreenOptions{Kind: kind})
	g.OnCue(func(c ui.Cue) {
		if c != ui.CueFocus {
			g.cues = append(g.cues, c)
		}
	})
	g.step()
	return g
}

func (g *bag) holds(slot, thing string) {
	g.t.Helper()
	assert.Less(g.t, g.rect(slot).Center().Distance(g.rect(thing).Center()), float32(1))
	assert.Nil(g.t, g.Dragged())
}

func (g *bag) carry(from string, to math32.Vector2) {
	g.moveTo(g.rect(from).Center())
	g.press(input.MouseLeft)
	g.moveTo(to)
}

func TestDragByMouse(t *testing.T) {
	for _, kind := range []ui.ScreenKind{ui.Menu, ui.Toolbar} {
		g := newBag(t, kind)
		g.carry("a", g.rect("a").Center().Add(math32.Vec2(3, 0)))
		g.release(input.MouseLeft)
		g.carry("a", g.rect("locked").Center())
		assert.Same(t, g.a, g.Dragged())
		g.release(input.MouseLeft)
		g.carry("a", math32.Vec2(5, 5))
		g.release(input.MouseLeft)
		for _, cancel := range []input.Button{input.KeyEscape, input.MouseRight} {
			g.carry("a", g.rect("b").Center())
			g.tap(cancel)
			g.release(input.MouseLeft)
		}
		g.holds("a", "gem")
		assert.Equal(t, []string{"click", "outside"}, g.log)

		g.cues = nil
		g.carry("a", g.rect("d").Center())
		g.release(input.MouseLeft)
		g.holds("d", "gem")
		g.holds("a", "key")
		assert.Equal(t, []ui.Cue{ui.CuePickUp, ui.CueDrop}, g.cues)
		assert.Empty(t, g.world)
	}
}

func TestDragByKeysAndGamepad(t *testing.T) {
	for _, b := range [][4]input.Button{
		{input.KeyEnter, input.KeyRight, input.KeyLeft, input.KeyEscape},
		{input.PadSouth, input.PadRight, input.PadLeft, input.PadEast},
	} {
		g, work, right, left, back := newBag(t, ui.Modal), b[0], b[1], b[2], b[3]
		for _, b := range []input.Button{work, right, back, left, work, work} {
			g.tap(b)
		}
		g.holds("a", "gem")
		for _, b := range []input.Button{work, right, right, work, left, work} {
			g.tap(b)
		}
		g.holds("b", "gem")
		assert.Equal(t, []ui.Cue{ui.CuePickUp, ui.CueBack, ui.CuePickUp, ui.CueBack, ui.CuePickUp, ui.CueRefuse, ui.CueDrop}, g.cues)

		g.tap(work)
		g.click("a")
		g.holds("a", "gem")
		assert.Empty(t, g.log)
	}
}

func TestADragEndsWithItsSource(t *testing.T) {
	for name, end := range map[string]func(*bag){
		"emptied":  func(g *bag) { g.a.Clear() },
		"removed":  func(g *bag) { g.a.Remove() },
		"disabled": func(g *bag) { g.a.SetDisabled(true) },
		"covered":  func(g *bag) { g.Push(nil, ui.ScreenOptions{Kind: ui.Modal}) },
		"captured": func(g *bag) { g.frame.NoCursor = true },
	} {
		g := newBag(t, ui.Menu)
		g.carry("a", g.rect("b").Center())
		end(g)
		g.release(input.MouseLeft)
		assert.Nil(t, g.Dragged(), name)
		assert.Zero(t, g.b.Len(), name)
		assert.Empty(t, g.log, name)
	}
}

func TestNewWidgetsAllocateNothingWhenSteady(t *testing.T) {
	g := newBag(t, ui.Menu)
	bar := ui.NewProgressBar(ui.ProgressBarOptions{Label: "health"})
	g.Push(ui.NewColumn(bar, ui.NewDropdown(ui.DropdownOptions{Choices: []string{"x"}})), ui.ScreenOptions{Kind: ui.HUD})
	g.a.SetTooltip(ui.NewLabel("tip"))
	g.wait(0.6)
	require.NotNil(t, g.Find("tip"))
	frames := func() {
		for i := range 20 {
			bar.SetValue(float32(i) / 20)
			if g.Dragged() != nil {
				g.queue.MoveTo(math32.Vec2(float32(300+10*i), 300))
			}
			g.step()
		}
	}
	count := func() float64 { return testing.AllocsPerRun(2, frames) }
	assert.Zero(t, min(count(), count(), count())) // the runtime's own are counted too, now and then
	g.carry("a", math32.Vec2(5, 5))
	require.NotNil(t, g.Dragged())
	assert.Zero(t, min(count(), count(), count()))
}
