package multiplayer_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/netplay"
)

func (m *machine) addSound(samples []float32) library.Sound {
	return must(m.Assets().AddSound(must(audio.NewSound(samples, audio.SoundOptions{}))))
}

func (m *machine) listen() *[]float32 {
	var heard []float32
	m.Engine.Host().RecordSound(func(samples []float32) { heard = append(heard, samples...) })
	return &heard
}

func sum(samples []float32) (total float64) {
	for _, x := range samples {
		total += float64(x)
	}
	return total
}

// clickOnJumps has a sound played whenever either of two players jumps, and counts the calls.
func (m *machine) clickOnJumps() (calls *int) {
	click, calls := m.addSound(slices.Repeat([]float32{0.1}, 2400)), new(int)
	m.stepHook = func(ctx *script.Context) {
		for seat := range 2 {
			if multiplayer.InputOf(ctx, seat).Action("jump").Pressed {
				ctx.PlaySound(click, audio.PlayOptions{})
				*calls++
			}
		}
	}
	return calls
}

// unsettle runs frames in which the host changes its mind all the time, so that its clients roll back.
func (p *party) unsettle(frames int) {
	for i := range frames {
		if keys := p.machines[0].Input(); i%6 == 0 {
			keys.Press(input.KeyA)
		} else if i%6 == 3 {
			keys.Release(input.KeyA)
		}
		p.run(1)
	}
}

func TestEachSoundIsHeardOnceThroughRollbacks(t *testing.T) {
	p, server := host(t, netplay.ServerOptions{Locals: 1})
	client := p.join(netplay.ClientOptions{})
	jumps, calls := server.clickOnJumps(), client.clickOnJumps()
	there, here := server.listen(), client.listen()
	p.run(240)
	for range 5 {
		server.tap(input.KeySpace) // the client first meets this one in a replay
		p.unsettle(30)
		client.tap(input.KeySpace) // and takes this one's step several times
		p.unsettle(30)
	}
	p.agrees(client, 0)
	require.Equal(t, 10, *jumps)
	assert.Greater(t, *calls, 15)
	require.Positive(t, sum(*there))
	assert.InEpsilon(t, sum(*there), sum(*here), 0.01)
}

func TestASourcePlaysOnThroughRollbacks(t *testing.T) {
	const hertz, volume = 97, 0.5 // no frame holds whole cycles, so any restart or seek is a step in the wave
	tone := make([]float32, 48000)
	for i := range tone {
		tone[i] = float32(volume * math.Sin(2*math.Pi*hertz*float64(i)/48000))
	}
	p, server := host(t, netplay.ServerOptions{Locals: 1})
	client := p.join(netplay.ClientOptions{})
	server.Scene().Spawn(scene.SoundSource{Sound: server.addSound(tone), Playing: true, Loop: true})
	client.addSound(tone)
	there, here := server.listen(), client.listen()
	p.run(120)
	*there, *here = nil, nil // the tone has faded in
	p.unsettle(300)
	p.agrees(client, 0)
	require.Greater(t, client.Client().Stats().Rollbacks, 50)

	for _, samples := range [][]float32{*there, *here} {
		require.Greater(t, slices.Max(samples), float32(0.3))
		// Any sine wave has x[n-1] + x[n+1] = 2 cos(ω) x[n].
		for i := 2; i < len(samples)-2; i += 2 {
			if off := float64(samples[i-2]+samples[i+2]) - 2*math.Cos(2*math.Pi*hertz/48000)*float64(samples[i]); math.Abs(off) > 1e-4 {
				t.Fatalf("the tone breaks by %g at sample %d", off, i/2)
			}
		}
	}
}

func TestASeekIsSilentAndWhatFollowsIsHeard(t *testing.T) {
	var replay bytes.Buffer
	p, server := host(t, netplay.ServerOptions{Locals: 1, Record: &replay})
	server.clickOnJumps()
	played := server.listen()
	for range 4 {
		p.run(30)
		server.tap(input.KeySpace)
		p.run(30)
	}
	require.NoError(t, server.Leave())

	watcher := newMachine(t, p.files)
	watcher.clickOnJumps()
	heard := watcher.listen()
	require.NoError(t, watcher.Watch(replay.Bytes()))
	p.machines = []*machine{watcher}
	for pass := range 2 {
		watcher.Seek(180)
		p.run(70)
		assert.InEpsilon(t, float64(pass+1)/4, sum(*heard)/sum(*played), 0.01, "the last of four jumps")
	}
}
