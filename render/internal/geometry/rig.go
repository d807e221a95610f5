package geometry

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// rig is what deforming a mesh needs. All of the mesh's deformed copies share it.
type rig struct {
	data     gpu.Buffer
	vertices int
	rest     math32.Box3
	targets  []math32.Box3 // around each one's offsets

	joints     []joint // those that move a vertex, by which data numbers them
	jointCount int     // of the skin, up to the last of those

	groups []int // of the deformer, that have its copies
}

// joint is one of a skin's, and the box around the vertices that it moves.
type joint struct {
	index          int
	center, extent math32.Vector3
}

// jointRows is how many of its matrix's rows a joint has in a posture.
const jointRows = 3

// These are the items of Rig in deform.glsl.
type (
	vertexShape struct{ position, normal, tangent math32.Vector3 }
	restVertex  struct {
		vertexShape
		joints, weights [4]float32
	}
)

// newRig returns nil for a mesh with neither joints nor morph targets.
func newRig(d *gpu.Device, data *asset.Mesh) (*rig, error) {
	n := len(data.Positions)
	if n == 0 || len(data.Joints) == 0 && len(data.Targets) == 0 {
		return nil, nil
	}
	g := &rig{data: gpu.StorageBuffer(gpu.OnDevice), vertices: n, rest: data.Bounds()}
	rest, numbers := make([]restVertex, n), g.findJoints(data)
	for v := range rest {
		rest[v].vertexShape = vertexShape{data.Positions[v], itemOrZero(data.Normals, v), itemOrZero(data.Tangents, v).XYZ()}
		w := itemOrZero(data.Weights, v)
		rest[v].weights = [...]float32{w.X, w.Y, w.Z, w.W}
		for i, joint := range itemOrZero(data.Joints, v) {
			if rest[v].weights[i] != 0 {
				rest[v].joints[i] = numbers[joint]
			}
		}
	}
	offsets := make([]vertexShape, 0, n*len(data.Targets))
	for _, t := range data.Targets {
		for v := range n {
			offsets = append(offsets, vertexShape{itemOrZero(t.Positions, v), itemOrZero(t.Normals, v), itemOrZero(t.Tangents, v)})
		}
		g.targets = append(g.targets, math32.BoundPoints(t.Positions).Union(math32.Box3{}))
	}
	first, second := gpu.Bytes(rest), gpu.Bytes(offsets)
	err := d.Allocate(&g.data, len(first)+len(second))
	if err == nil {
		err = d.Write(&g.data, 0, first)
	}
	if err == nil {
		err = d.Write(&g.data, len(first), second)
	}
	if err != nil {
		g.free(d)
		return nil, err
	}
	return g, nil
}

func itemOrZero[T any](items []T, i int) (item T) {
	if len(items) > 0 {
		item = items[i]
	}
	return item
}

// findJoints returns the place in joints of each of the skin's.
func (g *rig) findJoints(data *asset.Mesh) []float32 {
	var boxes []math32.Box3
	for v, joints := range data.Joints {
		w := itemOrZero(data.Weights, v)
		for i, weight := range [...]float32{w.X, w.Y, w.Z, w.W} {
			if weight == 0 {
				continue
			}
			for len(boxes) <= int(joints[i]) {
				boxes = append(boxes, math32.EmptyBox3())
			}
			boxes[joints[i]] = boxes[joints[i]].Include(data.Positions[v])
		}
	}
	numbers := make([]float32, len(boxes))
	for i, b := range boxes {
		if numbers[i] = float32(len(g.joints)); !b.IsEmpty() {
			g.joints = append(g.joints, joint{i, b.Center(), b.Size().Scale(0.5)})
		}
	}
	g.jointCount = len(boxes)
	return numbers
}

// morphs returns a box around the offset of every vertex.
func (g *rig) morphs(weights []float32) (all math32.Box3) {
	for i, w := range weights {
		a, b := g.targets[i].Min.Scale(w), g.targets[i].Max.Scale(w)
		all = math32.Box3{Min: all.Min.Add(a.Min(b)), Max: all.Max.Add(a.Max(b))}
	}
	return all
}

// skin fills in the rows of the joints that are used. It returns a box that holds every
// deformed vertex, as each is an average of the places that its joints give it.
func (g *rig) skin(rows []math32.Vector4, matrices []math32.Matrix4, morphs math32.Box3) math32.Box3 {
	all, shift, slack := math32.EmptyBox3(), morphs.Center(), morphs.Size().Scale(0.5)
	for i := range g.joints {
		j := &g.joints[i]
		m, to, center, extent := &matrices[j.index], (*[jointRows]math32.Vector4)(rows[jointRows*i:]), j.center.Add(shift), j.extent.Add(slack)
		x, y, z := math32.Vec4(m[0], m[4], m[8], m[12]), math32.Vec4(m[1], m[5], m[9], m[13]), math32.Vec4(m[2], m[6], m[10], m[14])
		to[0], to[1], to[2] = x, y, z
		widen(&all.Min.X, &all.Max.X, x.XYZ().Dot(center)+x.W, x.XYZ().Abs().Dot(extent))
		widen(&all.Min.Y, &all.Max.Y, y.XYZ().Dot(center)+y.W, y.XYZ().Abs().Dot(extent))
		widen(&all.Min.Z, &all.Max.Z, z.XYZ().Dot(center)+z.W, z.XYZ().Abs().Dot(extent))
	}
	return all
}

func widen(low, high *float32, middle, half float32) {
	if middle-half < *low { // min and max cost several times as much
		*low = middle - half
	}
	if middle+half > *high {
		*high = middle + half
	}
}

func (g *rig) free(d *gpu.Device) {
	if g != nil {
		d.Free(&g.data)
	}
}
