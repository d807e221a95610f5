package rigid

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/polygon"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

const (
	chainReach    = 16  // along Z each way, in metres
	maxCoordinate = 1e6 // that physics takes, in metres
)

var (
	errNoOutline    = errors.New("its collider is a ShapePolygon or ShapeChain, but it has no Outline; add one")
	errDynamicChain = errors.New("a chain cannot be dynamic; use ShapePolygon, or make the Body static or kinematic")
)

func usesOutline(s scene.Shape) bool { return s == scene.ShapePolygon || s == scene.ShapeChain }

// outdateOutline has the body made again that uses e's Outline.
func (b *Bodies) outdateOutline(e ecs.Entity) {
	if r, c := b.records.Get(b.ownerOf(e)), b.colliders.Read(e); r != nil && c != nil && usesOutline(c.Shape) {
		r.outdated = true
	}
}

// placedPaths checks an outline, and returns its paths moved and then scaled, with the solid still on their left.
func placedPaths(o *scene.Outline, offset, scale math32.Vector3) ([][]math32.Vector2, error) {
	if o == nil {
		return nil, errNoOutline
	}
	paths := make([][]math32.Vector2, len(o.Paths))
	for i, path := range o.Paths {
		if n := len(path.Points); n < 2 || n < 3 && !path.Open {
			return nil, fmt.Errorf("%w: path %d of its Outline has %d points; it needs three, or two if it is Open", physics.ErrInvalid, i, n)
		}
		paths[i] = make([]math32.Vector2, len(path.Points))
		for j, p := range path.Points {
			at := math32.Vec2(float32((p.X+offset.X)*scale.X), float32((p.Y+offset.Y)*scale.Y))
			if !(math32.Abs(at.X) <= maxCoordinate && math32.Abs(at.Y) <= maxCoordinate) {
				return nil, fmt.Errorf("%w: point %d of path %d of its Outline is at (%v, %v), which is not within 1,000 km", physics.ErrInvalid, j, i, at.X, at.Y)
			}
			paths[i][j] = at
		}
		if scale.X < 0 != (scale.Y < 0) {
			slices.Reverse(paths[i])
		}
	}
	return paths, nil
}

// chainShape is a mesh with an upright strip for each edge.
func chainShape(o *scene.Outline, offset, scale math32.Vector3) (*physics.Shape, error) {
	paths, err := placedPaths(o, offset, scale)
	if err != nil {
		return nil, err
	}
	var vertices []math32.Vector3
	var indices []uint32
	for i, path := range paths {
		if !o.Paths[i].Open {
			path = append(path, path[0])
		}
		for j, p := range slices.Compact(path) {
			n := uint32(len(vertices))
			if vertices = append(vertices, math32.Vec3(p.X, p.Y, -chainReach), math32.Vec3(p.X, p.Y, chainReach)); j > 0 {
				indices = append(indices, n-2, n, n+1, n-2, n+1, n-1)
			}
		}
	}
	if len(indices) == 0 {
		return nil, errVanished
	}
	return physics.NewMesh(vertices, indices)
}

func convexPieces(o *scene.Outline, scale math32.Vector3) ([][]math32.Vector2, error) {
	paths, err := placedPaths(o, math32.Vector3{}, scale)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(o.Paths, func(p scene.Path) bool { return p.Open }); i >= 0 {
		return nil, fmt.Errorf("%w: path %d of its Outline is Open, which a polygon's cannot be; close it, or use ShapeChain", physics.ErrInvalid, i)
	}
	pieces, err := polygon.Convex(paths)
	if err != nil {
		return nil, fmt.Errorf("%w: its Outline is too much for a polygon: %w; use ShapeChain", physics.ErrInvalid, err)
	}
	return pieces, nil
}

// polygonShape is a prism for each convex piece. All have one depth, so that their density is even.
func polygonShape(o *scene.Outline, scale math32.Vector3) (*physics.Shape, error) {
	pieces, err := convexPieces(o, scale)
	if err != nil {
		return nil, err
	}
	if len(o.Paths) == 0 {
		return nil, errVanished
	}
	var reach float32
	for _, piece := range pieces {
		low, high := piece[0], piece[0]
		for _, p := range piece {
			low, high = low.Min(p), high.Max(p)
		}
		reach = max(reach, min(high.X-low.X, high.Y-low.Y))
	}
	var parts []physics.Part
	for _, piece := range pieces {
		corners := make([]math32.Vector3, 0, 2*len(piece))
		for _, p := range piece {
			corners = append(corners, math32.Vec3(p.X, p.Y, -reach), math32.Vec3(p.X, p.Y, reach))
		}
		if hull, err := physics.NewHull(corners, physics.HullOptions{}); err == nil { // or else it is a sliver
			parts = append(parts, physics.Part{Shape: hull})
		}
	}
	switch len(parts) {
	case 0:
		return nil, fmt.Errorf("%w: its Outline has no area for a polygon; use ShapeChain for a line", physics.ErrInvalid)
	case 1:
		return parts[0].Shape, nil
	}
	return physics.NewCompound(parts, physics.CompoundOptions{})
}
