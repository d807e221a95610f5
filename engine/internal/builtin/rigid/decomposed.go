package rigid

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
	convex "github.com/ingot3d/ingot/physics/decompose"
)

// decomposed returns a compound of hulls that follows a model at the given scale. The model is decomposed once.
func (c *hulls) decomposed(assets *library.Library, h library.Model, scale math32.Vector3) (*physics.Shape, error) {
	model := assets.Model(h)
	if model == nil {
		return nil, errors.New("the model to decompose is not in the library; release it only after its last use")
	}
	if h == library.Box || h == library.Sphere || h == library.Capsule {
		return c.fit(assets, h, scale)
	}
	key := hullKey{model: h, decomposed: true}
	made := c.of[key]
	if made.data != model {
		made = hull{data: model, length: cmp.Or(math32.BoundPoints(model.Points()).Size().MaxComponent(), 1)}
		vertices, indices := triangles(model, math32.Vec3(1, 1, 1).Scale(1/made.length))
		var err error
		if made.shape, err = convex.NewShape(vertices, indices, convex.Options{}); err != nil {
			source, _ := assets.Source(h)
			return nil, fmt.Errorf("%s: %w", cmp.Or(source.Path, "model"), err)
		}
		c.of[key] = made
	}
	return made.shape.Scaled(scale.OrOne().Scale(made.length))
}
