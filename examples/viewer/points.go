package main

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// restPoints returns where each vertex in use is drawn when no clip plays: morphed, then skinned or placed.
func restPoints(model *asset.Model) (points []math32.Vector3) {
	pose := asset.NewPose(model).World()
	for n, world := range model.Walk() {
		node := &model.Nodes[n]
		for _, p := range node.Primitives {
			var joints []math32.Matrix4
			if node.Skinned(p.Mesh) {
				joints = node.Skin.AppendMatrices(nil, pose)
			}
			seen := make([]bool, len(p.Mesh.Positions))
			for _, i := range p.Mesh.Indices {
				if seen[i] {
					continue
				}
				seen[i] = true
				if at := morphed(p.Mesh, i, node.Weights); joints != nil {
					points = append(points, skinned(p.Mesh, i, at, joints))
				} else {
					points = append(points, world.MulPoint(at))
				}
			}
		}
	}
	return points
}

func morphed(mesh *asset.Mesh, vertex uint32, weights []float32) math32.Vector3 {
	at := mesh.Positions[vertex]
	for i, target := range mesh.Targets {
		if i < len(weights) && len(target.Positions) > 0 {
			at = at.AddScaled(target.Positions[vertex], weights[i])
		}
	}
	return at
}

func skinned(mesh *asset.Mesh, vertex uint32, at math32.Vector3, joints []math32.Matrix4) (sum math32.Vector3) {
	w := mesh.Weights[vertex]
	for i, weight := range [...]float32{w.X, w.Y, w.Z, w.W} {
		if joint := int(mesh.Joints[vertex][i]); joint < len(joints) {
			sum = sum.AddScaled(joints[joint].MulPoint(at), weight)
		}
	}
	return sum
}
