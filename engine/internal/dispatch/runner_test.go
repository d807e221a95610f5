package dispatch

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/internal/scenefile"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

type ticker struct{ Ticks int }

func (t *ticker) OnUpdate(*script.Context) { t.Ticks++ }

type tick struct{ By int }

func (t *ticker) OnTick(_ *script.Context, e tick) { t.Ticks += e.By }

type bumper struct{}

func (bumper) OnCollisionEnter(*script.Context, script.Collision) {}
func (bumper) OnUpdate(*script.Context)                           {}

type plain struct{ Value int }

// noBodies stands in for the plugin, which imports this package.
type noBodies struct {
	scene.Bodies
	world *physics.World
}

func (b noBodies) World() *physics.World           { return b.world }
func (noBodies) Listen(ecs.Entity, physics.Listen) {}

func newRunner(t testing.TB) *Runner {
	t.Helper()
	factory := scenefile.NewFactory(scene.Factory{Assets: library.New(library.Options{}), Types: scene.NewTypes(), Start: func(s *scene.Scene) (func(), error) {
		world, err := physics.NewWorld(physics.Options{})
		scene.Provide[scene.Bodies](s, noBodies{world: world})
		return world.Close, err
	}})
	s, err := factory.New(scene.Options{})
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return NewRunner(NewRegistry(), frame.State{Scene: s})
}

func TestATypeIsSubscribedOnceAndOnlyToWhatItHandles(t *testing.T) {
	r := newRunner(t)
	for range 10_000 {
		r.world.Spawn(ticker{}, bumper{}, plain{})
	}
	require.NoError(t, Register[plain](r.registry, "plain"))
	require.NoError(t, Register[ticker](r.registry, "ticker"))
	require.NoError(t, Register[bumper](r.registry, "bumper"))
	for range 3 {
		require.NoError(t, r.Prepare())
		r.Update()
	}

	assert.Equal(t, 2, r.updates.Len())
	assert.Equal(t, 1, r.enters.Len())
	assert.Equal(t, 3, r.events.Len(), "and to nothing else")
	assert.Equal(t, 1, r.State().Mail.Len())
	ticks := map[int]int{}
	for _, value := range ecs.NewQuery1(r.world, ecs.Read[ticker]()).All() {
		ticks[value.Ticks]++
	}
	assert.Equal(t, map[int]int{3: 10_000}, ticks)

	r.Close()
	assert.Zero(t, r.events.Len())
	assert.Zero(t, r.State().Mail.Len())
}

func tickers(t testing.TB, count int) (r *Runner, last ecs.Entity) {
	t.Helper()
	r = newRunner(t)
	for range count {
		last = r.world.Spawn(ticker{})
	}
	require.NoError(t, Register[ticker](r.registry, "ticker"))
	require.NoError(t, r.Prepare())
	return r, last
}

func TestDispatchAllocatesNothing(t *testing.T) {
	r, last := tickers(t, 5000)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 5 {
			script.Broadcast(r.Sender(), tick{10})
			script.Send(r.Sender(), last, tick{100})
			r.Update()
		}
	}))
	assert.Equal(t, 15*111, ecs.StoreOf[ticker](r.world).Read(last).Ticks)
}

//go:noinline
func move(positions, velocities []math32.Vector3) {
	for i, v := range velocities[:len(positions)] {
		p := &positions[i]
		p.X += v.X
		p.Y += v.Y
		p.Z += v.Z
	}
}

// BenchmarkDispatch gives the cost of calling one script among many of its type.
// A unit is position += velocity on raw slices of 100,000, timed in turn with it.
// Both are the best of their turns.
func BenchmarkDispatch(b *testing.B) {
	const unitCount = 100_000
	positions, velocities := make([]math32.Vector3, unitCount), make([]math32.Vector3, unitCount)
	for i := range velocities {
		velocities[i].X = 1
	}
	best := func(least *time.Duration, f func()) {
		start := time.Now()
		f()
		*least = min(*least, time.Since(start))
	}
	for _, count := range []int{100_000, 1_000_000} {
		r, _ := tickers(b, count)
		measure := func(name string, dispatch func()) {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				b.ReportAllocs()
				unit, all := time.Hour, time.Hour
				for b.Loop() {
					for range 3 { // so that the slices are back in the cache
						best(&unit, func() { move(positions, velocities) })
					}
					best(&all, dispatch)
				}
				each := float64(all) / float64(count)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(each, "ns/script")
				b.ReportMetric(each/(float64(unit)/unitCount), "units/script")
			})
		}
		measure("update", r.Update)
		measure("broadcast", func() {
			script.Broadcast(r.Sender(), tick{1})
			r.settle()
		})
	}
}
