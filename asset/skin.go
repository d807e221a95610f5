package asset

import "github.com/ingot3d/ingot/math32"

// Skin is a skeleton: the nodes that a mesh's Joints refer to.
type Skin struct {
	Name        string
	Joints      []int            // indices into Model.Nodes
	InverseBind []math32.Matrix4 // for each joint, from the mesh's space to the joint's
}

// AppendMatrices appends each joint's matrix to dst, given [Pose.World].
//
// A vertex's weighted sum of these takes it straight to the model's space. The
// transform of the node that holds the mesh must not be applied as well.
func (s *Skin) AppendMatrices(dst, world []math32.Matrix4) []math32.Matrix4 {
	for i, joint := range s.Joints {
		dst = append(dst, world[joint].Mul(s.InverseBind[i]))
	}
	return dst
}

// Skinned reports whether the node's skin moves one of its meshes. If the node
// has no skin or the mesh no joints, the mesh is drawn like any other.
func (n *Node) Skinned(mesh *Mesh) bool { return n.Skin != nil && len(mesh.Joints) > 0 }
