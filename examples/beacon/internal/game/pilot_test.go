package game

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

const second = 60 // frames

// pilot plays with a gamepad. It looks at the scene, and never writes to it.
type pilot struct {
	*enginetest.Game
	t *testing.T
}

// open starts the game as main does, at its title.
func open(t *testing.T, o engine.Options) pilot {
	o.Files = Files
	p := pilot{enginetest.New(t, o, Setup), t}
	p.Run(2)
	return p
}

// start opens the game and chooses Play.
func start(t *testing.T) pilot {
	p := open(t, engine.Options{})
	p.Tap(input.PadSouth)
	p.Run(second)
	return p
}

func (p pilot) level() *scene.Scene { return p.Engine().Scene() }
func (p pilot) run() Run            { return *ecs.Resource[Run](p.level().World()) }

func (p pilot) keeper() (scene.Character, math32.Vector3) {
	e, at := enginetest.Find[Keeper](p.Game)
	return enginetest.Get[scene.Character](p.Game, e), at
}

func (p pilot) at() math32.Vector3 {
	_, at := p.keeper()
	return at
}

// place is where the entity with an id is.
func (p pilot) place(id scene.ID) math32.Vector3 {
	e := p.level().ByID(id)
	require.NotEqual(p.t, ecs.None, e, "the level has no %q", id)
	return p.level().WorldMatrix(e).Translation()
}

func flat(v math32.Vector3) math32.Vector3 { return math32.Vec3(v.X, 0, v.Z) }

// walkTo makes for each entity in turn, over gaps and bars, and comes to rest at it.
func (p pilot) walkTo(ids ...scene.ID) {
	for _, id := range ids {
		p.walk(p.place(id))
	}
}

func (p pilot) walk(goal math32.Vector3) {
	p.t.Helper()
	for range 10 * second {
		body, at := p.keeper()
		way := flat(goal.Sub(at))
		if way.Length() < 0.35 && body.Grounded || p.run().Phase == Finished {
			p.Run(second / 4)
			return
		}
		if body.Grounded && p.mustJump(at, way.Normalize()) {
			p.Engine().Input().Press(input.PadSouth)
			p.Engine().Input().Release(input.PadSouth)
		}
		right := p.level().Camera().Rotation.Rotate(math32.Vec3(1, 0, 0))
		stick := math32.Vec2(way.Dot(right), way.Dot(up.Cross(right)))
		p.Tilt(1, input.PadLeftStick, stick.Normalize().Scale(min(1, 0.2+way.Length())))
	}
	require.Failf(p.t, "lost", "at %v on the way to %v, after %d falls", p.at(), goal, p.run().Falls)
}

// mustJump reports whether the ground ends just ahead, or something is in the way at the height of the knees.
func (p pilot) mustJump(at, way math32.Vector3) bool {
	e, _ := enginetest.Find[Keeper](p.Game)
	others := physics.QueryFilter{Ignore: p.level().BodyOf(e)}
	_, ground := p.level().Physics().CastRay(math32.Ray{Origin: at.AddScaled(way, 0.5), Direction: up.Neg()}, 2, others)
	_, blocked := p.level().Physics().CastRay(math32.Ray{Origin: at.AddScaled(up, -0.2), Direction: way}, 1.8, others)
	return !ground || blocked
}

// waitFor stands until a hammer has swung out of the way.
func (p pilot) waitFor(hammer scene.ID) {
	aside := func() float32 { return flat(p.place(hammer + "/head").Sub(p.place(hammer))).Length() }
	p.RunUntil(4*second, func() bool { return aside() < 1 })
	p.RunUntil(4*second, func() bool { return aside() > 1.5 })
}

// crossBridge goes from the start to the first checkpoint.
func (p pilot) crossBridge() { p.walkTo("ember", "ember-2", "checkpoint") }

// finish goes from the start to the lighthouse, by way of every ember. It calls look at each sight.
func (p pilot) finish(look func(sight string)) {
	p.crossBridge()
	look("bridge")
	p.walk(p.place("hammer-1").Sub(math32.Vec3(2, 0, 0)))
	p.waitFor("hammer-1")
	p.walkTo("ember-3")
	look("hammers")
	p.waitFor("hammer-2")
	p.walkTo("ember-4")
	p.waitFor("hammer-3")
	p.walkTo("checkpoint-2", "ember-5", "ember-6")
	look("stacks")
	p.walkTo("ember-7")
	p.walk(p.place("see-saw").Add(math32.Vec3(0, 0, 5.2)))
	p.walkTo("ember-8")
	look("see-saw")
	p.walkTo("ember-9", "lighthouse/door")
}
