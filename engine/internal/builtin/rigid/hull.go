package rigid

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// thinnest is the thickness given to a flat model, as a share of its length.
const thinnest = 0.02

// hull is a model's convex hull or hulls, brought to a length of 1 so that the
// model's units are of no concern to the hull builder's tolerances.
type hull struct {
	shape  *physics.Shape
	length float32
	data   *asset.Model // that it was made of
}

// hulls holds those of one library's models, for all of its scenes.
type hulls struct{ of map[hullKey]hull }

type hullKey struct {
	model      library.Model
	decomposed bool
}

func (c *hulls) sweep(assets *library.Library) {
	maps.DeleteFunc(c.of, func(k hullKey, wrapped hull) bool { return assets.Model(k.model) != wrapped.data })
}

// fit returns a convex shape that fits a model at the given scale: the hull
// of its triangles, or the exact shape of a built-in model where physics has it.
// A flat model is given a thickness of a fiftieth of its length.
func (c *hulls) fit(assets *library.Library, h library.Model, scale math32.Vector3) (*physics.Shape, error) {
	model := assets.Model(h)
	if model == nil {
		return nil, errors.New("the model to fit a shape to is not in the library; release it only after its last use")
	}
	scale = scale.OrOne()
	size := scale.Abs()
	round := size.MaxComponent()-size.MinComponent() <= 1e-4*size.X
	switch {
	case h == library.Box:
		return physics.NewBox(size)
	case h == library.Sphere && round:
		return physics.NewSphere(size.X / 2)
	case h == library.Capsule && round:
		return physics.NewCapsule(size.X/2, 2*size.X)
	}
	wrapped := c.of[hullKey{model: h}]
	if wrapped.data != model {
		var err error
		if wrapped, err = wrap(model.Points()); err != nil {
			source, _ := assets.Source(h)
			return nil, fmt.Errorf("%s: %w", cmp.Or(source.Path, "model"), err)
		}
		wrapped.data = model
		c.of[hullKey{model: h}] = wrapped
	}
	return wrapped.shape.Scaled(scale.Scale(wrapped.length))
}

func wrap(points []math32.Vector3) (hull, error) {
	length := math32.BoundPoints(points).Size().MaxComponent()
	if len(points) == 0 || !(length > 0) {
		return hull{}, errors.New("it has no triangles of any size to fit a shape to; use a box, sphere or capsule collider")
	}
	for i, p := range points {
		points[i] = p.Scale(1 / length)
	}
	if normal, thickness := flatness(points); thickness < thinnest {
		pad := normal.Scale((thinnest - thickness) / 2)
		for i, p := range points {
			points[i] = p.Sub(pad)
			points = append(points, p.Add(pad))
		}
	}
	shape, err := physics.NewHull(points, physics.HullOptions{})
	return hull{shape: shape, length: length}, err
}

// flatness returns the normal of a large triangle among the points, and their
// extent along it, which is small only if they lie close to one plane.
func flatness(points []math32.Vector3) (normal math32.Vector3, thickness float32) {
	farthest := func(distance func(math32.Vector3) float32) math32.Vector3 {
		best, most := points[0], distance(points[0])
		for _, p := range points {
			if d := distance(p); d > most {
				best, most = p, d
			}
		}
		return best
	}
	a := farthest(points[0].Distance)
	edge := farthest(a.Distance).Sub(a)
	c := farthest(func(p math32.Vector3) float32 { return edge.Cross(p.Sub(a)).LengthSq() })
	normal = edge.Cross(c.Sub(a)).Normalize()
	return normal, normal.Dot(farthest(normal.Dot).Sub(farthest(normal.Neg().Dot)))
}
