package asset

import (
	"iter"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// RestPrimitives is [Model.Primitives] with each mesh shaped as it is drawn when no
// clip plays, for colliders and measurements. A mesh that a skin or a morph weight
// moves comes as a new one, with only Positions and Indices.
func (m *Model) RestPrimitives() iter.Seq2[Primitive, math32.Matrix4] {
	return func(yield func(Primitive, math32.Matrix4) bool) {
		var pose []math32.Matrix4
		for i, world := range m.Walk() {
			node := &m.Nodes[i]
			var source, shaped *Mesh // the last, which instances share
			for p, instance := range node.Parts() {
				matrix := Placed(world, instance)
				if skinned := node.Skinned(p.Mesh); instance != nil && p.Mesh == source {
					p.Mesh = shaped
				} else if skinned || len(p.Mesh.Targets) > 0 && slices.ContainsFunc(node.Weights, isNonZero) {
					source = p.Mesh
					p.Mesh = &Mesh{Name: source.Name, Topology: source.Topology, Indices: source.Indices, Positions: source.morphed(node.Weights)}
					if shaped = p.Mesh; skinned {
						if pose == nil {
							pose = NewPose(m).World()
						}
						// All that counts of the node's transform is whether it reverses the winding.
						if matrix = math32.Mat4Identity(); world.Determinant() < 0 {
							matrix[0] = -1
						}
						source.skin(p.Mesh.Positions, node.Skin.AppendMatrices(nil, pose), matrix[0])
					}
				}
				if !yield(p, matrix) {
					return
				}
			}
		}
	}
}

func isNonZero(weight float32) bool { return weight != 0 }

// morphed returns a copy of Positions with the targets added.
func (m *Mesh) morphed(weights []float32) []math32.Vector3 {
	positions := slices.Clone(m.Positions)
	for t := range min(len(weights), len(m.Targets)) {
		if weights[t] == 0 {
			continue
		}
		for v, offset := range m.Targets[t].Positions {
			positions[v] = positions[v].AddScaled(offset, weights[t])
		}
	}
	return positions
}

// skin moves a position for each vertex by its joints, and multiplies its X by side.
func (m *Mesh) skin(positions []math32.Vector3, joints []math32.Matrix4, side float32) {
	for v, w := range m.Weights {
		var sum math32.Vector3
		for i, weight := range [...]float32{w.X, w.Y, w.Z, w.W} {
			if joint := int(m.Joints[v][i]); weight != 0 && joint < len(joints) {
				sum = sum.AddScaled(joints[joint].MulPoint(positions[v]), weight)
			}
		}
		sum.X *= side
		positions[v] = sum
	}
}
