package asset

import (
	"fmt"

	"github.com/ingot3d/ingot/math32"
)

// Topology says how a mesh's indices are grouped. Strips, fans and loops load as
// plain lists.
type Topology uint8

// The topologies.
const (
	Triangles Topology = iota // three indices each, anticlockwise from the front
	Lines                     // two indices each
	Points                    // one index each
)

// corners returns the number of indices in one triangle, line or point.
func (t Topology) corners() int { return 3 - int(t) }

// Mesh is indexed geometry for one draw. Every attribute is either empty or as
// long as Positions.
//
// Meshes from one file may share slices: copy one before writing to it.
type Mesh struct {
	Name     string
	Topology Topology
	Indices  []uint32

	Positions []math32.Vector3
	Normals   []math32.Vector3 // unit; loaded triangles always have them
	Tangents  []math32.Vector4 // unit XYZ along +U; the bitangent is W * (normal × tangent)
	UVs       []math32.Vector2 // (0, 0) is an image's top left corner
	UVs2      []math32.Vector2 // the second set, for textures whose UVSet is 1
	Colors    []math32.Color4  // multiply the base colour

	Joints  [][4]uint16      // indices into the Joints of the node's Skin
	Weights []math32.Vector4 // of those four joints; they sum to 1

	Targets []MorphTarget

	LODs []LOD // coarser and coarser; only drawing uses them
}

// MorphTarget is a change of shape. Its offsets, times the node's weight for it,
// are added to the mesh's attributes before any skinning. Each slice is either
// empty or as long as the mesh's Positions.
type MorphTarget struct {
	Name                         string
	Positions, Normals, Tangents []math32.Vector3
}

// TriangleCount returns the number of triangles: 0 for lines and points.
func (m *Mesh) TriangleCount() int {
	if m.Topology != Triangles {
		return 0
	}
	return len(m.Indices) / 3
}

// Bounds returns the box around all of Positions, those of its LODs included. It is computed on each call.
func (m *Mesh) Bounds() math32.Box3 { return math32.BoundPoints(m.Positions) }

// Validate reports why a mesh is unsafe to draw or measure: attributes of
// unequal length, indices that are missing, left over or out of range, a position
// that is not finite, or LODs that break their rules. Loaded meshes are valid. So is an empty one.
func (m *Mesh) Validate() error {
	if err := m.validate(); err != nil {
		return fmt.Errorf("%s: %w", label("mesh", m.Name), err)
	}
	return nil
}

func (m *Mesh) validate() error {
	vertices := len(m.Positions)
	for _, a := range []struct {
		name  string
		count int
	}{
		{"Normals", len(m.Normals)}, {"Tangents", len(m.Tangents)},
		{"UVs", len(m.UVs)}, {"UVs2", len(m.UVs2)}, {"Colors", len(m.Colors)},
		{"Joints", len(m.Joints)}, {"Weights", len(m.Weights)},
	} {
		if a.count != 0 && a.count != vertices {
			return fmt.Errorf("%d %s for %d Positions; give one for each, or none", a.count, a.name, vertices)
		}
	}
	for i, t := range m.Targets {
		for _, count := range []int{len(t.Positions), len(t.Normals), len(t.Tangents)} {
			if count != 0 && count != vertices {
				return fmt.Errorf("morph target %d has %d offsets for %d Positions; give one for each, or none", i, count, vertices)
			}
		}
	}
	switch {
	case len(m.Joints) != len(m.Weights):
		return fmt.Errorf("%d Joints but %d Weights; give both, or neither", len(m.Joints), len(m.Weights))
	case m.Topology > Points:
		return fmt.Errorf("topology %d is none of Triangles, Lines and Points", m.Topology)
	case len(m.Indices) == 0 && vertices > 0:
		return fmt.Errorf("%d Positions but no Indices; list them as 0, 1, 2 and so on to draw them in order", vertices)
	case len(m.Indices)%m.Topology.corners() != 0:
		return fmt.Errorf("%d Indices is not a multiple of %d", len(m.Indices), m.Topology.corners())
	}
	if err := checkIndices(m.Indices, vertices); err != nil {
		return err
	}
	for i, p := range m.Positions {
		if !p.IsFinite() {
			return fmt.Errorf("position %d is %v, which is not finite", i, p)
		}
	}
	return m.validateLODs()
}

func checkIndices(indices []uint32, vertices int) error {
	for _, i := range indices {
		if uint64(i) >= uint64(vertices) {
			return fmt.Errorf("index %d is past the %d vertices", i, vertices)
		}
	}
	return nil
}

// label names a thing in an error.
func label(kind, name string) string {
	if name == "" {
		return kind
	}
	return fmt.Sprintf("%s %.80q", kind, name)
}
