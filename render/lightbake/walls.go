package lightbake

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/probegrid"
	"github.com/ingot3d/ingot/render/internal/raytrace"
)

// A probe lights the eight cells round it, but must not light what a wall hides from it. So it keeps the planes of up to
// four of the surfaces that it sees. They are picked greedily, to cut off most of what is hidden and least of what is not.
const (
	wallCandidates = 32
	samplesOnRay   = 5
	// lossCost is what cutting off a point that is seen costs, where cutting off one that is hidden gains 1. Other probes light it.
	lossCost = 0.03
	// A probe's weight falls to 2^-(wallDepth²) through a wall, and through the first thickWall metres of a thicker one.
	wallDepth, thickWall = 4, 0.14
)

type wallFit struct {
	samples          []wallSample
	hits, candidates []wallCandidate // the latter has each plane once
}

// wallSample is in cells, about the probe's place in the grid.
type wallSample struct {
	offset math32.Vector4
	gain   float32
}

type wallCandidate struct {
	plane math32.Vector4 // likewise; positive beyond it
	hit   raytrace.Hit   // the nearest on it
	ray   math32.Vector3 // to that
}

// fitWalls finds a probe's walls, as they are seen from where it takes its light.
func (t *tracer) fitWalls(to *probegrid.Probe, home, at math32.Vector3) {
	f, perMetre := &t.fit, 1/t.layout.Spacing
	f.samples, f.hits, f.candidates = f.samples[:0], f.hits[:0], f.candidates[:0]
	start := at.Sub(home).Scale(perMetre)
	for i := range t.wallRays {
		d := t.wallRays[i*wallStride%len(t.wallRays)] // so that the first candidates come from all round
		reach, free := leaveCells(start, d), float32(far)
		if h, found := t.tree.Nearest(at, d, reach*t.layout.Spacing, t.isThere); found {
			p, _ := t.pointOf(h)
			free = h.Distance * perMetre
			f.consider(wallCandidate{p.normal.Neg().Vector4(p.normal.Dot(start.AddScaled(d, free))), h, d})
		}
		jitter := t.random.share()
		for n := range samplesOnRay {
			along := reach * (float32(n) + jitter) / samplesOnRay
			p := start.AddScaled(d, along)
			// The volume that the sample stands for, times the root of the probe's weight, since a little light is a leak too.
			near := math32.Vec3(1, 1, 1).Sub(p.Abs())
			gain := along * along * reach * math32.Sqrt(math32.Abs(near.X*near.Y*near.Z))
			if along < free {
				gain *= -lossCost
			}
			f.samples = append(f.samples, wallSample{p.Vector4(1), gain})
		}
	}
	faces := len(f.candidates)
	for _, c := range f.candidates { // what no face's plane is worth, such as an outer corner, is cut off by one across the way to it
		if c.ray.Dot(c.plane.XYZ()) < 0.95 {
			c.plane = c.ray.Vector4(-c.ray.Dot(start) - c.hit.Distance*perMetre)
			f.candidates = append(f.candidates, c)
		}
	}
	for i := range to.Walls {
		best, found := f.pick(f.candidates[:faces])
		if !found {
			best, found = f.pick(f.candidates[faces:])
		}
		if !found {
			return
		}
		best = f.behindRelief(best, start, perMetre)
		to.Walls[i] = best.plane.Scale(wallDepth * t.layout.Spacing / max(t.thickness(best.hit), t.layout.Bias()))
	}
	if f.leaks() { // as a probe inside a barrel does
		to.Walls[len(to.Walls)-1] = math32.Vec4(0, 0, 0, wallDepth/2)
	}
}

// behindRelief moves a plane back to the deepest recess that the probe sees in it, so that bricks and mouldings are all in front.
func (f *wallFit) behindRelief(c wallCandidate, start math32.Vector3, perMetre float32) wallCandidate {
	deepest := float32(0)
	for _, h := range f.hits {
		depth := c.plane.Dot(start.AddScaled(h.ray, h.hit.Distance*perMetre).Vector4(1))
		if depth > deepest && depth < thickWall*perMetre && c.plane.XYZ().Dot(h.plane.XYZ()) > 0.995 {
			deepest, c.hit = depth, h.hit
		}
	}
	c.plane.W -= deepest
	return c
}

// leaks reports whether much of what the planes leave is hidden.
func (f *wallFit) leaks() bool {
	var hidden, seen float32
	for _, s := range f.samples {
		hidden, seen = hidden+max(s.gain, 0), seen-min(s.gain, 0)/lossCost
	}
	return hidden > 0.2*seen
}

// leaveCells returns how far a ray goes before it leaves the cube from -1 to 1.
func leaveCells(from, d math32.Vector3) float32 {
	axis := func(from, d float32) float32 {
		if d < 0 {
			from = -from
		}
		return (1 - from) / math32.Abs(d)
	}
	return min(axis(from.X, d.X), axis(from.Y, d.Y), axis(from.Z, d.Z))
}

func (f *wallFit) consider(c wallCandidate) {
	f.hits = append(f.hits, c)
	same := slices.IndexFunc(f.candidates, func(o wallCandidate) bool {
		gap := o.plane.Sub(c.plane)
		return gap.Dot(gap) < 1e-3
	})
	if same >= 0 && c.hit.Distance < f.candidates[same].hit.Distance {
		f.candidates[same] = c
	} else if same < 0 && len(f.candidates) < wallCandidates {
		f.candidates = append(f.candidates, c)
	}
}

// pick returns the candidate that gains most, if any does, and drops the samples beyond it.
func (f *wallFit) pick(candidates []wallCandidate) (best wallCandidate, found bool) {
	most := float32(0)
	for _, c := range candidates {
		gain := float32(0)
		for i := range f.samples {
			if s := &f.samples[i]; c.plane.Dot(s.offset) > 0 {
				gain += s.gain
			}
		}
		if gain > most {
			most, best, found = gain, c, true
		}
	}
	f.samples = slices.DeleteFunc(f.samples, func(s wallSample) bool { return best.plane.Dot(s.offset) > 0 })
	return best, found
}

// thickness returns that of the solid behind a hit, or 0 for a sheet.
func (t *tracer) thickness(h raytrace.Hit) float32 {
	if h.Back {
		return 0
	}
	h.Back = true
	behind, doubleSided := t.pointOf(h)
	reach := float32(far)
	if doubleSided {
		reach = max(4*thickWall, t.hollowReach())
	}
	exit, found := t.tree.Nearest(behind.position, behind.normal, reach, t.isThere)
	if !found || !exit.Back {
		return 0
	}
	if doubleSided && exit.Distance > 4*thickWall && !t.inHollow(behind.position.AddScaled(behind.normal, exit.Distance/2)) {
		return 0 // what is that deep may be a room
	}
	return min(exit.Distance, thickWall, t.layout.Spacing/2)
}
