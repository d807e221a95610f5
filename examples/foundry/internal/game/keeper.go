package game

import (
	"errors"
	"log/slog"

	"github.com/ingot3d/ingot/engine/script"
)

// Keeper saves what would be lost with its scene, as when the window is closed in mid-round.
type Keeper struct{}

// OnDestroy saves.
func (Keeper) OnDestroy(ctx *script.Context) {
	g := gameOf(ctx)
	if !g.keepBest(roundOf(ctx)) && g.options.IsOpen() {
		g.save()
	}
}

// keepBest saves a round's score if it is a record, and reports whether it is.
func (g *Game) keepBest(r *Round) bool {
	record := !r.demo && r.Score > g.saved.Best
	if record {
		g.saved.Best = r.Score
		g.save()
	}
	return record
}

func (g *Game) save() {
	bindings, err := g.engine.Actions().MarshalText()
	g.saved.Bindings = string(bindings)
	g.warn("Could not save the settings file.", errors.Join(err, g.saved.Save()))
}

func (g *Game) warn(message string, err error) {
	if err != nil {
		slog.Warn(message, "cause", err)
		g.notice.SetText(message)
		g.notice.SetHidden(false)
	}
}
