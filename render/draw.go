package render

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/geometry"
)

// Draw is a draw call of one's own, for one frame: many instances that only their shader tells apart, or
// geometry that it makes up. It is lit, sorted and casts shadows as an instance of its material would.
//
// Each runtime array that its shader uses must have been given a [Buffer], or a length, which may be 0.
type Draw struct {
	Material *Material // nil means matt white
	// Mesh is drawn at its finest. If it is nil, the shader makes Vertices vertices
	// from gl_VertexIndex, and each three are a triangle.
	Mesh      *Mesh
	Vertices  int
	Instances opt.Value[int] // gl_InstanceIndex counts them from 0; unset means 1
	// Indirect, if not nil, has the counts in its first item, where a compute shader can write them.
	Indirect *Buffer[DrawCommand]

	// These are those of every instance. A zero Matrix is the identity.
	Matrix   math32.Matrix4
	Look     Look
	Mask     Mask
	NoShadow bool
	// Bounds is a box in the world that holds all that is drawn. If it is unset, the draw
	// is never culled, and is sorted by its Matrix in place of the box's centre.
	Bounds     opt.Value[math32.Box3]
	SortOffset float32 // as for [Scene.SetSortOffset]

	// Layer, if not nil, has it drawn over that layer's sprites, wherever the layer is shown, and not in the
	// scene. Positions are then in the layer's units, both sides of a triangle show, and there is no depth.
	Layer *Layer
}

// DrawCommand mirrors IngotDrawCommand of ingot/indirect.glsl. With a mesh, it counts indices, which must be within the mesh's.
type DrawCommand struct {
	Vertices, Instances, FirstVertex uint32
	zero_, alsoZero_                 uint32 //nolint:unused // they pair with the shader's by name
}

func (r *Renderer) drawOf(d *Draw) (geometry.Draw, error) {
	m, instances := cmp.Or(d.Material, r.plain), d.Instances.Or(1)
	indirect, err := d.Indirect.in(r)
	switch {
	case err != nil || m.r != r || d.Mesh != nil && d.Mesh.r != r:
		return geometry.Draw{}, errors.New("its material, mesh or buffer belongs to another renderer")
	case min(d.Vertices, instances) < 0 || max(d.Vertices, instances) > math.MaxInt32:
		return geometry.Draw{}, fmt.Errorf("%d vertices and %d instances: each must be from 0 to %d", d.Vertices, instances, math.MaxInt32)
	case d.Vertices != 0 && d.Mesh != nil:
		return geometry.Draw{}, errors.New("it has both a Mesh and Vertices; give one")
	case d.Material == nil && d.Mesh == nil:
		return geometry.Draw{}, errors.New("it has no Mesh, and no Material to make vertices; give it either")
	case d.Mesh == nil && d.Vertices == 0 && d.Indirect == nil && d.Instances.Or(0) > 0:
		return geometry.Draw{}, fmt.Errorf("it has %d instances of nothing; give it a Mesh, Vertices or Indirect", instances)
	case indirect != nil && indirect.Length == 0:
		return geometry.Draw{}, errors.New("its Indirect buffer is empty; give it one item")
	}
	made := geometry.Draw{
		Material: m.gpu, Mesh: d.Mesh.inner(), Vertices: uint32(d.Vertices), Instances: uint32(instances),
		Matrix: cmp.Or(d.Matrix, math32.Mat4Identity()), Look: d.Look.row(), Mask: d.Mask.ofInstance(), NoShadow: d.NoShadow, Bounds: d.Bounds, SortOffset: d.SortOffset,
	}
	if d.Indirect != nil {
		made.Indirect = &d.Indirect.gpu.Memory
	}
	return made, made.Refresh()
}
