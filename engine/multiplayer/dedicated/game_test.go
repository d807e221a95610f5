package dedicated_test

import (
	"errors"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// The game is a walled yard in which four characters push balls about. Five times a second the
// oldest ball is destroyed and another thrown in, so that bodies stay awake and entities come and go.
const (
	balls      = 12
	throwEvery = 12 // steps
)

var v3 = math32.Vec3

type (
	Hero struct{}
	Ball struct {
		Until uint64 // the step in which it is destroyed
		Thud  library.Sound
	}
	Thrower struct{ Thud library.Sound }
	// Trap has the server's room go wrong at a step.
	Trap struct {
		Step uint64
		How  string
	}
)

func (*Hero) OnFixedUpdate(ctx *script.Context) {
	in, c := ctx.Input(), script.Edit[scene.Character](ctx)
	c.Walk = v3(4*in.ActionAxis("left", "right"), 0, 4*in.ActionAxis("up", "down"))
	if in.Action("jump").Pressed && script.Edit[scene.Transform](ctx).Position.Y < 0.5 {
		c.Jump = 5
	}
}

func (b *Ball) OnFixedUpdate(ctx *script.Context) {
	if ctx.Scene().Steps() >= b.Until {
		ctx.Scene().Destroy(ctx.Entity())
	}
}

func (b *Ball) OnCollisionEnter(ctx *script.Context, _ script.Collision) {
	ctx.PlaySound(b.Thud, audio.PlayOptions{})
}

func (t *Thrower) OnFixedUpdate(ctx *script.Context) {
	if s := ctx.Scene(); s.Steps()%throwEvery == 0 {
		s.Spawn(scene.At(ctx.Random().Float32()-0.5, 3, ctx.Random().Float32()-0.5), scene.Model{Asset: library.Box},
			scene.Collider{Shape: scene.ShapeSphere, Radius: 0.4}, scene.Body{Mass: 2}, Ball{s.Steps() + balls*throwEvery, t.Thud},
			scene.SoundSource{Sound: t.Thud, Playing: true})
		s.Spawn(Ball{Until: s.Steps() + 2})                       // with a handler, and no body
		*s.Lines() = append(*s.Lines(), make(render.Lines, 8)...) // which no frame will show
	}
}

func (t *Trap) OnFixedUpdate(ctx *script.Context) {
	switch {
	case ctx.Scene().Steps() != t.Step:
	case t.How == "panic":
		panic("the trap has sprung")
	case t.How == "fail":
		ctx.Fail(errors.New("the trap has sprung"))
	case t.How == "quit":
		ctx.Quit()
	}
}

func spawnHero(ctx *script.Context, seat int) ecs.Entity {
	return ctx.Scene().Spawn(scene.At(float32(2*seat-3), 0, 3), scene.Character{AtFeet: true}, Hero{})
}

func setUp(e *engine.Engine, room string) (*multiplayer.Session, error) {
	session, err := multiplayer.Use(e, multiplayer.Options{Name: "yard", Spawn: spawnHero})
	err = errors.Join(err,
		engine.Register[Hero](e, "Hero"), engine.Register[Ball](e, "Ball"), engine.Register[Thrower](e, "Thrower"), engine.Register[Trap](e, "Trap"))
	for name, key := range []input.Button{input.KeyA, input.KeyD, input.KeyW, input.KeyS, input.KeySpace} {
		err = errors.Join(err, e.Actions().Define(input.Action{Name: []string{"left", "right", "up", "down", "jump"}[name], Buttons: []input.Button{key}}))
	}
	thud, missing := e.Assets().LoadSound("assets/thud.wav")
	if err = errors.Join(err, missing); err != nil {
		return nil, err
	}
	s := e.Scene()
	s.Spawn(scene.At(0, -1, 0), scene.Collider{Shape: scene.ShapeBox, Size: v3(12, 2, 12)}, Thrower{thud})
	for _, side := range []float32{-5, 5} {
		s.Spawn(scene.At(side, 3, 0), scene.Collider{Shape: scene.ShapeBox, Size: v3(1, 6, 12)})
		s.Spawn(scene.At(0, 3, side), scene.Collider{Shape: scene.ShapeBox, Size: v3(12, 6, 1)})
	}
	switch room {
	case "panic", "fail", "quit":
		s.Spawn(Trap{30, room})
	}
	return session, nil
}
