package geom

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Every shape is made of numbered parts. Those of a mesh are its triangles, and
// a convex shape is its own part 0.

// PartCount is the number of parts of a shape that is not a mesh.
func (s *Shape) PartCount() int32 { return int32(max(len(s.Parts), 1)) }

// Part returns a part of a shape that is not a mesh, and where it is when the shape is at pose.
func (s *Shape) Part(i int32, pose Pose) (*Shape, Pose) {
	if s.Kind != Compound {
		return s, pose
	}
	return s.Parts[i].Shape, pose.Mul(s.Parts[i].Pose)
}

// Own is Part for a shape at the origin.
func (s *Shape) Own(i int32) (*Shape, Pose) {
	if s.Kind != Compound {
		return s, Pose{Rotation: math32.Quaternion{W: 1}}
	}
	return s.Parts[i].Shape, s.Parts[i].Pose
}

// AppendParts adds to ids the parts that may overlap box. It uses walk as scratch.
func (s *Shape) AppendParts(ids []int32, walk *wide.Walk, box math32.Box3) []int32 {
	if listed, ok := s.Listed(walk.Near, &box); ok {
		for _, id := range listed {
			if s.Triangles.box(id).Overlaps(box) {
				ids = append(ids, id)
			}
		}
		return ids
	}
	switch {
	case s.tree == nil:
		return append(ids, 0)
	case s.Kind == Mesh && s.Triangles.field != nil:
		return s.Triangles.appendUnder(ids, box)
	case s.Kind == Mesh && s.Triangles.order != nil:
		return s.Triangles.openRuns(s.tree.Append(ids, walk, box), len(ids), box)
	}
	return s.tree.Append(ids, walk, box)
}

// Along calls visit with the parts of a compound that may lie on a path, as bvh.Tree.Along does. A mesh has a [Trail].
func (s *Shape) Along(path *bvh.Path, visit func(part int32)) { s.tree.Along(path, visit) }

// Around calls visit with the parts that may be in reach, as bvh.Tree.Around does.
func (s *Shape) Around(reach *bvh.Reach, visit func(part int32)) {
	switch {
	case s.tree == nil:
		visit(0)
	case s.Kind == Mesh && s.Triangles.field != nil:
		s.tree.Around(reach, func(tile int32) { s.Triangles.inTile(tile, visit) })
	case s.Kind == Mesh && s.Triangles.order != nil:
		s.tree.Around(reach, func(leaf int32) {
			for i, end := bvh.Run(leaf); i < end; i++ {
				visit(s.Triangles.order[i])
			}
		})
	default:
		s.tree.Around(reach, visit)
	}
}

// MeshTree returns the tree of a mesh, and nil for a height field or any other shape.
func (s *Shape) MeshTree() *bvh.Tree {
	if s.Kind != Mesh || s.Triangles.field != nil {
		return nil
	}
	return s.tree
}
