package physics_test

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/physics"
)

func namesOf(shapes map[string]*physics.Shape) physics.ShapeNames {
	return physics.ShapeNames{
		Name: func(s *physics.Shape) ([]byte, bool) {
			for name, named := range shapes {
				if named == s {
					return []byte(name), true
				}
			}
			return nil, false
		},
		Find: func(name []byte) (*physics.Shape, error) {
			if s, ok := shapes[string(name)]; ok {
				return s, nil
			}
			return nil, fs.ErrNotExist
		},
	}
}

func TestNamedShapesAreReferredTo(t *testing.T) {
	library := func(dent float32) map[string]*physics.Shape {
		mesh, field, _ := terrain(40, 1, func(x, z float32) float32 {
			if x == 3 && z == 3 {
				return dent
			}
			return x / 40
		})
		return map[string]*physics.Shape{
			"mesh": mesh, "field": field, "": box(0.3, 0.2, 0.1),
			"pair": compound(physics.Part{Shape: sphere(0.2)}, physics.Part{Shape: unitCube, Position: v3(1, 0, 0)}),
		}
	}
	r, shapes := newRig(t, physics.Options{}), library(0)
	ground := r.add(options{Shape: shapes["mesh"], Motion: physics.Static})
	r.add(options{Shape: shapes["field"], Motion: physics.Static, Position: v3(50, 0, 0)})
	r.add(options{Shape: shapes["pair"], Position: v3(0, 1, 0)})
	r.add(options{Shape: compound(physics.Part{Shape: shapes[""]}, physics.Part{Shape: sphere(0.15)}), Position: v3(0, 1, 4)})
	r.step(30)
	var s, read physics.Snapshot
	r.Save(&s)
	data := must(s.AppendWith([]byte("head"), namesOf(shapes)))[4:]
	assert.Less(t, len(data), 4000)

	remade, twin := library(0), newRig(t, weightless)
	require.NoError(t, read.UnmarshalWith(data, namesOf(remade)))
	assert.Equal(t, r.bytes(), must(read.MarshalBinary()))
	assert.Equal(t, data, must(read.AppendWith(nil, namesOf(remade))))
	twin.ok(twin.Restore(&read))
	assert.Same(t, remade["mesh"], twin.state(ground).Shape)
	r.step(60)
	twin.step(60)
	assert.Equal(t, r.Hash(), twin.Hash())

	assert.ErrorContains(t, read.UnmarshalBinary(data), `refers to the shape "mesh" by name; read it with UnmarshalWith`)
	assert.ErrorContains(t, read.UnmarshalWith(data, namesOf(library(0.01))), `"mesh" is not the one that it was saved with`)
	remade[""] = nil
	assert.ErrorContains(t, read.UnmarshalWith(data, namesOf(remade)), "Find gave none")
	err := read.UnmarshalWith(data, namesOf(nil))
	assert.ErrorIs(t, err, physics.ErrSnapshot)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	for cut := 12; cut < 120; cut++ {
		assert.ErrorIs(t, read.UnmarshalWith(sealed(slices.Clone(data[:cut])), namesOf(shapes)), physics.ErrSnapshot)
	}
}
