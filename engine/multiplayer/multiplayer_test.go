package multiplayer_test

import (
	"bytes"
	"fmt"
	"maps"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/simnet"
)

func TestEachScriptReadsItsOwnersActions(t *testing.T) {
	for _, locals := range []int{0, 1} {
		p, server := host(t, netplay.ServerOptions{Locals: locals})
		a := p.join(netplay.ClientOptions{})
		p.run(90)
		a.Input().Press(input.KeyD)
		p.run(3)
		assert.Positive(t, a.Scene().Local(a.hero(locals)).Position.X, "the player's own input shows within three frames")
		for range 20 {
			a.tap(input.KeySpace)
			p.run(3)
		}
		b := p.join(netplay.ClientOptions{}) // in mid-jump
		p.run(200)
		for _, m := range p.machines {
			assert.Equal(t, 20, m.jumps(locals))
			assert.Zero(t, m.jumps(locals+1))
			hero, _ := scene.Get[Hero](m.Scene(), m.hero(locals+1))
			assert.InDelta(t, 11+locals, hero.Aim, 0)
		}
		p.agrees(a, 0)
		p.agrees(b, 0)

		require.NoError(t, a.Leave())
		p.run(60)
		assert.Equal(t, ecs.None, b.hero(locals))
		require.NoError(t, server.Leave())
		server.served = false
		p.run(30)
		assert.EqualError(t, b.Err(), "the host has ended the game")
	}
}

func TestFramesChangeOnlyWhatIsLocal(t *testing.T) {
	p, server := host(t, netplay.ServerOptions{Locals: 1})
	a := p.join(netplay.ClientOptions{})
	p.run(90)
	eye := a.Scene().World().FirstChild(a.hero(1))
	frames, height := scene.Edit[Eye](a.Scene(), eye).Frames, a.Scene().Local(eye).Position.Y
	for frame := range 120 {
		if frame%7 == 0 {
			server.tap(input.KeySpace)
		}
		for _, m := range p.machines {
			m.Scene().Spawn(scene.Name{Text: "stray"}, scene.Collider{}, scene.Body{})
			scene.Edit[Hero](m.Scene(), m.hero(0)).Jumps = -1
			m.Scene().Random().Int()
			m.Scene().SetTimeScale(0.5)
		}
		p.run(1)
	}
	p.run(40)
	p.agrees(a, 0)
	assert.Equal(t, 18, a.jumps(0))
	assert.Equal(t, ecs.None, a.Scene().ByName("stray"))
	assert.Equal(t, frames+160, scene.Edit[Eye](a.Scene(), eye).Frames)
	assert.InDelta(t, height+160.0/60/2, a.Scene().Local(eye).Position.Y, 1e-3)
	assert.InDelta(t, 1.0, server.Scene().Camera().FieldOfView, 1e-6)
	assert.InDelta(t, 1.1, a.Scene().Camera().FieldOfView, 1e-6)
}

func TestSplitScreen(t *testing.T) {
	m := newMachine(t, nil)
	require.NoError(t, m.Play(2))
	p := &party{t: t, machines: []*machine{m}, network: simnet.New(1, bad)}
	p.run(5)
	m.tap(input.KeySpace)
	m.Input().SetPadButton(1, input.PadLeftStickLeft, 1)
	p.run(5)
	m.tap(input.KeyEnter)
	p.run(5)
	m.tap(input.PadSouth)
	p.run(15)
	assert.Equal(t, [2]int{1, 2}, [2]int{m.jumps(0), m.jumps(1)})
	assert.InDelta(t, 0, m.Scene().Local(m.hero(0)).Position.X, 1e-3)
	assert.InDelta(t, -4*25.0/60, m.Scene().Local(m.hero(1)).Position.X, 0.01)
	for seat, want := range []math32.Box2{math32.Rect(0, 0, 0.5, 1), math32.Rect(0.5, 0, 0.5, 1)} {
		camera, _ := scene.Get[scene.Camera](m.Scene(), m.Scene().World().FirstChild(m.hero(seat)))
		assert.Equal(t, want, camera.Viewport)
	}

	steps := m.Scene().Steps()
	m.Scene().SetPaused(true)
	p.run(10)
	m.Scene().SetPaused(false)
	m.Scene().SetTimeScale(0.5)
	p.run(20)
	assert.Equal(t, steps+10, m.Scene().Steps())

	m.stepHook = func(ctx *script.Context) { ctx.Input().Held(input.KeyW) }
	p.run(4)
	assert.Contains(t, fmt.Sprint(m.Scene().Warnings()), "use an action")
}

func TestCorrectionsAreSmoothed(t *testing.T) {
	p, server := host(t, netplay.ServerOptions{Locals: 1})
	a := p.join(netplay.ClientOptions{})
	p.run(90)
	server.Input().Press(input.KeyA)
	var drawn, simulated, worstDrawn, worstSimulated float32
	for range 90 {
		p.run(1)
		x, y := a.Scene().DrawnMatrix(a.hero(0)).Translation().X, a.Scene().Local(a.hero(0)).Position.X
		worstDrawn, worstSimulated, drawn, simulated = max(worstDrawn, drawn-x), max(worstSimulated, simulated-y), x, y
	}
	assert.Greater(t, worstSimulated, float32(0.5), "a round trip's walk")
	assert.Less(t, worstDrawn, worstSimulated/3)
	assert.InDelta(t, simulated, drawn, 4.0/60)
}

func TestOnlyWhatIsConfirmedIsAnnounced(t *testing.T) {
	p, server := host(t, netplay.ServerOptions{Locals: 1})
	a := p.join(netplay.ClientOptions{})
	p.run(90)
	heard := map[*machine][]uint64{}
	for _, m := range p.machines {
		m.stepHook = func(ctx *script.Context) {
			if step := ctx.Scene().Steps(); multiplayer.InputOf(ctx, 0).Action("left").Held {
				multiplayer.WhenConfirmed(ctx, func(*script.Context) { heard[m] = append(heard[m], step) })
			}
		}
	}
	server.Input().Press(input.KeyA)
	p.run(20)
	server.Input().Release(input.KeyA) // which the client goes on guessing is held
	p.run(60)
	assert.Len(t, heard[server], 20)
	assert.Equal(t, heard[server], heard[a])
}

func TestADesyncNamesItsComponent(t *testing.T) {
	var reports []netplay.Desync
	p, _ := host(t, netplay.ServerOptions{OnDesync: func(d netplay.Desync) { reports = append(reports, d) }})
	a := p.join(netplay.ClientOptions{})
	a.flawAt = 100
	p.run(300)
	p.agrees(a, 1)
	require.Len(t, reports, 1)
	assert.EqualValues(t, 105, reports[0].Step)
	assert.Contains(t, reports[0].Difference, "Hero.Jumps: 100 != 0")
	assert.Zero(t, a.jumps(0))
}

func TestEveryoneChangesSceneTogetherAndAReplayFollows(t *testing.T) {
	var replay bytes.Buffer
	p, server := host(t, netplay.ServerOptions{Locals: 1, Record: &replay})
	a, b := p.join(netplay.ClientOptions{}), p.join(netplay.ClientOptions{})
	p.run(120)
	a.tap(input.KeyE)
	p.run(60)
	b.tap(input.KeySpace)
	p.run(90)
	for _, m := range p.machines {
		assert.NotEqual(t, ecs.None, m.Scene().ByName("second"))
		assert.Equal(t, ecs.None, m.Scene().ByName("first"))
		assert.Equal(t, 1, m.jumps(b.Client().Seat()))
	}
	p.agrees(a, 0)
	p.agrees(b, 0)
	seat := b.Client().Seat()
	require.NoError(t, server.Leave())

	viewer := newMachine(t, p.files)
	require.NoError(t, viewer.Verify(replay.Bytes()))
	assert.Equal(t, 1, viewer.jumps(seat))
	viewer.Seek(100)
	require.NoError(t, viewer.Frame())
	assert.NotEqual(t, ecs.None, viewer.Scene().ByName("first"))
	assert.EqualValues(t, 101, viewer.Replay().Step())

	viewer = newMachine(t, p.files)
	viewer.flawAt = 50
	assert.ErrorContains(t, viewer.Verify(replay.Bytes()), "went another way by step 60")
}

func TestOtherAssetsAreRefusedAndOtherLineEndsAreNot(t *testing.T) {
	p, _ := host(t, netplay.ServerOptions{})
	p.files = maps.Clone(p.files)
	p.files["assets/readme.txt"], p.files["assets/.DS_Store"] = &fstest.MapFile{Data: []byte("a\r\nb\r\n")}, &fstest.MapFile{}
	windows := p.join(netplay.ClientOptions{})
	p.files = maps.Clone(p.files)
	p.files["assets/mod.txt"] = &fstest.MapFile{}
	modded := p.join(netplay.ClientOptions{})
	p.run(90)
	p.agrees(windows, 0)
	assert.ErrorContains(t, modded.Err(), "your game's files differ")
	assert.Equal(t, netplay.Ended, modded.Phase())
}

func TestAClientComesBackToItsHero(t *testing.T) {
	p, _ := host(t, netplay.ServerOptions{})
	a := p.join(netplay.ClientOptions{})
	p.run(90)
	a.tap(input.KeySpace)
	p.run(30)
	a.conn.Cut()
	p.run(500)
	a.tap(input.KeySpace)
	p.run(60)
	p.agrees(a, 0)
	assert.Equal(t, 2, a.jumps(0))
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	p, server := host(t, netplay.ServerOptions{Locals: 1})
	p.hashes = nil
	p.join(netplay.ClientOptions{})
	hop := func() {
		for range 20 {
			server.tap(input.KeySpace)
			p.run(10)
		}
	}
	for range 10 {
		hop()
	}
	assert.Zero(t, testing.AllocsPerRun(2, hop))
}
