package physics_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

var above = v3(0, 1, 0)

// platforms has each kind of shape as a platform 8 m across, with its top at the origin.
func platforms() map[string]options {
	mesh, _, _ := terrain(4, 2, level)
	var tiles []physics.Part
	for x := range 8 {
		tiles = append(tiles, physics.Part{Shape: box(0.5, 0.1, 4), Position: v3(float32(x)-3.5, -0.1, 0), OneWay: above})
	}
	return map[string]options{
		"thin":  {Shape: box(4, 0.01, 4), Position: v3(0, -0.01, 0), OneWay: above},
		"thick": {Shape: box(4, 0.5, 4), Position: v3(0, -0.5, 0), OneWay: above},
		"turned": {
			Shape: box(0.1, 4, 4), Position: v3(0, -0.1, 0), Rotation: math32.QuatAxisAngle(v3(0, 0, 1), math32.Pi/2), OneWay: v3(3, 0, 0),
		},
		"tiles": {Shape: compound(tiles...)},
		"mesh":  {Shape: mesh, OneWay: above},
	}
}

// jumpers makes each kind of mover, 1 m tall, with its feet at a point.
var jumpers = map[string]func(r *rig, feet, velocity vec) physics.Body{
	"cube":  jumper(options{Shape: unitCube}),
	"ball":  jumper(options{Shape: sphere(0.5)}),
	"flat":  jumper(options{Shape: unitCube, Locks: physics.LockPlane, Fast: true}),
	"stool": jumper(options{Shape: compound(physics.Part{Shape: box(0.5, 0.1, 0.5), Position: v3(0, 0.4, 0)}, physics.Part{Shape: box(0.3, 0.4, 0.3), Position: v3(0, -0.1, 0)})}),
	"limb": func(r *rig, feet, velocity vec) physics.Body {
		a, b := jumper(options{Shape: sphere(0.5)})(r, feet, velocity), jumper(options{Shape: sphere(0.5)})(r, feet.Add(v3(0, 0, 1.2)), velocity)
		r.join(physics.JointOptions{A: a, B: b})
		return a
	},
	"character": func(r *rig, feet, velocity vec) physics.Body {
		return must(r.AddCharacter(physics.CharacterOptions{Position: feet.Add(v3(0, 0.5, 0)), Height: 1, Velocity: velocity, Thrown: velocity, Listen: physics.ListenTouch}))
	},
}

func jumper(o options) func(r *rig, feet, velocity vec) physics.Body {
	return func(r *rig, feet, velocity vec) physics.Body {
		o := o
		o.Position, o.Velocity, o.Listen = feet.Add(v3(0, 0.5, 0)), velocity, physics.ListenTouch
		return r.add(o)
	}
}

func (r *rig) sole(b physics.Body) float32 { return r.Position(b).Y - 0.5 }

type makeJumper = func(feet, velocity vec) physics.Body

func eachPlatform(t *testing.T, motion physics.Motion, test func(t *testing.T, r *rig, platform physics.Body, add makeJumper)) {
	for name, o := range platforms() {
		for kind, add := range jumpers {
			t.Run(name+"/"+kind, func(t *testing.T) {
				r := newRig(t, physics.Options{})
				o.Motion = motion
				test(t, r, r.add(o), func(feet, velocity vec) physics.Body { return add(r, feet, velocity) })
			})
		}
	}
}

// flies checks that a body goes as if nothing were there: y = y₀ + vt - 5t².
func (r *rig) flies(b physics.Body, steps int) {
	r.t.Helper()
	start, velocity := r.Position(b), r.Velocity(b)
	for i := 1; i <= steps; i++ {
		r.step(1)
		s := float32(i) * dt
		if want := start.AddScaled(velocity, s).Add(v3(0, -5*s*s, 0)); r.Position(b).Distance(want) > 0.003+0.021*s {
			r.t.Fatalf("after %d steps it is at %v, and not %v", i, r.Position(b), want)
		}
	}
	require.Empty(r.t, r.take())
}

func TestOneWayJumpsUpThroughAndLands(t *testing.T) {
	for _, speed := range []float32{7.3, 8, 30} {
		t.Run(fmt.Sprint(speed), func(t *testing.T) {
			eachPlatform(t, physics.Static, func(t *testing.T, r *rig, _ physics.Body, add makeJumper) {
				b := add(v3(0.3, -2.5, 0.2), v3(0, speed, 0))
				r.flies(b, int(speed*6))
				r.step(int(speed*6) + 120)
				assert.InDelta(t, 0, r.sole(b), 0.01)
				assert.Equal(t, []physics.ContactKind{physics.Enter}, kinds(r.take())[:1])
			})
		})
	}
}

func TestOneWayNeverLiftsFromHalfWay(t *testing.T) {
	for _, apex := range []float32{-0.06, -0.3, -0.55, -0.72} { // at the last, only the stool's seat is through
		t.Run(fmt.Sprint(apex), func(t *testing.T) {
			eachPlatform(t, physics.Static, func(_ *testing.T, r *rig, _ physics.Body, add makeJumper) {
				r.flies(add(v3(0.3, -2.5, 0.2), v3(0, math32.Sqrt(20*(2.5+apex)), 0)), 100)
			})
		})
	}
}

func TestOneWayCatchesAtAnySpeed(t *testing.T) {
	eachPlatform(t, physics.Static, func(t *testing.T, r *rig, _ physics.Body, add makeJumper) {
		for _, speed := range []float32{0, 3, 7, 12, 14, 20, 90} {
			b := add(v3(0.3, 0.37, 0.2), v3(0, -speed, 0))
			r.step(40)
			assert.Greater(t, r.sole(b), float32(-0.02), "at %v m/s", speed)
			for _, b := range slices.Collect(r.Bodies())[1:] {
				r.ok(r.RemoveBody(b))
			}
		}
	})
}

func TestOneWayIsCrossedFromTheSide(t *testing.T) {
	for _, depth := range []float32{0.3, 0.7} {
		eachPlatform(t, physics.Static, func(t *testing.T, r *rig, _ physics.Body, add makeJumper) {
			r.ok(r.SetGravity(vec{}))
			b := add(v3(-6, -depth, 0.2), v3(6, 0, 0))
			r.step(120)
			near(t, v3(6, 0.5-depth, 0.2), r.Position(b), 0.01)
			assert.Empty(t, r.take())
		})
	}
}

func TestOneWayLiftCarriesUpAndPassesDown(t *testing.T) {
	eachPlatform(t, physics.Kinematic, func(t *testing.T, r *rig, lift physics.Body, add makeJumper) {
		r.add(options{Shape: box(9, 1, 9), Motion: physics.Static, Position: v3(0, -3, 0)})
		b := add(v3(0.3, -2, 0.2), vec{})
		r.step(60)
		r.ok(r.SetVelocity(lift, v3(0, -3, 0)))
		for range 60 {
			r.step(1)
			require.InDelta(t, -2, r.sole(b), 0.02)
		}
		r.ok(r.SetVelocity(lift, v3(0, 3, 0)))
		r.step(120)
		assert.InDelta(t, 3, r.sole(b), 0.02)
	})
}

func TestDropThroughLandsOnTheNextPlatformDown(t *testing.T) {
	eachPlatform(t, physics.Static, func(t *testing.T, r *rig, platform physics.Body, add makeJumper) {
		lower := r.add(options{Shape: box(4, 0.1, 4), Motion: physics.Static, Position: v3(0, -0.6, 0), OneWay: above})
		floor := r.add(options{Shape: box(4, 1, 4), Motion: physics.Static, Position: v3(0, -4, 0)})
		b := add(v3(0.3, 0, 0.2), vec{})
		for _, want := range []float32{-0.5, -3, -3} {
			r.step(60)
			on := r.sole(b) > -1
			for _, body := range slices.Collect(r.Bodies())[3:] {
				require.Equal(t, on, must(r.DropThrough(body)))
			}
			r.step(60)
			require.InDelta(t, want, r.sole(b), 0.01)
		}
		var told []string
		for _, e := range r.take() {
			if e.B == b {
				told = append(told, fmt.Sprint(e.Kind, e.A))
			}
		}
		assert.Equal(t, []string{
			fmt.Sprint(physics.Enter, platform), fmt.Sprint(physics.Exit, platform),
			fmt.Sprint(physics.Enter, lower), fmt.Sprint(physics.Exit, lower), fmt.Sprint(physics.Enter, floor),
		}, told)
	})
}

func TestTiersOfOneShapeAreJudgedApart(t *testing.T) {
	tier := func(y float32) physics.Part { return physics.Part{Shape: box(4, 0.05, 4), Position: v3(0, y-0.05, 0)} }
	for _, kind := range []string{"cube", "ball", "character"} {
		r := newRig(t, physics.Options{})
		r.add(options{Shape: compound(tier(0), tier(0.4)), Motion: physics.Static, OneWay: above})
		b := jumpers[kind](r, v3(0, -2, 0), v3(0, math32.Sqrt(20*2.2), 0))
		r.step(120)
		assert.InDelta(t, 0, r.sole(b), 0.01, kind)
	}
}

func TestSlidingOverOneWayTilesCatchesOnNoSeam(t *testing.T) {
	r := newRig(t, physics.Options{})
	for x := range 12 {
		r.add(options{Shape: box(0.5, 0.1, 2), Motion: physics.Static, Position: v3(float32(x), -0.1, 0), Surface: slippery, OneWay: v3(0, float32(min(x%3, 1)), 0)})
	}
	b := jumpers["cube"](r, vec{}, v3(5, 0, 0))
	r.step(120)
	near(t, v3(10, 0.5, 0), r.Position(b), 0.01)
}

func TestAPassingPlatformWakesNothing(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	b := r.cube(0, 0.5, 0)
	r.add(options{Shape: box(1, 0.1, 1), Motion: physics.Kinematic, Position: v3(-4, 0.5, 0), Velocity: v3(2, 0, 0), OneWay: above})
	r.step(60)
	for range 120 {
		r.step(1)
		require.False(t, r.state(b).Awake)
	}
}

func TestSetOneWayDropsASleeper(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor, b := r.floor(), jumpers["cube"](r, vec{}, vec{})
	r.step(60)
	before := r.Hash()
	assert.ErrorContains(t, r.SetOneWay(floor, v3(0, math32.NaN(), 0)), "OneWay")
	assert.Equal(t, before, r.Hash())
	r.ok(r.SetOneWay(floor, above.Neg()))
	assert.Equal(t, above.Neg(), r.state(floor).OneWay)
	r.step(60)
	assert.InDelta(t, -5, r.sole(b), 0.05)
	assert.Equal(t, []physics.ContactKind{physics.Enter, physics.Exit}, kinds(r.take()))
}

func TestTheHashHasPlatformsHooksAndDrops(t *testing.T) {
	r := newRig(t, physics.Options{NoSleep: true})
	floor, b := r.floor(), r.cube(0, 0.5, 0)
	r.step(2)
	seen := map[uint64]bool{r.Hash(): true}
	for i, change := range []func() error{
		func() error { return r.SetOneWay(floor, above) },
		func() error { return r.SetOneWay(floor, v3(0.1, 1, 0)) },
		func() error { return r.SetHooked(floor, true) },
		func() error { _, err := r.DropThrough(b); return err },
	} {
		r.ok(change())
		assert.False(t, seen[r.Hash()], i)
		seen[r.Hash()] = true
	}
}

func TestAWorldRebuiltDuringAHardLandingKeepsThePlatformSolid(t *testing.T) {
	build := func(feet, velocity vec) (*rig, physics.Body) {
		r := newRig(t, physics.Options{})
		r.add(options{Shape: box(4, 0.01, 4), Motion: physics.Static, Position: v3(0, -0.01, 0), OneWay: above})
		return r, jumpers["cube"](r, feet, velocity)
	}
	r, b := build(v3(0, 0.03, 0), v3(0, -13, 0))
	for step := range 8 {
		r.step(1)
		loaded, copied := build(v3(0, r.sole(b), 0), r.Velocity(b))
		loaded.ok(loaded.Resume(r.Touches(), nil))
		loaded.step(60)
		assert.InDelta(t, 0, loaded.sole(copied), 0.01, step)
	}
}

func TestACharacterMovedWithoutAStepObeysPlatforms(t *testing.T) {
	for name, o := range platforms() {
		r := newRig(t, physics.Options{})
		o.Motion = physics.Static
		r.add(o)
		b := jumpers["character"](r, v3(0.3, -3, 0.2), vec{})
		for _, move := range []struct{ by, to float32 }{{2.8, -0.2}, {-0.5, -0.7}, {2, 1.3}, {-5, 0}} {
			must(r.MoveCharacter(nil, b, v3(0, move.by, 0)))
			require.InDelta(t, move.to, r.sole(b), 0.01, name)
		}
		require.True(t, must(r.DropThrough(b)), name)
		must(r.MoveCharacter(nil, b, v3(0, -2, 0)))
		assert.InDelta(t, -2, r.sole(b), 0.01, name)
	}
}

func TestACharacterWalksAlongOneWayRampsAndUnderThem(t *testing.T) {
	const slope = 0.4
	for _, side := range []float32{1, -1} {
		r := newRig(t, physics.Options{})
		r.floor()
		tilt := math32.QuatAxisAngle(v3(0, 0, 1), slope)
		r.add(options{Shape: box(6, 0.05, 2), Motion: physics.Static, Position: tilt.Rotate(v3(5, -0.05, 0)), Rotation: tilt, OneWay: above})
		b := jumpers["character"](r, v3(4-8*side, 0, 0), vec{})
		r.ok(r.SetWalk(b, v3(3*side, 0, 0)))
		r.step(180)
		if x := r.Position(b).X; side > 0 {
			assert.InDelta(t, 5, x, 0.05)
			assert.InDelta(t, x*math32.Tan(slope), r.sole(b), 0.05)
		} else {
			r.step(120)
			near(t, v3(-3, 0.5, 0), r.Position(b), 0.05)
		}
	}
}
