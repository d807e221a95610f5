package dispatch

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

type ticker struct{ Ticks int }

func (t *ticker) OnUpdate(*script.Context) { t.Ticks++ }

type bumper struct{}

func (bumper) OnCollisionEnter(*script.Context, script.Collision) {}
func (bumper) OnUpdate(*script.Context)                           {}

type plain struct{ Value int }

func newRunner(t testing.TB) *Runner {
	t.Helper()
	s, err := scene.New(library.New(library.Options{}), scene.Options{})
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
	ticks := map[int]int{}
	for _, value := range ecs.NewQuery1(r.world, ecs.Read[ticker]()).All() {
		ticks[value.Ticks]++
	}
	assert.Equal(t, map[int]int{3: 10_000}, ticks)

	r.Close()
	assert.Zero(t, r.events.Len())
}

// BenchmarkUpdate gives the cost of one OnUpdate, among 100,000 of one type.
func BenchmarkUpdate(b *testing.B) {
	const count = 100_000
	r := newRunner(b)
	for range count {
		r.world.Spawn(ticker{})
	}
	require.NoError(b, Register[ticker](r.registry, "ticker"))
	require.NoError(b, r.Prepare())
	for b.Loop() {
		r.Update()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/count, "ns/script")
}
