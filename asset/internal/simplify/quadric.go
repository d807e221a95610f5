package simplify

import "github.com/ingot3d/ingot/asset/internal/surface"

// quadric is a weighted sum of the squared distances to some planes.
type quadric struct {
	squares  surface.Vec // xx, yy, zz
	products surface.Vec // xy, yz, zx, doubled
	linear   surface.Vec // doubled
	constant float64
	weight   float64
}

// planeQuadric takes a unit normal and any point of the plane.
func planeQuadric(normal, point surface.Vec, weight float64) quadric {
	d := -normal.Dot(point)
	return quadric{squares(normal).Scale(weight), products(normal).Scale(2 * weight), normal.Scale(2 * d * weight), float64(d * d * weight), weight}
}

func squares(v surface.Vec) surface.Vec { return surface.Vec{X: v.X * v.X, Y: v.Y * v.Y, Z: v.Z * v.Z} }
func products(v surface.Vec) surface.Vec {
	return surface.Vec{X: v.X * v.Y, Y: v.Y * v.Z, Z: v.Z * v.X}
}

func (q *quadric) add(o *quadric) {
	*q = quadric{q.squares.Add(o.squares), q.products.Add(o.products), q.linear.Add(o.linear), q.constant + o.constant, q.weight + o.weight}
}

// meanSquare returns the weighted mean of the squared distances from p.
func (q *quadric) meanSquare(p surface.Vec) float64 {
	if sum := q.squares.Dot(squares(p)) + q.products.Dot(products(p)) + q.linear.Dot(p) + q.constant; sum > 0 && q.weight > 0 {
		return sum / q.weight
	}
	return 0
}
