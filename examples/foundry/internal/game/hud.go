package game

import (
	"fmt"

	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

var heartSheet = render.Sheet{Width: 11, Height: 10}

type hud struct {
	*ui.Box
	art                      *art
	hearts                   [startLives]*ui.Image
	score, chain, heat, best *ui.Label
	shown                    [5]int
}

func newHUD(a *art) *hud {
	h := &hud{
		art: a, score: ui.NewLabel(""), heat: ui.NewLabel(""),
		chain: ui.Styled(ui.NewLabel(""), ui.Style{TextColor: gold.Alpha(1)}),
		best:  ui.Styled(ui.NewLabel(""), ui.Style{TextColor: steel.Alpha(1)}),
	}
	lives := ui.NewRow()
	for i := range h.hearts {
		h.hearts[i] = ui.Styled(ui.NewImage(ui.ImageOptions{}), ui.Style{Height: 30})
		lives.Add(h.hearts[i])
	}
	h.Box = ui.NewOverlay(corner(ui.TopLeft, lives, h.score, h.chain), corner(ui.TopRight, h.heat, h.best))
	return h
}

// show makes new text only when a number has changed, so that a steady frame allocates nothing.
func (h *hud) show(r *Round, best int) {
	now := [...]int{r.Score, r.Chain, r.Heat, r.Lives, best}
	if now == h.shown {
		return
	}
	h.shown = now
	h.score.SetText(fmt.Sprintf("%05d", r.Score))
	h.chain.SetText(fmt.Sprint("×", r.Chain))
	h.heat.SetText(fmt.Sprint("Heat ", r.Heat))
	h.best.SetText(fmt.Sprint("Best ", max(best, r.Score)))
	for i, heart := range h.hearts {
		cell := 0
		if i >= r.Lives {
			cell = 1
		}
		heart.Set(ui.ImageOptions{Image: h.art.hearts, Source: heartSheet.Cell(cell)})
	}
}

// corner is a row on a plate, at the edge of the picture.
func corner(anchor ui.Anchor, widgets ...ui.Widget) ui.Widget {
	return ui.Styled(ui.NewRow(widgets...), ui.Style{
		Anchor: anchor, Margin: ui.Inset(6), Background: plate,
		Padding: opt.Of(render.Insets{Left: 15, Right: 15, Top: 6, Bottom: 6}), Spacing: opt.Float(24),
	})
}
