package ui_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
)

func TestClickThatAMenuTakesDoesNotReachTheWorld(t *testing.T) {
	g := newRig(t)
	off := g.button("Off")
	off.SetDisabled(true)
	panel := ui.NewPanel(g.button("Play"), off)
	g.show(panel)
	g.click("Play")
	g.click("Off")
	g.clickAt(panel.Rect().Min.Add(math32.Vec2(9, 9)))
	g.tap(input.MouseRight)
	g.tap(input.WheelDown)

	g.moveTo(g.rect("Play").Center())
	g.press(input.MouseLeft)
	g.moveTo(math32.Vec2(5, 5))
	g.release(input.MouseLeft)
	assert.Equal(t, []string{"Play"}, g.log, "letting go elsewhere is no click")
	assert.Empty(t, g.world)

	g.press(input.MouseLeft)
	g.moveTo(g.rect("Play").Center())
	g.release(input.MouseLeft)
	assert.Len(t, g.world, 2, "a drag that began in the world ends there")
	assert.Len(t, g.log, 1)
	assert.True(t, g.Covers(g.rect("Off").Center()))
	assert.False(t, g.Covers(math32.Vec2(5, 5)))
}

func TestPressThatClosesAMenuStaysHidden(t *testing.T) {
	for _, b := range []input.Button{input.KeySpace, input.KeyEnter, input.PadSouth} {
		g := newRig(t)
		g.show(ui.NewButton("Play", g.Pop))
		g.queue.Press(b)
		if b == input.KeySpace {
			g.queue.Type(" ")
		}
		g.step()
		assert.Nil(t, g.Top())
		g.press(b)
		g.release(b)
		assert.Empty(t, g.world)
	}
}

func TestKeyHeldBeforeAMenuNeitherSticksNorActs(t *testing.T) {
	g := newRig(t)
	g.press(input.KeyDown)
	g.press(input.KeyEnter)
	g.Push(ui.NewColumn(g.button("a"), g.button("b")), ui.ScreenOptions{Kind: ui.Modal})
	for _, b := range []input.Button{input.KeyDown, input.KeyEnter} {
		g.press(b)
		g.release(b)
		assert.False(t, g.step().Held(b))
	}
	g.focusIs("a")
	assert.Empty(t, g.log)
}

func TestWhatEachKindOfScreenTakes(t *testing.T) {
	for kind, want := range map[ui.ScreenKind][]input.Button{
		ui.Menu:    {input.KeyW, input.KeyF11, input.MouseLeft},
		ui.Modal:   {input.KeyF11},
		ui.HUD:     {input.KeyW, input.KeyDown, input.PadDown, input.KeyF11, input.MouseLeft, input.MouseLeft},
		ui.Toolbar: {input.KeyW, input.KeyDown, input.PadDown, input.KeyF11, input.MouseLeft},
	} {
		g := newRig(t)
		assert.NoError(t, g.queue.Actions().Define(input.Action{Name: "pause", Buttons: []input.Button{input.KeyW}}))
		g.Push(g.button("a"), ui.ScreenOptions{Kind: kind, Pass: []string{"pause"}})
		assert.NoError(t, g.queue.Actions().Rebind("pause", input.KeyF11))
		g.click("a")
		g.clickAt(math32.Vec2(5, 5))
		g.tap(input.KeyW, input.KeyDown, input.PadDown, input.KeyF11)
		var got []input.Button
		for _, e := range g.world {
			if e.Kind == input.Press {
				got = append(got, e.Button)
			}
		}
		assert.ElementsMatch(t, want, got, kind)
		assert.Equal(t, kind != ui.HUD, len(g.log) == 1)
	}
}

func TestCapturedCursorWorksNothing(t *testing.T) {
	g := newRig(t)
	g.Push(g.button("a"), ui.ScreenOptions{Kind: ui.Toolbar})
	g.frame.NoCursor = true
	g.click("a")
	assert.Empty(t, g.log)
	assert.Len(t, g.world, 2)
}

func TestStack(t *testing.T) {
	g := newRig(t)
	g.Push(ui.NewLabel("score"), ui.ScreenOptions{Kind: ui.HUD})
	title := g.show(ui.Styled(ui.NewColumn(g.button("a"), g.button("b")), ui.Style{Anchor: ui.Left}))
	g.tap(input.KeyDown)
	g.Push(g.button("sure?"), ui.ScreenOptions{Kind: ui.Modal, OnClose: func() { g.log = append(g.log, "closed") }})
	g.click("a")
	g.show(g.button("options"))
	assert.Nil(t, g.Find("sure?"))
	assert.NotNil(t, g.Find("score"))
	g.tap(input.KeyW)

	g.press(input.KeyEscape)
	g.press(input.KeyEscape) // a repeat
	g.release(input.KeyEscape)
	g.focusIs("sure?")
	g.tap(input.PadEast)
	g.focusIs("b")
	assert.Equal(t, []string{"closed"}, g.log)
	assert.Empty(t, g.world)

	g.tap(input.KeyEscape)
	assert.Same(t, title, g.Top())
	assert.Len(t, g.world, 2, "the last menu leaves Escape to the game")

	g.Push(g.button("stay"), ui.ScreenOptions{OnBack: func() { g.log = nil }})
	g.tap(input.KeyEscape)
	g.focusIs("stay")
	assert.Empty(t, g.log)
	g.Clear()
	assert.Zero(t, g.Layer().Len())
}

func TestFocusMovesByGeometryAndByOrder(t *testing.T) {
	g := newRig(t)
	off, gone := g.button("off"), g.button("gone")
	off.SetDisabled(true)
	gone.SetHidden(true)
	g.show(ui.NewRow(ui.NewColumn(g.button("a"), g.button("b"), g.button("c")), ui.NewColumn(g.button("x"), off, gone, g.button("z"))))
	g.focusIs("a")
	for _, s := range []struct {
		key  input.Button
		want string
	}{
		{input.KeyLeft, "a"}, {input.KeyRight, "x"}, {input.KeyDown, "z"}, {input.PadLeft, "c"}, {input.KeyUp, "b"},
		{input.KeyTab, "c"}, {input.KeyTab, "x"}, {input.KeyUp, "z"}, {input.KeyTab, "a"},
	} {
		g.tap(s.key)
		g.focusIs(s.want)
	}
	g.tap(input.KeyLeftShift, input.KeyTab)
	g.focusIs("z")
	g.moveTo(g.rect("b").Center())
	g.focusIs("b")
	g.tap(input.KeyLeftAlt, input.KeyEnter)
	g.tap(input.KeyEnter)
	assert.Equal(t, []string{"b"}, g.log)
}

func TestStickRepeatsInRealTime(t *testing.T) {
	g := newRig(t)
	g.show(g.rows(8))
	wait := func(frames int) {
		for range frames {
			assert.Zero(t, g.step().Value(input.PadLeftStickDown))
		}
	}
	g.queue.SetStick(2, input.PadLeftStick, math32.Vec2(0.1, -1))
	wait(19)
	g.focusIs("row 1")
	wait(10) // 0.56 s after the press: repeats at 0.4 and 0.5
	g.focusIs("row 3")
	wait(100)
	g.focusIs("row 7")
	g.queue.Disconnect(2)
	g.Find("row 0").Focus()
	wait(100)
	g.focusIs("row 0")
}

func TestADirectionReleasedWhileTheRootHadAnotherQueueStopsRepeating(t *testing.T) {
	g := newRig(t)
	g.show(g.rows(8))
	g.queue.SetStick(1, input.PadLeftStick, math32.Vec2(0, -1))
	g.step()
	g.Update(new(input.Queue), ui.Tick{})
	g.queue.SetStick(1, input.PadLeftStick, math32.Vector2{})
	g.queue.BeginFrame()
	for range 60 {
		g.step()
	}
	g.focusIs("row 1")
}

func TestCallbacksChangeTheTree(t *testing.T) {
	g := newRig(t)
	column := ui.NewColumn(g.button("a"), g.button("b"))
	var self *ui.Button
	self = ui.NewButton("remove me", func() { self.Remove(); column.Add(ui.NewButton("next", func() { g.Clear(); g.show(g.button("new")) })) })
	column.Add(self)
	g.show(column)
	self.Focus()
	for range 3 { // all within one frame
		g.queue.Press(input.KeyEnter)
		g.queue.Release(input.KeyEnter)
	}
	g.step()
	assert.Equal(t, []string{"new"}, g.log)

	g.moveTo(g.rect("new").Center())
	g.press(input.MouseLeft)
	g.Find("new").SetDisabled(true)
	g.release(input.MouseLeft)
	assert.Len(t, g.log, 1, "disabled in mid-click")
}

func TestToggleAndCues(t *testing.T) {
	g := newRig(t)
	var changes []bool
	var cues []ui.Cue
	g.OnCue(func(c ui.Cue) { cues = append(cues, c) })
	toggle := ui.NewToggle(ui.ToggleOptions{Label: "Fullscreen", OnChange: func(on bool) { changes = append(changes, on) }})
	g.Push(ui.NewColumn(g.button("a"), toggle), ui.ScreenOptions{Kind: ui.Modal})
	g.click("Fullscreen")
	g.tap(input.KeySpace)
	g.tap(input.KeyEscape)
	toggle.SetValue(true)
	assert.True(t, toggle.Value())
	assert.Equal(t, []bool{true, false}, changes)
	assert.Equal(t, []ui.Cue{ui.CueFocus, ui.CueClick, ui.CueClick, ui.CueBack}, cues)
}

func TestSlider(t *testing.T) {
	g := newRig(t)
	var changes []float32
	s := ui.NewSlider(ui.SliderOptions{Label: "Volume", Min: 10, Max: 110, Step: 5, Value: 43, OnChange: func(v float32) { changes = append(changes, v) }})
	g.show(s)
	assert.Equal(t, float32(45), s.Value())
	g.clickAt(s.Rect().Min.Add(math32.Vec2(20, 20))) // on the label
	g.moveTo(s.Track().Center())
	g.press(input.MouseLeft)
	g.moveTo(math32.Vec2(5000, -70))
	g.release(input.MouseLeft)
	g.moveTo(s.Track().Min)
	for _, b := range []input.Button{input.KeyRight, input.PadLeft, input.KeyHome} {
		g.tap(b)
	}
	assert.Equal(t, []float32{60, 110, 105, 10}, changes)

	free := ui.NewSlider(ui.SliderOptions{Value: 1})
	g.show(free)
	for range 20 {
		g.tap(input.KeyLeft)
	}
	assert.Zero(t, free.Value(), "a volume can be muted exactly")
}

func TestKeyButtonRebinds(t *testing.T) {
	g := newRig(t)
	var changes []input.Button
	k := ui.NewKeyButton(ui.KeyButtonOptions{Label: "Jump", Value: input.KeyW, OnChange: func(b input.Button) { changes = append(changes, b) }})
	screen := g.Push(ui.NewColumn(k, g.button("other")), ui.ScreenOptions{OnBack: func() { t.Error("went back") }})
	g.press(input.KeyEnter)
	g.press(input.KeyEnter) // a repeat
	g.release(input.KeyEnter)
	g.tap(input.KeyDown)
	assert.True(t, k.Focused())
	all := []input.Button{input.KeyEnter, input.KeyEscape, input.MouseLeft, input.PadEast, input.PadRightTrigger, input.WheelUp}
	for _, b := range all {
		g.click("Jump")
		g.tap(b)
	}
	assert.Equal(t, append([]input.Button{input.KeyDown, input.KeyEnter}, all[2:]...), changes)
	assert.Empty(t, g.world)

	g.click("Jump")
	screen.Close()
	g.tap(input.KeyX)
	assert.Equal(t, input.WheelUp, k.Value())
	assert.Len(t, g.world, 2)
}
