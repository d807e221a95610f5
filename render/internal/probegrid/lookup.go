package probegrid

import (
	"math"

	"github.com/ingot3d/ingot/math32"
)

// Light returns the mean radiance over the cosine lobe of a unit normal, and whether the point is within the grid.
//
// In a room's corner, walls may hide all eight probes of the cell. The light is then taken most of a cell away from those walls.
func (g *Grid) Light(point, normal math32.Vector3) (_ math32.Color, inside bool) {
	const enough = 1.0 / 32 // weight
	l := &g.layout
	p, last := point.AddScaled(normal, l.Bias()).Sub(l.Origin).Scale(1/l.Spacing), l.Last()
	if !(p.X >= 0 && p.Y >= 0 && p.Z >= 0 && p.X <= last.X && p.Y <= last.Y && p.Z <= last.Z) {
		return math32.Color{}, false
	}
	taps := tapsOf(normal)
	light, total := g.blend(p, &taps)
	if total < enough {
		more, weight := g.blend(p.Add(g.awayFromWalls(p, normal)).Max(math32.Vector3{}).Min(last), &taps)
		share := (enough - total) / 4
		light, total = light.Add(more.Scale(share)), total+weight*share
	}
	return light.Scale(1 / total), true
}

// corner returns one of the probes round a point, and the point's offset from it. Both are in cells.
func (g *Grid) corner(p math32.Vector3, which int32) (*Probe, math32.Vector4) {
	n := &g.layout.Counts
	x, y, z := min(int32(p.X), n[0]-2)+which&1, min(int32(p.Y), n[1]-2)+which>>1&1, min(int32(p.Z), n[2]-2)+which>>2
	return &g.probes[x+n[0]*(y+n[1]*z)], math32.Vec4(p.X-float32(x), p.Y-float32(y), p.Z-float32(z), 1)
}

func (g *Grid) blend(p math32.Vector3, taps *[4]tap) (light math32.Color, total float32) {
	for which := range int32(8) {
		probe, offset := g.corner(p, which)
		weight := (1 - math32.Abs(offset.X)) * (1 - math32.Abs(offset.Y)) * (1 - math32.Abs(offset.Z)) * probe.seen(offset)
		total += weight
		for _, t := range taps {
			if t.share > 0 {
				light = light.Add(probe.Light[t.direction].Color().Scale(weight * t.share))
			}
		}
	}
	return light, total
}

func (g *Grid) awayFromWalls(p, normal math32.Vector3) (away math32.Vector3) {
	for which := range int32(8) {
		probe, offset := g.corner(p, which)
		for _, w := range &probe.Walls {
			n := w.XYZ().Scale(1 / (w.XYZ().Length() + 1e-6))
			away = away.AddScaled(n, math32.Clamp(w.Dot(offset)/4, 0, 1)*max(0.6-away.Dot(n), 0))
		}
	}
	return away.AddScaled(normal, max(0.6-away.Dot(normal), 0)) // never into the surface
}

// seen returns the share of its weight that a probe keeps at an offset.
func (p *Probe) seen(offset math32.Vector4) float32 {
	hiding := float32(0)
	for i := 0; i < len(p.Walls) && p.Walls[i] != (math32.Vector4{}); i++ {
		if v := p.Walls[i].Dot(offset); v > 0 {
			hiding += v * v
		}
	}
	if !(hiding < MaxHiding) {
		hiding = MaxHiding
	}
	whole := int32(hiding)
	part := hiding - float32(whole)
	return math.Float32frombits(uint32(127-whole)<<23) * (1 + part*(0.1716*part-0.6716)) // 2^-part, to 0.3%
}
