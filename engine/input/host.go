package input

import (
	"log/slog"

	"github.com/ingot3d/ingot/math32"
)

// SetOrigin gives the corner of a picture that fills only part of its window. The cursor is fed in pixels
// of the window, and frames, steps and Offer give it less the origin. An engine sets it from its viewport.
func (q *Queue) SetOrigin(origin math32.Vector2) { q.origin = origin }

// ReportTo has fail told when an action that is not defined is read, and logger when bindings name one.
// An engine calls it with its own.
func (a *Actions) ReportTo(fail func(error), logger *slog.Logger) { a.fail, a.logger = fail, logger }
