package physics_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func cubeCorners(center vec) (points []vec) {
	for i := range 8 {
		points = append(points, center.Add(v3(float32(i&1)-0.5, float32(i>>1&1)-0.5, float32(i>>2)-0.5)))
	}
	return points
}

// movers are a metre high, and centred on their origin.
func movers() map[string]*physics.Shape {
	slab := box(0.5, 0.25, 0.5)
	return map[string]*physics.Shape{
		"sphere": sphere(0.5), "box": unitCube,
		"capsule":  compound(physics.Part{Shape: must(physics.NewCapsule(0.5, 1.8)), Rotation: math32.QuatEuler(math32.Pi/2, 0.3, 0)}),
		"cylinder": must(physics.NewCylinder(0.4, 1)),
		"hull":     must(physics.NewHull(cubeCorners(vec{}), physics.HullOptions{})),
		"compound": compound(physics.Part{Shape: slab, Position: v3(0, 0.25, 0)}, physics.Part{Shape: slab, Position: v3(0, -0.25, 0)}),
	}
}

func grounds() map[string]options {
	mesh, field, corner := terrain(60, 0.5, level)
	return map[string]options{
		"mesh":         {Shape: mesh, Motion: physics.Static},
		"height field": {Shape: field, Motion: physics.Static, Position: corner},
		"thin box":     {Shape: box(15, 0.005, 15), Motion: physics.Static, Position: v3(0, -0.005, 0)},
	}
}

func eachPairing(t *testing.T, test func(t *testing.T, ground options, shape *physics.Shape)) {
	for groundName, ground := range grounds() {
		for name, shape := range movers() {
			t.Run(name+" on "+groundName, func(t *testing.T) { test(t, ground, shape) })
		}
	}
}

func TestNothingCatchesOnInnerEdges(t *testing.T) {
	eachPairing(t, func(t *testing.T, ground options, shape *physics.Shape) {
		for _, velocity := range []vec{{X: 5}, {X: 3, Z: -4}} {
			r := newRig(t, physics.Options{})
			r.add(ground)
			start := v3(-5, 0.5, 2.1)
			b := r.add(options{Shape: shape, Position: start, Velocity: velocity, Surface: slippery})
			for range 120 {
				r.step(1)
				require.InDelta(t, 0.5, r.Position(b).Y, 0.002)
			}
			near(t, start.AddScaled(velocity, 2), r.Position(b), 0.005)
			near(t, vec{}, r.state(b).Spin, 0.02)
		}
	})
}

func TestNothingPassesThroughStaticGround(t *testing.T) {
	eachPairing(t, func(t *testing.T, ground options, shape *physics.Shape) {
		for i, scale := range []float32{1, 0.3, 0.05} {
			r := newRig(t, physics.Options{})
			r.add(ground)
			b := r.add(options{
				Shape: must(shape.Scaled(v3(scale, scale, scale))), Position: v3(0, 7, 0), Rotation: math32.QuatEuler(0.3, 1, float32(i)),
				Velocity: v3(2, -350, 1), Spin: v3(9, 3, 20),
			})
			for range 12 {
				r.step(1)
				if p := r.Position(b); p.Abs().MaxComponent() < 14 {
					require.Positive(t, p.Y, "at scale %v", scale)
				}
			}
		}
	})
}

func TestEveryShapeComesToRestOnEveryOther(t *testing.T) {
	for lowerName, lower := range movers() {
		for name, shape := range movers() {
			t.Run(name+" on "+lowerName, func(t *testing.T) {
				r := newRig(t, physics.Options{})
				r.floor()
				guided := physics.LockX | physics.LockZ | physics.LockSpin
				r.add(options{Shape: lower, Position: v3(0, 0.6, 0), Locks: guided})
				b := r.add(options{Shape: shape, Position: v3(0, 2, 0), Locks: guided})
				r.step(120)
				assert.InDelta(t, 1.5, r.Position(b).Y, 0.005)
				assert.Zero(t, r.Stats().Awake)
			})
		}
	}
}

func TestATumblingShapeSettlesInABowl(t *testing.T) {
	height := func(x, z float32) float32 { return 0.05*(x*x+z*z) + 0.2*math32.Sin(2*x) }
	mesh, field, corner := terrain(40, 0.5, height)
	for name, shape := range movers() {
		for _, ground := range []options{{Shape: mesh}, {Shape: field, Position: corner}} {
			r := newRig(t, physics.Options{})
			ground.Motion = physics.Static
			r.add(ground)
			b := r.add(options{Shape: shape, Position: v3(4, 4, 2), Spin: v3(3, 1, 5), Surface: physics.Surface{RollingResistance: 0.1}})
			r.step(1200)
			s := r.state(b)
			assert.False(t, s.Awake, name)
			assert.InDelta(t, 0.55, s.Position.Y-height(s.Position.X, s.Position.Z), 0.25, name)
		}
	}
}

func TestFastBodiesMeetEachOther(t *testing.T) {
	r := newRig(t, weightless)
	a := r.add(options{Shape: sphere(0.1), Position: v3(-5, 0, 0), Velocity: v3(120, 0, 0), Fast: true})
	b := r.add(options{Shape: sphere(0.1), Position: v3(5, 0, 0), Velocity: v3(-120, 0, 0), Fast: true})
	r.step(60)
	near(t, v3(-0.1, 0, 0), r.Position(a), 0.005)
	near(t, v3(0.1, 0, 0), r.Position(b), 0.005)
	near(t, vec{}, r.Velocity(a), 0.01)

	for _, fast := range []bool{true, false} {
		r = newRig(t, weightless)
		plate := r.add(options{Shape: box(0.02, 1, 1), Mass: 9, Position: v3(0, -4, 0), Velocity: v3(0, 60, 0)})
		bullet := r.add(options{Shape: sphere(0.02), Mass: 1, Position: v3(-21, 0, 0), Velocity: v3(300, 0, 0), Surface: slippery})
		r.ok(r.SetFast(bullet, fast))
		r.step(10)
		assert.Equal(t, fast, r.Velocity(plate).X > 20)
	}
}

func TestMassProperties(t *testing.T) {
	shifted := must(physics.NewHull(cubeCorners(v3(3, 0, 0)), physics.HullOptions{}))
	for name, c := range map[string]struct {
		shape   *physics.Shape
		volume  float64
		inertia float64 // about X, for 1 kg
	}{
		"sphere":   {sphere(2), 4.0 / 3 * math.Pi * 8, 0.4 * 4},
		"box":      {box(1, 2, 3), 48, (4.0 + 9) / 3},
		"cylinder": {must(physics.NewCylinder(1, 4)), 4 * math.Pi, (3.0 + 16) / 12},
		"capsule":  {must(physics.NewCapsule(1, 4)), 10.0 / 3 * math.Pi, 0.6*(3.0+4)/12 + 0.4*(0.4+1+0.75)},
		"hull":     {shifted, 1, 1.0 / 6},
		"compound": {compound(physics.Part{Shape: unitCube}, physics.Part{Shape: unitCube, Position: v3(0, 2, 0)},
			physics.Part{Shape: sphere(9), Sensor: true}), 2, 1.0/6 + 1},
	} {
		r := newRig(t, weightless)
		b := r.add(options{Shape: c.shape, Density: 3})
		assert.InEpsilon(t, c.volume, c.shape.Volume(), 1e-5, name)
		assert.InEpsilon(t, 3*c.volume, r.state(b).Mass, 1e-5, name)
		r.ok(r.SetMass(b, 1))
		r.ok(r.ApplyAngularImpulse(b, v3(1, 0, 0)))
		assert.InEpsilon(t, 1/c.inertia, r.state(b).Spin.X, 1e-4, name)
	}
	near(t, v3(3, 0, 0), shifted.CenterOfMass(), 1e-5)
}

func TestScaledShapes(t *testing.T) {
	mesh, field, _ := terrain(2, 1, func(x, _ float32) float32 { return x })
	turned := compound(physics.Part{Shape: box(1, 2, 3), Position: v3(5, 0, 0), Rotation: math32.QuatEuler(0, math32.Pi/2, 0)})
	for i, shape := range []*physics.Shape{box(1, 2, 3), must(physics.NewHull(cubeCorners(v3(3, 1, 0)), physics.HullOptions{})), turned, mesh, field} {
		scale := v3(-2, 3, 4)
		if shape == field {
			scale = scale.Abs()
		}
		before, after := shape.Bounds(), must(shape.Scaled(scale)).Bounds()
		near(t, before.Center().Mul(scale), after.Center(), 1e-4)
		near(t, before.Size().Mul(scale.Abs()), after.Size(), 1e-4)
		r := newRig(t, weightless)
		r.add(options{Shape: must(shape.Scaled(scale)), Motion: physics.Static})
		_, hit := r.CastRay(math32.Ray{Origin: after.Center().Add(v3(0, 50, 0)), Direction: v3(0, -1, 0)}, 100, physics.QueryFilter{})
		assert.True(t, hit, "shape %d still faces out", i)
	}
	near(t, v3(6, 6, 6), must(sphere(1).Scaled(v3(1, 3, 2))).Bounds().Size(), 0)
}

func TestHolesAndTrianglesWithNoArea(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.add(options{Motion: physics.Static, Shape: must(physics.NewHeightField(make([]float32, 6),
		physics.HeightFieldOptions{Columns: 3, Scale: v3(2, 1, 2), Holes: []bool{false, true}}))})
	r.add(options{Motion: physics.Static, Position: v3(20, 0, 0), Listen: touch,
		Shape: must(physics.NewMesh([]vec{{X: -5, Z: -5}, {Z: 5}, {X: 5, Z: -5}}, []uint32{0, 0, 1, 0, 1, 2}))})
	held, fallen, onMesh := r.cube(1, 1, 1), r.cube(3, 1, 1), r.cube(20, 1, 0)
	r.step(60)
	assert.InDelta(t, 0.5, r.Position(held).Y, 0.005)
	assert.InDelta(t, -4, r.Position(fallen).Y, 0.05)
	assert.InDelta(t, 0.5, r.Position(onMesh).Y, 0.005)
	assert.Equal(t, 1, r.take()[0].PartA)
}

func TestABodyWithMoreContactsThanColors(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	tray := r.add(options{Shape: box(8, 0.5, 8), Position: v3(0, 0.5, 0)})
	var last physics.Body
	for i := range 100 {
		last = r.cube(float32(i%10)*1.5-7, 1.6, float32(i/10)*1.5-7)
	}
	r.step(120)
	near(t, v3(0, 0.5, 0), r.Position(tray), 0.005)
	near(t, v3(6.5, 1.5, 6.5), r.Position(last), 0.005)
	assert.Zero(t, r.Stats().Awake)
}
