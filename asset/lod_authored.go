package asset

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/surface"
	"github.com/ingot3d/ingot/math32"
)

// AddLOD makes another mesh, in the same space, the coarsest of m's LODs, and appends its vertices
// to m's. Distance is the level's Error. With 0 it is measured, and raised if need be above that of the level before.
//
// The level needs each set of texture coordinates that m has, and if m has joints, the same
// skin. Missing normals and tangents are generated and missing colours are white. It has as many morph targets as m, or none.
//
// The slices of m are replaced and never written to. After an error m is unchanged.
func (m *Mesh) AddLOD(level *Mesh, distance float32) error {
	if level == nil {
		return fmt.Errorf("%s: the level to add is nil", label("mesh", m.Name))
	}
	if err := cmp.Or(m.checkTriangles(), level.checkTriangles()); err != nil {
		return err
	}
	if err := m.checkLevel(level); err != nil {
		return fmt.Errorf("%s: %w", label("mesh", m.Name), err)
	}
	if distance == 0 {
		var fine, coarse surface.Mesh
		addSurface(&fine, m, math32.Mat4Identity())
		addSurface(&coarse, level, math32.Mat4Identity())
		measured, _ := measureLevel(context.Background(), fine, coarse, runtime.GOMAXPROCS(0)) // which only a context can fail
		distance = m.aboveLastError(measured)
	}
	grown := *m
	grown.appendLevel(level, distance)
	if err := grown.Validate(); err != nil {
		return err
	}
	*m = grown
	return nil
}

func (m *Mesh) checkLevel(level *Mesh) error {
	lacks := func(attribute string) error {
		return fmt.Errorf("it has %s and its level of detail has none; give them to both", attribute)
	}
	switch {
	case len(m.Indices) == 0 || len(level.Indices) == 0:
		return fmt.Errorf("it has %d triangles and its level of detail %d; each needs one", m.TriangleCount(), level.TriangleCount())
	case len(m.UVs) > 0 && len(level.UVs) == 0:
		return lacks("UVs")
	case len(m.UVs2) > 0 && len(level.UVs2) == 0:
		return lacks("UVs2")
	case len(m.Joints) > 0 && len(level.Joints) == 0:
		return lacks("Joints")
	case len(m.Tangents) > 0 && len(level.Tangents) == 0 && len(level.UVs) == 0:
		return lacks("Tangents")
	case len(level.Targets) != 0 && len(level.Targets) != len(m.Targets):
		return fmt.Errorf("it has %d morph targets and its level of detail %d; give the level as many, or none", len(m.Targets), len(level.Targets))
	}
	return nil
}

func addSurface(s *surface.Mesh, m *Mesh, matrix math32.Matrix4) {
	for _, i := range m.Indices {
		s.Indices = append(s.Indices, uint32(len(s.Points))+i)
	}
	for _, p := range m.Positions {
		s.Points = append(s.Points, surface.Widen(matrix.MulPoint(p)))
	}
}

func measureLevel(ctx context.Context, fine, coarse surface.Mesh, workers int) (float32, error) {
	_, size := fine.Bounds()
	distance, err := surface.Distance(ctx, surface.NewTree(fine), surface.NewTree(coarse), max(size*1e-5, 1e-30), workers)
	return float32(distance), err
}

func (m *Mesh) aboveLastError(distance float32) float32 {
	if len(m.LODs) == 0 {
		return distance
	}
	return max(distance, 1.25*m.LODs[len(m.LODs)-1].Error)
}

// appendLevel takes a level that checkLevel has passed.
func (m *Mesh) appendLevel(given *Mesh, distance float32) {
	level := *given
	level.dropUnused()
	if len(level.Normals) == 0 && len(m.Normals)+len(m.Tangents) > 0 {
		level.flatten()
	}
	if len(level.Tangents) == 0 && len(m.Tangents) > 0 {
		level.generateTangents(0)
	}
	own, added := len(m.Positions), len(level.Positions)
	indices := make([]uint32, len(level.Indices))
	for i, v := range level.Indices {
		indices[i] = uint32(own) + v
	}
	m.LODs = append(slices.Clip(m.LODs), LOD{indices, distance})
	m.Positions, m.Normals, m.Tangents = extend(m.Positions, level.Positions), extend(m.Normals, level.Normals), extend(m.Tangents, level.Tangents)
	m.UVs, m.UVs2 = extend(m.UVs, level.UVs), extend(m.UVs2, level.UVs2)
	m.Joints, m.Weights = extend(m.Joints, level.Joints), extend(m.Weights, level.Weights)
	m.Colors = joinOr(m.Colors, own, level.Colors, added, math32.Color4{R: 1, G: 1, B: 1, A: 1})
	level.Targets = append(level.Targets, make([]MorphTarget, len(m.Targets)-len(level.Targets))...)
	m.Targets = slices.Clone(m.Targets)
	offsets := func(a, b []math32.Vector3) []math32.Vector3 { return joinOr(a, own, b, added, math32.Vector3{}) }
	for i, t := range m.Targets {
		more := level.Targets[i]
		m.Targets[i] = MorphTarget{t.Name, offsets(t.Positions, more.Positions), offsets(t.Normals, more.Normals), offsets(t.Tangents, more.Tangents)}
	}
}

// extend joins the values of an attribute, if the mesh has it.
func extend[T any](own, added []T) []T {
	if len(own) == 0 {
		return nil
	}
	return slices.Concat(own, added)
}

// joinOr joins the values of an attribute that either side may lack.
func joinOr[T any](a []T, countA int, b []T, countB int, missing T) []T {
	if len(a)+len(b) == 0 {
		return nil
	}
	all := slices.Repeat([]T{missing}, countA+countB)
	copy(all, a)
	copy(all[countA:], b)
	return all
}

// transformed returns a copy of m in another space.
func (m *Mesh) transformed(matrix, inverse math32.Matrix4) *Mesh {
	each := func(vectors []math32.Vector3, change func(math32.Vector3) math32.Vector3) []math32.Vector3 {
		vectors = slices.Clone(vectors)
		for i, v := range vectors {
			vectors[i] = change(v)
		}
		return vectors
	}
	forNormals, mirrored := inverse.Transpose(), matrix.Determinant() < 0
	to := *m
	to.Positions = each(m.Positions, matrix.MulPoint)
	to.Normals = each(m.Normals, func(n math32.Vector3) math32.Vector3 { return unitOr(forNormals.MulDirection(n), n) })
	to.Tangents = slices.Clone(m.Tangents)
	for i, t := range m.Tangents {
		if mirrored {
			t.W = -t.W
		}
		to.Tangents[i] = unitOr(matrix.MulDirection(t.XYZ()), t.XYZ()).Vector4(t.W)
	}
	scale := largestScale(matrix)
	to.Targets = slices.Clone(m.Targets)
	for i, t := range m.Targets {
		to.Targets[i] = MorphTarget{
			t.Name, each(t.Positions, matrix.MulDirection),
			each(t.Normals, func(n math32.Vector3) math32.Vector3 { return forNormals.MulDirection(n).Scale(scale) }),
			each(t.Tangents, func(t math32.Vector3) math32.Vector3 { return matrix.MulDirection(t).Scale(1 / scale) }),
		}
	}
	if mirrored {
		to.Indices = slices.Clone(m.Indices)
		for t := range slices.Chunk(to.Indices, 3) {
			t[1], t[2] = t[2], t[1]
		}
	}
	return &to
}

func largestScale(m math32.Matrix4) float32 {
	_, _, scale := m.Decompose()
	return scale.Abs().MaxComponent()
}
