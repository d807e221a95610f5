package game

import (
	"fmt"

	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

func (g *Game) showTitle() {
	g.start(true)
	button := func(text string, do func()) ui.Widget { return ui.Styled(ui.NewButton(text, do), ui.Style{Width: 240}) }
	g.engine.UI().Push(ui.NewOverlay(
		ui.Styled(ui.NewImage(ui.ImageOptions{Image: g.art.logo}), ui.Style{Height: 144, Margin: render.Insets{Bottom: 160}}),
		ui.Styled(ui.NewColumn(
			g.notice,
			ui.NewRow(button("Play", g.play), button("Options", g.showOptions), button("Quit", g.engine.Quit)),
		), ui.Style{Anchor: ui.Bottom, Margin: ui.Inset(18), Padding: opt.Of(ui.Inset(12)), Background: plate}),
		corner(ui.TopLeft, line("Catch ingots hot. Stomp on slag.", white)),
		corner(ui.TopRight, line(fmt.Sprint("Best ", g.saved.Best), steel)),
	), ui.ScreenOptions{})
}

func (g *Game) play() {
	g.start(false)
	g.engine.UI().Push(g.hud, ui.ScreenOptions{Kind: ui.HUD})
}

func (g *Game) showPause() {
	root := g.engine.UI()
	g.setPaused(true)
	g.pause = root.Push(ui.NewPanel(
		heading("Paused"),
		ui.NewButton("Resume", root.Pop),
		ui.NewButton("Options", g.showOptions),
		ui.NewButton("Give up", func() { g.keepBest(g.Round); g.showTitle() }),
	), ui.ScreenOptions{Kind: ui.Modal, Pass: []string{actionPause}, OnClose: func() { g.setPaused(false) }})
}

func (g *Game) setPaused(paused bool) {
	g.engine.Scene().SetPaused(paused)
	g.sounds.duck(paused)
}

func (g *Game) showGameOver() {
	best := line(fmt.Sprint("Best ", g.saved.Best), steel)
	if g.keepBest(g.Round) {
		best = line("A new best!", ember)
	}
	g.sounds.end()
	g.engine.UI().Push(ui.NewPanel(
		heading("Game over"),
		ui.Styled(ui.NewLabel(fmt.Sprint(g.Round.Score)), ui.Style{TextSize: 72, TextAlign: text.AlignCenter}),
		best,
		ui.NewButton("Retry", g.play),
		ui.NewButton("Title", g.showTitle),
	), ui.ScreenOptions{Kind: ui.Modal, OnBack: g.showTitle})
}

func line(words string, color math32.Color) *ui.Label {
	return ui.Styled(ui.NewLabel(words), ui.Style{TextColor: color.Alpha(1), TextAlign: text.AlignCenter})
}

func newNotice() *ui.Label {
	notice := line("", ember)
	notice.SetHidden(true)
	return notice
}
