package ragdoll

import (
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// patch is a piece of a model's surface at rest, in the model's space, with the bone that moves it most.
type patch struct {
	point math32.Vector3
	area  float32
	bone  int
}

// maxTriangles is about how many of a mesh are looked at.
const maxTriangles = 8192

// sites are the barycentric coordinates at which a triangle is sampled, as one of a coarse mesh can span a whole limb.
var sites = [...][3]float32{{0.8, 0.1, 0.1}, {0.1, 0.8, 0.1}, {0.1, 0.1, 0.8}, {0.1, 0.45, 0.45}, {0.45, 0.1, 0.45}, {0.45, 0.45, 0.1}}

// survey samples the skinned meshes, which leaves out weapons and hats. A model that has none is sampled whole.
func survey(model *asset.Model, rest []math32.Matrix4) []patch {
	var skinned, rigid []patch
	for n := range model.Walk() {
		node := &model.Nodes[n]
		for p, instance := range node.Parts() {
			switch {
			case p.Mesh.Topology != asset.Triangles:
			case node.Skinned(p.Mesh):
				skinned = sample(skinned, p.Mesh, node.Skin.Joints, node.Skin.AppendMatrices(nil, rest))
			case len(skinned) == 0:
				rigid = sample(rigid, &asset.Mesh{Indices: p.Mesh.Indices, Positions: p.Mesh.Positions}, []int{n}, []math32.Matrix4{asset.Placed(rest[n], instance)})
			}
		}
	}
	if len(skinned) > 0 {
		return skinned
	}
	return rigid
}

// sample appends a mesh's patches. One with no weights goes with the first bone.
func sample(patches []patch, mesh *asset.Mesh, bones []int, matrices []math32.Matrix4) []patch {
	every := 1 + mesh.TriangleCount()/maxTriangles
	for t := 0; t < mesh.TriangleCount(); t += every {
		var corners [3]math32.Vector3
		var joints [12]uint16
		var weights [12]float32
		for c, v := range mesh.Indices[3*t : 3*t+3] {
			if weights[4*c] = 1; len(mesh.Weights) > 0 {
				w := mesh.Weights[v]
				copy(joints[4*c:], mesh.Joints[v][:])
				copy(weights[4*c:], []float32{w.X, w.Y, w.Z, w.W})
			}
			for i := 4 * c; i < 4*c+4; i++ {
				joints[i] = min(joints[i], uint16(len(bones)-1))
				corners[c] = corners[c].AddScaled(matrices[joints[i]].MulPoint(mesh.Positions[v]), weights[i])
			}
		}
		area := float32(corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Length() * float32(every))
		if area == 0 || !math32.IsFinite(area) {
			continue
		}
		for _, site := range sites {
			var shares [12]float32
			for i, joint := range joints {
				shares[slices.Index(joints[:], joint)] += float32(weights[i] * site[i/4])
			}
			point := corners[0].Scale(site[0]).AddScaled(corners[1], site[1]).AddScaled(corners[2], site[2])
			patches = append(patches, patch{point, area, bones[joints[slices.Index(shares[:], slices.Max(shares[:]))]]})
		}
	}
	return patches
}
