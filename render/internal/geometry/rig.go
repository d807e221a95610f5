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
	joints   []math32.Box3 // around the vertices that each moves
	targets  []math32.Box3 // around each one's offsets
}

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
	rest := make([]restVertex, n)
	for v := range rest {
		rest[v].vertexShape = vertexShape{data.Positions[v], itemOrZero(data.Normals, v), itemOrZero(data.Tangents, v).XYZ()}
		w := itemOrZero(data.Weights, v)
		rest[v].weights = [...]float32{w.X, w.Y, w.Z, w.W}
		for i, joint := range itemOrZero(data.Joints, v) {
			if rest[v].joints[i] = float32(joint); rest[v].weights[i] != 0 {
				g.include(int(joint), data.Positions[v])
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

func (g *rig) include(joint int, p math32.Vector3) {
	for len(g.joints) <= joint {
		g.joints = append(g.joints, math32.EmptyBox3())
	}
	g.joints[joint] = g.joints[joint].Include(p)
}

// bounds holds every deformed vertex, as each is an average of the places that its joints give it.
func (g *rig) bounds(joints []math32.Matrix4, weights []float32) math32.Box3 {
	var low, high math32.Vector3
	for i, w := range weights {
		a, b := g.targets[i].Min.Scale(w), g.targets[i].Max.Scale(w)
		low, high = low.Add(a.Min(b)), high.Add(a.Max(b))
	}
	morphed := func(b math32.Box3) math32.Box3 { return math32.Box3{Min: b.Min.Add(low), Max: b.Max.Add(high)} }
	if len(joints) == 0 {
		return morphed(g.rest)
	}
	all := math32.EmptyBox3()
	for i, b := range g.joints {
		if !b.IsEmpty() {
			all = all.Union(morphed(b).Transform(joints[i]))
		}
	}
	return all
}

func (g *rig) free(d *gpu.Device) {
	if g != nil {
		d.Free(&g.data)
	}
}
