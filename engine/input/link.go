package input

import (
	"log/slog"

	"github.com/ingot3d/ingot/engine/internal/backstage/link"
	"github.com/ingot3d/ingot/math32"
)

func init() {
	link.SetOrigin = func(q *Queue, origin math32.Vector2) { q.origin = origin }
	link.OnMistyped = func(a *Actions, fail func(error), logger *slog.Logger) { a.fail, a.logger = fail, logger }
}
