package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// refusals has the two ways to keep bodies from meeting, while open is true.
var refusals = map[string]func(open *bool) physics.Hook{
	"filter": func(open *bool) physics.Hook { return physics.Hook{Filter: func(physics.Pair) bool { return !*open }} },
	"modify": func(open *bool) physics.Hook {
		return physics.Hook{Modify: func(c *physics.PreContact) { c.Disabled = *open }}
	},
}

func TestWhatAHookRefusesIsNotThere(t *testing.T) {
	mesh, _, _ := terrain(4, 2, level)
	for name, refuse := range refusals {
		for kind, add := range jumpers {
			t.Run(name+"/"+kind, func(t *testing.T) {
				for _, speed := range []float32{0, 20, 200} {
					r, open := newRig(t, physics.Options{}), true
					r.AddHook(refuse(&open))
					r.add(options{Shape: box(4, 0.1, 4), Motion: physics.Static, Hooked: true, Surface: physics.Surface{Restitution: 1}})
					r.add(options{Shape: mesh, Motion: physics.Static, Position: v3(0, -1, 0), Hooked: true})
					r.add(options{Shape: box(99, 0.1, 99), Motion: physics.Static, Position: v3(0, -30, 0)})
					b := add(r, v3(0.3, 1, 0.2), v3(0, -speed, 0))
					r.flies(b, int(60*20/(speed+20)))
					r.step(200)
					assert.InDelta(t, -29.9, r.sole(b), 0.02)
				}
			})
		}
	}
}

func TestAHookThatChangesItsMindGivesOneExit(t *testing.T) {
	for name, refuse := range refusals {
		for kind, add := range jumpers {
			t.Run(name+"/"+kind, func(t *testing.T) {
				r, open := newRig(t, physics.Options{}), false
				r.AddHook(refuse(&open))
				floor := r.floor()
				r.ok(r.SetHooked(floor, true))
				b := add(r, v3(0, 1, 0), v3(0, -50, 0))
				r.step(120)
				require.InDelta(t, 0, r.sole(b), 0.01)
				open = true
				r.ok(r.Wake(floor))
				r.step(60)
				assert.InDelta(t, -5, r.sole(b), 0.2) // a character takes a step to leave its ground
				var told []physics.ContactKind
				for _, e := range r.take() {
					if e.B == b {
						told = append(told, e.Kind)
					}
				}
				assert.Equal(t, []physics.ContactKind{physics.Enter, physics.Exit}, told)
			})
		}
	}
}

func TestASweepGoesOnPastADisabledPart(t *testing.T) {
	r := newRig(t, weightless)
	r.AddHook(physics.Hook{Modify: func(c *physics.PreContact) { c.Disabled = c.PartA == 0 }})
	pane := box(0.02, 2, 2)
	r.add(options{Shape: compound(physics.Part{Shape: pane}, physics.Part{Shape: pane, Position: v3(1, 0, 0)}), Motion: physics.Static, Hooked: true})
	b := r.add(options{Shape: sphere(0.05), Position: v3(-1, 0, 0), Velocity: v3(300, 0, 0)})
	r.step(1)
	assert.InDelta(t, 0.93, r.Position(b).X, 0.02)
}

func TestAHookSetsFrictionAndRestitution(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor := r.floor()
	crate := r.add(options{Shape: unitCube, Position: v3(0, 0.5, 0), Velocity: v3(4, 0, 0), Hooked: true, User: 7})
	ball := r.add(options{Shape: sphere(0.5), Position: v3(0, 5.5, 9), Hooked: true})
	r.cube(0, 0.5, -9)
	r.AddHook(physics.Hook{Modify: func(c *physics.PreContact) {
		require.Equal(t, floor, c.B)
		require.Contains(t, []physics.Body{crate, ball}, c.A)
		near(t, v3(0, -1, 0), c.Normal, 1e-3)
		assert.InDelta(t, 0, c.Point.Y, 0.2)
		assert.InDelta(t, physics.DefaultFriction, c.Friction, 1e-6)
		c.Friction = 0.4
	}})
	r.AddHook(physics.Hook{Modify: func(c *physics.PreContact) {
		if c.Friction /= 2; c.UserA != 7 {
			c.Restitution = 0.8
		}
	}})
	r.step(108) // the ball is at the top of its first bounce
	assert.InEpsilon(t, 5*0.8*0.8, r.sole(ball), 0.02)
	r.step(60)
	assert.InEpsilon(t, 4*4/(2*0.2*10), r.Position(crate).X, 0.02)
}

func TestAHookRunsASurface(t *testing.T) {
	for _, kind := range []string{"cube", "stool", "character"} {
		for _, sign := range []float32{1, -1} { // it is the floor that is hooked, or the rider
			r := newRig(t, physics.Options{})
			floor, b := r.floor(), jumpers[kind](r, vec{}, vec{})
			r.ok(r.SetHooked(map[float32]physics.Body{1: floor, -1: b}[sign], true))
			remove := r.AddHook(physics.Hook{Modify: func(c *physics.PreContact) { c.Velocity.X = 0.04 }})
			r.step(120)
			near(t, v3(0.04*sign, 0, 0), r.Velocity(b), 1e-3)
			remove()
			r.step(10)
			near(t, vec{}, r.Velocity(b), 1e-3)
		}
	}
}

func TestAHookHidesABodyFromASensor(t *testing.T) {
	for _, speed := range []float32{3, 300} {
		r := newRig(t, weightless)
		r.AddHook(physics.Hook{Filter: func(p physics.Pair) bool { return p.Sensor && p.UserB == 1 }})
		r.add(options{Shape: box(0.1, 5, 5), Motion: physics.Static, Sensor: true, Hooked: true})
		r.add(options{Shape: sphere(0.2), Position: v3(-1, 2, 0), Velocity: v3(speed, 0, 0)})
		seen := r.add(options{Shape: sphere(0.2), Position: v3(-1, 0, 0), Velocity: v3(speed, 0, 0), User: 1})
		r.step(60)
		events := r.take()
		require.Equal(t, []physics.ContactKind{physics.Enter, physics.Exit}, kinds(events))
		assert.Equal(t, seen, events[0].B)
	}
}

func TestAHookCannotHarmTheWorld(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	b := r.add(options{Shape: unitCube, Position: v3(0, 0.5, 0), Hooked: true})
	remove := r.AddHook(physics.Hook{Modify: func(c *physics.PreContact) {
		_, err := r.AddBody(options{Shape: unitCube})
		for _, err := range []error{err, r.RemoveBody(c.A), r.Step(dt)} {
			assert.ErrorContains(t, err, "a hook may read the world but not change it")
		}
		_, hit := r.CastRay(math32.Ray{Origin: v3(0, 5, 0), Direction: v3(0, -1, 0)}, 9, physics.QueryFilter{})
		assert.True(t, hit)
		c.Friction = math32.NaN()
	}})
	err := r.Step(dt)
	require.ErrorIs(t, err, physics.ErrInvalid)
	assert.ErrorContains(t, err, "Friction is NaN")
	remove()
	r.step(5)
	near(t, v3(0, 0.5, 0), r.Position(b), 0.01)
}

// tower is a shaft of one-way and hooked shelves, which bodies and characters are thrown up and drop down.
type tower struct {
	*rig
	movers []physics.Body
	asked  []physics.PreContact
}

func newTower(t *testing.T, workers int) *tower {
	w := &tower{rig: newRig(t, physics.Options{Workers: workers})}
	w.AddHook(physics.Hook{
		Filter: func(p physics.Pair) bool {
			w.asked = append(w.asked, physics.PreContact{Pair: p})
			return (p.UserA+p.UserB)%5 != 1
		},
		Modify: func(c *physics.PreContact) {
			w.asked = append(w.asked, *c)
			c.Disabled, c.Friction, c.Restitution, c.Velocity.X = (c.UserB+uint64(c.PartB))%7 == 3, 0.3, float32(c.UserB%2)/2, 0.5
		},
	})
	w.floor()
	for i, name := range []string{"thin", "tiles", "mesh", "turned"} {
		o := platforms()[name]
		o.Position.Y, o.Motion, o.Hooked = o.Position.Y+1.5*float32(i+1), physics.Kinematic, i%2 == 1
		o.Velocity.Y = float32(i%3) / 5
		w.add(o)
	}
	w.add(options{Shape: box(4, 0.3, 4), Motion: physics.Static, Position: v3(0, 2, 0), Sensor: true, Hooked: true})
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 108 {
		at := v3(float32(i%6)*1.3-3.3, float32(i/18)*1.2, float32(i/6%3)*2.5-3)
		b := jumpers[[]string{"cube", "ball", "stool", "limb", "character", "flat", "ball"}[i%7]](w.rig, at, v3(random.Float32(), 25*random.Float32(), 0))
		w.ok(w.SetUser(b, uint64(i)))
		w.ok(w.SetHooked(b, i%4 == 0))
		w.movers = append(w.movers, b)
	}
	return w
}

func (w *tower) play(step int) {
	for i := step % 20; i < len(w.movers); i += 20 {
		must(w.DropThrough(w.movers[i]))
	}
}

func TestHooksAndPlatformsAreTheSameOnAnyWorkersAndAfterRollback(t *testing.T) {
	one, many, back := newTower(t, 1), newTower(t, 5), newTower(t, 2)
	var saved, read physics.Snapshot
	touching, drops := map[[3]uint64]bool{}, 0
	for step := range 200 {
		before := one.Hash()
		one.play(step)
		if many.play(step); one.Hash() != before {
			drops++
		}
		one.Save(&saved)
		from := &saved
		if step%2 == 0 {
			from = &read
			require.NoError(t, read.UnmarshalBinary(must(saved.MarshalBinary())))
		}
		back.ok(back.Restore(from))
		require.Equal(t, one.Hash(), back.Hash(), step)
		for _, w := range []*tower{one, many, back} {
			w.asked = w.asked[:0]
			w.step(1)
			require.Equal(t, one.Hash(), w.Hash(), step)
			require.True(t, slices.Equal(one.asked, w.asked), step)
			require.True(t, slices.Equal(one.Contacts(), w.Contacts()), step)
		}
		require.NotEmpty(t, one.asked)
		for _, c := range one.Contacts() {
			key := [3]uint64{uint64(c.A), uint64(c.B)}
			if c.Sensor {
				key[2] = 1
			}
			require.Equal(t, c.Kind == physics.Exit, touching[key], step)
			touching[key] = c.Kind == physics.Enter
		}
	}
	assert.Greater(t, drops, 20)
}

func TestScreeningAllocatesNothing(t *testing.T) {
	r := newRig(t, physics.Options{NoSleep: true})
	r.AddHook(physics.Hook{Filter: func(physics.Pair) bool { return true }, Modify: func(c *physics.PreContact) { c.Velocity.X = 0.1 }})
	r.add(options{Shape: box(9, 1, 9), Motion: physics.Static, Position: v3(0, -1, 0), Hooked: true})
	r.add(options{Shape: box(9, 0.1, 9), Motion: physics.Static, Position: v3(0, 0.3, 0), OneWay: above})
	for i, kind := range []string{"cube", "stool", "character"} {
		jumpers[kind](r, v3(0, 0, 2*float32(i)), vec{})
	}
	r.add(options{Shape: sphere(0.1), Position: v3(3, 1, 0), Velocity: v3(0, -20, 0), GravityScale: opt.Float(30), Surface: physics.Surface{Restitution: 1}, Hooked: true})
	r.step(120)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 30 {
			_ = r.Step(dt)
		}
	}))
}

func TestAWorldRefusesToStepAfterAHookHasPanicked(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.add(options{Shape: box(4, 1, 4), Motion: physics.Static, Hooked: true})
	r.add(options{Shape: box(1, 1, 1), Position: v3(0, 1, 0)})
	remove := r.AddHook(physics.Hook{Modify: func(*physics.PreContact) { panic("in the game") }})
	require.PanicsWithValue(t, "in the game", func() { r.step(1) })
	remove()
	assert.ErrorContains(t, r.Step(1.0/60), "left the last step half done")
}
