package scene

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// maxShapes bounds the cache, for a game that gives every body a scale of its own.
const maxShapes = 1024

// shapeCache lets colliders that are alike share one shape.
type shapeCache struct {
	shapes map[shapeKey]*physics.Shape
}

type shapeKey struct {
	kind           Shape
	model          library.Model
	size, scale    math32.Vector3
	radius, height float32
}

func (c *shapeCache) get(assets *library.Library, collider *Collider, scale math32.Vector3) (*physics.Shape, error) {
	key := shapeKey{collider.Shape, collider.Model, collider.Size, scale, collider.Radius, collider.Height}
	if shape := c.shapes[key]; shape != nil && (key.kind != ShapeFit || assets.Model(key.model) != nil) {
		return shape, nil
	}
	shape, err := key.build(assets)
	if err != nil {
		return nil, err
	}
	if c.shapes == nil || len(c.shapes) >= maxShapes {
		c.shapes = map[shapeKey]*physics.Shape{}
	}
	c.shapes[key] = shape
	return shape, nil
}

func (k shapeKey) build(assets *library.Library) (shape *physics.Shape, err error) {
	radius := cmp.Or(k.radius, 0.5)
	switch k.kind {
	case ShapeFit:
		return assets.Shape(k.model, k.scale)
	case ShapeBox:
		shape, err = physics.NewBox(math32.Vec3(cmp.Or(k.size.X, 1), cmp.Or(k.size.Y, 1), cmp.Or(k.size.Z, 1)).Scale(0.5))
	case ShapeSphere:
		shape, err = physics.NewSphere(radius)
	case ShapeCapsule:
		shape, err = physics.NewCapsule(radius, float32(cmp.Or(k.height, 4*radius)/2)-radius)
	default:
		err = fmt.Errorf("collider shape %d is unknown; use ShapeFit, ShapeBox, ShapeSphere or ShapeCapsule", k.kind)
	}
	if err != nil {
		return nil, err
	}
	return shape.Scaled(k.scale)
}
