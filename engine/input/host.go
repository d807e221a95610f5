package input

import (
	"log/slog"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// SetOrigin gives the corner of a picture that fills only part of its window. The cursor is fed in pixels
// of the window, and frames, steps and Offer give it less the origin. An engine sets it from its viewport.
func (q *Queue) SetOrigin(origin math32.Vector2) { q.origin = origin }

// ReportTo has fail told when an action that is not defined is read, and logger when bindings name one.
// An engine calls it with its own.
func (a *Actions) ReportTo(fail func(error), logger *slog.Logger) { a.fail, a.logger = fail, logger }

// Checkpoint returns a function that puts the bindings back as they are now. An action that is defined
// in between stays, with the bindings that it would get if it were defined then. An engine's Stop stands on it.
func (a *Actions) Checkpoint() (restore func()) {
	all, kept := slices.Clone(a.all), slices.Clone(a.kept)
	for i := range all {
		all[i].bound = slices.Clone(all[i].bound)
	}
	return func() {
		var added []Action
		for _, since := range a.all[len(all):] {
			added = append(added, since.Action)
			delete(a.index, since.Name)
		}
		a.all, a.kept = all, kept
		_ = a.Define(added...) // they were taken before
	}
}
