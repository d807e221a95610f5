package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

var die = box(0.05, 0.05, 0.05)

func TestAFaceThatHitsSquarelyStopsDead(t *testing.T) {
	mesh, _, _ := terrain(4, 2, level)
	var corners []vec
	for i := range 14 {
		angle := float32(i) * 2 * math32.Pi / 7
		corners = append(corners, v3(0.05*math32.Cos(angle), 0.1*float32(i/7), 0.05*math32.Sin(angle)))
	}
	for name, shape := range map[string]*physics.Shape{
		"a die": die, "a crate": unitCube, "a plate": box(0.25, 0.02, 0.15), "a rod, end on": box(0.01, 0.5, 0.01),
		"a cylinder": must(physics.NewCylinder(0.05, 0.1)), "a prism": must(physics.NewHull(corners, physics.HullOptions{})),
		"a compound": compound(physics.Part{Shape: die, Position: v3(0.1, 0, 0)}, physics.Part{Shape: die, Position: v3(-0.1, 0, 0)}),
	} {
		t.Run(name, func(t *testing.T) {
			for _, speed := range []float32{2, 10, 30, 150} {
				for phase := range 8 {
					r := newRig(t, weightless)
					if phase%2 == 0 {
						r.floor()
					} else {
						r.add(options{Shape: mesh, Motion: physics.Static})
					}
					rest := -shape.Bounds().Min.Y
					b := r.add(options{Shape: shape, Mass: 2, Position: v3(0, rest+speed*dt*(2+float32(phase)/8), 0), Velocity: v3(0, -speed, 0), Listen: touch})
					r.step(10)
					near(t, vec{}, r.Velocity(b), 0.02)
					near(t, vec{}, r.Spin(b), 0.3)
					near(t, v3(0, rest, 0), r.Position(b), 0.003)
					require.Equal(t, happened{enter}, kinds(r.events))
					assert.InEpsilon(t, speed, r.events[0].Speed, 0.01)
					assert.InEpsilon(t, 2*speed, r.events[0].Impulse, 0.01)
				}
			}
		})
	}
}

// Friction takes as much from the slide as its share of the blow, and no more than there is.
func TestAFaceThatHitsAslantSlidesOnFlat(t *testing.T) {
	for along, want := range map[float32]float32{5: 0, 30: 20} {
		r, surface := newRig(t, weightless), physics.Surface{Friction: opt.Float(0.5)}
		r.add(options{Shape: box(100, 1, 100), Motion: physics.Static, Position: v3(0, -1, 0), Surface: surface})
		b := r.add(options{Shape: box(0.1, 0.05, 0.1), Position: v3(0, 1, 0), Velocity: v3(0.6*along, -20, 0.8*along), Surface: surface})
		r.step(10)
		near(t, v3(0.6, 0, 0.8).Scale(want), r.Velocity(b), 0.05)
		near(t, vec{}, r.Spin(b), 0.3)
	}
}

func TestFacesThatMeetShareTheirMomentum(t *testing.T) {
	r := newRig(t, weightless)
	a := r.add(options{Shape: die, Mass: 1, Position: v3(-2, 0, 0), Velocity: v3(40, 0, 0), Fast: true})
	b := r.add(options{Shape: box(0.2, 0.2, 0.2), Mass: 3})
	r.step(10)
	for _, body := range []physics.Body{a, b} {
		near(t, v3(10, 0, 0), r.Velocity(body), 0.05)
		near(t, vec{}, r.Spin(body), 0.3)
	}
}

func TestASquareHitOnABracedBodyStopsDead(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	r.block(0, 3)
	slides := r.add(options{Shape: die, Position: v3(-3, 0.05, 5), Velocity: v3(40, 0, 0)})
	under := r.cube(-5, 0.5, 0)
	over := r.add(options{Shape: unitCube, Position: v3(-5, 5, 0), Velocity: v3(0, -20, 0), Fast: true})
	r.step(60)
	near(t, v3(-0.05, 0.05, 5), r.Position(slides), 0.005)
	near(t, v3(-5, 0.5, 0), r.Position(under), 0.005)
	near(t, v3(-5, 1.5, 0), r.Position(over), 0.01)
}

func TestAHitThatIsNearlySquareNearlyStops(t *testing.T) {
	for _, degrees := range []float32{0.1, 1, 3} {
		r := newRig(t, weightless)
		r.floor()
		tilt := math32.QuatAxisAngle(v3(0.6, 0, 0.8), degrees*math32.Pi/180)
		b := r.add(options{Shape: die, Position: v3(0, 3, 0), Rotation: tilt, Velocity: v3(0, -100, 0)})
		r.step(10)
		near(t, vec{}, r.Velocity(b), 0.1)
	}
}

func TestATallBoxStaysUprightOnALiftThatLurches(t *testing.T) {
	for _, to := range []float32{0, 2, 6} {
		r := newRig(t, physics.Options{})
		lift := r.add(options{Shape: box(2, 0.25, 2), Motion: physics.Kinematic, Position: v3(0, -0.25, 0), Velocity: v3(0, -2, 0)})
		b := r.add(options{Shape: box(0.25, 0.9, 0.25), Position: v3(0.5, 0.9, 0), Velocity: v3(0, -2, 0)})
		r.step(30)
		r.ok(r.SetVelocity(lift, v3(0, to, 0)))
		for range 30 {
			r.step(1)
			near(t, v3(0, to, 0), r.Velocity(b), 0.02)
			near(t, vec{}, r.Spin(b), 0.03)
		}
	}
}
