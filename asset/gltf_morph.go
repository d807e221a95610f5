package asset

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/math32"
)

// targetAccessors is the POSITION, NORMAL and TANGENT of one morph target.
type targetAccessors [3]gltf.Int

var targetAttributes = [3]string{"POSITION", "NORMAL", "TANGENT"}

func targetsOf(from *gltf.Primitive) []targetAccessors {
	targets := make([]targetAccessors, len(from.Targets))
	for i, target := range from.Targets {
		for a, name := range targetAttributes {
			targets[i][a] = target[name].Or(absent)
		}
	}
	return targets
}

// morphsSurface reports whether a target changes colours or texture coordinates.
func morphsSurface(from gltf.Primitive) bool {
	for _, target := range from.Targets {
		for name := range target {
			if name == "COLOR_0" || strings.HasPrefix(name, "TEXCOORD_") {
				return true
			}
		}
	}
	return false
}

// readTargets leaves out offsets to an attribute that the mesh lacks.
func (l *gltfLoader) readTargets(targets []targetAccessors, mesh *Mesh) error {
	present := [3]bool{true, mesh.Normals != nil, mesh.Tangents != nil}
	for i, accessors := range targets {
		var offsets [3][]math32.Vector3
		for a, accessor := range accessors {
			if accessor == absent || !present[a] {
				continue
			}
			read, cache := readPositions, &l.attributes.positions
			if a > 0 {
				read, cache = readDirectionOffsets, &l.attributes.offsets
			}
			var err error
			if offsets[a], err = cached(cache, l.file, accessor, read); err == nil && len(offsets[a]) != len(mesh.Positions) {
				err = fmt.Errorf("accessor %d has %d elements for %d positions", accessor, len(offsets[a]), len(mesh.Positions))
			}
			if err != nil {
				return fmt.Errorf("morph target %d: %s: %w", i, targetAttributes[a], err)
			}
		}
		mesh.Targets = append(mesh.Targets, MorphTarget{Positions: offsets[0], Normals: offsets[1], Tangents: offsets[2]})
	}
	return nil
}

func readDirectionOffsets(f *gltf.File, accessor gltf.Int) ([]math32.Vector3, error) {
	return gltf.Vectors(f, accessor, func(x, y, z, _ float32) math32.Vector3 {
		if v := math32.Vec3(x, y, z); v.IsFinite() {
			return v
		}
		return math32.Vector3{}
	}, "VEC3", "VEC4")
}

// restWeights returns a weight for each of a mesh's morph targets.
func restWeights(from *gltf.Mesh) ([]float32, error) {
	count := 0
	for i, p := range from.Primitives {
		if count = cmp.Or(count, len(p.Targets)); len(p.Targets) != 0 && len(p.Targets) != count {
			return nil, fmt.Errorf("primitive %d has %d morph targets where an earlier one has %d", i, len(p.Targets), count)
		}
	}
	if count == 0 {
		return nil, nil
	}
	return numbers("weights", from.Weights, make([]float32, count)...)
}
