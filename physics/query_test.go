package physics_test

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

var (
	anything = physics.QueryFilter{}
	down     = v3(0, -1, 0)
)

func TestQueriesFindEveryShape(t *testing.T) {
	targets := grounds()
	for name, shape := range movers() {
		targets[name] = options{Shape: shape, Position: v3(0, -0.5, 0)}
	}
	for name, target := range targets {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, weightless)
			target.User = 3
			b := r.add(target)
			check := func(hit physics.Hit, ok bool, distance float32) {
				t.Helper()
				require.True(t, ok)
				assert.Equal(t, b, hit.Body)
				assert.EqualValues(t, 3, hit.User)
				assert.InDelta(t, distance, hit.Distance, 5e-4)
				assert.InDelta(t, 0, hit.Point.Y, 5e-4)
				near(t, v3(0, 1, 0), hit.Normal, 0.01)
			}
			ray := math32.Ray{Origin: v3(0, 5, 0), Direction: down.Scale(7)}
			hit, ok := r.CastRay(ray, math32.Inf(1), anything)
			check(hit, ok, 5)
			_, ok = r.CastRay(ray, 4.9, anything)
			assert.False(t, ok)

			for _, shape := range movers() {
				probe := physics.Probe{Shape: shape, Position: ray.Origin}
				hit, ok, err := r.CastShape(probe, down, 10, anything)
				r.ok(err)
				check(hit, ok, 4.5)
				probe.Position.Y = 0.51
				assert.Empty(t, must(r.Overlap(nil, probe, anything)))
				probe.Position.Y = 0.49
				assert.Len(t, must(r.Overlap(nil, probe, anything)), 1)
			}
		})
	}
}

func TestRaysAgreeWithTinyCastsOnManyGoroutines(t *testing.T) {
	r := newRig(t, physics.Options{})
	jumble(r, 1, 60)
	r.step(60)
	speck := sphere(1e-4)
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			rng, hits, differing := rand.New(rand.NewPCG(seed, 0)), 0, 0
			for range 1000 {
				from := scatter(rng, 5).Add(v3(0, 20, 0))
				ray := math32.Ray{Origin: from, Direction: scatter(rng, 4).Sub(from)}
				first, ok := r.CastRay(ray, 100, anything)
				cast, castOK, _ := r.CastShape(physics.Probe{Shape: speck, Position: from}, ray.Direction, 100, anything)
				if ok != castOK || first.Body != cast.Body || first.Point.Distance(cast.Point) > 0.01 {
					differing++ // at a graze
				}
				if all := r.CastRayAll(nil, ray, 100, anything); ok {
					hits++
					assert.Equal(t, first, all[0])
					touching := must(r.OverlapSphere(nil, first.Point, 0.002, anything))
					assert.Contains(t, bodiesOf(touching), first.Body)
				}
			}
			assert.Greater(t, hits, 900)
			assert.Less(t, differing, 10)
		})
	}
	group.Wait()
}

func bodiesOf(hits []physics.Hit) (bodies []physics.Body) {
	for _, hit := range hits {
		bodies = append(bodies, hit.Body)
	}
	return bodies
}

func TestNoRaySlipsBetweenTriangles(t *testing.T) {
	mesh, field, corner := terrain(20, 0.3, func(x, z float32) float32 { return 0.1 * math32.Sin(x+2*z) })
	for _, ground := range []options{{Shape: mesh}, {Shape: field, Position: corner}} {
		r := newRig(t, weightless)
		ground.Motion = physics.Static
		r.add(ground)
		for i := range 39 * 39 {
			at := corner.Add(v3(float32(1+i%39), 0, float32(1+i/39)).Scale(0.15))
			_, ok := r.CastRay(math32.Ray{Origin: at.Add(v3(0, 9, 0)), Direction: down}, 20, anything)
			require.True(t, ok, at)
			_, ok = r.CastRay(math32.Ray{Origin: at.Add(v3(0, -9, 0)), Direction: down.Neg()}, 20, anything)
			require.False(t, ok, "from behind")
		}
	}
}

func TestQueryFilters(t *testing.T) {
	r := newRig(t, weightless)
	sensor := r.add(options{Shape: unitCube, Position: v3(0, 8, 0), Sensor: true})
	first := r.cube(0, 6, 0)
	layered := r.add(options{Shape: unitCube, Position: v3(0, 4, 0), Filter: physics.Filter{Layers: 4}})
	marked := r.add(options{Shape: unitCube, Position: v3(0, 2, 0), Motion: physics.Static, User: 1})
	ray := math32.Ray{Origin: v3(0, 10, 0), Direction: down}
	for want, filter := range map[physics.Body]physics.QueryFilter{
		sensor: {Sensors: true}, first: {}, layered: {Mask: opt.Of[physics.Layers](4)},
		marked: {Accept: func(_ physics.Body, user uint64) bool { return user == 1 }},
	} {
		hit, _ := r.CastRay(ray, 100, filter)
		assert.Equal(t, want, hit.Body)
	}
	assert.Equal(t, []physics.Body{layered, marked}, bodiesOf(r.CastRayAll(nil, ray, 100, physics.QueryFilter{Ignore: first})))

	hit, _ := r.CastRay(math32.Ray{Origin: v3(0, 6, 0), Direction: down}, 100, anything)
	assert.Equal(t, layered, hit.Body, "a ray passes out of what it starts in")
	r.ok(r.SetPose(first, v3(50, 0, 0), upright))
	assert.Equal(t, []physics.Body{first}, bodiesOf(must(r.OverlapSphere(nil, v3(50, 0.4, 0), 0, anything))), "without a step")

	_, ok := r.CastRay(math32.Ray{Origin: v3(0, 10, 0)}, 100, anything)
	assert.False(t, ok)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 10 {
			var hits [4]physics.Hit
			r.CastRay(ray, 100, anything)
			_, _, _ = r.CastShape(physics.Probe{Shape: unitCube, Position: ray.Origin}, down, 100, anything)
			_, _ = r.OverlapSphere(hits[:0], v3(0, 3, 0), 1, anything)
		}
	}))
}

type sketch struct {
	box   math32.Box3
	lines map[math32.Color]int
}

func (s *sketch) Line(from, to vec, color math32.Color) {
	s.box = s.box.Include(from).Include(to)
	s.lines[color]++
}

func TestDebugLinesOutlineWhatIsThere(t *testing.T) {
	draw := func(r *rig, o physics.DrawOptions) *sketch {
		s := &sketch{math32.EmptyBox3(), map[math32.Color]int{}}
		r.Draw(s.Line, o)
		return s
	}
	shapes := movers()
	shapes["mesh"], shapes["field"], _ = terrain(4, 1, func(x, _ float32) float32 { return x })
	for name, shape := range shapes {
		r := newRig(t, weightless)
		r.add(options{Shape: shape, Motion: physics.Static, Position: v3(5, 0, 0)})
		s := draw(r, physics.DrawOptions{})
		near(t, shape.Bounds().Min.Add(v3(5, 0, 0)), s.box.Min, 0.03)
		near(t, shape.Bounds().Max.Add(v3(5, 0, 0)), s.box.Max, 0.03)
		assert.Empty(t, draw(r, physics.DrawOptions{Within: opt.Of(math32.Box3{Max: v3(1, 1, 1)})}).lines, name)
		alone := &sketch{math32.EmptyBox3(), map[math32.Color]int{}}
		shape.Draw(alone.Line, v3(5, 0, 0), upright, math32.Color{})
		assert.Equal(t, s.box, alone.box)
	}
	r := newRig(t, physics.Options{})
	r.floor()
	r.join(joint{Kind: physics.JointSlider, B: r.cube(0, 0.5, 0), Axis: down})
	r.step(1)
	var counts []int
	for _, n := range draw(r, physics.DrawOptions{Contacts: true, Bounds: true}).lines {
		counts = append(counts, n)
	}
	assert.ElementsMatch(t, []int{12, 12, 24, 4, 3}, counts, "floor, cube, their boxes, contacts and joint")
}
