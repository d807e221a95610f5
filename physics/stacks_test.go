package physics_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestColumnsStand(t *testing.T) {
	for _, c := range []struct {
		edge  float32
		count int
	}{{0.1, 8}, {0.1, 10}, {0.1, 12}, {0.1, 13}, {0.05, 7}, {0.2, 11}, {0.1, 20}, {0.05, 12}, {0.02, 10}, {0.3, 15}, {1, 30}} {
		for _, noSleep := range []bool{false, true} {
			t.Run(fmt.Sprint(c, noSleep), func(t *testing.T) {
				r, rng := newRig(t, physics.Options{NoSleep: noSleep}), rand.New(rand.NewPCG(1, 1))
				r.floor()
				var top physics.Body
				var at vec
				for i := range c.count {
					off := scatter(rng, 0.03)
					at = v3(off.X, float32(i)+0.5, off.Z).Scale(c.edge)
					top = r.add(options{Shape: box(c.edge/2, c.edge/2, c.edge/2), Position: at, Rotation: math32.QuatEuler(0, 3*off.Y, 0)})
				}
				r.step(600)
				near(t, at, r.Position(top), 0.2*c.edge)
				assert.Equal(t, noSleep, r.state(top).Awake)
			})
		}
	}
}

func TestSmallCubesCarryACrate(t *testing.T) {
	for _, c := range []struct{ edge, mass float32 }{{0.1, 1000}, {0.1, 200}, {0.1, 2000}, {0.2, 20000}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r := newRig(t, physics.Options{})
			r.floor()
			for i := range 4 {
				r.add(options{Shape: box(c.edge/2, c.edge/2, c.edge/2), Position: v3(float32(i%2)*0.8-0.4, c.edge/2, float32(i/2)*0.8-0.4)})
			}
			rest := v3(0, c.edge+0.5, 0)
			crate := r.add(options{Shape: unitCube, Mass: c.mass, Position: rest})
			lowest := rest.Y
			for range 300 {
				r.step(1)
				lowest = min(lowest, r.Position(crate).Y)
			}
			near(t, rest, r.Position(crate), 0.01)
			assert.Less(t, rest.Y-lowest, float32(0.025), "on the way")
			assert.False(t, r.state(crate).Awake)
		})
	}
}

func TestALightChainCarriesAHeavyLoad(t *testing.T) {
	for _, mass := range []float32{20, 200} {
		r := newRig(t, physics.Options{})
		var last physics.Body
		for i := range 11 {
			o := options{Shape: box(0.05, 0.15, 0.05), Mass: 1, Position: v3(0, -0.3*float32(i)-0.15, 0)}
			if i == 10 {
				o.Mass, o.Velocity = mass, v3(2, 0, 0)
			}
			link := r.add(o)
			r.join(joint{Kind: physics.JointBall, A: last, B: link, Anchor: opt.Of(v3(0, -0.3*float32(i), 0))})
			last = link
		}
		var longest float32
		for range 300 {
			r.step(1)
			longest = max(longest, r.Position(last).Length())
		}
		assert.InDelta(t, 3.15, longest, 0.1, "%v kg", mass)
	}
}
