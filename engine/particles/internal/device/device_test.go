package device

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/particles/internal/births"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// The shapes, as in the shader.
const (
	cone = iota
	point
	sphere
	box
	disc
	rim
)

func newDevice(t *testing.T) *Device {
	r, err := render.New(render.Options{Validate: true})
	if errors.Is(err, render.ErrUnavailable) {
		need.Missing(t, "%v", err)
	}
	require.NoError(t, err)
	t.Cleanup(func() {
		r.Close()
		assert.Zero(t, r.Stats().ValidationMessages)
	})
	return New(r, library.New(library.Options{}))
}

func newSystem(e Emitter, count int) *System {
	e.ToWorld = math32.Mat4Identity()
	s := &System{Emitter: e}
	bear(s, count, 1000)
	return s
}

// bear adds particles. With the seed that is numbered, each is at an X that is its serial number.
func bear(s *System, count int, lifetime float32) {
	if count > 0 {
		from, to := births.Origin(), births.Origin()
		if s.Emitter.Seed == numbered {
			from.Position.X, to.Position.X = float32(s.Births.End()), float32(s.Births.End()+count-1)
		}
		s.Births.Add(births.Batch{Count: count, Time: s.Now, Lifetime: math32.Vec2(lifetime, lifetime), From: from, To: to})
	}
}

const numbered = 99

// read returns a system's particles, oldest first.
func read(t *testing.T, d *Device, s *System) []particle {
	room := make([]particle, s.held.room.length)
	require.NoError(t, d.pool.buffer.Read(s.held.room.base, room))
	return slices.Concat(room[s.held.start:], room[:s.held.start])[:s.Births.Len()]
}

func TestShapesAreFilledEvenly(t *testing.T) {
	const count = 4000
	d, unit, speed := newDevice(t), math32.Vec3(1, 1, 1), math32.Vec2(1, 1)
	var all []*System
	for shape := range uint32(rim + 1) {
		all = append(all, newSystem(Emitter{Shape: shape, Extent: unit, Speed: speed}, count))
	}
	all[cone].Emitter.Spread, all[cone].Emitter.Extent, all[box].Emitter.Extent = math.Pi/3, math32.Vector3{}, math32.Vec3(1, 2, 3)
	all = append(all, newSystem(Emitter{Shape: sphere, Extent: unit, Speed: speed, Flags: Flat2D}, count))
	require.NoError(t, d.Update(all, nil))

	share := func(system int, holds func(at, velocity math32.Vector3) bool) (share float64) {
		for _, p := range read(t, d, all[system]) {
			require.InDelta(t, 1, p.Velocity.Length(), 2e-3)
			if holds(p.Position, p.Velocity) {
				share++
			}
		}
		return share / count
	}
	type v = math32.Vector3
	const near, chance = 2e-3, 0.03
	assert.Equal(t, 1.0, share(cone, func(at, way v) bool { return at == v{} && way.Y > 0.5-near }))
	assert.InDelta(t, 0.5, share(cone, func(_, way v) bool { return way.Y > 0.75 }), chance, "a cap's area follows its height")
	assert.InDelta(t, 0.25, share(point, func(_, way v) bool { return way.Z < -0.5 }), chance)
	assert.Equal(t, 1.0, share(sphere, func(at, way v) bool { return at.Length() < 1+near && at.Normalize().Dot(way) > 0.99 }))
	assert.InDelta(t, 1.0/8, share(sphere, func(at, _ v) bool { return at.Length() < 0.5 }), chance)
	assert.Equal(t, 1.0, share(box, func(at, way v) bool { return at.Div(v{X: 1, Y: 2, Z: 3}).Abs().MaxComponent() <= 1 && way.Y > 1-near }))
	assert.InDelta(t, 1.0/8, share(box, func(at, _ v) bool { return at.Y > 1 && at.Z < 0 }), chance)
	assert.Equal(t, 1.0, share(disc, func(at, way v) bool { return at.Y == 0 && at.Length() < 1+near && way.Y > 1-near }))
	assert.InDelta(t, 1.0/4, share(disc, func(at, _ v) bool { return at.Length() < 0.5 }), chance)
	assert.Equal(t, 1.0, share(rim, func(at, way v) bool { return at.Y == 0 && at.Distance(way) < near }))
	assert.InDelta(t, 1.0/4, share(rim+1, func(at, way v) bool { return at.Z == 0 && way.Z == 0 && at.Length() < 0.5 }), chance, "in 2D a sphere is a circle")
}

func TestTurbulenceHasItsSpeedAndKeepsVolumes(t *testing.T) {
	d := newDevice(t)
	stirred := Emitter{Shape: box, Extent: math32.Vec3(20, 20, 20), Turbulence: 3, TurbulenceSize: 2}
	cloud := newSystem(stirred, 2000)
	stirred.Extent = math32.Vec3(0.01, 0.01, 0.01)
	speck := newSystem(stirred, 500)
	all := []*System{cloud, speck}
	require.NoError(t, d.Update(all, nil))
	before, speckBefore := read(t, d, cloud), read(t, d, speck)

	cloud.Now = 0.01
	for range 300 {
		speck.Now += 0.002
		require.NoError(t, d.Update(all, nil))
	}
	var squares float32
	for i, p := range read(t, d, cloud) {
		speed := p.Position.Distance(before[i].Position) / 0.01
		require.Less(t, speed, float32(2*3+0.01))
		squares += speed * speed / 2000
	}
	assert.InEpsilon(t, 3, math32.Sqrt(squares), 0.1)

	// The root of the determinant of a small cloud's covariance is in proportion to its volume.
	volume := func(ps []particle) float32 {
		var mean, x, y, z math32.Vector3
		for _, p := range ps {
			mean = mean.AddScaled(p.Position, 1/float32(len(ps)))
		}
		for _, p := range ps {
			o := p.Position.Sub(mean)
			x, y, z = x.AddScaled(o, o.X), y.AddScaled(o, o.Y), z.AddScaled(o, o.Z)
		}
		return math32.Sqrt(x.Dot(y.Cross(z)))
	}
	after := read(t, d, speck)
	assert.Greater(t, after[0].Position.Length(), float32(0.3))
	assert.InEpsilon(t, volume(speckBefore), volume(after), 0.05)
}

func TestParticlesAreSortedAlongEachView(t *testing.T) {
	d := newDevice(t)
	var all []*System
	for _, count := range []int{2, 3, 700, 1024, 1025, 2049, 5000} {
		all = append(all, newSystem(Emitter{Shape: box, Extent: math32.Vec3(1, 1, 1), Flags: Sorted, Seed: uint32(count)}, count))
	}
	views := []math32.Vector3{{Z: -1}, {Z: 1}, {X: 1}}
	require.NoError(t, d.Update(all, views))
	for i, s := range all {
		particles := read(t, d, s)
		for axis, forward := range []math32.Vector3{views[0], views[2]} { // opposite views share one
			want := make([]uint32, len(particles))
			for n := range want {
				want[n] = uint32(n)
			}
			depth := func(n uint32) float32 { return particles[n].Position.Dot(forward) }
			slices.SortStableFunc(want, func(a, b uint32) int { return cmp.Compare(depth(b), depth(a)) })
			ranks := make([]rank, len(particles))
			require.NoError(t, d.ranks.buffer.Read(int(d.emitters.items[i].Order)+axis*len(ranks), ranks))
			assert.True(t, slices.EqualFunc(want, ranks, func(n uint32, r rank) bool { return float32(n) == r.Y }), "%d particles along %v", len(ranks), forward)
		}
	}
}

func TestRoomsGrowShrinkAndMoveWithTheLiving(t *testing.T) {
	d, random := newDevice(t), rand.New(rand.NewPCG(1, 2))
	all := make([]*System, 6)
	pools := map[int]bool{}
	for round := range 120 {
		for i, s := range all {
			if s == nil || random.IntN(25) == 0 {
				if s != nil {
					s.Release()
				}
				s = newSystem(Emitter{Seed: numbered}, 0)
				all[i] = s
			}
			s.Now++
			if round%40 < 20 {
				bear(s, random.IntN(1<<random.IntN(13)), 3.5)
			}
			s.Births.Expire(s.Now, MaxParticles)
		}
		require.NoError(t, d.Update(all, nil))
		pools[d.pool.buffer.Len()] = true
		for _, s := range all {
			for n, p := range read(t, d, s) {
				if serial := s.Births.First() + n; math32.Abs(p.Position.X-float32(serial)) > 0.1 || float64(p.Age) != s.Now-s.Births.Since(serial)[0].Time {
					t.Fatalf("round %d: particle %d is %+v", round, serial, p)
				}
			}
		}
	}
	assert.Greater(t, len(pools), 3)
	assert.Equal(t, leastPool, d.pool.buffer.Len(), "all have been dead for longer than they linger")
	assert.Equal(t, []run{{0, leastPool}}, d.pool.free)
}

func TestAnUpdateWithNoRoomCanBeTriedAgain(t *testing.T) {
	d, small := newDevice(t), newSystem(Emitter{Seed: numbered}, 10)
	require.NoError(t, d.Update([]*System{small}, nil))
	bear(small, 90, 1000)
	large := newSystem(Emitter{}, MaxParticles)
	full, ok := errors.AsType[*NoRoomError](d.Update([]*System{small, large}, nil))
	require.True(t, ok)
	assert.Equal(t, 1, full.Largest)

	large.Release()
	require.NoError(t, d.Update([]*System{small}, nil))
	assert.InDelta(t, 9, read(t, d, small)[9].Position.X, 1e-3)
	assert.Equal(t, small.held.room.length, d.pool.used)
}
