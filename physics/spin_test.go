package physics_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// solidBox is a body and its principal moments of inertia.
type solidBox struct {
	physics.Body
	moments vec
}

// addBox takes whole edges, and gives the box a mass of 1 kg unless o has one.
func (r *rig) addBox(size vec, o options) solidBox {
	if o.Shape = must(physics.NewBox(size)); o.Mass == 0 {
		o.Mass = 1
	}
	s := size.Mul(size)
	return solidBox{r.add(o), v3(s.Y+s.Z, s.X+s.Z, s.X+s.Y).Scale(o.Mass / 12)}
}

// conserved returns the angular momentum about the origin, and the kinetic energy.
func (r *rig) conserved(boxes ...solidBox) (momentum vec, energy float32) {
	for _, b := range boxes {
		s := r.state(b.Body)
		own := s.Rotation.Rotate(s.Rotation.Conjugate().Rotate(s.Spin).Mul(b.moments))
		momentum = momentum.Add(own).AddScaled(s.Position.Cross(s.Velocity), s.Mass)
		energy += (own.Dot(s.Spin) + s.Mass*s.Velocity.LengthSq()) / 2
	}
	return momentum, energy
}

func (r *rig) assertConserved(steps int, tolerance float32, boxes ...solidBox) {
	r.t.Helper()
	momentum, energy := r.conserved(boxes...)
	var turned, gained float32
	for range steps {
		r.step(1)
		m, e := r.conserved(boxes...)
		turned, gained = max(turned, m.Distance(momentum)/momentum.Length()), max(gained, math32.Abs(e/energy-1))
	}
	assert.Less(r.t, turned, tolerance, "the error in angular momentum")
	assert.Less(r.t, gained, 2*tolerance, "the error in energy")
}

var plank = v3(1, 0.05, 0.3)

func TestASpinningPlankObeysEulersEquations(t *testing.T) {
	r := newRig(t, weightless)
	b := r.addBox(plank, options{Spin: v3(20, 2, 0)})
	r.assertConserved(600, 0.002, b)
	assert.InDelta(t, 20, r.Rotation(b.Body).Conjugate().Rotate(r.Spin(b.Body)).X, 0.1)
}

func TestFastSpinsKeepMomentumAndEnergy(t *testing.T) {
	for _, size := range []vec{plank, v3(2, 0.02, 0.03), v3(0.3, 0.4, 0.5), v3(1, 1, 1)} {
		for _, spin := range []vec{v3(3, 1, 2), v3(1, 5, 40), v3(100, 30, -20), v3(30, 250, 10)} {
			t.Run(fmt.Sprint(size, spin), func(t *testing.T) {
				r := newRig(t, weightless)
				r.assertConserved(600, 0.01, r.addBox(size, options{Spin: spin}))
			})
		}
	}
}

// In its own frame, the spin of a symmetric top circles its axis at (I₃/I₁ - 1)·ω₃.
func TestASymmetricTopWobblesAtItsRate(t *testing.T) {
	for _, rate := range []float32{5, 60, 300} {
		r := newRig(t, weightless)
		b := r.addBox(v3(1, 1, 0.5), options{Spin: v3(1, 0, rate)})
		r.step(30)
		sin, cos := math32.Sincos((b.moments.Z/b.moments.X - 1) * rate / 2)
		near(t, v3(cos, sin, rate), r.Rotation(b.Body).Conjugate().Rotate(r.Spin(b.Body)), 0.05)
	}
}

func TestAFastBodyTurnsAsFarAsItsSpinSays(t *testing.T) {
	for _, shape := range []*physics.Shape{sphere(0.5), unitCube, box(1, 0.1, 0.2)} {
		for _, motion := range []physics.Motion{physics.Dynamic, physics.Kinematic} {
			r := newRig(t, weightless)
			b := r.add(options{Shape: shape, Motion: motion, Spin: v3(0, 600, 0)})
			r.step(6)
			near(t, v3(0, 600, 0), r.Spin(b), 0.1)
			near(t, v3(math32.Cos(60), 0, -math32.Sin(60)), r.Rotation(b).Rotate(v3(1, 0, 0)), 0.03)
		}
	}
}

func TestJoinedBodiesThatSpinKeepMomentumAndEnergy(t *testing.T) {
	for _, kind := range []physics.JointKind{physics.JointFixed, physics.JointBall, physics.JointHinge} {
		for _, spin := range []vec{v3(2, 1, 3), v3(20, 2, 0), v3(3, 20, 5), v3(10, 5, 25)} {
			t.Run(fmt.Sprint(kind, spin), func(t *testing.T) {
				r := newRig(t, weightless)
				at := v3(0.5, 0, 0)
				a := r.addBox(plank, options{Position: at.Neg(), Spin: spin, Velocity: spin.Cross(at.Neg())})
				b := r.addBox(v3(1, 0.2, 0.1), options{Position: at, Spin: spin, Velocity: spin.Cross(at)})
				r.join(joint{Kind: kind, A: a.Body, B: b.Body, Anchor: opt.Of(vec{}), Axis: v3(0, 0, 1)})
				r.assertConserved(300, 0.03, a, b)
			})
		}
	}
}

func TestABodyOnAPivotKeepsMomentumAndEnergy(t *testing.T) {
	for _, at := range []vec{{}, v3(0.5, 0, 0), v3(2, 0, 0)} {
		for _, spin := range []vec{v3(20, 2, 0), v3(0, 20, 0), v3(10, 5, 25)} {
			t.Run(fmt.Sprint(at, spin), func(t *testing.T) {
				r := newRig(t, weightless)
				b := r.addBox(plank, options{Position: at, Spin: spin, Velocity: spin.Cross(at)})
				r.join(joint{Kind: physics.JointBall, B: b.Body, Anchor: opt.Of(vec{})})
				r.assertConserved(300, 0.03, b)
			})
		}
	}
}

func TestAnUnbalancedWheelKeepsItsSpeedOnItsAxle(t *testing.T) {
	for _, at := range []vec{{}, v3(0.5, 0, 0)} {
		for _, rate := range []float32{10, 20, 30} {
			r, spin := newRig(t, weightless), v3(0, rate, 0)
			b := r.addBox(plank, options{Position: at, Rotation: math32.QuatEuler(0.3, 0, 0.4), Spin: spin, Velocity: spin.Cross(at)})
			r.join(joint{Kind: physics.JointHinge, B: b.Body, Anchor: opt.Of(vec{}), Axis: v3(0, 1, 0)})
			r.step(300)
			near(t, spin, r.Spin(b.Body), 0.03*rate)
		}
	}
}

// A fast gyroscope precesses at m·g·l / (I·ω).
func TestAGyroscopePrecesses(t *testing.T) {
	for _, rate := range []float32{100, 400} {
		r := newRig(t, physics.Options{})
		b := r.addBox(v3(0.05, 0.6, 0.6), options{Position: v3(0.2, 0, 0), Spin: v3(rate, 0, 0)})
		r.join(joint{Kind: physics.JointBall, B: b.Body, Anchor: opt.Of(vec{})})
		r.step(180)
		sin, cos := math32.Sincos(3 * 10 * 0.2 / (b.moments.X * rate))
		near(t, v3(cos, 0, -sin).Scale(0.2), r.Position(b.Body), 0.01)
	}
}

func TestASpinningBoxStaysFlatOnIce(t *testing.T) {
	for _, rate := range []float32{30, 200, 700} {
		r := newRig(t, physics.Options{})
		r.floor()
		b := r.addBox(v3(0.5, 0.2, 0.4), options{Position: v3(0, 0.1, 0), Spin: v3(0, rate, 0), Surface: slippery})
		r.step(180)
		near(t, v3(0, 0.1, 0), r.Position(b.Body), 0.005)
		near(t, v3(0, rate, 0), r.Spin(b.Body), 0.01*rate)
	}
}

// A substep of h = 1/240 s leaves the circle by ah²/2, and a joint of 60 Hz closes hω/(4 + hω) of its gap in that time.
func TestAWhirledBodyStaysOnItsJoint(t *testing.T) {
	for _, kind := range []physics.JointKind{physics.JointHinge, physics.JointBall} {
		t.Run(kind.String(), func(t *testing.T) { whirl(t, kind) })
	}
}

func whirl(t *testing.T, kind physics.JointKind) {
	t.Helper()
	for _, shape := range []*physics.Shape{sphere(0.1), box(0.5, 0.025, 0.15), unitCube} {
		for _, arm := range []float32{0.5, 2} {
			for _, g := range []float32{100, 700, 3000} {
				r, at, spin := newRig(t, physics.Options{}), v3(arm, 0, 0), v3(0, math32.Sqrt(10*g/arm), 0)
				b := r.add(options{Shape: shape, Position: at, Rotation: math32.QuatEuler(0.3, 0, 0.4), Spin: spin, Velocity: spin.Cross(at)})
				j := r.join(joint{Kind: kind, B: b, Anchor: opt.Of(vec{}), Axis: v3(0, 1, 0)})
				r.step(180)
				s := r.joint(j)
				assert.Less(t, s.AnchorA.Distance(s.AnchorB), 1.15*10*g/(2*240*240)/0.282, "at %v g on %v m", g, arm)
				assert.True(t, kind == physics.JointBall || s.Swing < 0.1, "at %v g on %v m", g, arm)
				assert.InEpsilon(t, spin.Y*arm, r.Velocity(b).Length(), 0.1, "at %v g on %v m", g, arm)
			}
		}
	}
}
