package game

import (
	"fmt"

	"github.com/ingot3d/ingot/engine/ui"
)

type hud struct {
	*ui.Box
	embers, time *ui.Label
	shown        [3]int
}

func newHUD() *hud {
	h := &hud{embers: label("", 24, gold), time: label("", 24, cream), shown: [3]int{-1}}
	h.Box = ui.NewOverlay(badge(ui.TopLeft, h.embers), badge(ui.TopRight, h.time))
	return h
}

// show makes new text only when a number has changed, so that a steady frame allocates nothing.
func (h *hud) show(r *Run) {
	if now := [...]int{r.Embers, r.Total, int(r.Seconds)}; now != h.shown {
		h.shown = now
		h.embers.SetText(fmt.Sprintf("Embers %d / %d", r.Embers, r.Total))
		h.time.SetText(fmt.Sprintf("%d:%02d", now[2]/60, now[2]%60))
	}
}

// clock gives a time to the hundredth of a second.
func clock(seconds float32) string {
	n := int(seconds * 100)
	return fmt.Sprintf("%d:%02d.%02d", n/6000, n/100%60, n%100)
}
