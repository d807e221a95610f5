package script_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// toucher keeps the contacts that begin and end.
type toucher struct {
	Entered, Exited []script.Collision
	Then            func(*script.Context) `ecs:"shared"` // after an Enter
}

func (t *toucher) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
	hit.Points = slices.Clone(hit.Points)
	t.Entered = append(t.Entered, hit)
	call(t.Then, ctx)
}

func (t *toucher) OnCollisionExit(_ *script.Context, hit script.Collision) {
	t.Exited = append(t.Exited, hit)
}

// leaner handles only Stay.
type leaner struct {
	Stays   int
	Impulse float32
}

func (l *leaner) OnCollisionStay(_ *script.Context, hit script.Collision) {
	l.Stays++
	l.Impulse = hit.Impulse
}

func get[T any](s *scene.Scene, e ecs.Entity) T {
	value, _ := scene.Get[T](s, e)
	return value
}

// floor spawns one whose top is at y = 0.
func floor(s *scene.Scene, scripts ...any) ecs.Entity {
	return s.Spawn(append(scripts, scene.At(0, -0.5, 0), scene.Collider{Shape: scene.ShapeBox, Size: math32.Vec3(100, 1, 100)})...)
}

func TestBothSidesSeeALandingFromWhereTheyAre(t *testing.T) {
	g, s, _ := play(t)
	ground := floor(s, toucher{})
	ball := s.Spawn(scene.At(3, 1, 4), scene.Collider{Shape: scene.ShapeSphere}, scene.Body{}, toucher{})
	g.Run(60)

	above, below := get[toucher](s, ball), get[toucher](s, ground)
	require.Len(t, above.Entered, 1)
	require.Len(t, below.Entered, 1)
	assert.Empty(t, above.Exited)
	up, down := above.Entered[0], below.Entered[0]
	assert.Equal(t, []ecs.Entity{ground, ball}, []ecs.Entity{up.Other, down.Other})
	assert.InDelta(t, 1, up.Normal.Y, 1e-4)
	assert.InDelta(t, -1, down.Normal.Y, 1e-4)
	assert.InDelta(t, math32.Sqrt(2*9.81*0.5), up.Speed, 0.25, "after a fall of half a metre")
	assert.Equal(t, up.Speed, down.Speed)
	assert.Positive(t, up.Impulse)
	assert.Equal(t, up.Impulse, down.Impulse)
	require.Len(t, up.Points, 1)
	assert.InDelta(t, 0, up.Points[0].Distance(math32.Vec3(3, 0, 4)), 0.06)
}

func TestStayCarriesTheWeightUntilTheBodySleeps(t *testing.T) {
	g, s, _ := play(t)
	floor(s)
	cube := s.Spawn(scene.At(0, 0.5, 0), scene.Collider{}, scene.Body{Mass: 3}, leaner{})
	g.RunUntil(300, func() bool { return get[leaner](s, cube).Stays > 0 && s.Physics().Stats().Awake == 0 })
	asleep := get[leaner](s, cube)
	assert.InEpsilon(t, 3*9.81/60, asleep.Impulse, 0.03, "m g dt")
	g.Run(10)
	assert.Equal(t, asleep, get[leaner](s, cube))
}

func TestABodyIsListenedToExactlyWhileAScriptHandlesItsCollisions(t *testing.T) {
	g, s, _ := play(t)
	floor(s)
	cube := s.Spawn(scene.At(0, 0.5, 0), scene.Collider{}, scene.Body{}, witness{})
	for range 5 {
		g.Run(1)
		assert.Empty(t, s.Physics().Contacts())
	}

	s.World().Add(cube, toucher{})
	g.Run(3)
	assert.Len(t, get[toucher](s, cube).Entered, 1, "listening in mid-contact")
	assert.Equal(t, 1, s.Physics().Stats().Touching)
	assert.Empty(t, s.Physics().Contacts(), "nothing handles Stay")

	s.World().Add(cube, scene.Collider{Shape: scene.ShapeSphere})
	g.Run(3)
	assert.Len(t, get[toucher](s, cube).Exited, 1, "the old collider")
	assert.Len(t, get[toucher](s, cube).Entered, 2, "the new one")

	ecs.StoreOf[toucher](s.World()).Remove(cube)
	g.Run(1)
	assert.Zero(t, s.Physics().Stats().Touching)
}

func TestAnExitNamesThePartOfItsEnterAfterThePartsAreRenumbered(t *testing.T) {
	g, s, _ := play(t)
	ground := floor(s, toucher{})
	table := s.Spawn(scene.At(0, 2.5, 0), scene.Body{})
	top, leg := s.Spawn(scene.Collider{}), s.Spawn(scene.At(0, -2, 0), scene.Collider{}, toucher{})
	require.NoError(t, s.World().SetParent(top, table))
	require.NoError(t, s.World().SetParent(leg, table))
	g.Run(5)
	s.Destroy(top)
	g.Run(5)
	scene.Edit[scene.Collider](s, leg).Shape = scene.ShapeSphere
	g.Run(5)
	assert.Empty(t, get[toucher](s, ground).Exited)

	scene.Edit[scene.Transform](s, table).Position.Y = 9
	g.Run(2)
	below, above := get[toucher](s, ground), get[toucher](s, leg)
	require.Equal(t, []int{1, 1, 1, 1}, []int{len(below.Entered), len(below.Exited), len(above.Entered), len(above.Exited)})
	assert.Equal(t, []ecs.Entity{table, leg, ground}, []ecs.Entity{below.Exited[0].Other, below.Exited[0].OtherPart, below.Exited[0].Part})
}

func TestASensorWithNoHandlerMakesNoEvents(t *testing.T) {
	g, s, _ := play(t)
	s.Spawn(scene.Collider{}, scene.Body{GravityScale: opt.Float(0)})
	born, turned := s.Spawn(scene.Collider{Sensor: true}, witness{}), s.Spawn(scene.At(0, 1, 0), scene.Collider{})
	for frame := range 6 {
		if frame == 2 {
			scene.Edit[scene.Collider](s, turned).Sensor = true
			scene.Edit[scene.Transform](s, turned).Position.Y = 0.5
		}
		g.Run(1)
		assert.Empty(t, s.Physics().Contacts())
	}
	s.World().Add(born, toucher{})
	g.Run(2)
	assert.NotEmpty(t, get[toucher](s, born).Entered, "it overlapped all along")
}

func TestACoinDestroysItselfAndThePlayerGetsBothEvents(t *testing.T) {
	g, s, _ := play(t)
	vanish := func(ctx *script.Context) {
		ctx.Scene().Destroy(ctx.Entity())
		ctx.Scene().Spawn(scene.At(50, 0, 0), scene.Collider{}, toucher{})
	}
	coin := s.Spawn(scene.At(2, 0, 0), scene.Collider{Sensor: true}, toucher{Then: vanish})
	player := s.Spawn(scene.Collider{}, scene.Body{Velocity: math32.Vec3(4, 0, 0), GravityScale: opt.Float(0)}, toucher{})
	g.Run(60)

	seen := get[toucher](s, player)
	require.Len(t, seen.Entered, 1)
	require.Len(t, seen.Exited, 1)
	assert.True(t, seen.Entered[0].Sensor)
	assert.Equal(t, []ecs.Entity{coin, coin}, []ecs.Entity{seen.Entered[0].Other, seen.Exited[0].Other})
	assert.False(t, s.World().Alive(coin))
	assert.InDelta(t, 4, get[scene.Transform](s, player).Position.X, 1e-3, "a sensor stops nothing")
}

func TestAListeningFloorHearsOfEveryCube(t *testing.T) {
	g, s, _ := play(t)
	ground := floor(s, toucher{})
	for i := range 500 {
		s.Spawn(scene.At(float32(i%25*2-25), 0.55, float32(i/25*2-20)), scene.Collider{}, scene.Body{})
	}
	g.Run(20)
	assert.Len(t, get[toucher](s, ground).Entered, 500)
}

func TestAScriptMayCloseItsSceneInACollision(t *testing.T) {
	g, s, _ := play(t)
	calls := 0
	floor(s, toucher{Then: func(ctx *script.Context) {
		calls++
		ctx.Scene().Close()
	}})
	s.Spawn(scene.At(0, 0.5, 0), scene.Collider{}, scene.Body{})
	s.Spawn(scene.At(3, 0.5, 0), scene.Collider{}, scene.Body{})
	assert.ErrorContains(t, g.Engine().Advance(10.0/60), "the running scene is closed")
	assert.Equal(t, 1, calls)
	assert.Zero(t, s.World().Len())
}

func TestAScriptPushesItsBodyInTheFrameItIsSpawned(t *testing.T) {
	g, s, _ := play(t)
	e := s.Spawn(scene.Collider{}, scene.Body{Mass: 2}, actor{Start: func(ctx *script.Context) {
		ctx.Fail(ctx.Physics().ApplyImpulse(ctx.Body(), math32.Vec3(6, 0, 0)))
	}})
	g.Run(1)
	assert.InDelta(t, 3, get[scene.Body](s, e).Velocity.X, 1e-4)
}
