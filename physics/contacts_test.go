package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

const (
	enter, stay, exit = physics.Enter, physics.Stay, physics.Exit
	touch             = physics.ListenTouch
)

type happened = []physics.ContactKind

func TestAnEnterDescribesTheContact(t *testing.T) {
	r := newRig(t, physics.Options{})
	cube := r.add(options{Shape: unitCube, Mass: 2, Position: v3(3, 1.3, 4), Listen: physics.ListenStay, User: 7})
	floor := r.floor()
	r.step(50)
	events := r.take()
	first, last := events[0], events[len(events)-1]
	assert.Equal(t, enter, first.Kind)
	assert.InDelta(t, 24, first.step, 1.5, "it falls 0.8 m in 0.4 s")
	assert.Equal(t, []physics.Body{cube, floor, floor}, []physics.Body{first.A, first.B, first.Other(cube)})
	assert.EqualValues(t, 7, first.UserA)
	near(t, v3(0, -1, 0), first.Normal, 1e-5)
	assert.InDelta(t, 2*4, first.Impulse, 0.8, "it stops 2 kg at 4 m/s")

	assert.Len(t, events, 51-first.step)
	assert.Equal(t, stay, last.Kind)
	assert.InEpsilon(t, 2*10*dt, last.Impulse, 0.01, "it carries the weight")
	require.Len(t, last.Points(), 4)
	for _, p := range last.Points() {
		near(t, v3(0.5, 0, 0.5), p.Sub(v3(3, 0, 4)).Abs(), 0.01)
	}
}

func TestSleepIsNoExit(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	r.add(options{Shape: box(2, 2, 2), Motion: physics.Static, Sensor: true})
	cube := r.add(options{Shape: unitCube, Position: v3(0, 0.5, 0), Listen: touch})
	r.step(90)
	require.False(t, r.state(cube).Awake)
	assert.Empty(t, r.Moves())
	r.ok(r.Wake(cube))
	r.step(90)
	events := r.take()
	require.Equal(t, happened{enter, enter}, kinds(events))
	assert.Equal(t, []bool{false, true}, []bool{events[0].Sensor, events[1].Sensor})

	r.ok(r.SetListen(cube, physics.ListenStay))
	r.step(5)
	assert.Empty(t, r.take(), "a sleeping pair has no Stay")
	r.ok(r.Wake(cube))
	r.step(1)
	assert.Equal(t, happened{stay, stay}, kinds(r.take()))
}

func TestWhateverEndsAContactGivesOneExit(t *testing.T) {
	endings := map[string]func(r *rig, cube physics.Body){
		"its slot is reused": func(r *rig, cube physics.Body) {
			r.ok(r.RemoveBody(cube))
			assert.NotEqual(t, cube, r.add(options{Shape: unitCube, Position: v3(0, 50, 0), User: 9}))
			assert.False(t, r.Alive(cube))
		},
		"its filter changes": func(r *rig, cube physics.Body) {
			r.ok(r.SetFilter(cube, physics.Filter{Mask: opt.Of[physics.Layers](0)}))
		},
		"it is teleported":   func(r *rig, cube physics.Body) { r.ok(r.SetPose(cube, v3(0, 50, 0), upright)) },
		"it becomes static":  func(r *rig, cube physics.Body) { r.ok(r.SetMotion(cube, physics.Static)) },
		"it stops listening": func(r *rig, cube physics.Body) { r.ok(r.SetListen(cube, 0)) },
		"it jumps":           func(r *rig, cube physics.Body) { r.ok(r.SetVelocity(cube, v3(0, 20, 0))) },
	}
	for name, end := range endings {
		for _, steps := range []int{5, 90} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t, physics.Options{})
				r.floor()
				cube := r.add(options{Shape: unitCube, Position: v3(0, 0.5, 0), Listen: touch, User: 7})
				r.step(steps)
				require.Equal(t, steps == 5, r.state(cube).Awake)
				require.Equal(t, happened{enter}, kinds(r.take()))
				end(r, cube)
				assert.Equal(t, 1, r.Stats().Touching, "until the Exit is reported")
				r.step(30)
				events := r.take()
				require.Equal(t, happened{exit}, kinds(events))
				assert.Equal(t, cube, events[0].B)
				assert.EqualValues(t, 7, events[0].UserB)
				assert.Zero(t, r.Stats().Touching)
			})
		}
	}
}

func TestAFloorThatStartsListeningHearsEveryCube(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor := r.floor()
	for i := range 500 {
		r.cube(float32(i%25*2), 0.5, float32(i/25*2))
	}
	r.step(60)
	require.Empty(t, r.take())
	require.Zero(t, r.Stats().Awake)
	r.ok(r.SetListen(floor, touch))
	r.step(5)
	assert.Len(t, r.take(), 500)
	assert.Equal(t, physics.Stats{Bodies: 501, Pairs: 500, Manifolds: 500, Touching: 500}, r.Stats())
}

func TestACompoundSinksThroughASensorOnce(t *testing.T) {
	r := newRig(t, weightless)
	r.add(options{Shape: box(3, 1, 3), Motion: physics.Static, Sensor: true, Listen: touch})
	column := compound(physics.Part{Shape: unitCube, Position: v3(0, 1, 0)}, physics.Part{Shape: unitCube}, physics.Part{Shape: unitCube, Position: v3(0, -1, 0)})
	r.add(options{Shape: column, Position: v3(0, 5, 0), Velocity: v3(0, -2, 0)})
	r.step(300)
	events := r.take()
	require.Equal(t, happened{enter, exit}, kinds(events))
	assert.InDelta(t, 75, events[0].step, 1)
	assert.InDelta(t, 225, events[1].step, 1)
	assert.Equal(t, 2, events[0].PartB)
}

func TestPartsHaveTheirOwnSurfaceFilterAndSensor(t *testing.T) {
	r := newRig(t, physics.Options{})
	pad := box(2, 0.5, 2)
	r.add(options{Motion: physics.Static, Listen: touch, Shape: compound(
		physics.Part{Shape: pad},
		physics.Part{Shape: pad, Position: v3(10, 0, 0), Surface: opt.Of(physics.Surface{Restitution: 1})},
		physics.Part{Shape: pad, Position: v3(20, 0, 0), Filter: opt.Of(physics.Filter{Mask: opt.Of[physics.Layers](2)})},
		physics.Part{Shape: pad, Position: v3(30, 0, 0), Sensor: true},
	)})
	resting, bouncing, filtered, sensed := r.cube(0, 2, 0), r.cube(10, 2, 0), r.cube(20, 2, 0), r.cube(30, 2, 0)
	layered := r.add(options{Shape: unitCube, Position: v3(21.2, 2, 0), Filter: physics.Filter{Layers: 2}})
	r.step(55)
	assert.InDelta(t, 1, r.Position(resting).Y, 0.01)
	assert.InDelta(t, 2, r.Position(bouncing).Y, 0.1)
	assert.InDelta(t, 1, r.Position(layered).Y, 0.01)
	assert.Less(t, max(r.Position(filtered).Y, r.Position(sensed).Y), float32(-2))
	parts := map[physics.Body]int{}
	for _, e := range r.take() {
		if e.Kind == enter {
			parts[e.B] = e.PartA
			assert.Equal(t, e.B == sensed, e.Sensor)
		}
	}
	assert.Equal(t, map[physics.Body]int{resting: 0, bouncing: 1, layered: 2, sensed: 3}, parts)
}

func TestABounceWithinOneStepHasItsEnterAndExit(t *testing.T) {
	r := newRig(t, weightless)
	r.floor()
	r.add(options{Shape: sphere(0.1), Position: v3(0, 3, 0), Velocity: v3(0, -100, 0), Surface: physics.Surface{Restitution: 1}, Listen: touch})
	r.step(20)
	assert.Equal(t, happened{enter, exit}, kinds(r.take()))
}

func TestASensorListensUntilItIsSilenced(t *testing.T) {
	for _, o := range []options{{Shape: unitCube, Sensor: true}, {Shape: compound(physics.Part{Shape: unitCube, Sensor: true})}} {
		r := newRig(t, weightless)
		sensor := r.add(o)
		r.cube(0, 0, 0)
		r.step(3)
		assert.Equal(t, happened{enter}, kinds(r.take()))
		r.ok(r.SetListen(sensor, 0))
		r.load(r.bytes())
		r.ok(r.SetShape(sensor, must(o.Shape.Scaled(v3(2, 2, 2)))))
		r.cube(0, 1, 0)
		r.step(3)
		assert.Equal(t, happened{exit}, kinds(r.take()))
	}
}

func TestAnEnterHasTheSpeedOfApproach(t *testing.T) {
	fallen := func(shape *physics.Shape, height float32) func(r *rig) physics.Body {
		return func(r *rig) physics.Body {
			return r.add(options{Shape: shape, Position: v3(0, height+0.5, 0), Velocity: v3(7, 0, 0), Surface: physics.Surface{Restitution: 0.5}})
		}
	}
	for name, c := range map[string]struct {
		add   func(r *rig) physics.Body
		speed float32 // √(2gh) for a fall
	}{
		"a cube from 1.25 m":     {fallen(unitCube, 1.25), 5},
		"a ball from 0.2 m":      {fallen(sphere(0.5), 0.2), 2},
		"a ball from 80 m":       {fallen(sphere(0.5), 80), 40},
		"a character from 5 m":   {func(r *rig) physics.Body { return r.person(v3(0, 5, 0), v3(1, 0, 0)) }, 10},
		"a character and a wall": {func(r *rig) physics.Body { r.block(1, 50); return r.person(v3(0, 45, 0), v3(3, 0, 1)) }, 3},
		"two balls head on": {func(r *rig) physics.Body {
			r.add(options{Shape: sphere(0.5), Position: v3(3, 50, 0), Velocity: v3(-4, 0, 0)})
			return r.add(options{Shape: sphere(0.5), Position: v3(0, 50, 0), Velocity: v3(2, 0, 0)})
		}, 6},
	} {
		r := newRig(t, physics.Options{})
		r.floor()
		r.ok(r.SetListen(c.add(r), physics.ListenStay))
		r.step(300)
		require.NotEmpty(t, r.events, name)
		assert.InDelta(t, c.speed, r.events[0].Speed, 0.2, name) // gravity adds 0.17 m/s in a step
		for _, e := range r.take() {
			require.True(t, e.Kind == enter || e.Speed == 0, name)
		}
	}
}
