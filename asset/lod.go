package asset

import (
	"fmt"
	"math"
)

// MaxLODs is the most levels of detail that a mesh may have, besides its own Indices.
const MaxLODs = 15

// LOD is a level of detail: other triangles on a mesh's own vertices, which are drawn
// in the place of its Indices where the difference is too small to see.
type LOD struct {
	Indices []uint32 // at least one triangle

	// Error is how far this surface may stray from the full mesh's, in the mesh's
	// units. It is finite, above 0, and above that of the level before.
	Error float32
}

func (m *Mesh) validateLODs() error {
	switch {
	case len(m.LODs) > MaxLODs:
		return fmt.Errorf("%d LODs is more than the limit of %d", len(m.LODs), MaxLODs)
	case len(m.LODs) > 0 && m.Topology != Triangles:
		return fmt.Errorf("%d LODs for lines or points; only triangles can have them", len(m.LODs))
	}
	var finer float32
	for i, level := range m.LODs {
		switch {
		case len(level.Indices) == 0 || len(level.Indices)%3 != 0:
			return fmt.Errorf("LOD %d has %d Indices; give three for each of one or more triangles", i, len(level.Indices))
		case !(level.Error > finer && level.Error <= math.MaxFloat32):
			return fmt.Errorf("LOD %d has an Error of %v; it must be finite and above %v, since levels go from fine to coarse", i, level.Error, finer)
		}
		if err := checkIndices(level.Indices, len(m.Positions)); err != nil {
			return fmt.Errorf("LOD %d: %w", i, err)
		}
		finer = level.Error
	}
	return nil
}
