package decompose_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/physics/decompose"
)

type vec = math32.Vector3

var v3 = math32.Vec3

// soup is triangles that share no vertices.
type soup []vec

func (s soup) indices() []uint32 {
	indices := make([]uint32, len(s))
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

func (s soup) hulls(t testing.TB, o decompose.Options) (hulls []*physics.Shape) {
	shape, err := decompose.NewShape(s, s.indices(), o)
	require.NoError(t, err)
	for _, part := range shape.Parts() {
		hulls = append(hulls, part.Shape)
	}
	return hulls
}

func (s soup) shape(t testing.TB) *physics.Shape {
	shape, err := decompose.NewShape(s, s.indices(), decompose.Options{})
	require.NoError(t, err)
	return shape
}

func (s soup) moved(move func(vec) vec) (moved soup) {
	for _, p := range s {
		moved = append(moved, move(p))
	}
	return moved
}

func quad(a, b, c, d vec) soup { return soup{a, b, c, a, c, d} }

// box has its top last.
func box(low, high vec) soup {
	x, y, z := vec{X: high.X - low.X}, vec{Y: high.Y - low.Y}, vec{Z: high.Z - low.Z}
	face := func(at, u, v vec) soup { return quad(at, at.Add(u), at.Add(u).Add(v), at.Add(v)) }
	return slices.Concat(face(low, y, x), face(low, z, y), face(low, x, z), face(low.Add(z), x, y), face(low.Add(x), y, z), face(low.Add(y), z, x))
}

// lathe turns an outline of radii and heights about Y.
func lathe(sides int, outline ...[2]float32) (s soup) {
	at := func(side, i int) vec {
		angle := 2 * math32.Pi * float32(side%sides) / float32(sides)
		return v3(outline[i][0]*math32.Cos(angle), outline[i][1], outline[i][0]*math32.Sin(angle))
	}
	for side := range sides {
		for i := range len(outline) - 1 {
			s = append(s, quad(at(side, i), at(side, i+1), at(side+1, i+1), at(side+1, i))...)
		}
	}
	return s
}

// torus has a ball's outline for a radius of 0.
func torus(sides int, radius, tube float32) soup {
	var outline [][2]float32
	for i := range sides + 1 {
		angle := 2 * math32.Pi * float32(i%sides) / float32(sides)
		outline = append(outline, [2]float32{radius + float32(tube*math32.Cos(angle)), tube * math32.Sin(angle)})
	}
	return lathe(sides, outline...)
}

// ell is two boxes that overlap, of 0.37 × (2 + 1.13) × 0.5 m³ together.
func ell() soup { return slices.Concat(box(vec{}, v3(2, 0.37, 0.5)), box(vec{}, v3(0.37, 1.5, 0.5))) }

func table() soup {
	s := box(v3(-1, 0.9, -0.6), v3(1, 1, 0.6))
	for _, at := range []vec{{X: -0.9, Z: -0.5}, {X: 0.77, Z: -0.5}, {X: -0.9, Z: 0.37}, {X: 0.77, Z: 0.37}} {
		s = append(s, box(at, at.Add(v3(0.13, 0.95, 0.13)))[:30]...) // open where the top hides it
	}
	return s
}

func cup() soup {
	return lathe(24, [2]float32{0, 0}, [2]float32{0.5, 0}, [2]float32{0.5, 1}, [2]float32{0.42, 1}, [2]float32{0.42, 0.1}, [2]float32{0, 0.1})
}

func volume(hulls []*physics.Shape) (sum float32) {
	for _, h := range hulls {
		sum += h.Volume()
	}
	return sum
}

func worldWith(t *testing.T, shape *physics.Shape) *physics.World {
	w, err := physics.NewWorld(physics.Options{})
	require.NoError(t, err)
	_, err = w.AddBody(physics.BodyOptions{Shape: shape, Motion: physics.Static})
	require.NoError(t, err)
	return w
}

func touches(t *testing.T, w *physics.World, center vec, radius float32) bool {
	hits, err := w.OverlapSphere(nil, center, radius, physics.QueryFilter{})
	require.NoError(t, err)
	return len(hits) > 0
}

func TestHullsAndVolume(t *testing.T) {
	const ellVolume = 0.37 * (2 + 1.13) * 0.5
	turn := math32.Quaternion{X: 0.2, Y: 0.4, Z: 0.4, W: 0.8}
	insideOut := ell()
	slices.Reverse(insideOut)
	for name, c := range map[string]struct {
		mesh          soup
		hulls         int
		volume, error float64
	}{
		"box":           {box(v3(1, 2, 3), v3(2, 4, 6)), 1, 6, 1e-4},
		"ball":          {torus(24, 0, 1), 1, 4 * math.Pi / 3, 0.13},
		"L":             {ell(), 2, ellVolume, 0.002},
		"inside out":    {insideOut, 2, ellVolume, 0.002},
		"doubled":       {slices.Concat(ell(), ell(), soup{{X: 9}, {X: 9}, {Y: 9}}), 2, ellVolume, 0.002},
		"turned":        {ell().moved(turn.Rotate), 2, ellVolume, 0.01},
		"small":         {ell().moved(func(p vec) vec { return p.Scale(0.01) }), 2, ellVolume * 1e-6, 0.002},
		"far away":      {ell().moved(v3(500, -300, 100).Add), 2, ellVolume, 0.002},
		"two pieces":    {slices.Concat(box(vec{}, v3(1, 1, 1)), box(v3(3, 2, 0), v3(4, 3, 1))), 2, 2, 0.002},
		"cross":         {slices.Concat(box(v3(-2, -0.5, 0), v3(2, 0.5, 1)), box(v3(-0.5, -2, 0), v3(0.5, 2, 1))), 3, 7, 0.002},
		"table":         {table(), 5, 2*0.1*1.2 + 4*0.13*0.13*0.9, 0.01},
		"no underside":  {slices.Delete(box(vec{}, v3(1, 2, 3)), 12, 18), 1, 6, 1e-4},
		"no undersides": {slices.Concat(slices.Delete(box(vec{}, v3(1, 2, 1)), 12, 18), slices.Delete(box(v3(2, 0, 0), v3(3, 1, 1)), 12, 18)), 2, 3, 0.002},
		"flat":          {quad(vec{}, v3(2, 0, 0), v3(2, 0, 1), v3(0, 0, 1)), 1, 2 * 2.0 / 200, 0.02},
	} {
		t.Run(name, func(t *testing.T) {
			hulls := c.mesh.hulls(t, decompose.Options{})
			assert.Len(t, hulls, c.hulls)
			assert.InEpsilon(t, c.volume, volume(hulls), c.error)
		})
	}
}

func TestHollowsStayAndTheSurfaceIsCovered(t *testing.T) {
	for name, c := range map[string]struct {
		mesh   soup
		center vec
		room   float32
	}{
		"table":     {table(), v3(0, 0.4, 0), 0.48},
		"cup":       {cup(), v3(0, 0.55, 0), 0.37},
		"ring":      {torus(24, 1, 0.25), vec{}, 0.68},
		"open box":  {box(vec{}, v3(1, 1, 1))[:30], v3(0.5, 0.5, 0.5), 0.46},
		"flat ring": {lathe(24, [2]float32{0.7, 0}, [2]float32{1, 0}), vec{}, 0.62},
	} {
		t.Run(name, func(t *testing.T) {
			shape, box := c.mesh.shape(t), math32.BoundPoints(c.mesh)
			w := worldWith(t, shape)
			assert.False(t, touches(t, w, c.center, c.room))
			for tri := range slices.Chunk(c.mesh, 3) {
				for _, p := range []vec{tri[0], tri[0].Add(tri[1]).Add(tri[2]).Scale(1.0 / 3)} {
					require.True(t, touches(t, w, p, 0.005*box.Size().MaxComponent()), "%v is bare", p)
				}
			}
			if box.Size().Y > 0 {
				assert.InDelta(t, box.Min.Y, shape.Bounds().Min.Y, 1e-4, "it rests on the floor")
			}
		})
	}
}

func TestAStandingPipeGetsNoUnderside(t *testing.T) {
	assert.False(t, touches(t, worldWith(t, lathe(16, [2]float32{1, 0}, [2]float32{1, 1}).shape(t)), vec{}, 0.85))
}

func TestMassOfCurvedSolids(t *testing.T) {
	assert.InEpsilon(t, 2*math.Pi*math.Pi*0.25*0.25, torus(24, 1, 0.25).shape(t).Volume(), 0.1)
	assert.InEpsilon(t, math.Pi*(0.5*0.5-0.42*0.42*0.9), cup().shape(t).Volume(), 0.2)
}

func TestADynamicCupHoldsABall(t *testing.T) {
	floor, err := physics.NewBox(v3(10, 2, 10))
	require.NoError(t, err)
	ball, err := physics.NewSphere(0.2)
	require.NoError(t, err)
	w := worldWith(t, floor)
	_, err = w.AddBody(physics.BodyOptions{Shape: cup().shape(t), Position: v3(0, 1.1, 0)})
	require.NoError(t, err)
	dropped, err := w.AddBody(physics.BodyOptions{Shape: ball, Position: v3(0.1, 2.6, 0)})
	require.NoError(t, err)
	for range 120 {
		require.NoError(t, w.Step(1.0/60))
	}
	assert.InDelta(t, 1+0.1+0.2, w.Position(dropped).Y, 0.03)
}

func TestOptionsBoundTheHulls(t *testing.T) {
	ring := torus(16, 1, 0.25)
	for _, limit := range []int{1, 3} {
		assert.Len(t, ring.hulls(t, decompose.Options{MaxHulls: limit}), limit)
	}
	assert.Less(t, len(ring.hulls(t, decompose.Options{Tolerance: 0.1})), len(ring.hulls(t, decompose.Options{})))
	var crumbs soup
	for i := range 100 {
		at := v3(float32(i%10), 0, float32(i/10))
		crumbs = append(crumbs, box(at, at.Add(v3(0.1, 0.1, 0.1)))...)
	}
	assert.Len(t, crumbs.hulls(t, decompose.Options{MaxHulls: 8}), 8)
}

// Loose triangles of any size and shape always get a shape, which covers them.
func TestRandomTriangles(t *testing.T) {
	state := uint32(1)
	random := func() float32 { state = state*1664525 + 1013904223; return float32(state>>8) / (1 << 24) }
	for round := range 24 {
		var s soup
		stretch := []vec{v3(1, 1, 1), v3(1, 0, 1), v3(1, 1e-4, 1e-4), v3(0.01, 0.01, 0.001)}[round%4]
		for range 3 * (1 + round/4) {
			s = append(s, v3(random(), random(), random()).Mul(stretch))
		}
		shape, err := decompose.NewShape(s, s.indices(), decompose.Options{MaxHulls: 4, Tolerance: 0.05})
		require.NoError(t, err, "round %d", round)
		w := worldWith(t, shape)
		for _, p := range s {
			require.True(t, touches(t, w, p, 0.01), "round %d", round)
		}
	}
}

func TestTheSameBitsOnEveryMachine(t *testing.T) {
	sum := fnv.New64a()
	for _, h := range slices.Concat(cup(), table()).hulls(t, decompose.Options{MaxHulls: 12}) {
		fmt.Fprintf(sum, "%x %x %x ", h.Volume(), h.CenterOfMass().X, h.CenterOfMass().Y)
	}
	assert.Equal(t, "62643572dcb18a90", fmt.Sprintf("%x", sum.Sum64()))
}

func TestRefusals(t *testing.T) {
	one, first := soup{{}, {X: 1}, {Y: 1}}, []uint32{0, 1, 2}
	for want, c := range map[string]struct {
		vertices soup
		indices  []uint32
		options  decompose.Options
	}{
		"there are 0 indices":          {one, nil, decompose.Options{}},
		"there are 2 indices":          {one, first[:2], decompose.Options{}},
		"index 3, past the 3 vertices": {one, []uint32{0, 1, 3}, decompose.Options{}},
		"vertex 1 is":                  {soup{{}, {X: float32(math.NaN())}, {Y: 1}}, first, decompose.Options{}},
		"no triangle has any area":     {soup{{}, {X: 1}, {X: 2}}, first, decompose.Options{}},
		"scale it up":                  {soup{{}, {X: 1e-5}, {Y: 1e-5}}, first, decompose.Options{}},
		"1048577 triangles":            {one, make([]uint32, 3<<20+3), decompose.Options{}},
		"too many large triangles":     {one, slices.Repeat(first, 20000), decompose.Options{}},
		"MaxHulls is 129":              {one, first, decompose.Options{MaxHulls: 129}},
		"Tolerance is 0.001":           {one, first, decompose.Options{Tolerance: 0.001}},
	} {
		_, err := decompose.NewShape(c.vertices, c.indices, c.options)
		assert.ErrorIs(t, err, physics.ErrInvalid, want)
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkRing(b *testing.B) {
	for _, sides := range []int{24, 224, 700} {
		ring := torus(sides, 1, 0.25)
		b.Run(fmt.Sprint(len(ring)/3, " triangles"), func(b *testing.B) {
			for b.Loop() {
				ring.hulls(b, decompose.Options{})
			}
		})
	}
}
