package main

import (
	"errors"
	"log/slog"
	"math/rand/v2"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

const yardSide = 20 // metres

// Pusher walks its character by its player's stick, and jumps.
type Pusher struct{}

// OnFixedUpdate reads the actions of the entity's owner.
func (*Pusher) OnFixedUpdate(ctx *script.Context) {
	c, way := script.Edit[scene.Character](ctx), ctx.Input().ActionVector("left", "right", "back", "forward")
	if c.Walk = math32.Vec3(way.X, 0, -way.Y).Scale(5); c.Grounded && ctx.Input().Action("jump").Pressed {
		c.Jump = 5
	}
}

// machine is the server, or one player's.
type machine struct {
	*engine.Engine
	session *multiplayer.Session
	hashes  map[uint64]uint64 // of the confirmed steps that were checked
}

func newMachine(players int, logger *slog.Logger) (*machine, error) {
	e, err := engine.New(engine.Options{Logger: logger, Scene: scene.Options{Physics: physics.Options{NoSleep: true}}})
	if err != nil {
		return nil, err
	}
	m := &machine{Engine: e, hashes: map[uint64]uint64{}}
	m.session, err = multiplayer.Use(e, multiplayer.Options{Name: "netstress", Players: players, Assets: []string{}, Spawn: spawn})
	return m, errors.Join(err, engine.Register[Pusher](e, "Pusher"), e.Actions().Define(
		input.Action{Name: "left", Buttons: []input.Button{input.PadLeftStickLeft}},
		input.Action{Name: "right", Buttons: []input.Button{input.PadLeftStickRight}},
		input.Action{Name: "back", Buttons: []input.Button{input.PadLeftStickDown}},
		input.Action{Name: "forward", Buttons: []input.Button{input.PadLeftStickUp}},
		input.Action{Name: "jump", Buttons: []input.Button{input.PadSouth}},
	))
}

func spawn(ctx *script.Context, seat int) ecs.Entity {
	return ctx.Scene().Spawn(scene.At(float32(2*(seat%8)-7), 4, float32(2*(seat/8)-7)), scene.Character{}, Pusher{})
}

// buildYard fills a walled yard with crates and balls, which never sleep.
func buildYard(s *scene.Scene, bodies int, random *rand.Rand) {
	const half, across = yardSide / 2, 18
	s.Spawn(scene.At(0, -1, 0), scene.Collider{Shape: scene.ShapeBox, Size: math32.Vec3(yardSide+4, 2, yardSide+4)})
	for _, side := range []float32{-half - 1, half + 1} {
		s.Spawn(scene.At(side, 10, 0), scene.Collider{Shape: scene.ShapeBox, Size: math32.Vec3(2, 20, yardSide+4)})
		s.Spawn(scene.At(0, 10, side), scene.Collider{Shape: scene.ShapeBox, Size: math32.Vec3(yardSide+4, 20, 2)})
	}
	for i := range bodies {
		shape := scene.Collider{Shape: scene.ShapeBox, Size: math32.Vec3(0.7, 0.7, 0.7)}
		if i%2 == 1 {
			shape = scene.Collider{Shape: scene.ShapeSphere, Radius: 0.35}
		}
		x, z := float32(i%across)-across/2+0.2*random.Float32(), float32(i/across%across)-across/2+0.2*random.Float32()
		s.Spawn(scene.At(x, 0.4+float32(i/across/across), z), shape, scene.Body{Mass: 3})
	}
}

// bot is a player whose stick never rests, which is the most to send and the hardest to guess.
type bot struct {
	*machine
	random        *rand.Rand
	heading, turn float32
}

func (b *bot) steer() {
	if b.random.IntN(30) == 0 {
		b.turn = 0.2 * (b.random.Float32() - 0.5)
	}
	b.heading += b.turn
	sin, cos := math32.Sincos(b.heading)
	in := b.Input()
	for button, value := range [...]float32{-cos, cos, -sin, sin} {
		in.SetPadButton(1, stick[button], max(value, 0))
	}
	if b.random.IntN(90) == 0 {
		in.Press(input.PadSouth)
		in.Release(input.PadSouth)
	}
}

var stick = [...]input.Button{input.PadLeftStickLeft, input.PadLeftStickRight, input.PadLeftStickDown, input.PadLeftStickUp}
