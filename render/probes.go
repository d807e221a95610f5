package render

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/probegrid"
)

// ProbeVolume is baked indirect light: a grid of light probes from package lightbake, for [Environment.Probes].
// It is plain data that never changes, so renderers and goroutines may share one. The zero value has no probes.
type ProbeVolume probegrid.Grid

// DecodeProbeVolume reads what [ProbeVolume.Encode] wrote, in this release or an earlier one.
func DecodeProbeVolume(data []byte) (*ProbeVolume, error) {
	g, err := probegrid.Decode(data)
	return (*ProbeVolume)(g), err
}

func (v *ProbeVolume) grid() *probegrid.Grid { return (*probegrid.Grid)(v) }

// Encode returns the contents of a .probes file.
func (v *ProbeVolume) Encode() []byte { return v.grid().Encode() }

// Len returns the number of probes. A nil volume has none.
func (v *ProbeVolume) Len() int {
	if v == nil {
		return 0
	}
	return v.grid().Layout().Len()
}

// Position returns where one of them is, in the world.
func (v *ProbeVolume) Position(probe int) math32.Vector3 { return v.grid().Layout().Position(probe) }

// Spacing returns the metres between neighbours.
func (v *ProbeVolume) Spacing() float32 { return v.grid().Layout().Spacing }

// Light returns what a white matt surface at a point shows by indirect light alone, and whether the point is within the grid.
func (v *ProbeVolume) Light(point, normal math32.Vector3) (light math32.Color, inside bool) {
	if v.Len() == 0 {
		return light, false
	}
	return v.grid().Light(point, normal.Normalize())
}
