package asset

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/math32"
)

// attributeCache decodes each accessor once, however many primitives use it.
//
// A position that is not finite is an error. The other attributes only affect
// shading, and exporters do leave NaNs in them on degenerate faces, so those are
// replaced with harmless values.
type attributeCache struct {
	positions, normals map[gltf.Int][]math32.Vector3
	offsets            map[gltf.Int][]math32.Vector3 // to normals and tangents
	tangents           map[gltf.Int][]math32.Vector4
	uvs                map[gltf.Int][]math32.Vector2
	colors             map[gltf.Int][]math32.Color4
}

// read returns a mesh that has attributes but no indices.
func (c *attributeCache) read(f *gltf.File, g geometry) (*Mesh, error) {
	positions, err := cached(&c.positions, f, g.position, readPositions)
	if err != nil {
		return nil, fmt.Errorf("POSITION: %w", err)
	}
	m := &Mesh{Positions: positions}
	check := func(name string, accessor gltf.Int, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", name, err)
		case accessor != absent && f.Accessors[accessor].Count != gltf.Int(len(positions)):
			return fmt.Errorf("%s: accessor %d has %d elements for %d positions", name, accessor, f.Accessors[accessor].Count, len(positions))
		}
		return nil
	}
	var errs [5]error
	m.Normals, errs[0] = cached(&c.normals, f, g.normal, readNormals)
	if m.Normals == nil {
		g.tangent = absent // as the specification demands
	}
	m.Tangents, errs[1] = cached(&c.tangents, f, g.tangent, readTangents)
	m.UVs, errs[2] = cached(&c.uvs, f, g.uv[0], readUVs)
	m.UVs2, errs[3] = cached(&c.uvs, f, g.uv[1], readUVs)
	m.Colors, errs[4] = cached(&c.colors, f, g.color, readColors)
	return m, cmp.Or(
		check("NORMAL", g.normal, errs[0]),
		check("TANGENT", g.tangent, errs[1]),
		check(g.sets.name(0), g.uv[0], errs[2]),
		check(g.sets.name(1), g.uv[1], errs[3]),
		check("COLOR_0", g.color, errs[4]))
}

func cached[T any](cache *map[gltf.Int][]T, f *gltf.File, accessor gltf.Int, read func(*gltf.File, gltf.Int) ([]T, error)) ([]T, error) {
	values, ok := (*cache)[accessor]
	if ok || accessor == absent {
		return values, nil
	}
	values, err := read(f, accessor)
	if err != nil {
		return nil, err
	}
	if *cache == nil {
		*cache = map[gltf.Int][]T{}
	}
	(*cache)[accessor] = values
	return values, nil
}

func xyz(x, y, z, _ float32) math32.Vector3 { return math32.Vec3(x, y, z) }

func readPositions(f *gltf.File, accessor gltf.Int) ([]math32.Vector3, error) {
	positions, err := gltf.Vectors(f, accessor, xyz, "VEC3")
	for i, p := range positions {
		if !p.IsFinite() {
			return nil, fmt.Errorf("accessor %d: vertex %d is at %v, which is not finite", accessor, i, p)
		}
	}
	return positions, err
}

// readNormals returns nil if none has a direction, so that they are generated.
func readNormals(f *gltf.File, accessor gltf.Int) ([]math32.Vector3, error) {
	normals, err := gltf.Vectors(f, accessor, xyz, "VEC3")
	usable := false
	for i, n := range normals {
		usable = usable || hasDirection(n)
		normals[i] = unitOr(n, math32.Vec3(0, 1, 0))
	}
	if !usable {
		return nil, err
	}
	return normals, nil
}

func readTangents(f *gltf.File, accessor gltf.Int) ([]math32.Vector4, error) {
	return gltf.Vectors(f, accessor, func(x, y, z, w float32) math32.Vector4 {
		return unitOr(math32.Vec3(x, y, z), math32.Vec3(1, 0, 0)).Vector4(math32.Copysign(1, w))
	}, "VEC4")
}

func readUVs(f *gltf.File, accessor gltf.Int) ([]math32.Vector2, error) {
	return gltf.Vectors(f, accessor, func(u, v, _, _ float32) math32.Vector2 {
		if uv := math32.Vec2(u, v); uv.IsFinite() {
			return uv
		}
		return math32.Vector2{}
	}, "VEC2")
}

func readColors(f *gltf.File, accessor gltf.Int) ([]math32.Color4, error) {
	return gltf.Vectors(f, accessor, func(r, g, b, a float32) math32.Color4 {
		return math32.RGBA(math32.Clamp(r, 0, 1), math32.Clamp(g, 0, 1), math32.Clamp(b, 0, 1), math32.Clamp(a, 0, 1))
	}, "VEC4", "VEC3")
}
