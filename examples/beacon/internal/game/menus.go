package game

import (
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/ui"
)

// menus is the system that leads one scene from phase to phase.
type menus struct {
	engine  *engine.Engine
	run     *Run
	hud     *hud
	best    float32 // seconds; 0 until the first finish
	focused bool
}

// newMenus opens the title, or in an editor goes straight to playing.
func newMenus(e *engine.Engine, s *scene.Scene) *menus {
	m := &menus{engine: e, run: ecs.SetResource(s.World(), Run{}), hud: newHUD()}
	if e.Host().State() == engine.Playing {
		m.play()
	} else {
		m.showTitle()
	}
	return m
}

func (m *menus) update(ctx *script.Context) {
	left := m.focused && !ctx.Window().Focused()
	m.focused = ctx.Window().Focused()
	pressed := ctx.Input().Action(pause).Pressed
	switch {
	case !inControl(ctx):
		if pressed && ctx.Scene().Paused() {
			ctx.UI().Pop()
		}
	case m.run.Phase == Finished:
		m.showFinish()
	case pressed || left:
		m.showPause()
	default:
		m.run.Seconds += ctx.Delta()
		m.hud.show(m.run)
	}
	cursor := input.CursorNormal
	if inControl(ctx) {
		cursor = input.CursorCaptured
	}
	ctx.Window().SetCursorMode(cursor)
}

func (m *menus) begin(p Phase) {
	*m.run = Run{Phase: p}
	m.engine.UI().Clear()
	engine.Broadcast(m.engine, p)
}

func (m *menus) play() {
	m.begin(Playing)
	m.engine.UI().Push(m.hud, ui.ScreenOptions{Kind: ui.HUD})
}

func (m *menus) showTitle() {
	m.begin(Title)
	m.engine.UI().Push(ui.NewOverlay(
		placed(ui.TopLeft, ui.NewColumn(label("B E A C O N", 76, navy), label("Cross the islands, and light the lamp.", 20, navy))),
		placed(ui.BottomRight, ui.NewPanel(
			ui.NewButton("Play", m.play),
			ui.NewButton("Quit", m.engine.Quit),
			label("W A S D to walk, Space to jump,\nand the mouse to look", 15, cream),
		)),
	), ui.ScreenOptions{})
}

func (m *menus) showPause() {
	level, window := m.engine.Scene(), m.engine.Window()
	level.SetPaused(true)
	m.engine.UI().Push(ui.NewPanel(
		ui.NewTitle("Paused"),
		ui.NewButton("Resume", m.engine.UI().Pop),
		ui.NewButton("Start again", m.play),
		ui.NewToggle(ui.ToggleOptions{Label: "Full screen", Value: window.Fullscreen(), OnChange: window.SetFullscreen}),
		ui.NewButton("Title", m.showTitle),
	), ui.ScreenOptions{Kind: ui.Modal, Pass: []string{pause}, OnClose: func() { level.SetPaused(false) }})
}

func (m *menus) showFinish() {
	if m.best == 0 || m.run.Seconds < m.best {
		m.best = m.run.Seconds
	}
	m.engine.UI().Clear()
	m.engine.UI().Push(placed(ui.Right, ui.NewPanel(
		ui.NewTitle("The lamp is lit"),
		label(clock(m.run.Seconds), 64, gold),
		label(fmt.Sprintf("Embers %d of %d\nFalls %d\nBest time %s", m.run.Embers, m.run.Total, m.run.Falls, clock(m.best)), 20, cream),
		ui.NewButton("Play again", m.play),
		ui.NewButton("Title", m.showTitle),
	)), ui.ScreenOptions{OnBack: m.showTitle})
}
