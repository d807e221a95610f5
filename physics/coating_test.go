package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// striped is 40 m of flat ground along X, with one surface where Z is under 4 and another beyond.
func striped(near, far physics.Surface) map[string]*physics.Shape {
	kinds := make([]uint8, 2*40*8)
	for i := range kinds {
		kinds[i] = uint8(i / (2 * 40 * 4))
	}
	field := must(physics.NewHeightField(make([]float32, 41*9), physics.HeightFieldOptions{Columns: 41}))
	mesh := must(physics.NewMesh([]vec{{}, {X: 20}, {Z: 2}, {X: 20, Z: 2}, {Z: 4}, {X: 20, Z: 4}}, []uint32{0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5}))
	surfaces := []physics.Surface{near, far}
	return map[string]*physics.Shape{
		"field":       must(field.WithSurfaces(surfaces, kinds)),
		"scaled mesh": must(must(mesh.WithSurfaces(surfaces, []uint8{0, 0, 1, 1})).Scaled(v3(2, 1, 2))),
	}
}

func TestEachTriangleHasItsOwnFriction(t *testing.T) {
	for name, ground := range striped(physics.Surface{Friction: opt.Float(0.04)}, physics.Surface{Friction: opt.Float(0.36)}) {
		for z, friction := range map[float32]float32{2: 0.2, 6: 0.6, 4: 0.4} { // the last lies half on each
			r := newRig(t, physics.Options{})
			r.add(options{Shape: ground, Motion: physics.Static})
			sledge := r.add(options{
				Shape: box(1, 0.1, 1), Position: v3(2, 0.1, z), Velocity: v3(8, 0, 0),
				Surface: physics.Surface{Friction: opt.Float(1)}, Locks: physics.LockSpinY,
			})
			r.step(30)
			copied := newRig(t, physics.Options{})
			copied.load(r.bytes())
			r.step(30)
			copied.step(30)
			assert.InDelta(t, 8-10*friction, r.Velocity(sledge).X, 0.15, "%s at %v", name, z)
			assert.Equal(t, r.Hash(), copied.Hash())
		}
	}
}

func TestSomeTrianglesBounceAndOthersConvey(t *testing.T) {
	for name, ground := range striped(physics.Surface{Restitution: 1}, physics.Surface{Velocity: v3(2, 0, 0)}) {
		r := newRig(t, physics.Options{})
		r.add(options{Shape: ground, Motion: physics.Static})
		ball, parcel := r.add(options{Shape: sphere(0.25), Position: v3(5.3, 2, 1.6)}), r.cube(5, 0.5, 6)
		assert.InDelta(t, 2, r.peak(ball, 2), 0.05, name)
		assert.InDelta(t, 2, r.Velocity(parcel).X, 0.01, name)
	}
}

func TestSurfacesMustFitTheTriangles(t *testing.T) {
	mesh := must(physics.NewMesh([]vec{{}, {Z: 1}, {X: 1}}, []uint32{0, 1, 2}))
	for want, c := range map[string]struct {
		shape   *physics.Shape
		surface physics.Surface
		kinds   []uint8
	}{
		"only a mesh":                   {sphere(1), physics.Surface{}, nil},
		"2 kinds for 1 triangles":       {mesh, physics.Surface{}, []uint8{0, 0}},
		"triangle 0 has surface 1 of 1": {mesh, physics.Surface{}, []uint8{1}},
		"Restitution is 2":              {mesh, physics.Surface{Restitution: 2}, []uint8{0}},
	} {
		_, err := c.shape.WithSurfaces([]physics.Surface{c.surface}, c.kinds)
		require.ErrorIs(t, err, physics.ErrInvalid)
		assert.ErrorContains(t, err, want)
	}
}
