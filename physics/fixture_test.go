package physics_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

const dt = float32(1.0 / 60)

type (
	vec     = math32.Vector3
	options = physics.BodyOptions
)

var (
	v3         = math32.Vec3
	upright    = math32.QuatIdentity()
	weightless = physics.Options{Gravity: opt.Of(vec{})}
	slippery   = physics.Surface{Friction: opt.Float(0)}
	unitCube   = box(0.5, 0.5, 0.5)
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// box takes half of each edge.
func box(x, y, z float32) *physics.Shape { return must(physics.NewBox(v3(x, y, z).Scale(2))) }

func sphere(radius float32) *physics.Shape { return must(physics.NewSphere(radius)) }

func compound(parts ...physics.Part) *physics.Shape {
	return must(physics.NewCompound(parts, physics.CompoundOptions{}))
}

// terrain returns the same ground, cells across and centred on the origin, as a mesh and as a height field at corner.
func terrain(cells int, cell float32, height func(x, z float32) float32) (mesh, field *physics.Shape, corner vec) {
	corner = v3(-float32(cells)*cell/2, 0, -float32(cells)*cell/2)
	var vertices []vec
	var heights []float32
	var indices []uint32
	row := uint32(cells + 1)
	for i := range row * row {
		p := corner.Add(v3(float32(i%row), 0, float32(i/row)).Scale(cell))
		p.Y = height(p.X, p.Z)
		vertices, heights = append(vertices, p), append(heights, p.Y)
		if i%row < row-1 && i/row < row-1 {
			indices = append(indices, i, i+row, i+1, i+row+1, i+1, i+row)
		}
	}
	field = must(physics.NewHeightField(heights, physics.HeightFieldOptions{Columns: int(row), Scale: v3(cell, 1, cell)}))
	return must(physics.NewMesh(vertices, indices)), field, corner
}

func level(_, _ float32) float32 { return 0 }

// rig is a world with a gravity of 10 that fails its test on any error, and keeps its events.
type rig struct {
	*physics.World
	t      testing.TB
	steps  int
	events []event
}

type event struct {
	physics.Contact
	step int
}

func newRig(t testing.TB, o physics.Options) *rig {
	t.Helper()
	o.Gravity = opt.Of(o.Gravity.Or(v3(0, -10, 0)))
	w, err := physics.NewWorldOn(o, o.Workers)
	require.NoError(t, err)
	t.Cleanup(w.Close)
	return &rig{World: w, t: t}
}

func (r *rig) ok(err error) {
	r.t.Helper()
	require.NoError(r.t, err)
}

func (r *rig) add(o options) physics.Body {
	r.t.Helper()
	b, err := r.AddBody(o)
	r.ok(err)
	return b
}

func (r *rig) join(o physics.JointOptions) physics.Joint {
	r.t.Helper()
	j, err := r.AddJoint(o)
	r.ok(err)
	return j
}

// floor has its top at y = 0.
func (r *rig) floor() physics.Body {
	return r.add(options{Shape: box(100, 1, 100), Motion: physics.Static, Position: v3(0, -1, 0)})
}

func (r *rig) cube(x, y, z float32) physics.Body {
	return r.add(options{Shape: unitCube, Position: v3(x, y, z)})
}

func (r *rig) state(b physics.Body) physics.BodyState {
	r.t.Helper()
	s, ok := r.BodyState(b)
	require.True(r.t, ok)
	return s
}

func (r *rig) joint(j physics.Joint) physics.JointState {
	r.t.Helper()
	s, ok := r.JointState(j)
	require.True(r.t, ok)
	return s
}

func (r *rig) step(n int) {
	r.t.Helper()
	for range n {
		r.ok(r.Step(dt))
		r.steps++
		for _, c := range r.Contacts() {
			r.events = append(r.events, event{c, r.steps})
		}
	}
}

// take returns the events since it was last called.
func (r *rig) take() []event {
	events := r.events
	r.events = nil
	return events
}

func kinds(events []event) (list []physics.ContactKind) {
	for _, e := range events {
		list = append(list, e.Kind)
	}
	return list
}

func near(t testing.TB, want, got vec, tolerance float32) {
	t.Helper()
	if !(want.Distance(got) <= tolerance) {
		t.Errorf("got %v, want within %v of %v", got, tolerance, want)
	}
}
