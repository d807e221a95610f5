// These tests play a game that uses all that a snapshot must hold.
package rollbacktest

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

var vec = math32.Vec3

// tally is the engine's resource, and score the scene's.
type (
	tally struct{ Starts, Destroys int }
	score struct {
		Enters, Exits, Breaks int
		Pings                 map[ecs.Entity]int
		Log                   []uint64
	}
)

type ping struct {
	From ecs.Entity
	Path []int
}

// crate counts what it hears.
type crate struct{ touching, stays int }

func (c *crate) OnStart(ctx *script.Context)   { script.Resource[tally](ctx).Starts++ }
func (c *crate) OnDestroy(ctx *script.Context) { script.Resource[tally](ctx).Destroys++ }

func (c *crate) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	c.touching++
	script.Resource[score](ctx).Enters++
	script.Send(ctx, hit.Other, ping{From: hit.Part})
}

func (c *crate) OnCollisionStay(*script.Context, script.Collision) { c.stays++ }

func (c *crate) OnCollisionExit(ctx *script.Context, _ script.Collision) {
	c.touching--
	script.Resource[score](ctx).Exits++
}

func (c *crate) OnPing(ctx *script.Context, p ping) {
	script.Resource[score](ctx).Pings[p.From] += 1 + len(p.Path)
}

func (c *crate) OnJointBreak(ctx *script.Context, _ script.JointBreak) {
	script.Resource[score](ctx).Breaks++
}

// meddler changes the scene at random in every step.
type meddler struct {
	Made []ecs.Entity
	Rock library.Model
}

func (m *meddler) OnFixedUpdate(ctx *script.Context) {
	s, random := ctx.Scene(), ctx.Random()
	m.Made = slices.DeleteFunc(m.Made, func(e ecs.Entity) bool { return !s.World().Alive(e) })
	between := func(low, high float32) float32 { return low + float32((high-low)*random.Float32()) }
	spawn := func(components ...any) ecs.Entity {
		e := s.Spawn(append(components, scene.At(between(-2, 2), between(1, 3), between(-2, 2)), crate{})...)
		m.Made = append(m.Made, e)
		return e
	}
	if len(m.Made) < 4 {
		spawn(scene.Collider{}, scene.Body{})
		return
	}
	e, other := m.Made[random.IntN(len(m.Made))], m.Made[random.IntN(len(m.Made))]
	_, moves := scene.Get[scene.Body](s, e)
	_, otherMoves := scene.Get[scene.Body](s, other)
	log := &script.Resource[score](ctx).Log
	*log = append((*log)[:len(*log)%7], s.Steps())
	switch random.IntN(14) {
	case 0:
		spawn(scene.Collider{Model: m.Rock}, scene.Body{Spin: vec(1, 2, 3)})
	case 1:
		whole := spawn(scene.Collider{Shape: scene.ShapeSphere}, scene.Body{})
		ctx.Fail(s.World().SetParent(s.Spawn(scene.At(0.7, 0, 0), scene.Collider{}, crate{}), whole))
	case 2:
		spawn(scene.Character{Walk: vec(between(-1, 1), 0, 0), Jump: 3})
	case 3:
		spawn(scene.Collider{Sensor: true}, scene.Body{Motion: physics.Kinematic})
	case 4:
		spawn(scene.Collider{}, scene.Body{}, scene.Disabled{})
	case 5, 6:
		s.Destroy(e)
	case 7:
		s.SetEnabled(e, !s.Enabled(e))
	case 8:
		if moves && otherMoves && e != other {
			s.World().Add(e, scene.Joint{Kind: physics.JointBall, A: other, BreakForce: between(1e3, 1e5)})
		}
	case 9:
		scene.Edit[scene.Transform](s, e).Position.Y += 0.5
	case 10:
		scene.Edit[scene.Transform](s, e).Scale.X = between(0.5, 1.5)
	case 11:
		if c := scene.Edit[scene.Character](s, e); c != nil {
			c.Height, c.Jump = between(1, 2), 2
		}
	case 12:
		if body := s.BodyOf(e); body != 0 && moves {
			_ = ctx.Physics().ApplyImpulse(body, vec(between(-900, 900), 900, 0)) // refused for a kinematic one
		}
	case 13:
		s.SetTimeScale(float64(between(0.5, 2)))
	}
}

// newGame returns one with its types and assets, and an empty scene.
func newGame(t testing.TB) (*enginetest.Game, library.Model, library.Model) {
	var rock, ground library.Model
	g := enginetest.New(t, engine.Options{Logger: slog.New(slog.DiscardHandler)}, func(e *engine.Engine) (err error) {
		engine.SetResource(e, tally{})
		for range rand.IntN(4) { // so that handles differ between games
			_, _ = e.Assets().AddPBR(asset.Material{})
		}
		if rock, err = e.Assets().AddModel(asset.NewModel(asset.Primitive{Mesh: asset.NewSphere(asset.SphereOptions{})})); err != nil {
			return err
		}
		ground, err = e.Assets().AddModel(asset.NewModel(asset.Primitive{Mesh: terrain()}))
		return errors.Join(err, e.Assets().SetName(rock, "rock"),
			engine.Register[crate](e, "crate"), engine.Register[meddler](e, "meddler"), engine.Register[score](e, "score"))
	})
	return g, rock, ground
}

// terrain has 12,800 triangles.
func terrain() *asset.Mesh {
	const cells = 80
	var mesh asset.Mesh
	for v := range uint32((cells + 1) * (cells + 1)) {
		i, j := v/(cells+1), v%(cells+1)
		mesh.Positions = append(mesh.Positions, vec(float32(i)-cells/2, float32(i*j%5)/32, float32(j)-cells/2))
		if i < cells && j < cells {
			mesh.Indices = append(mesh.Indices, v, v+1, v+cells+1, v+1, v+cells+2, v+cells+1)
		}
	}
	return &mesh
}

func startGame(t testing.TB, seed uint64) *enginetest.Game {
	g, rock, ground := newGame(t)
	s := g.Engine().Scene()
	s.SeedRandom(seed)
	ecs.SetResource(s.World(), score{Pings: map[ecs.Entity]int{}})
	s.Spawn(scene.Collider{Shape: scene.ShapeMesh, Model: ground})
	s.Spawn(meddler{Rock: rock})
	return g
}

func hash(t testing.TB, g *enginetest.Game) uint64 {
	t.Helper()
	h, err := g.Engine().Scene().Hash()
	require.NoError(t, err)
	return h
}

func snapshot(t testing.TB, g *enginetest.Game) *scene.Snapshot {
	t.Helper()
	var s scene.Snapshot
	require.NoError(t, g.Engine().Scene().Snapshot(&s))
	return &s
}

func step(t testing.TB, g *enginetest.Game, steps int) {
	t.Helper()
	for range steps {
		require.NoError(t, g.Engine().Step())
	}
}
