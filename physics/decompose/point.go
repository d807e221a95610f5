package decompose

import "math"

// point is a position or direction in working units. Each product is rounded by a
// conversion, so that no machine fuses it into a sum.
type point struct{ x, y, z float64 }

var axes = [3]point{{x: 1}, {y: 1}, {z: 1}}

func (a point) add(b point) point { return point{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a point) sub(b point) point { return point{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a point) min(b point) point { return point{min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)} }
func (a point) max(b point) point { return point{max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)} }
func (a point) length() float64   { return math.Sqrt(a.dot(a)) }
func (a point) longest() float64  { return max(a.x, a.y, a.z) }

func (a point) lerp(b point, t float64) point { return a.add(b.sub(a).scale(t)) }

func (a point) scale(s float64) point {
	return point{float64(a.x * s), float64(a.y * s), float64(a.z * s)}
}

func (a point) round() point {
	return point{math.Floor(a.x + 0.5), math.Floor(a.y + 0.5), math.Floor(a.z + 0.5)}
}

func (a point) dot(b point) float64 {
	return float64(a.x*b.x) + float64(a.y*b.y) + float64(a.z*b.z)
}

func (a point) cross(b point) point {
	return point{
		float64(a.y*b.z) - float64(a.z*b.y),
		float64(a.z*b.x) - float64(a.x*b.z),
		float64(a.x*b.y) - float64(a.y*b.x),
	}
}

// unit returns the direction of a, or fallback if it has none.
func (a point) unit(fallback point) point {
	if l := a.length(); l > 1e-6 {
		return point{a.x / l, a.y / l, a.z / l}
	}
	return fallback
}

// perpendicular returns a unit vector at right angles to the unit vector a.
func (a point) perpendicular() point { return a.cross(axes[0]).unit(axes[1]) }

func bounds(points []point) (low, high point) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = low.min(p), high.max(p)
	}
	return low, high
}

// extent returns the range of points along a direction, and the points at its ends.
func extent(points []point, direction point) (low, high float64, lowest, highest int) {
	low, high = math.Inf(1), math.Inf(-1)
	for i, p := range points {
		d := p.dot(direction)
		if d < low {
			low, lowest = d, i
		}
		if d > high {
			high, highest = d, i
		}
	}
	return low, high, lowest, highest
}

// plane is where the dot product with a unit normal equals offset.
type plane struct {
	normal point
	offset float64
}

func (p plane) height(at point) float64 { return p.normal.dot(at) - p.offset }

// polygon is convex and flat.
type polygon []point

// areaVector is the normal, as long as twice the area.
func (p polygon) areaVector() (sum point) {
	for i := 2; i < len(p); i++ {
		sum = sum.add(p[i-1].sub(p[0]).cross(p[i].sub(p[0])))
	}
	return sum
}

// split sorts polygons to the two sides of a plane, and cuts those that cross it. Rim has the points that it made.
func split(polygons []polygon, by plane) (sides [2][]polygon, rim []point) {
	for _, p := range polygons {
		low, high, _, _ := extent(p, by.normal)
		switch {
		case high <= by.offset:
			sides[0] = append(sides[0], p)
		case low > by.offset:
			sides[1] = append(sides[1], p)
		default:
			var halves [2]polygon
			for i, from := range p {
				to := p[(i+1)%len(p)]
				a, b := by.height(from), by.height(to)
				halves[side(a)] = append(halves[side(a)], from)
				if side(a) != side(b) {
					at := from.lerp(to, a/(a-b))
					halves[0], halves[1], rim = append(halves[0], at), append(halves[1], at), append(rim, at)
				}
			}
			sides[0], sides[1] = append(sides[0], halves[0]), append(sides[1], halves[1])
		}
	}
	return sides, rim
}

func side(height float64) int {
	if height > 0 {
		return 1
	}
	return 0
}
