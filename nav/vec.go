package nav

import (
	"math"

	"github.com/ingot3d/ingot/math32"
)

// vec is a place or a direction seen from above.
type vec struct{ x, z float32 }

func flat(p math32.Vector3) vec { return vec{p.X, p.Z} }

func (v vec) at(y float32) math32.Vector3 { return math32.Vector3{X: v.x, Y: y, Z: v.z} }

func (v vec) sub(o vec) vec { return vec{v.x - o.x, v.z - o.z} }

func (v vec) dot(o vec) float32 { return float32(v.x*o.x) + float32(v.z*o.z) }

// cross is positive if o is to the left of v.
func (v vec) cross(o vec) float32 { return float32(v.x*o.z) - float32(v.z*o.x) }

func (v vec) distanceSq(o vec) float32 { d := v.sub(o); return d.dot(d) }

func (v vec) distance(o vec) float32 { return math32.Sqrt(v.distanceSq(o)) }

func (v vec) lerp(o vec, t float32) vec {
	return vec{v.x + float32((o.x-v.x)*t), v.z + float32((o.z-v.z)*t)}
}

// turn is positive if c is to the left of the line from a to b.
func turn(a, b, c vec) float32 { return b.sub(a).cross(c.sub(a)) }

// closest returns the point of an edge that is nearest to p.
func (e *edge) closest(p vec) vec {
	d := e.b.sub(e.a)
	along, length := p.sub(e.a).dot(d), d.dot(d)
	switch {
	case along <= 0:
		return e.a
	case along >= length:
		return e.b
	}
	return e.a.lerp(e.b, along/length)
}

// normal is level, and points into the edge's polygon.
func (e *edge) normal() math32.Vector3 {
	length := e.a.distance(e.b)
	return math32.Vector3{X: (e.a.z - e.b.z) / length, Z: (e.b.x - e.a.x) / length}
}

// clampTo returns the point of a convex polygon that is nearest to p.
func clampTo(edges []edge, p vec) vec {
	inside := true
	for i := 0; inside && i < len(edges); i++ {
		inside = turn(edges[i].a, edges[i].b, p) >= 0
	}
	if inside {
		return p
	}
	// Every edge is tried, since rounding may put p outside any of several that are in line.
	nearest, least := edges[0].a, float32(math.MaxFloat32)
	for i := range edges {
		if c := edges[i].closest(p); c.distanceSq(p) < least {
			nearest, least = c, c.distanceSq(p)
		}
	}
	return nearest
}

// gap is how far v is outside the interval from low to high.
func gap(v, low, high float32) float32 { return positive(low-v) + positive(v-high) }

// positive is max(v, 0), on the bits, which takes no branch.
func positive(v float32) float32 {
	bits := int32(math.Float32bits(v))
	return math.Float32frombits(uint32(bits &^ (bits >> 31)))
}

// unit clamps v between 0 and 1 in the same way.
func unit(v float32) float32 {
	const one = 0x3f800000
	return math.Float32frombits(uint32(min(max(int32(math.Float32bits(v)), 0), one)))
}
