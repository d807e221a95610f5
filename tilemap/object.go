package tilemap

import (
	"math"

	"github.com/ingot3d/ingot/math32"
)

// Object is one of Tiled's objects, with its template applied, or one of LDtk's entities.
type Object struct {
	ID, Name string
	Class    string // its own, or else its tile's
	Shape    Shape

	Position math32.Vector2 // of its pivot, in the map's picture
	Rotation float32        // about that
	Size     math32.Vector2
	Pivot    math32.Vector2   // a share of the size, from the top left
	Points   []math32.Vector2 // of a Polygon or a Polyline, from its pivot and before its rotation

	Cell       Cell   // that it shows, or 0
	Text       string // of a Label
	Hidden     bool
	Opacity    float32
	Properties Properties // with those of its tile
}

// Shape is the kind of an object.
type Shape uint8

// The shapes. On an isometric grid, rectangles and round shapes are read as the polygons that they look like.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Dot
	Polygon
	Polyline
	Label
)

// AppendOutline appends the corners of the object's shape, from its pivot and before its rotation. A round shape has sixteen or so.
func (o *Object) AppendOutline(points []math32.Vector2) []math32.Vector2 {
	corner := o.Pivot.Mul(o.Size).Neg()
	switch o.Shape {
	case Polygon, Polyline:
		return append(points, o.Points...)
	case Dot:
		return points
	case Ellipse, Capsule:
		radius := o.Size.Scale(0.5)
		if least := min(radius.X, radius.Y); o.Shape == Capsule {
			radius = math32.Vec2(least, least)
		}
		for quarter, share := range [...]math32.Vector2{{X: 1, Y: 1}, {Y: 1}, {}, {X: 1}} {
			center := corner.Add(radius).Add(o.Size.Sub(radius.Scale(2)).Mul(share))
			for step := range 5 {
				sin, cos := math32.Sincos(float32(4*quarter+step) * (math.Pi / 8))
				points = append(points, center.Add(radius.Mul(math32.Vec2(cos, sin))))
			}
		}
		return points
	}
	return append(points, corner, corner.Add(math32.Vec2(0, o.Size.Y)), corner.Add(o.Size), corner.Add(math32.Vec2(o.Size.X, 0)))
}
