package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func TestSettingACharactersOwnVelocityChangesNothing(t *testing.T) {
	for _, throw := range []vec{{Y: 6}, {X: -9, Y: 6}, {X: 2, Y: 3, Z: 1}} {
		fly := func(meddle bool) vec {
			r := newRig(t, physics.Options{})
			r.floor()
			c := r.person(vec{}, v3(5, 0, 0))
			r.step(2)
			r.ok(r.ApplyImpulse(c, throw.Scale(70)))
			for range 100 {
				if r.step(1); meddle {
					r.ok(r.SetVelocity(c, r.Velocity(c)))
				}
			}
			return r.Position(c)
		}
		assert.Equal(t, fly(false), fly(true))
	}
}

func TestChangingOneAxisOfACharactersVelocityLeavesItsWalk(t *testing.T) {
	r := newRig(t, weightless)
	c := r.person(vec{}, v3(5, 0, 0))
	r.ok(r.SetVelocity(c, v3(0, 8, 0)))
	for _, want := range []float32{8, 4, 2} {
		r.step(1)
		near(t, v3(5, want, 0), r.Velocity(c), 1e-4)
		r.ok(r.SetVelocity(c, r.Velocity(c).Mul(v3(1, 0.5, 1))))
	}
	r.ok(r.SetVelocity(c, r.Velocity(c).Add(v3(2, 0, 0))))
	r.step(1)
	near(t, v3(7, 1, 0), r.Velocity(c), 1e-4)
}

func TestWhatHitsACharacterFromBehindDoesNotCarryItAway(t *testing.T) {
	for _, shape := range []*physics.Shape{sphere(0.05), sphere(0.2), sphere(0.5), box(0.2, 0.2, 0.2), box(0.3, 0.03, 0.3)} {
		for _, speed := range []float32{3, 6, 11} {
			r := newRig(t, physics.Options{})
			r.floor()
			c := r.person(vec{}, v3(1, 0, 0))
			b := r.add(options{Shape: shape, Mass: 1, Position: v3(-2, -shape.Bounds().Min.Y, 0), Velocity: v3(speed, 0, 0), Surface: slippery, Listen: touch})
			r.step(180)
			assert.InDelta(t, 3, r.Position(c).X, 0.1, "%v at %v m/s", shape.Bounds(), speed)
			if assert.Less(t, r.Velocity(b).X, float32(1.1)); shape.Bounds().Max.Y > 0.3 { // lower ones wedge under its heel
				assert.InDelta(t, 1, r.Velocity(b).X, 0.1, "it follows at the character's speed")
			}
			met := false
			for _, e := range r.take() {
				met = met || e.Kind == physics.Enter && e.A == c
			}
			assert.True(t, met)
		}
	}
}

func TestACharacterSharesMomentumWithWhatItLandsOn(t *testing.T) {
	for _, mass := range []float32{1, 70, 2000} {
		r := newRig(t, physics.Options{})
		r.floor()
		board := r.add(options{Shape: box(3, 0.05, 1), Mass: mass, Position: v3(-1, 0.05, 0), Velocity: v3(6, 0, 0), Surface: slippery})
		c := r.person(v3(0, 0.2, 0), vec{})
		r.step(60)
		assert.InDelta(t, 6*mass/(mass+70), r.Velocity(c).X, 0.02)
		assert.InDelta(t, 6*mass/(mass+70), r.Velocity(board).X, 0.02)
	}
}

func TestACharacterInFlightKnocksALightBallAside(t *testing.T) {
	for _, direction := range []vec{{X: 1}, {Y: 1}} {
		r := newRig(t, weightless)
		c := r.person(v3(0, -0.9, 0), vec{})
		ball := r.add(options{Shape: sphere(0.2), Mass: 1, Position: direction.Scale(2)})
		r.ok(r.SetVelocity(c, direction.Scale(7.1)))
		r.step(40)
		near(t, direction.Scale(7), r.Velocity(c), 0.1)
		assert.GreaterOrEqual(t, r.Velocity(ball).Dot(direction), float32(6.9))
	}
}

// kerb rises at x = 2, with a chamfer that is so wide and has that slope.
func kerb(height, chamfer, degrees float32) *physics.Shape {
	var corners []vec
	for _, z := range []float32{-2, 2} {
		low := height - chamfer*math32.Tan(degrees*math32.Pi/180)
		corners = append(corners, v3(2, 0, z), v3(2, low, z), v3(2+chamfer, height, z), v3(22, height, z), v3(22, 0, z))
	}
	return must(physics.NewHull(corners, physics.HullOptions{}))
}

func TestAKerbIsClimbedByItsHeightWhateverItsChamfer(t *testing.T) {
	for _, height := range []float32{0.2, 0.29, 0.34, 0.4, 0.45} {
		for _, c := range [][2]float32{{0.05, 51}, {0.1, 42}, {0.02, 45}, {0.08, 60}, {0.12, 20}} {
			for _, speed := range []float32{0.8, 2, 6} {
				r := newRig(t, physics.Options{})
				r.floor()
				r.add(options{Shape: kerb(height, c[0], c[1]), Motion: physics.Static})
				person := r.person(vec{}, v3(speed, 0, 0))
				r.step(int(240 / speed))
				assert.Equal(t, height < 0.3, r.feet(person).X > 2.5, "%v m with a chamfer of %v at %v m/s", height, c, speed)
			}
		}
	}
}

func TestAOneSidedMeshIsAFloorOnlyOnceTheFeetAreThrough(t *testing.T) {
	for roof, want := range map[float32]float32{2.5: 0, 2: 0, 1.5: 0, 1.2: 1.2} {
		r := newRig(t, physics.Options{})
		corners := []vec{{X: -9, Z: -9}, {X: -9, Z: 9}, {X: 9, Z: 9}, {X: 9, Z: -9}}
		for _, c := range corners[:4] {
			corners = append(corners, c.Add(v3(0, roof, 0)))
		}
		r.add(options{Shape: must(physics.NewMesh(corners, []uint32{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7})), Motion: physics.Static})
		c := r.person(v3(-1, 0, 0), v3(2, 0, 0))
		r.step(5)
		require.True(t, r.grounded(c))
		r.ok(r.Jump(c, 5.04))
		r.step(115)
		near(t, v3(3, want, 0), r.feet(c), 0.02)
	}
}
