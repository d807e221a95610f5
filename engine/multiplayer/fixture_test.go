package multiplayer_test

import (
	"errors"
	"log/slog"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/simnet"
)

var v3 = math32.Vec3

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type Hero struct {
	Jumps int
	Aim   float32
}

// Eye follows its parent's hero in frames, with a memory of its own.
type Eye struct{ Frames int }

// machine is one player's engine, and what its scripts have seen outside the simulation.
type machine struct {
	*engine.Engine
	*multiplayer.Session
	conn     *simnet.Conn
	flawAt   uint64
	served   bool
	stepHook func(*script.Context)
}

func (h *Hero) OnFixedUpdate(ctx *script.Context) {
	in, c := ctx.Input(), script.Edit[scene.Character](ctx)
	c.Walk, h.Aim = v3(4*in.ActionAxis("left", "right"), 0, 0), multiplayer.Value(ctx, "aim")
	if in.Action("jump").Pressed {
		c.Jump = 6
		h.Jumps++
	}
	if in.Action("door").Pressed {
		ctx.Fail(ctx.ChangeScene("assets/next.scene"))
	}
}

func (eye *Eye) OnLateUpdate(ctx *script.Context) {
	eye.Frames++
	script.Edit[scene.Transform](ctx).Position.Y += ctx.Delta()
}

func spawn(ctx *script.Context, seat int) ecs.Entity {
	s := ctx.Scene()
	hero := s.Spawn(scene.At(0, 0, 2*float32(seat)), scene.Character{AtFeet: true}, Hero{})
	ctx.Fail(s.World().SetParent(s.Spawn(scene.Camera{FieldOfView: 1 + float32(seat)/10}, Eye{}), hero))
	return hero
}

func floor(s *scene.Scene, name string) {
	s.Spawn(scene.At(0, -1, 0), scene.Name{Text: name}, scene.Collider{Shape: scene.ShapeBox, Size: v3(400, 2, 400)})
}

func newMachine(t *testing.T, files fstest.MapFS) *machine {
	m := &machine{Engine: must(engine.New(engine.Options{Files: files, Logger: slog.New(slog.DiscardHandler)}))}
	t.Cleanup(m.Close)
	m.Session = must(multiplayer.Use(m.Engine, multiplayer.Options{Name: "test", Spawn: spawn, Values: []string{"aim"}}))
	require.NoError(t, errors.Join(
		engine.Register[Hero](m.Engine, "Hero"), engine.Register[Eye](m.Engine, "Eye"), engine.AddSystem(m.Engine, m.system),
		m.Actions().Define(
			input.Action{Name: "left", Buttons: []input.Button{input.KeyA, input.PadLeftStickLeft}},
			input.Action{Name: "right", Buttons: []input.Button{input.KeyD, input.PadLeftStickRight}},
			input.Action{Name: "jump", Buttons: []input.Button{input.KeySpace, input.PadSouth}},
			input.Action{Name: "door", Buttons: []input.Button{input.KeyE}},
			input.Action{Name: "p2.jump", Buttons: []input.Button{input.KeyEnter}},
		),
	))
	floor(m.Scene(), "first")
	for i := range 12 {
		m.Scene().Spawn(scene.At(3+float32(i/4), 0.3, 2*float32(i%4)), scene.Collider{Shape: scene.ShapeSphere, Radius: 0.3}, scene.Body{Mass: 2})
	}
	return m
}

func (m *machine) system(s *scene.Scene) script.System {
	heroes := ecs.NewQuery1(s.World(), ecs.Write[Hero]())
	return script.System{FixedUpdate: func(ctx *script.Context) {
		for _, h := range heroes.All() {
			if s.Steps() == m.flawAt {
				h.Jumps += 100
			}
		}
		if m.stepHook != nil {
			m.stepHook(ctx)
		}
	}}
}

func (*Hero) OnUpdate(ctx *script.Context) {
	multiplayer.SetValue(ctx, "aim", 10+float32(multiplayer.Seat(ctx)))
}

func (m *machine) hero(seat int) ecs.Entity {
	for e, row := range ecs.NewQuery2(m.Scene().World(), ecs.Read[Hero](), ecs.Read[multiplayer.Owner]()).All() {
		if row.B.Seat == seat {
			return e
		}
	}
	return ecs.None
}

func (m *machine) jumps(seat int) int {
	h, _ := scene.Get[Hero](m.Scene(), m.hero(seat))
	return h.Jumps
}

func (m *machine) tap(b input.Button) {
	m.Input().Press(b)
	m.Input().Release(b)
}

const tick = time.Second / 60

var bad = simnet.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.1}

type party struct {
	t        *testing.T
	files    fstest.MapFS
	network  *simnet.Network
	machines []*machine
	hashes   map[uint64]uint64
}

func host(t *testing.T, o netplay.ServerOptions) (*party, *machine) {
	p := &party{t: t, network: simnet.New(1, bad), hashes: map[uint64]uint64{}, files: fstest.MapFS{"assets/readme.txt": {Data: []byte("a\nb\n")}}}
	level := must(newMachine(t, p.files).NewScene(scene.Options{}))
	floor(level, "second")
	p.files["assets/next.scene"] = &fstest.MapFile{Data: must(level.Marshal("assets/next.scene"))}
	m := newMachine(t, p.files)
	o.Listener, m.served = p.network, o.Locals == 0
	require.NoError(t, m.Session.Host(o))
	p.machines = append(p.machines, m)
	return p, m
}

func (p *party) join(o netplay.ClientOptions) *machine {
	m := newMachine(p.t, p.files)
	o.Dial = func() netplay.Conn {
		m.conn = p.network.Dial().(*simnet.Conn)
		return m.conn
	}
	require.NoError(p.t, m.Join(o))
	p.machines = append(p.machines, m)
	return m
}

func (p *party) run(frames int) {
	for range frames {
		p.network.Advance(tick)
		for _, m := range p.machines {
			advance := m.Advance
			if m.served {
				advance = m.Serve
			}
			if err := advance(tick.Seconds()); err != nil {
				p.t.Fatal(err)
			}
		}
		if server := p.machines[0].Server(); server != nil && p.hashes != nil {
			step, hash := server.Checked()
			p.hashes[step] = hash
		}
	}
}

func (p *party) agrees(m *machine, desyncs int) {
	p.t.Helper()
	require.NoError(p.t, m.Err())
	step, hash := m.Client().Checked()
	require.InDelta(p.t, p.machines[0].Server().Stats().Step, step, 45)
	require.Equal(p.t, p.hashes[step], hash)
	require.Equal(p.t, desyncs, m.Client().Stats().Desyncs)
	require.Empty(p.t, m.Scene().Warnings())
}
