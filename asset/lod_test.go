package asset_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

func TestValidateChecksLODs(t *testing.T) {
	one := []uint32{0, 1, 2}
	mesh := asset.Mesh{Indices: one, Positions: []math32.Vector3{{}, {X: 1}, {Y: 1}}, LODs: []asset.LOD{{one, 1}, {one, 2}}}
	assert.NoError(t, mesh.Validate())
	for want, levels := range map[string][]asset.LOD{
		"16 LODs is more":             make([]asset.LOD, 16),
		"LOD 0 has 0 Indices":         {{nil, 1}},
		"LOD 0 has 2 Indices":         {{one[:2], 1}},
		"LOD 0 has an Error of 0":     {{one, 0}},
		"LOD 0 has an Error of NaN":   {{one, float32(math.NaN())}},
		"LOD 0 has an Error of +Inf":  {{one, float32(math.Inf(1))}},
		"LOD 1 has an Error of 1":     {{one, 1}, {one, 1}},
		"LOD 0: index 3 is past the ": {{[]uint32{0, 1, 3}, 1}},
	} {
		mesh.LODs = levels
		assert.ErrorContains(t, mesh.Validate(), want)
	}
	mesh.Topology, mesh.LODs = asset.Points, []asset.LOD{{one, 1}}
	assert.ErrorContains(t, mesh.Validate(), "only triangles")
}
