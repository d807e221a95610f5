package particles_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/particles"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/simnet"
)

func TestAReplayAddsOnlyTheBurstsThatAreNew(t *testing.T) {
	st := newStage(t, engine.Options{})
	id := st.spawn(st.counter())
	st.Run(1)
	var early scene.Snapshot
	require.NoError(t, st.scene().Snapshot(&early))
	emit := func(counts ...int) {
		st.onStep = func(ctx *script.Context) {
			for _, count := range counts {
				if ctx.Scene().Steps() == 3 {
					particles.Emit(ctx, id, count)
				}
			}
		}
	}
	replay := func(counts ...int) int {
		emit(counts...)
		now := st.scene().Steps()
		require.NoError(t, st.scene().Restore(&early))
		for st.scene().Steps() < now {
			require.NoError(t, st.Engine().Step())
		}
		st.Run(1)
		return st.count()
	}
	emit(2)
	st.Run(5)
	assert.Equal(t, 2, replay(3), "a corrected count is the same burst")
	assert.Equal(t, 4, replay(2, 2))
	assert.Equal(t, 4, replay())
	assert.Equal(t, 4, replay(2, 2))

	require.NoError(t, st.scene().Restore(&early))
	st.Run(5)
	assert.Equal(t, 8, st.count(), "frames that go on from a checkpoint are no replay")
}

func TestEachPlayersBurstsAreSeenOnceOverABadNetwork(t *testing.T) {
	network := simnet.New(1, simnet.Conditions{RoundTrip: 150 * time.Millisecond, Loss: 0.1})
	var stages [2]*stage
	var calls, replayed [2]int // at the client, by seat
	for i := range stages {
		st := newStage(t, engine.Options{})
		id := st.spawn(st.counter())
		st.onStep = func(ctx *script.Context) {
			for seat := range 2 {
				if !multiplayer.InputOf(ctx, seat).Action("fire").Pressed {
					continue
				}
				particles.Emit(ctx, id, 1+seat)
				if calls[seat] += i; ctx.Replaying() {
					replayed[seat]++
				}
			}
		}
		require.NoError(t, st.Engine().Actions().Define(
			input.Action{Name: "fire", Buttons: []input.Button{input.KeySpace}}, input.Action{Name: "duck", Buttons: []input.Button{input.KeyC}}))
		session, err := multiplayer.Use(st.Engine(), multiplayer.Options{})
		require.NoError(t, err)
		if stages[i] = st; i == 0 {
			require.NoError(t, session.Host(netplay.ServerOptions{Listener: network, Locals: 1}))
		} else {
			require.NoError(t, session.Join(netplay.ClientOptions{Dial: network.Dial}))
		}
	}
	for frame := range 480 {
		network.Advance(time.Second / 60)
		for seat, st := range stages {
			switch {
			case frame >= 240 && frame < 400 && frame%40 == 20*seat:
				st.TapAction("fire")
			case frame%4 == 1:
				st.TapAction("duck") // so that the other's guesses are wrong
			default:
				st.Run(1)
			}
		}
	}
	require.Equal(t, calls[0], replayed[0], "the host's bursts reach the client only in replays")
	require.Greater(t, replayed[1], 4)
	assert.Equal(t, 4*1+4*2, stages[0].count())
	assert.Equal(t, 4*1+4*2, stages[1].count())
}
