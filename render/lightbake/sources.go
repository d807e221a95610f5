package lightbake

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/raytrace"
)

// sourceSamples is how many points a source has.
const sourceSamples = 512

// source is light that a probe's own rays would seldom hit: a glowing object, or the surfaces that a lamp lights, which are
// small and bright beside a torch. A probe also looks straight at points of it, as instant radiosity does (Keller, 1997),
// and weighs the two ways by the power heuristic (Veach and Guibas, 1995).
type source struct {
	center  math32.Vector3
	power   float32
	density float32 // of a glowing object's points, per square metre, if there were one
	points  []sourcePoint
}

type sourcePoint struct {
	point
	radiance math32.Color
	density  float32 // 0 for one that came to nothing
}

func (s *source) add(p point, radiance math32.Color, density float32) {
	if !(density > 0) || !(brightness(radiance) > 0) {
		s.points = append(s.points, sourcePoint{})
		return
	}
	s.points = append(s.points, sourcePoint{p, radiance, density})
	s.power += brightness(radiance) / density
}

// sourceOfLamp follows rays from a lamp to the surfaces that they light.
func (g *geometry) sourceOfLamp(l *lamp) source {
	s := source{center: l.position}
	for i := range sourceSamples {
		u, v := r2(i)
		d := about(l.axis, 1-u*(1-l.outer), v)
		h, found := g.tree.Nearest(l.position.AddScaled(d, housing), d, l.reach, g.castsShadow)
		if !found {
			s.add(point{}, math32.Color{}, 0)
			continue
		}
		p, seen := g.pointOf(h)
		share, spread := l.shine(&p)
		if !seen {
			share = 0
		}
		s.add(p, g.albedo(h).Mul(l.color).Scale(share/pi), spread/l.solidAngle())
	}
	return s
}

// sourceOfObject spreads points evenly over a glowing object.
func (g *geometry) sourceOfObject(o *object) source {
	var s source
	areas, total := make([]float32, o.last-o.first), float64(0)
	for i := range areas {
		total += float64(twiceArea(&g.triangles[int(o.first)+i]).Length()) / 2
		areas[i] = float32(total)
	}
	if s.density = 1 / float32(total); o.doubleSided {
		s.density /= 2
	}
	var r random
	for i := range sourceSamples {
		u, v := r2(i)
		which, _ := slices.BinarySearch(areas, u*float32(total))
		h := raytrace.Hit{Triangle: o.first + int32(min(which, len(areas)-1)), U: v, V: r.share(), Back: o.doubleSided && i&1 == 1}
		if h.U+h.V > 1 {
			h.U, h.V = 1-h.U, 1-h.V
		}
		p, _ := g.pointOf(h)
		if s.center = s.center.AddScaled(p.position, 1.0/sourceSamples); g.isThere(h) {
			s.add(p, g.emission(h), s.density)
		} else {
			s.add(p, math32.Color{}, 0)
		}
	}
	return s
}

// shareSamples sets how many points of each source a probe looks at, by how bright they may be there.
func shareSamples(counts []float32, sources []source, at math32.Vector3, samples int) {
	total := float32(0)
	for i := range sources {
		counts[i] = sources[i].power / (1 + sources[i].center.Sub(at).LengthSq())
		total += counts[i]
	}
	for i, weight := range counts {
		if weight > 0 {
			counts[i] = min(math32.Round(weight/total*float32(samples)), sourceSamples)
		}
	}
}

// byRays is the share of a point's light that a probe's rays count for, given how densely they and a source's points
// lie there. Rays are favoured, as they are spread more evenly.
func byRays(rays, points float32) float32 {
	ratio := points / (2 * rays)
	return 1 / (1 + ratio*ratio)
}
