package lightbake

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/probegrid"
)

// place returns where a probe takes its light. One that is inside something is moved just out of it, so that the
// surface has a probe of its own. If there is no way out within a cell, it is buried.
func (t *tracer) place(home math32.Vector3) (at math32.Vector3, buried bool) {
	spacing := t.layout.Spacing
	clearance := t.layout.Bias() / 2
	at = home.AddScaled(math32.Vec3(0.031, 0.047, 0.023), clearance) // off any wall at a round number
	for range 4 {
		exit, inside := t.wayOut(at, spacing)
		if !inside {
			return at, false
		}
		if at = exit.position.AddScaled(exit.normal, -clearance); at.Sub(home).Abs().MaxComponent() > 0.9*spacing {
			break
		}
	}
	return home, true
}

// wayOut returns the nearest back of a surface, if so many are seen that the point is inside something.
// The back of a double-sided surface is as good as its front, unless such backs are all round and close, or make a hollow.
func (t *tracer) wayOut(from math32.Vector3, spacing float32) (exit point, inside bool) {
	var backs, closeBacks, closeHits int
	nearest := float32(far)
	for _, d := range t.fewRays {
		h, found := t.tree.Nearest(from, d, 3*spacing, t.isThere)
		near := found && h.Distance < 1.5*spacing
		if near {
			closeHits++
		}
		if !found || !h.Back {
			continue
		}
		p, doubleSided := t.pointOf(h)
		if !doubleSided {
			backs++
		}
		if near {
			closeBacks++
		}
		if h.Distance < nearest {
			nearest, exit = h.Distance, p
		}
	}
	rays := len(t.fewRays)
	return exit, nearest < spacing && (4*backs > rays || 4*closeHits > 3*rays && 2*closeBacks > rays || t.inHollow(from))
}

// hollowReach is the longest way across a hollow: 2.1 m, or less in a small level.
func (b *baker) hollowReach() float32 { return 7 * min(b.layout.Spacing, finestSpacing) }

// inHollow reports whether backs shut a point into a space that has no lamp and is too small for a room, such as the inside
// of a double-sided ball. A probe left there is black, and its four planes cannot keep it from a curved surface's surroundings.
func (t *tracer) inHollow(from math32.Vector3) bool {
	reach, backs := t.hollowReach(), 0
	for _, d := range t.fewRays {
		h, found := t.tree.Nearest(from, d, reach, t.isThere)
		if !found {
			return false
		}
		if h.Back {
			backs++
		}
	}
	for i := range t.lamps {
		toLamp := t.lamps[i].position.Sub(from)
		if distance := toLamp.Length(); distance < reach {
			if _, hidden := t.tree.Nearest(from, toLamp.Normalize(), distance, t.isThere); !hidden {
				return false
			}
		}
	}
	return 2*backs > len(t.fewRays)
}

// isShutIn reports whether a probe is of no use to its cells. It is in a crack, such as that beneath a barrel,
// or deep in something double-sided, where it has found no light and sees many backs.
func (t *tracer) isShutIn(p *probegrid.Probe, at math32.Vector3) bool {
	var backs, tight int
	for _, d := range t.fewRays {
		h, found := t.tree.Nearest(at, d, 3*t.layout.Spacing, t.isThere)
		if found && h.Back {
			backs++
		}
		if found && h.Distance < t.layout.Spacing/2 {
			tight++
		}
	}
	lit := slices.ContainsFunc(p.Light[:], func(c probegrid.Packed) bool { return brightness(c.Color()) > 0 })
	return 10*tight > 9*len(t.fewRays) || !lit && 4*backs > len(t.fewRays)
}

// bury gives a probe so little weight that it counts only where every other is hidden too.
func bury(p *probegrid.Probe) { p.Walls[0].W = math32.Sqrt(probegrid.MaxHiding) }

// fillBuried gives each buried probe the light of its darkest neighbour that is not, for the crevices which no other reaches.
func fillBuried(g *probegrid.Grid, places []place) {
	l, probes := g.Layout(), g.Probes()
	for i := range probes {
		if !places[i].buried {
			continue
		}
		darkest := float32(far)
		for side := range 6 {
			cell := l.Cell(i)
			if cell[side/2] += int32(side%2*2 - 1); cell[side/2] < 0 || cell[side/2] >= l.Counts[side/2] || places[l.Index(cell)].buried {
				continue
			}
			other, sum := &probes[l.Index(cell)], float32(0)
			for _, c := range other.Light {
				sum += brightness(c.Color())
			}
			if sum < darkest {
				darkest, probes[i].Light, probes[i].Sky = sum, other.Light, other.Sky
			}
		}
	}
}
