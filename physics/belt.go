package physics

import (
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A belt is a surface with a velocity. Its pairs have a class of their own, so no other pays for it.

func (w *World) noteBelt(body int32) {
	w.infos[body].runs = w.infos[body].surface.velocity != vec{} || w.shapes[body].runs
}

// beltVelocity is that of a part's surface over its body, in the world.
func (w *World) beltVelocity(body, part int32) vec {
	return w.bodies[body].Rotation.Rotate(w.surfaceOf(body, part).velocity)
}

// beltOfA is the beltVelocity of a manifold's A, with what hooks have added.
func (w *World) beltOfA(m *wide.Manifold) vec {
	velocity := w.beltVelocity(m.BodyA, m.PartA)
	if added, ok := w.gates.slipOf(keyOf(m)); ok {
		return velocity.Add(added)
	}
	return velocity
}

type belts World

func (b *belts) Slip(m *wide.Manifold) (u, v float32) {
	w := (*World)(b)
	slip := w.beltVelocity(m.BodyB, m.PartB).Sub(w.beltOfA(m))
	alongU, alongV := wide.Tangents(m.Normal)
	return slip.Dot(alongU), slip.Dot(alongV)
}

// conveyed reports whether a belt drags at any of some bodies, however slowly.
func (w *World) conveyed(bodies []int32) bool {
	for _, body := range bodies {
		for id := range w.pairsOf(body) {
			p := &w.pairs[id]
			for m := p.manifold; m != 0 && p.class == solver.Belts; m = w.manifolds[m].Next {
				if u, v := (*belts)(w).Slip(&w.manifolds[m]); u != 0 || v != 0 {
					return true
				}
			}
		}
	}
	return false
}
