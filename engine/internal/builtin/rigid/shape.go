package rigid

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"weak"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// maxShapes bounds the cache, for a game that gives every body a scale of its own.
const maxShapes = 1024

// shapeCache lets colliders that are alike share one shape.
type shapeCache struct {
	shapes map[shapeKey]*physics.Shape
	hulls  *hulls
	// origins has the key of each shape of a model that is still in use, whether or not shapes has it.
	origins map[weak.Pointer[physics.Shape]]shapeKey

	freed, reloaded uint64 // the library's counts at the last sweep
}

type shapeKey struct {
	kind           scene.Shape
	model          library.Model
	size, scale    math32.Vector3
	radius, height float32
	offset         math32.Vector3 // of a mesh
	surfaces       surfaceTable   // likewise
}

func newShapeCache(assets *library.Library, hulls *hulls) shapeCache {
	return shapeCache{hulls: hulls, origins: map[weak.Pointer[physics.Shape]]shapeKey{}, reloaded: assets.Reloaded()}
}

func (c *shapeCache) get(assets *library.Library, collider *scene.Collider, scale math32.Vector3, surfaces surfaceTable) (*physics.Shape, error) {
	key := shapeKey{collider.Shape, collider.Model, collider.Size, scale, collider.Radius, collider.Height, math32.Vector3{}, surfaces}
	if isSurface(key.kind) {
		key.offset = collider.Offset
	}
	if shape := c.shapes[key]; shape != nil && (!usesModel(key.kind) || assets.Model(key.model) != nil) {
		return shape, nil
	}
	var shape *physics.Shape
	var err error
	if surfaces == "" {
		shape, err = key.build(assets, c.hulls)
	} else if shape, err = c.get(assets, collider, scale, ""); err == nil {
		shape, err = surfaces.apply(shape, assets.Model(key.model))
	}
	if err != nil {
		return nil, err
	}
	if c.shapes == nil || len(c.shapes) >= maxShapes {
		c.shapes = map[shapeKey]*physics.Shape{}
		maps.DeleteFunc(c.origins, func(shape weak.Pointer[physics.Shape], _ shapeKey) bool { return shape.Value() == nil })
	}
	if c.shapes[key] = shape; usesModel(key.kind) && key.model != library.Box {
		c.origins[weak.Make(shape)] = key
	}
	return shape, nil
}

// sweep forgets the shapes of models that have been reloaded or freed, of which a level's mesh can be large.
func (c *shapeCache) sweep(assets *library.Library) {
	if c.freed == assets.Freed() && c.reloaded == assets.Reloaded() {
		return
	}
	stale := func(k shapeKey) bool {
		return k.model != 0 && (assets.Model(k.model) == nil || assets.Version(k.model) > c.reloaded)
	}
	maps.DeleteFunc(c.shapes, func(k shapeKey, _ *physics.Shape) bool { return stale(k) })
	maps.DeleteFunc(c.origins, func(_ weak.Pointer[physics.Shape], k shapeKey) bool { return stale(k) })
	c.hulls.sweep(assets)
	c.freed, c.reloaded = assets.Freed(), assets.Reloaded()
}

// followReloads has the colliders that fit a reloaded model or image made again.
func (b *Bodies) followReloads() {
	assets := b.scene.Assets()
	if b.reloaded == assets.Reloaded() {
		return
	}
	defer func() { b.reloaded = assets.Reloaded() }()
	b.spriteFits.stale = true
	for _, r := range b.all {
		if slices.ContainsFunc(r.parts, func(p part) bool { return assets.Version(p.collider.Model) > b.reloaded }) {
			r.outdated = true
			b.reshape(r.entity)
		}
	}
}

func (k shapeKey) build(assets *library.Library, hulls *hulls) (shape *physics.Shape, err error) {
	radius := cmp.Or(k.radius, scene.DefaultColliderRadius)
	switch k.kind {
	case scene.ShapeFit:
		return hulls.fit(assets, k.model, k.scale)
	case scene.ShapeDecomposed:
		return hulls.decomposed(assets, k.model, k.scale)
	case scene.ShapeBox:
		shape, err = physics.NewBox(math32.Vec3(cmp.Or(k.size.X, 1), cmp.Or(k.size.Y, 1), cmp.Or(k.size.Z, 1)))
	case scene.ShapeSphere:
		shape, err = physics.NewSphere(radius)
	case scene.ShapeCapsule:
		shape, err = physics.NewCapsule(radius, cmp.Or(k.height, 4*radius))
	case scene.ShapeCylinder:
		shape, err = physics.NewCylinder(radius, cmp.Or(k.height, 2*radius))
	case scene.ShapeMesh:
		return newMesh(assets.Model(k.model), k.offset, k.scale)
	default:
		err = fmt.Errorf("collider shape %d is unknown; use one of the scene.Shape constants", k.kind)
	}
	if err != nil {
		return nil, err
	}
	return shape.Scaled(k.scale)
}

func usesModel(s scene.Shape) bool {
	return s == scene.ShapeFit || s == scene.ShapeMesh || s == scene.ShapeDecomposed
}

func newMesh(model *asset.Model, offset, scale math32.Vector3) (*physics.Shape, error) {
	if model == nil {
		return nil, errors.New("the model of its mesh collider is not in the library; release it only after its last use")
	}
	vertices, indices := triangles(model, scale)
	for i := range vertices {
		vertices[i] = vertices[i].Add(offset.Mul(scale))
	}
	return physics.NewMesh(vertices, indices)
}

// triangles joins those of every node at rest, in the order of [asset.Model.Primitives].
func triangles(model *asset.Model, scale math32.Vector3) (vertices []math32.Vector3, indices []uint32) {
	stretch := scene.Transform{Scale: scale}.Matrix()
	for p, matrix := range model.RestPrimitives() {
		if p.Mesh.TriangleCount() == 0 {
			continue
		}
		matrix = stretch.Mul(matrix)
		first, second, third := uint32(len(vertices)), 1, 2
		if matrix.Determinant() < 0 { // a mirror would turn the solid side inward
			second, third = 2, 1
		}
		for _, v := range p.Mesh.Positions[:slices.Max(p.Mesh.Indices)+1] { // without those of its levels of detail, which a server may lack
			vertices = append(vertices, matrix.MulPoint(v))
		}
		for t := p.Mesh.Indices; len(t) >= 3; t = t[3:] {
			indices = append(indices, first+t[0], first+t[second], first+t[third])
		}
	}
	return vertices, indices
}

func fieldShape(f *scene.HeightField, offset, scale math32.Vector3) (*physics.Shape, error) {
	if f == nil {
		return nil, errors.New("its collider is a ShapeHeightField, but it has no HeightField; add one")
	}
	options := physics.HeightFieldOptions{Columns: f.Columns, Scale: scale, Origin: offset.Mul(scale)}
	if len(f.Holes) > 0 {
		options.Holes = f.Holes
	}
	shape, err := physics.NewHeightField(f.Heights, options)
	if err != nil {
		return nil, err
	}
	return withCellSurfaces(shape, f)
}
