package physics_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// yielder weighs 70 kg, and has its feet at a point.
func (r *rig) yielder(feet vec, surface physics.Surface) physics.Body {
	b := must(r.AddCharacter(physics.CharacterOptions{Position: feet.Add(v3(0, 0.9, 0)), Yields: true}))
	r.ok(r.SetSurface(b, surface))
	return b
}

// car slides along X with no friction, and has its nose at x.
func (r *rig) car(mass, x, speed float32) physics.Body {
	return r.add(options{Shape: box(2, 0.7, 0.9), Mass: mass, Position: v3(x-2, 0.7, 0), Velocity: v3(speed, 0, 0), Surface: slippery})
}

var rough = physics.Surface{}

func TestACharacterThatYieldsSharesTheMomentumOfWhatHitsIt(t *testing.T) {
	for _, mass := range []float32{5, 70, 2000} {
		for _, speed := range []float32{1, 10, 25} {
			r := newRig(t, physics.Options{})
			r.floor()
			c, car := r.yielder(vec{}, slippery), r.car(mass, -0.8, speed)
			r.step(60)
			both := mass * speed / (mass + 70)
			assert.InEpsilon(t, mass*speed, mass*r.Velocity(car).X+70*r.Velocity(c).X, 0.005, "%v kg at %v m/s", mass, speed)
			assert.InDelta(t, both, r.Velocity(c).X, float64(0.02*both+0.01), "%v kg at %v m/s", mass, speed)
			assert.True(t, r.grounded(c))
			assert.Equal(t, physics.Kinematic, r.state(c).Motion)
		}
	}
}

func TestACharacterThatDoesNotYieldStopsACar(t *testing.T) {
	for _, speed := range []float32{5, 25} {
		r := newRig(t, physics.Options{})
		r.floor()
		c, car := r.person(vec{}, vec{}), r.car(2000, -0.8, speed)
		r.step(60)
		near(t, vec{}, r.feet(c), 0.01)
		assert.LessOrEqual(t, r.Velocity(car).X, float32(0.01))
		assert.Less(t, r.Position(car).X, float32(-2.29))
	}
}

func TestMomentumReachesACharacterThroughWhatIsBetween(t *testing.T) {
	for name, between := range map[string]func(r *rig, car physics.Body){
		"a light bumper": func(r *rig, car physics.Body) {
			bumper := r.add(options{Shape: box(0.2, 0.3, 0.9), Mass: 20, Position: v3(-1.7, 0.7, 0), Velocity: v3(5, 0, 0), Surface: slippery})
			r.join(physics.JointOptions{Kind: physics.JointFixed, A: car, B: bumper})
		},
		"a crate": func(r *rig, _ physics.Body) {
			r.add(options{Shape: unitCube, Mass: 30, Position: v3(-1, 0.5, 0), Surface: slippery})
		},
		"two more characters": func(r *rig, _ physics.Body) {
			r.yielder(v3(-0.7, 0, 0), slippery)
			r.yielder(v3(-1.4, 0, 0), slippery)
		},
		"nothing, with a crate asleep beyond it": func(r *rig, car physics.Body) {
			crate := r.add(options{Shape: unitCube, Mass: 30, Position: v3(0.805, 0.5, 0), Surface: slippery})
			r.ok(r.SetVelocity(car, vec{}))
			r.step(60)
			require.False(t, r.state(crate).Awake)
			r.ok(r.SetVelocity(car, v3(5, 0, 0)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{})
			r.floor()
			c, car := r.yielder(vec{}, slippery), r.car(2000, -2, 5)
			between(r, car)
			sums := func() (momentum, mass float32) {
				for b := range r.Bodies() {
					if s := r.state(b); s.Motion != physics.Static {
						momentum, mass = momentum+s.Mass*s.Velocity.X, mass+s.Mass
					}
				}
				return momentum, mass
			}
			before, mass := sums()
			r.step(90)
			after, _ := sums()
			assert.InEpsilon(t, before, after, 0.002)
			assert.InEpsilon(t, before/mass, r.Velocity(car).X, 0.02)
			assert.InDelta(t, 1.14, r.Velocity(c).X*mass/before, 0.15, "a row gives a little, as a spring does")
		})
	}
}

func TestAPushedCharacterSlidesAsFarAsFrictionLets(t *testing.T) {
	for _, friction := range []float32{0.6, 0.15} {
		r := newRig(t, physics.Options{})
		r.ok(r.SetSurface(r.floor(), physics.Surface{Friction: opt.Of(friction)}))
		c := must(r.AddCharacter(physics.CharacterOptions{Position: v3(0, 0.9, 0), Yields: true, Pushed: v3(6, 0, 0)}))
		r.step(150)
		near(t, v3(6*6/(2*math32.Sqrt(0.6*friction)*10), 0, 0), r.feet(c), 0.02)
		assert.Zero(t, r.Velocity(c))
	}
}

func TestTheFeetOfACharacterBrakeWhatPushesIt(t *testing.T) {
	const grip = 0.6 * 70 * 10
	for _, force := range []float32{0.8 * grip, 3 * grip} {
		r := newRig(t, physics.Options{})
		r.floor()
		c, car := r.yielder(vec{}, rough), r.car(200, -0.3, 0)
		for range 120 {
			r.ok(r.ApplyForce(car, v3(force, 0, 0)))
			r.step(1)
		}
		acceleration := max(force-grip, 0) / 270
		assert.InDelta(t, 2*acceleration, r.Velocity(car).X, 0.03)
		assert.InDelta(t, 2*acceleration, r.feet(c).X, 0.05)
	}
}

func TestACharacterIsNeverPushedThroughAWall(t *testing.T) {
	corners := []vec{{X: -50, Z: -9}, {X: -50, Z: 9}, {X: 3, Z: 9}, {X: 3, Z: -9}, {X: 3, Y: 5, Z: 9}, {X: 3, Y: 5, Z: -9}}
	for name, build := range map[string]func(r *rig){
		"2 cm thick": func(r *rig) {
			r.floor()
			r.add(options{Shape: box(0.01, 3, 9), Motion: physics.Static, Position: v3(3.01, 3, 0)})
		},
		"one mesh with the floor": func(r *rig) {
			r.add(options{Shape: must(physics.NewMesh(corners, []uint32{0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5})), Motion: physics.Static})
		},
	} {
		for _, start := range []float32{0, 2.69} {
			for _, speed := range []float32{2, 10, 20} {
				t.Run(fmt.Sprint(name, ", from ", start, " at ", speed), func(t *testing.T) {
					r := newRig(t, physics.Options{})
					build(r)
					c, car := r.yielder(v3(start, 0, 0), rough), r.car(2000, -0.8, speed)
					for range 180 {
						r.ok(r.ApplyForce(car, v3(4000, 0, 0)))
						r.step(1)
						require.LessOrEqual(t, r.feet(c).X, float32(2.7))
					}
					near(t, v3(2.7, 0, 0), r.feet(c), 0.02)
					assert.InDelta(t, 2.4, r.Position(car).X+2, 0.02)
					near(t, vec{}, r.Velocity(car), 0.02)
				})
			}
		}
	}
}

func TestARowOfCharactersAgainstAWallOrInACornerStopsACar(t *testing.T) {
	for _, corner := range []bool{false, true} {
		r := newRig(t, physics.Options{})
		r.floor()
		end := float32(2.7)
		if corner {
			end = 3 - 0.3*math32.Sqrt(2)
			for _, side := range []float32{-1, 1} {
				turn := math32.QuatAxisAngle(v3(0, 1, 0), side*math32.Pi/4)
				r.add(options{Shape: box(0.5, 0.1, 5), Motion: physics.Static, Position: v3(3, 1.5, 0).Add(turn.Rotate(v3(0.5, 0.02, 0))), Rotation: turn})
			}
		} else {
			r.block(3, 5)
		}
		first, last, car := r.yielder(v3(1, 0, 0), rough), r.yielder(vec{}, rough), r.car(2000, -1, 5)
		for range 180 {
			r.ok(r.ApplyForce(car, v3(4000, 0, 0)))
			r.step(1)
		}
		near(t, v3(end, 0, 0), r.feet(first), 0.03)
		near(t, v3(end-0.6, 0, 0), r.feet(last), 0.03)
		near(t, vec{}, r.Velocity(car), 0.02)
	}
}

func TestACharacterIsPushedUpAKerbAndAlongASlantingWall(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	r.block(1, 0.2)
	c := r.yielder(vec{}, slippery)
	ram := r.add(options{Shape: box(2, 0.5, 9), Mass: 2000, Position: v3(-2.5, 1, 0), Velocity: v3(3, 0, 0), GravityScale: opt.Float(0), Surface: slippery, Locks: physics.LockSpin})
	r.step(60)
	assert.InDelta(t, 0.2, r.feet(c).Y, 0.01)
	assert.InEpsilon(t, 3*2000.0/2070, r.Velocity(ram).X, 0.01)

	turn := math32.QuatAxisAngle(v3(0, 1, 0), -0.3)
	r.add(options{Shape: box(20, 0.05, 0.05), Motion: physics.Static, Position: v3(5, 1.6, 0), Rotation: turn})
	r.step(90)
	assert.InEpsilon(t, math32.Tan(0.3), r.Velocity(c).Z/r.Velocity(c).X, 0.02)
}

func TestACharacterThatYieldsStillWalksPushesAndBears(t *testing.T) {
	walk := func(yields bool) (vec, vec) {
		r := newRig(t, physics.Options{})
		r.floor()
		c := must(r.AddCharacter(physics.CharacterOptions{Position: v3(0, 0.9, 0), Yields: yields}))
		crate := r.add(options{Shape: unitCube, Mass: 30, Position: v3(2, 0.5, 0)})
		r.ok(r.SetWalk(c, v3(1.5, 0, 0)))
		r.step(180)
		return r.Position(c), r.Position(crate)
	}
	person, crate := walk(false)
	yielder, itsCrate := walk(true)
	require.Greater(t, crate.X, float32(4))
	near(t, person, yielder, 0.05)
	near(t, crate, itsCrate, 0.05)

	r := newRig(t, physics.Options{})
	r.floor()
	c := r.yielder(vec{}, rough)
	load := r.add(options{Shape: unitCube, Mass: 50, Position: v3(0, 2.4, 0), Locks: physics.LockSpin})
	r.step(120)
	near(t, vec{}, r.feet(c), 0.01)
	near(t, v3(0, 2.3, 0), r.Position(load), 0.01)
	assert.False(t, r.state(load).Awake)
}

func TestACharacterHitInTheAirKeepsTheMomentum(t *testing.T) {
	r := newRig(t, weightless)
	c, along := r.yielder(v3(0, -0.9, 0), rough), v3(0.6, -0.8, 0)
	ball := r.add(options{Shape: sphere(0.5), Mass: 30, Position: v3(0, 0.6, 0).AddScaled(along, -2), Velocity: along.Scale(5)})
	r.step(60)
	near(t, along.Scale(1.5), r.Velocity(c), 0.02)
	near(t, along.Scale(1.5), r.Velocity(ball), 0.05)
}

func TestACharacterSlidingOnARaftDragsItAlong(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.ok(r.SetSurface(r.floor(), slippery))
	raft := r.add(options{Shape: box(5, 0.1, 2), Mass: 140, Position: v3(0, 0.1, 0)})
	c := must(r.AddCharacter(physics.CharacterOptions{Position: v3(0, 1.1, 0), Yields: true, Pushed: v3(3, 0, 0)}))
	r.step(90)
	assert.InDelta(t, 1, r.Velocity(raft).X, 0.02)
	assert.InDelta(t, 1, r.Velocity(c).X, 0.02)
}

func TestAJointPullsACharacterThatYields(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	c, car := r.yielder(vec{}, slippery), r.car(630, 7, 5)
	r.join(physics.JointOptions{Kind: physics.JointDistance, A: car, B: c, Anchor: opt.Of(v3(3, 0.9, 0)), AnchorB: opt.Of(v3(0, 0.9, 0))})
	r.step(60)
	assert.InDelta(t, 4.5, r.Velocity(c).X, 0.05)
	assert.InDelta(t, 4.5, r.Velocity(car).X, 0.05)
}

func TestAPushGoesOnTheSameFromBytesAndAllocatesNothing(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	r.block(4, 3)
	r.yielder(v3(1, 0, 0.1), rough)
	r.yielder(vec{}, rough)
	r.car(2000, -1, 6)
	var start physics.Snapshot
	r.Save(&start)
	for range 12 {
		twin := newRig(t, physics.Options{Workers: 2})
		twin.load(r.bytes())
		r.step(7)
		twin.step(7)
		require.Equal(t, r.bytes(), twin.bytes())
	}
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		_ = r.Restore(&start)
		for range 84 {
			_ = r.Step(dt)
		}
	}))

	_, err := r.AddCharacter(physics.CharacterOptions{Yields: true, Mass: opt.Float(0)})
	assert.ErrorContains(t, err, "needs a Mass")
}

func TestAPushedCharacterThatLandsOnMovingGroundDoesNotGainItsSpeedTwice(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.add(options{Shape: box(50, 1, 9), Motion: physics.Kinematic, Position: v3(0, -1, 0), Velocity: v3(4, 0, 0)})
	c := must(r.AddCharacter(physics.CharacterOptions{Position: v3(0, 1.5, 0), Yields: true, Pushed: v3(4, 0, 0)}))
	r.step(60)
	near(t, v3(4, 0, 0), r.feet(c), 0.02)
}

func TestACharacterBearingALoadRidesAndWalksAsItWould(t *testing.T) {
	for _, walk := range []vec{{}, {Z: 1}} {
		r := newRig(t, physics.Options{})
		r.add(options{Shape: box(9, 1, 9), Motion: physics.Kinematic, Position: v3(0, -1, 0), Velocity: v3(2, 0.5, 0)})
		c := r.yielder(vec{}, rough)
		load := r.add(options{Shape: box(3, 0.1, 3), Mass: 10, Position: v3(0, 1.905, 0), Velocity: walk.Add(v3(2, 0.5, 0)), Locks: physics.LockSpin})
		r.ok(r.SetWalk(c, walk))
		r.step(120)
		near(t, v3(4, 1, 0).AddScaled(walk, 2), r.feet(c), 0.03)
		near(t, r.feet(c).Add(v3(0, 1.9, 0)), r.Position(load), 0.03)
	}
}

func TestCharactersThatYieldStayInARoomOfFlyingBodies(t *testing.T) {
	useProcessors(t, 3)
	for seed := range uint64(4) {
		r, rng := newRig(t, physics.Options{}), rand.New(rand.NewPCG(seed, 1))
		r.floor()
		for _, side := range []vec{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
			half := v3(4, 40, 4).AddScaled(side.Abs(), -3.99)
			r.add(options{Shape: box(half.X, half.Y, half.Z), Motion: physics.Static, Position: side.Scale(3.01)})
		}
		var people, things []physics.Body
		for i := range 6 {
			people = append(people, r.yielder(v3(float32(i)*0.8-2, 0, 0), rough))
			things = append(things, r.add(options{Shape: assortment[i], Mass: float32(int(2) << (2 * i)), Position: v3(float32(i%3)*2-2, 1, float32(i/3)*4-2)}))
		}
		for range 25 {
			for i := range people {
				r.ok(r.SetWalk(people[i], scatter(rng, 2)))
				r.ok(r.SetVelocity(things[i], scatter(rng, 10).Mul(v3(1, 0.2, 1))))
			}
			twin := newRig(t, physics.Options{Workers: 3})
			twin.load(r.bytes())
			for range 15 {
				r.step(1)
				for _, c := range people {
					feet := r.feet(c)
					require.True(t, max(math32.Abs(feet.X), math32.Abs(feet.Z)) < 2.71 && feet.Y > -0.01 && feet.Y < 12, "seed %d: at %v", seed, feet)
				}
			}
			twin.step(15)
			require.Equal(t, r.Hash(), twin.Hash(), "seed %d", seed)
		}
	}
}
