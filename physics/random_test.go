package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/physics"
)

// ledger fails on any event that is out of turn.
type ledger map[ledgerKey]bool

type ledgerKey struct {
	a, b   physics.Body
	sensor bool
}

func (l ledger) post(t *testing.T, events []event) {
	t.Helper()
	for _, e := range events {
		key := ledgerKey{e.A, e.B, e.Sensor}
		if l[key] == (e.Kind == enter) {
			t.Fatalf("step %d: %v of %v and %v is out of turn", e.step, e.Kind, e.A, e.B)
		}
		if l[key] = true; e.Kind == exit {
			delete(l, key)
		}
	}
}

func TestEntersAndExitsPairUpWhateverIsDone(t *testing.T) {
	for seed := range uint64(20) {
		r, rng, open := newRig(t, physics.Options{}), rand.New(rand.NewPCG(seed, 1)), ledger{}
		jumble(r, seed, 40)
		for range 150 {
			for range rng.IntN(4) {
				meddle(r, rng)
			}
			r.step(1 + rng.IntN(3) + 90*(rng.IntN(40)/39))
			open.post(t, r.take())
			require.Len(t, open, r.Stats().Touching)
			for _, move := range r.Moves() {
				require.True(t, move.Position.IsFinite() && move.Rotation.IsFinite(), "seed %d", seed)
			}
		}
		require.NotEmpty(t, open)
		for b := range r.Bodies() {
			r.ok(r.RemoveBody(b))
		}
		r.step(1)
		open.post(t, r.take())
		require.Empty(t, open)
		require.Zero(t, r.Stats())
	}
}

// A world that is rebuilt from its bytes before every step keeps nothing that they lack.
func TestTheBytesHoldAllThatMatters(t *testing.T) {
	useProcessors(t, 4)
	for seed := range uint64(6) {
		plain, reborn := newRig(t, physics.Options{}), newRig(t, physics.Options{Workers: 3})
		rngs := [2]*rand.Rand{rand.New(rand.NewPCG(seed, 2)), rand.New(rand.NewPCG(seed, 2))}
		jumble(plain, seed, 50)
		jumble(reborn, seed, 50)
		for round := range 120 {
			for i, r := range []*rig{plain, reborn} {
				for range rngs[i].IntN(3) {
					meddle(r, rngs[i])
				}
			}
			data := reborn.bytes()
			require.True(t, string(plain.bytes()) == string(data), "seed %d, round %d", seed, round)
			reborn.load(data)
			steps := 1 + round%40/39*120
			plain.step(steps)
			reborn.step(steps)
			require.Equal(t, plain.take(), reborn.take())
		}
	}
}

func TestExtremeValuesLeaveNoNaN(t *testing.T) {
	for seed := range uint64(150) {
		r, rng := newRig(t, physics.Options{}), rand.New(rand.NewPCG(seed, 3))
		pick := func(values ...float32) float32 { return values[rng.IntN(len(values))] }
		r.floor()
		var last physics.Body
		for range 8 {
			o := randomBody(rng, scatter(rng, pick(0, 1, 1, 1e8)))
			if scaled, err := o.Shape.Scaled(v3(pick(0.002, 1, 1000), pick(0.002, 1, 1000), pick(0.1, 1))); err == nil {
				o.Shape = scaled
			}
			o.Mass, o.Velocity, o.Spin = pick(1e-9, 1, 1e15), scatter(rng, pick(0, 1e6)), scatter(rng, pick(0, 1e6))
			o.Surface.Restitution, o.Surface.RollingResistance = pick(0, 1), pick(0, 1e6)
			b := r.add(o)
			if rng.IntN(2) == 0 {
				_, _ = r.AddJoint(randomJoint(rng, last, b)) // it may be too long
			}
			r.ok(r.ApplyForceAt(b, scatter(rng, pick(0, 1e15)), scatter(rng, 1e9)))
			r.ok(r.ApplyImpulseAt(b, scatter(rng, pick(0, 1e15)), scatter(rng, 1e9)))
			last = b
		}
		for range 30 {
			r.ok(r.Step(pick(1e-6, dt, dt, dt, 1)))
		}
		for b := range r.Bodies() {
			s := r.state(b)
			require.True(t, s.Position.IsFinite() && s.Rotation.IsFinite() && s.Velocity.IsFinite() && s.Spin.IsFinite(), "seed %d: %+v", seed, s)
		}
		r.load(r.bytes())
	}
}
