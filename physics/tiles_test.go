package physics_test

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

var cubeIndices = []uint32{1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1}

// cubeMesh is the surface of a one-metre cube.
func cubeMesh() *physics.Shape { return must(physics.NewMesh(cubeCorners(vec{}), cubeIndices)) }

// paving lays one-metre tiles, two abreast, with their tops at y = 0 from x = -2.5 on, and then turns them all about the origin.
type paving func(r *rig, count int, turn math32.Quaternion)

func tilesOf(shape *physics.Shape, motion physics.Motion) paving {
	return func(r *rig, count int, turn math32.Quaternion) {
		for i := range 2 * count {
			r.add(options{Shape: shape, Motion: motion, Position: turn.Rotate(tileAt(i)), Rotation: turn})
		}
	}
}

func tileAt(i int) vec { return v3(float32(i/2-2), -0.5, float32(i%2)-0.3) }

func slab(r *rig, count int, turn math32.Quaternion) {
	half := float32(count) / 2
	r.add(options{Shape: box(half, 0.5, 1), Motion: physics.Static, Position: turn.Rotate(v3(half-2.5, -0.5, 0.2)), Rotation: turn})
}

func pavings() map[string]paving {
	return map[string]paving{
		"boxes":           tilesOf(unitCube, physics.Static),
		"kinematic boxes": tilesOf(unitCube, physics.Kinematic),
		"hulls":           tilesOf(must(physics.NewHull(cubeCorners(vec{}), physics.HullOptions{})), physics.Static),
		"meshes":          tilesOf(cubeMesh(), physics.Static),
		"squares":         tilesOf(must(physics.NewMesh(cubeCorners(vec{}), []uint32{2, 6, 7, 2, 7, 3})), physics.Static),
		"one mesh of cubes": func(r *rig, count int, turn math32.Quaternion) {
			var corners []vec
			var indices []uint32
			for i := range 2 * count {
				for _, index := range cubeIndices {
					indices = append(indices, index+uint32(len(corners)))
				}
				corners = append(corners, cubeCorners(tileAt(i))...)
			}
			r.add(options{Shape: must(physics.NewMesh(corners, indices)), Motion: physics.Static, Rotation: turn})
		},
		"a compound": func(r *rig, count int, turn math32.Quaternion) {
			parts := make([]physics.Part, 2*count)
			for i := range parts {
				parts[i] = physics.Part{Shape: unitCube, Position: tileAt(i)}
			}
			r.add(options{Shape: compound(parts...), Motion: physics.Static, Rotation: turn})
		},
	}
}
