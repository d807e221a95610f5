package game

import (
	"fmt"
	"strconv"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/render/text"
)

// hud shows the match. It belongs to a system, and so to this machine: no snapshot holds it.
type hud struct {
	scores        [2]*ui.Label
	clock, banner *ui.Label
	divider       *ui.Box // between two players' views
	seconds       int     // on the clock
	result        string  // once it is confirmed
}

func newHUD(s *scene.Scene) script.System {
	h := &hud{seconds: -1}
	scene.Provide(s, h)
	return script.System{Update: h.update}
}

func (h *hud) open(root *ui.Root) {
	plate := func(label *ui.Label, width float32, color math32.Color4) ui.Widget {
		ui.Styled(label, ui.Style{TextSize: 34, TextAlign: text.AlignCenter, TextColor: math32.RGBA(1, 1, 1, 1)})
		return ui.Styled(ui.NewColumn(label), ui.Style{Width: width, Padding: opt.Of(ui.Inset(5)), Background: ui.Skin{Color: color, Radius: 8}})
	}
	h.scores, h.clock = [2]*ui.Label{ui.NewLabel(""), ui.NewLabel("")}, ui.NewLabel("")
	h.banner = ui.Styled(ui.NewLabel(""), ui.Style{Anchor: ui.Top, Margin: ui.Inset(120), TextSize: 84})
	board := ui.NewRow(plate(h.scores[Blue], 64, teamColors[Blue].Alpha(1)), plate(h.clock, 120, math32.RGBA(0.01, 0.01, 0.02, 0.9)),
		plate(h.scores[Orange], 64, teamColors[Orange].Alpha(1)))
	h.divider = ui.Styled(ui.NewColumn(), ui.Style{Width: 4, Height: 720, Anchor: ui.Top, Background: ui.Skin{Color: math32.RGBA(0, 0, 0, 1)}})
	root.SetTheme(ui.Theme{FitHeight: 720})
	root.Push(ui.NewOverlay(h.divider, ui.Styled(board, ui.Style{Anchor: ui.Top, Margin: ui.Inset(16), Spacing: opt.Float(4)}), h.banner), ui.ScreenOptions{Kind: ui.HUD})
}

func (h *hud) update(ctx *script.Context) {
	if h.clock == nil {
		h.open(ctx.UI())
	}
	if ctx.Input().Pressed(input.KeyEscape) {
		ctx.Quit()
	}
	m, session := matchOf(ctx.Scene()), multiplayer.Of(ctx)
	h.divider.SetHidden(!session.IsLocal(0) || !session.IsLocal(1) || session.IsLocal(2))
	for team, label := range h.scores {
		label.SetText(strconv.Itoa(m.Score[team]))
	}
	if seconds := (m.Clock + second - 1) / second; seconds != h.seconds {
		h.seconds = seconds
		h.clock.SetText(fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
	}
	if m.Phase != Over {
		h.result = ""
	}
	h.banner.SetText(h.news(session.Phase(), &m))
}

func (h *hud) news(connection netplay.Phase, m *Match) string {
	switch {
	case connection == netplay.Reconnecting:
		return "Reconnecting…"
	case connection == netplay.Connecting || connection == netplay.CatchingUp:
		return "Joining…"
	case m.Phase == Countdown:
		return strconv.Itoa((m.Wait + second - 1) / second)
	case m.Phase == Celebrating:
		return "Goal!"
	case m.Phase == Playing && m.Clock == 0:
		return "Next goal wins"
	}
	return h.result
}

// announce speaks to the players at this machine, if they are all on one side.
func (h *hud) announce(ctx *script.Context, winner Team) {
	var here [2]bool
	for seat := range seats {
		here[seat%2] = here[seat%2] || multiplayer.Of(ctx).IsLocal(seat)
	}
	switch {
	case here[Blue] == here[Orange]:
		h.result = teamNames[winner] + " wins"
	case here[winner]:
		h.result = "You won"
	default:
		h.result = "You lost"
	}
}
