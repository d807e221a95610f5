package sound

import (
	"iter"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

// Positions yields the sources that play in s, each with the seconds that it is into its sound.
func Positions(s *scene.Scene) iter.Seq2[ecs.Entity, float64] {
	return func(yield func(ecs.Entity, float64) bool) {
		p := &scene.Service[*subsystem](s).playheads
		p.sync(s.Steps())
		for _, h := range p.list {
			if !yield(h.Source, h.Position) {
				return
			}
		}
	}
}

// Resume has a source of a scene that has yet to run start from one of those positions.
func Resume(s *scene.Scene, source ecs.Entity, position float64) {
	sub := scene.Service[*subsystem](s)
	sub.playheads.sync(s.Steps())
	if h := sub.playheads.find(source); h != nil && position > 0 {
		h.Position = min(position, h.Length)
		delete(sub.recent, source)
	}
}
