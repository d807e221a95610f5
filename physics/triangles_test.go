package physics_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// By the divergence theorem, outward triangles give the volume that they enclose, and its centre.
func TestTrianglesEncloseTheShape(t *testing.T) {
	made := func(s *physics.Shape, err error) *physics.Shape {
		require.NoError(t, err)
		return s
	}
	box := made(physics.NewBox(math32.Vec3(1, 2, 3)))
	corner := made(physics.NewHull([]math32.Vector3{{}, {X: 4}, {Y: 4}, {Z: 4}}, physics.HullOptions{}))
	quarterTurn := math32.QuatAxisAngle(math32.Vec3(0, 1, 0), math32.Pi/2)
	for name, c := range map[string]struct {
		shape  *physics.Shape
		volume float64
		center math32.Vector3
	}{
		"box":      {box, 6, math32.Vector3{}},
		"sphere":   {made(physics.NewSphere(1)), 4 * math.Pi / 3, math32.Vector3{}},
		"capsule":  {made(physics.NewCapsule(1, 5)), 4*math.Pi/3 + 3*math.Pi, math32.Vector3{}},
		"cylinder": {made(physics.NewCylinder(1, 2)), 2 * math.Pi, math32.Vector3{}},
		"hull":     {corner, 64.0 / 6, math32.Vec3(1, 1, 1)},
		"compound": {made(physics.NewCompound([]physics.Part{
			{Shape: corner, Position: math32.Vec3(10, 0, 0), Rotation: quarterTurn}, {Shape: corner},
		}, physics.CompoundOptions{})), 64.0 / 3, math32.Vec3(6, 1, 0)},
	} {
		var volume float32
		var moment math32.Vector3
		for p := range c.shape.Triangles() {
			v := p[0].Dot(p[1].Cross(p[2])) / 6
			volume, moment = volume+v, moment.AddScaled(p[0].Add(p[1]).Add(p[2]), v/4)
		}
		assert.InEpsilon(t, c.volume, volume, 0.03, name)
		assert.InDelta(t, 0, moment.Scale(1/volume).Distance(c.center), 1e-3, name)
	}

	var upward float32
	for p := range made(physics.NewHeightField(make([]float32, 6), physics.HeightFieldOptions{Columns: 3, Holes: []bool{true, false}, Origin: math32.Vec3(0, 5, 0)})).Triangles() {
		upward += p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Y / 2
		assert.InDelta(t, 5, p[0].Y, 1e-5)
	}
	assert.InDelta(t, 1, upward, 1e-5, "one cell of two is a hole")
}
