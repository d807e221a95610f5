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

var elastic = physics.Surface{Restitution: 1, Friction: opt.Float(0)}

// peak steps until a body has bounced so many times, and returns how high it then gets.
func (r *rig) peak(b physics.Body, bounces int) float32 {
	for falling := true; bounces > 0; {
		r.step(1)
		require.Less(r.t, r.steps, 20000, "it has stopped bouncing")
		rising := r.Velocity(b).Y > 0
		if !falling && !rising {
			bounces--
		}
		falling = !rising
	}
	return r.Position(b).Y
}

func TestAnElasticBodyBouncesBackToItsHeight(t *testing.T) {
	mesh, _, _ := terrain(8, 1, level)
	foot := box(0.05, 0.05, 0.05)
	for name, c := range map[string]struct {
		shape *physics.Shape
		half  float32
	}{
		"ball": {sphere(0.5), 0.5}, "small ball": {sphere(0.25), 0.25}, "marble": {sphere(0.02), 0.02}, "cube": {unitCube, 0.5},
		"tile": {box(0.3, 0.03, 0.2), 0.03}, "capsule": {must(physics.NewCapsule(0.2, 1)), 0.5}, "drum": {must(physics.NewCylinder(0.4, 0.4)), 0.2},
		"feet": {compound(physics.Part{Shape: foot, Position: v3(-0.4, 0, 0)}, physics.Part{Shape: foot, Position: v3(0.4, 0, 0)}), 0.05},
	} {
		for _, height := range []float32{0.3, 1, 6} {
			t.Run(fmt.Sprint(name, height), func(t *testing.T) {
				r := newRig(t, physics.Options{})
				if height == 0.3 {
					r.add(options{Shape: mesh, Motion: physics.Static})
				} else {
					r.floor()
				}
				b := r.add(options{Shape: c.shape, Position: v3(0.2, height+c.half, 0.1), Surface: physics.Surface{Restitution: 1}})
				assert.InDelta(t, height, r.peak(b, 20)-c.half, 0.03)
			})
		}
	}
}

func TestABounceKeepsTheSquareOfItsRestitution(t *testing.T) {
	for _, radius := range []float32{0.05, 1} {
		for _, restitution := range []float32{0.3, 0.5, 0.8} {
			for i := range 8 {
				r, height := newRig(t, physics.Options{}), 2+float32(i)*1.03
				r.floor()
				b := r.add(options{Shape: sphere(radius), Position: v3(0, height+radius, 0), Surface: physics.Surface{Restitution: restitution}})
				assert.InDelta(t, height*restitution*restitution, r.peak(b, 1)-radius, 0.02, "radius %v, restitution %v", radius, restitution)
			}
		}
	}
}

func TestNewtonsCradlePassesTheBlowOn(t *testing.T) {
	for _, radius := range []float32{0.03, 0.5} {
		for _, gap := range []float32{0, 0.001, 0.015, 0.05} {
			for _, speed := range []float32{0.5, 3, 12} {
				t.Run(fmt.Sprint(radius, gap, speed), func(t *testing.T) {
					r := newRig(t, weightless)
					balls := []physics.Body{r.add(options{Shape: sphere(radius), Position: v3(-2*radius-0.7, 0, 0), Velocity: v3(speed, 0, 0), Surface: elastic})}
					for i := range 5 {
						balls = append(balls, r.add(options{Shape: sphere(radius), Position: v3(float32(i)*(2*radius+gap), 0, 0), Surface: elastic}))
					}
					r.step(150)
					for _, b := range balls[:5] {
						near(t, vec{}, r.Velocity(b), 0.01*speed)
					}
					near(t, v3(speed, 0, 0), r.Velocity(balls[5]), 0.01*speed)
				})
			}
		}
	}
}

func TestAHangingCradleKeepsSwinging(t *testing.T) {
	r := newRig(t, physics.Options{})
	var balls []physics.Body
	for i := range 5 {
		hook, down := v3(float32(i)*0.2, 0, 0), v3(0, -1, 0)
		if i == 0 {
			down = v3(-0.6, -0.8, 0)
		}
		balls = append(balls, r.add(options{Shape: sphere(0.1), Position: hook.Add(down), Surface: elastic}))
		r.join(joint{Kind: physics.JointHinge, B: balls[i], Anchor: opt.Of(hook), Axis: v3(0, 0, 1)})
	}
	r.step(500)
	highest := []float32{-1, -1, -1, -1, -1}
	for range 130 {
		r.step(1)
		for i, b := range balls {
			highest[i] = max(highest[i], r.Position(b).Y)
		}
	}
	assert.InDeltaSlice(t, []float32{-0.8, -1, -1, -1, -0.8}, highest, 0.015)
}

func TestABreakKeepsEnergyAndMomentum(t *testing.T) {
	for _, radius := range []float32{0.03, 0.25} {
		for _, gap := range []float32{0, 0.002, 0.03} {
			for _, speed := range []float32{2, 10} {
				t.Run(fmt.Sprint(radius, gap, speed), func(t *testing.T) {
					r := newRig(t, physics.Options{NoSleep: true})
					r.floor()
					add := func(x, z, speed float32) physics.Body {
						return r.add(options{Shape: sphere(radius), Mass: 1, Position: v3(x, radius, z), Velocity: v3(speed, 0, 0), Surface: elastic})
					}
					balls, pitch := []physics.Body{add(-2, radius/10, speed)}, 2*radius+gap
					for row := range 5 {
						for i := range row + 1 {
							balls = append(balls, add(float32(row)*pitch*0.8660254, (float32(i)-float32(row)/2)*pitch, 0))
						}
					}
					r.step(150)
					var momentum vec
					var energy float32
					for _, b := range balls {
						momentum, energy = momentum.Add(r.Velocity(b)), energy+r.Velocity(b).LengthSq()
					}
					near(t, v3(speed, 0, 0), momentum, 0.01*speed)
					assert.InEpsilon(t, speed*speed, energy, 0.02)
				})
			}
		}
	}
}

func TestATumblingElasticBoxKeepsItsEnergy(t *testing.T) {
	for i := range 6 {
		r := newRig(t, physics.Options{})
		r.floor()
		b := r.addBox(v3(0.6, 0.4, 0.5), options{Position: v3(0, 3, 0), Rotation: math32.QuatEuler(float32(i), 0.3, 0.2), Surface: elastic})
		r.step(600)
		_, energy := r.conserved(b)
		assert.InEpsilon(t, 30, energy+10*r.Position(b.Body).Y, 0.15, "after a dozen bounces")
	}
}

func TestABallBouncesOffALightBodyThatIsHeldFast(t *testing.T) {
	for name, hold := range map[string]func(r *rig, plate physics.Body){
		"by the floor": func(r *rig, _ physics.Body) { r.floor() },
		"by a joint":   func(r *rig, plate physics.Body) { r.join(joint{B: plate}) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{})
			hold(r, r.add(options{Shape: box(0.5, 0.1, 0.5), Mass: 1, Position: v3(0, 0.1, 0)}))
			ball := r.add(options{Shape: sphere(0.3), Mass: 2, Position: v3(0.1, 1.5, 0), Surface: elastic})
			assert.InDelta(t, 1.5, r.peak(ball, 5), 0.05)
		})
	}
}

// A solid ball that grips leaves at 5/7 of its speed along the ground, rolling.
func TestFrictionActsInABounce(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	b := r.add(options{Shape: sphere(0.5), Position: v3(0, 2.5, 0), Velocity: v3(3.5, 0, 0), Surface: physics.Surface{Restitution: 0.8}})
	assert.InDelta(t, 0.5+2*0.64, r.peak(b, 1), 0.02)
	assert.InDelta(t, 2.5, r.Velocity(b).X, 0.06)
	assert.InDelta(t, -5, r.Spin(b).Z, 0.2)
}

// So many meet in each step that they are taken in rounds.
func TestADenseGasKeepsItsEnergyAndMomentumOnAnyWorkers(t *testing.T) {
	const side = 12
	useProcessors(t, 5)
	hashes := map[uint64]bool{}
	for _, workers := range []int{1, 5} {
		o, rng, ball := weightless, rand.New(rand.NewPCG(3, 3)), sphere(0.5)
		o.Workers = workers
		r := newRig(t, o)
		var balls []physics.Body
		for i := range side * side * side {
			at := v3(float32(i%side), float32(i/side%side), float32(i/side/side)).Scale(1.15)
			balls = append(balls, r.add(options{Shape: ball, Mass: 1, Position: at, Velocity: scatter(rng, 3), Surface: elastic}))
		}
		totals := func() (momentum vec, energy float32) {
			for _, b := range balls {
				momentum, energy = momentum.Add(r.Velocity(b)), energy+r.Velocity(b).LengthSq()/2
			}
			return momentum, energy
		}
		momentum, energy := totals()
		middle := balls[len(balls)/2+side*side/2+side/2]
		before := r.Velocity(middle)
		r.step(30)
		momentumAfter, energyAfter := totals()
		near(t, momentum, momentumAfter, 0.01)
		assert.InEpsilon(t, energy, energyAfter, 0.02)
		assert.NotEqual(t, before, r.Velocity(middle), "it has met others")
		hashes[r.Hash()] = true
	}
	assert.Len(t, hashes, 1)
}
