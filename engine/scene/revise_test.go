package scene_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/scenetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// trigger spawns a large sensor at the origin that listens.
func (r rig) trigger() {
	scenetest.Bodies(r.Scene).Listen(r.Spawn(scene.Collider{Shape: scene.ShapeSphere, Radius: 20, Sensor: true}), physics.ListenTouch)
}

// quietly steps, and requires that no contact begins or ends.
func (r rig) quietly(n int) {
	r.t.Helper()
	for range n {
		r.steps(1)
		require.Empty(r.t, r.Physics().Contacts())
	}
}

func TestAChangedBodyIsWhatANewOneWouldBe(t *testing.T) {
	for seed := range uint64(20) {
		r, random := newRig(t), rand.New(rand.NewPCG(seed, 2))
		size := func() float32 { return 0.5 + random.Float32() }
		collider := func() scene.Collider {
			return scene.Collider{
				Shape: scene.Shape(random.IntN(5)), Radius: size(), Sensor: random.IntN(3) == 0,
				Surface: physics.Surface{Friction: opt.Float(size())}, Filter: physics.Filter{Mask: opt.Of(physics.Layers(random.IntN(9)))},
			}
		}
		e, part := r.Spawn(scene.Collider{}, scene.Body{Velocity: vec(1, 2, 3)}), ecs.None
		handle := r.BodyOf(e)
		for range 40 {
			for range 1 + random.IntN(3) {
				switch random.IntN(7) {
				case 0:
					r.transform(e).Scale = vec(1, 1, 1).Scale(size())
				case 1:
					*scene.Edit[scene.Collider](r.Scene, e) = collider()
				case 2:
					r.body(e).Density = float32(random.IntN(3)) * 300
				case 3:
					r.body(e).Mass = float32(random.IntN(2)) * size()
				case 4:
					r.body(e).Motion = physics.Motion(random.IntN(3))
				case 5:
					r.transform(e).Position.X = size()
				default:
					if !r.Destroy(part) {
						part = r.under(e, scene.At(size(), 1, 0), collider())
					}
				}
			}
			fresh := newRig(t)
			twin := fresh.Spawn(*r.transform(e), *scene.Edit[scene.Collider](r.Scene, e), *r.body(e))
			if c, ok := scene.Get[scene.Collider](r.Scene, part); ok {
				fresh.under(twin, *r.transform(part), c)
			}
			require.NoError(t, r.Sync())
			require.Equal(t, handle, r.BodyOf(e), "seed %d", seed)

			// An impulse off the centre shows the inertia, and a step the rest.
			for s, body := range map[rig]physics.Body{r: handle, fresh: fresh.BodyOf(twin)} {
				state, _ := s.Physics().BodyState(body)
				require.NoError(t, s.Physics().ApplyImpulseAt(body, vec(0, 0.1, 0.1).Scale(state.Mass), state.Position.Add(vec(0.3, 0, 0))))
			}
			driven := r.body(e).Motion == physics.Kinematic
			r.steps(1)
			fresh.steps(1)
			got, _ := r.Physics().BodyState(handle)
			want, _ := fresh.Physics().BodyState(fresh.BodyOf(twin))
			if !driven {
				near(t, want.CenterOfMass, got.CenterOfMass, 1e-3)
				near(t, want.Velocity, got.Velocity, 1e-3)
				near(t, want.Spin, got.Spin, 1e-3)
			}
			assert.Equal(t, want.Shape.Bounds(), got.Shape.Bounds())
			settings := func(s physics.BodyState) []any {
				return []any{s.Mass, s.Motion, s.Surface, s.Filter, s.Sensor, s.Listen}
			}
			require.Equal(t, settings(want), settings(got), "seed %d", seed)
		}
	}
}

func TestAGrowingBodyKeepsItsContactsAndItsAnchorFollows(t *testing.T) {
	r := newRig(t)
	r.trigger()
	e := r.Spawn(scene.At(0, -1, 0), scene.Collider{}, scene.Body{},
		scene.Joint{Kind: physics.JointBall, Anchor: vec(0, 1, 0), AnchorA: opt.Of(vec(0, 0, 0))})
	r.steps(1)
	require.Len(t, r.Physics().Contacts(), 1)
	joint := r.JointOf(e)
	r.body(e).Density = 5
	r.quietly(1)
	assert.Equal(t, joint, r.JointOf(e))
	for n := range 20 {
		r.transform(e).Scale = vec(1, 1, 1).Scale(1 + float32(n+1)/20)
		r.quietly(1)
	}
	r.quietly(60)
	near(t, vec(0, -2, 0), r.at(e), 0.03)
}

func TestAChangeThatIsRefusedTakesTheBodyUntilItIsMended(t *testing.T) {
	r := newRig(t)
	e, walker := r.Spawn(scene.Collider{Shape: scene.ShapeMesh}, scene.Body{Motion: physics.Static}), r.Spawn(scene.At(9, 0, 0), scene.Character{})
	r.steps(1)
	handle := r.BodyOf(e)
	*r.body(e), *scene.Edit[scene.Collider](r.Scene, e) = scene.Body{Mass: 1}, scene.Collider{}
	require.Equal(t, handle, r.BodyOf(e), "it ceases to be a mesh as it becomes dynamic")

	for e, field := range map[ecs.Entity]func() *float32{
		e:      func() *float32 { return &r.body(e).Density },
		walker: func() *float32 { return &r.character(walker).Height },
	} {
		*field() = math32.NaN()
		require.ErrorContains(t, r.Sync(), "entity "+e.String()+": ")
		assert.Equal(t, 1, r.Physics().Stats().Bodies)
		*field() = 1
		r.steps(1)
		assert.NotZero(t, r.BodyOf(e))
	}
}

func TestACharacterCrouchesOnItsFeetAndStandsWhenThereIsRoom(t *testing.T) {
	r := newRig(t)
	r.floor()
	r.trigger()
	r.Spawn(scene.Transform{Position: vec(2, 1.7, 0), Scale: vec(2, 1, 2)}, scene.Collider{})
	e := r.Spawn(scene.At(0, 0.9, 0), scene.Character{})
	r.steps(5)
	handle := r.BodyOf(e)
	is := func(at math32.Vector3, cramped bool) {
		t.Helper()
		near(t, at, r.at(e), 0.03)
		assert.True(t, r.character(e).Grounded)
		assert.Equal(t, cramped, r.character(e).Cramped)
		assert.Equal(t, handle, r.BodyOf(e))
	}
	r.character(e).Height, r.character(e).Mass = 1, opt.Float(50)
	r.quietly(1)
	is(vec(0, 0.5, 0), false)
	r.character(e).Walk.X = 2
	r.quietly(60)
	r.character(e).Height = 0
	r.quietly(1)
	is(vec(2+2.0/60, 0.5, 0), true)
	r.quietly(59)
	is(vec(4, 0.9, 0), false)

	r.character(e).Height, r.character(e).StepHeight, r.character(e).Walk.X = 1, opt.Float(0.1), 0
	r.steps(1)
	near(t, vec(4, 0.5, 0), r.at(e), 0.03)
}

func TestACharacterShowsAnImpulseAtOnce(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(scene.Character{Mass: opt.Float(10), GravityScale: opt.Float(0), Walk: vec(0, 0, 1)})
	r.steps(1)
	require.NoError(t, r.Physics().ApplyImpulse(r.BodyOf(e), vec(30, 0, 0)))
	c, _ := scene.Get[scene.Character](r.Scene, e)
	near(t, vec(3, 0, 1), c.Velocity, 1e-4)
	r.steps(2)
	near(t, vec(3, 0, 1), r.character(e).Velocity, 1e-3)

	handle := r.BodyOf(e)
	r.character(e).Velocity = vec(1, 0, 0)
	require.NoError(t, r.Physics().ApplyImpulse(handle, vec(30, 0, 0)))
	r.steps(1)
	near(t, vec(4, 0, 0), r.character(e).Velocity, 1e-3)
}
