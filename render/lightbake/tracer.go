package lightbake

import (
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/probegrid"
)

const (
	pi         = math.Pi
	far        = math.MaxFloat32
	maxBounces = 32
)

// tracer is one worker's state.
type tracer struct {
	*baker
	random random
	counts []float32 // of each source's points, for the probe in hand
	light  [probegrid.Directions]math32.Color
	open   [probegrid.Directions]float32
	total  [probegrid.Directions]float32 // of the rays' cosines
	extra  [probegrid.Directions]math32.Color
	fit    wallFit
}

// gather works out a probe's light. Where a ray lands, further bounces come from an earlier grid, if that is not nil.
func (t *tracer) gather(to *probegrid.Probe, at math32.Vector3, rays []math32.Vector3, earlier *probegrid.Grid) {
	const half = probegrid.Directions / 2
	clear(t.light[:])
	clear(t.open[:])
	clear(t.total[:])
	shareSamples(t.counts, t.sources, at, len(rays)/2)
	perSteradian := float32(len(rays)) / (4 * pi)
	x, y, z := t.random.rotation()
	for _, ray := range rays {
		d := x.Scale(ray.X).AddScaled(y, ray.Y).AddScaled(z, ray.Z)
		radiance, open := t.look(at, d, perSteradian, earlier)
		for i := range half {
			cosine := d.Dot(probegrid.Normals[i])
			side := i + half*int(math.Float32bits(cosine)>>31)
			cosine = math32.Abs(cosine)
			t.light[side] = t.light[side].Add(radiance.Scale(cosine))
			t.open[side] += open * cosine
			t.total[side] += cosine
		}
	}
	t.lookAtSources(at, perSteradian)
	for i, total := range t.total {
		to.Light[i], to.Sky[i] = probegrid.Pack(t.light[i].Scale(1/total).Add(t.extra[i])), uint8(255*t.open[i]/total+0.5)
	}
}

// look returns what one of a probe's rays sees, less what lookAtSources counts for.
func (t *tracer) look(from, d math32.Vector3, perSteradian float32, earlier *probegrid.Grid) (radiance math32.Color, open float32) {
	h, found := t.tree.Nearest(from, d, far, t.isThere)
	if !found {
		return t.sky.radiance(d), 1
	}
	p, seen := t.pointOf(h)
	if !seen {
		return radiance, 0
	}
	density, o := perSteradian*math32.Abs(d.Dot(p.normal))/(h.Distance*h.Distance+1e-12)+1e-30, t.objectOf(h)
	if o.source >= 0 {
		radiance = t.emission(h).Scale(byRays(density, t.counts[o.source]*t.sources[o.source].density))
	}
	if o.holdsLamp {
		return radiance.Add(t.albedo(h).Mul(t.indirect(p, earlier))), 0
	}
	if o.noShadow { // no lamp's ray stops there
		density = far
	}
	return radiance.Add(t.albedo(h).Mul(t.direct(&p, density).Add(t.indirect(p, earlier)))), 0
}

func (t *tracer) lookAtSources(from math32.Vector3, perSteradian float32) {
	clear(t.extra[:])
	for n, count := range t.counts {
		for i := range int(count) {
			p := &t.sources[n].points[i]
			to := p.position.Sub(from)
			facing, distance := -to.Dot(p.normal), to.Length()
			if d := to.Scale(1 / distance); facing > 0 && !t.tree.Blocked(from, d, distance, t.isThere) {
				spread := facing / (distance * distance * distance)
				radiance := p.radiance.Scale(spread * (1 - byRays(perSteradian*spread, count*p.density)) / (pi * count * p.density))
				for side, normal := range &probegrid.Normals {
					if cosine := d.Dot(normal); cosine > 0 {
						t.extra[side] = t.extra[side].Add(radiance.Scale(cosine))
					}
				}
			}
		}
	}
}

// direct returns what a white surface shows by the sun and the lamps. One lamp, picked by its light, stands for
// them all. Density is that of the rays which find the point, per square metre.
func (t *tracer) direct(p *point, density float32) (light math32.Color) {
	if cosine := t.sun.toward.Dot(p.normal); cosine > 0 && !t.tree.Blocked(p.position, t.sun.toward, far, t.castsShadow) {
		light = t.sun.light.Scale(cosine / pi)
	}
	var picked *lamp
	total := float32(0)
	for _, i := range t.lampGrid.near(p.position) {
		l := &t.lamps[i]
		if share, spread := l.shine(p); share > 0 {
			if l.position.Sub(p.position).LengthSq() > housing*housing {
				share *= byRays(density, t.counts[i]*spread/l.solidAngle())
			}
			weight := share * brightness(l.color)
			if total += weight; picked == nil || t.random.share()*total < weight {
				picked = l
			}
		}
	}
	if picked != nil {
		to := picked.position.Sub(p.position)
		if distance := to.Length(); !t.tree.Blocked(p.position, to.Scale(1/distance), distance-housing, t.castsShadow) {
			light = light.Add(picked.color.Scale(total / (pi * brightness(picked.color))))
		}
	}
	return light
}

// indirect returns what a white surface shows by all other light: from a grid, or by one path that Russian roulette ends.
func (t *tracer) indirect(p point, earlier *probegrid.Grid) (light math32.Color) {
	carried := math32.RGB(1, 1, 1)
	for range maxBounces {
		if earlier != nil {
			if rest, inside := earlier.Light(p.position, p.normal); inside {
				return light.Add(carried.Mul(rest))
			}
		}
		d := about(p.normal, math32.Sqrt(1-t.random.share()), t.random.share())
		h, found := t.tree.Nearest(p.position, d, far, t.isThere)
		if !found {
			return light.Add(carried.Mul(t.sky.radiance(d)))
		}
		var seen bool
		if p, seen = t.pointOf(h); !seen {
			break
		}
		if t.objectOf(h).source >= 0 {
			light = light.Add(carried.Mul(t.emission(h)))
		}
		if carried = carried.Mul(t.albedo(h)); !t.objectOf(h).holdsLamp {
			light = light.Add(carried.Mul(t.direct(&p, far)))
		}
		survival := min(max(carried.R, carried.G, carried.B), 1)
		if t.random.share() >= survival {
			break
		}
		carried = carried.Scale(1 / survival)
	}
	return light
}
