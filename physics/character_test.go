package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// person adds a character with its feet at a point.
func (r *rig) person(feet, walk vec) physics.Body {
	b, err := r.AddCharacter(physics.CharacterOptions{Position: feet.Add(v3(0, 0.9, 0))})
	r.ok(err)
	r.ok(r.SetWalk(b, walk))
	return b
}

func (r *rig) feet(b physics.Body) vec { return r.Position(b).Sub(v3(0, 0.9, 0)) }

func (r *rig) grounded(b physics.Body) bool {
	s, ok := r.CharacterState(b)
	require.True(r.t, ok)
	return s.Grounded
}

// block is static, and runs from x for 20 m.
func (r *rig) block(x, top float32) physics.Body {
	return r.add(options{Shape: box(10, 5, 20), Motion: physics.Static, Position: v3(x+10, top-5, 0)})
}

// ramp rises along +X from x = 1.
func (r *rig) ramp(degrees float32) {
	tilt := math32.QuatAxisAngle(v3(0, 0, 1), degrees*math32.Pi/180)
	r.add(options{Shape: box(20, 1, 20), Motion: physics.Static, Position: v3(1, 0, 0).Add(tilt.Rotate(v3(10, -1, 0))), Rotation: tilt})
}

func TestWhatACharacterClimbs(t *testing.T) {
	for name, c := range map[string]struct {
		build func(r *rig)
		feet  func(distance float32) vec
	}{
		"a 60° ramp":    {func(r *rig) { r.ramp(60) }, func(float32) vec { return v3(0.825, 0, 0) }},
		"a 50° ramp":    {func(r *rig) { r.ramp(50) }, func(float32) vec { return v3(0.858, 0, 0) }},
		"a 0.5 m step":  {func(r *rig) { r.block(1, 0.5) }, func(float32) vec { return v3(0.7, 0, 0) }},
		"a 0.32 m step": {func(r *rig) { r.block(1, 0.32) }, func(float32) vec { return v3(0.7, 0, 0) }},
		"a 0.25 m step": {func(r *rig) { r.block(1, 0.25) }, func(d float32) vec { return v3(d, 0.25, 0) }},
		"a 0.3 m step":  {func(r *rig) { r.block(1, 0.3) }, func(d float32) vec { return v3(d, 0.3, 0) }},
		"a 40° ramp":    {func(r *rig) { r.ramp(40) }, func(d float32) vec { return v3(d, (d-1)*0.839+0.092, 0) }},
		"stairs": {func(r *rig) {
			for i := range 5 {
				r.block(1+0.25*float32(i), 0.28*float32(i+1))
			}
		}, func(d float32) vec { return v3(d, 1.4, 0) }},
		"a step under a low roof": {func(r *rig) { r.block(1, 0.25); r.block(1, 11.9) }, func(float32) vec { return v3(0.75, 0.05, 0) }},
	} {
		for _, speed := range []float32{0.5, 3, 9} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t, physics.Options{})
				r.floor()
				c.build(r)
				b := r.person(vec{}, v3(speed, 0, 0))
				r.step(3)
				for range int(6/speed*60+0.5) - 3 {
					r.step(1)
					require.True(t, r.grounded(b), "at %v", r.feet(b))
				}
				tolerance := float32(0.02)
				if c.feet(6).Y > 0 {
					tolerance = 0.16
				}
				near(t, c.feet(6), r.feet(b), tolerance)
			})
		}
	}
}

func TestACharacterKeepsToTheGroundGoingDown(t *testing.T) {
	mesh, _, _ := terrain(60, 0.5, func(x, z float32) float32 { return 0.8 * math32.Sin(0.8*x) * math32.Cos(0.5*z) })
	r := newRig(t, physics.Options{})
	r.add(options{Shape: mesh, Motion: physics.Static})
	b := r.person(v3(-10, 1, -5), vec{})
	r.step(60)
	start := r.feet(b)
	r.step(60)
	assert.Equal(t, start, r.feet(b), "it does not creep")
	r.ok(r.SetWalk(b, v3(4, 0, 2)))
	for range 300 {
		r.step(1)
		require.True(t, r.grounded(b))
	}
	got := r.feet(b).Sub(start)
	near(t, v3(20, 0, 10), v3(got.X, 0, got.Z), 0.05)
}

func TestACharacterSlidesAlongWallsAndDownSteepSlopes(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	r.block(1, 3)
	r.add(options{Shape: box(5, 5, 1), Motion: physics.Static, Position: v3(0, 0, 6)})
	b := r.person(vec{}, v3(2, 0, 2))
	r.step(120)
	near(t, v3(0.7, 0, 4), r.feet(b), 0.02)
	r.step(60)
	near(t, v3(0.7, 0, 4.7), r.feet(b), 0.02)
	near(t, vec{}, r.Velocity(b), 0.01)

	r = newRig(t, physics.Options{})
	r.floor()
	r.ramp(60)
	b = r.person(v3(3, 4, 0), vec{})
	r.step(30)
	assert.False(t, r.grounded(b))
	r.step(90)
	assert.True(t, r.grounded(b))
	assert.InDelta(t, 0, r.feet(b).Y, 0.02)
}

func TestACharacterJumpsAndFalls(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.block(-19, 0)
	b := r.person(vec{}, vec{})
	r.step(3)
	r.ok(r.Jump(b, 5))
	r.step(30)
	assert.InDelta(t, 1.25, r.feet(b).Y, 0.01)
	assert.False(t, r.grounded(b))
	r.step(32)
	assert.True(t, r.grounded(b))

	r.block(-19, 12.3)
	r.ok(r.Jump(b, 5))
	r.step(28)
	assert.True(t, r.grounded(b), "the roof cuts the jump short")

	r.ok(r.SetVelocity(b, v3(9, 2, 0)))
	r.step(60)
	near(t, v3(9, -3, 0), r.feet(b), 0.02)
}

func TestACharacterRidesPlatforms(t *testing.T) {
	deck := box(4, 0.5, 4)
	for name, c := range map[string]struct {
		platform options
		feet     vec
	}{
		"across": {options{Velocity: v3(2, 0, -1)}, v3(6, 0, -2)},
		"up":     {options{Velocity: v3(0, 3, 0)}, v3(2, 6, 0)},
		"down":   {options{Velocity: v3(0, -3, 0)}, v3(2, -6, 0)},
		"round":  {options{Spin: v3(0, math32.Pi/2, 0)}, v3(-2, 0, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, physics.Options{})
			platform := r.add(options{Shape: deck, Motion: physics.Kinematic, Position: v3(0, -0.5, 0)})
			b := r.person(v3(2, 0, 0), vec{})
			r.step(60)
			r.ok(r.SetVelocity(platform, c.platform.Velocity))
			r.ok(r.SetSpin(platform, c.platform.Spin))
			r.step(120)
			near(t, c.feet, r.feet(b), 0.01)
			if c.platform.Spin == (vec{}) {
				r.ok(r.Jump(b, 4))
				r.step(60)
				near(t, c.feet.Add(c.platform.Velocity), r.feet(b), 0.08)
			}
		})
	}
	t.Run("a dynamic lift", func(t *testing.T) {
		r := newRig(t, physics.Options{})
		lift := r.add(options{Shape: deck, Mass: 100, Position: v3(0, -0.5, 0)})
		j := r.join(joint{Kind: physics.JointSlider, B: lift, Axis: v3(0, 1, 0), Motor: physics.Motor{Speed: 1, MaxForce: 5000}})
		b := r.person(vec{}, vec{})
		r.step(120)
		assert.InDelta(t, 2, r.feet(b).Y, 0.1)
		assert.InDelta(t, 1700, r.joint(j).Force.Y, 20, "the lift carries both")
	})
}

func TestACharacterPushesAsHardAsItCan(t *testing.T) {
	for mass, moves := range map[float32]bool{20: true, 200: false} {
		r := newRig(t, physics.Options{})
		r.floor()
		crate := r.add(options{Shape: unitCube, Mass: mass, Position: v3(2, 0.5, 0)})
		b := r.person(vec{}, v3(2, 0, 0))
		r.step(180)
		assert.Equal(t, moves, r.Position(crate).X > 5, r.Position(crate))
		assert.Equal(t, moves, r.Position(crate).X > 2.05)
		assert.InDelta(t, 0.8, r.Position(crate).X-r.feet(b).X, 0.05)
	}

	r := newRig(t, physics.Options{})
	r.floor()
	b := r.person(vec{}, vec{})
	r.add(options{Shape: box(1, 2, 2), Motion: physics.Kinematic, Position: v3(-2, 2, 0), Velocity: v3(2, 0, 0)})
	r.step(120)
	near(t, v3(3.3, 0, 0), r.feet(b), 0.01)
}

func TestACharacterHasEventsAndAFilter(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor := r.floor()
	coin := r.add(options{Shape: sphere(0.2), Motion: physics.Static, Position: v3(2, 1, 0), Sensor: true})
	r.add(options{Shape: box(0.1, 2, 2), Motion: physics.Static, Position: v3(3, 0, 0), Filter: physics.Filter{Layers: 2}})
	wall := r.block(5, 3)
	b := must(r.AddCharacter(physics.CharacterOptions{
		Position: v3(0, 0.9, 0), Listen: touch, Filter: physics.Filter{Mask: opt.Of[physics.Layers](1)},
	}))
	r.ok(r.SetWalk(b, v3(3, 0, 0)))
	r.step(180)
	events := r.take()
	require.Equal(t, happened{enter, enter, exit, enter}, kinds(events))
	assert.Equal(t, []physics.Body{floor, coin, wall}, []physics.Body{events[0].A, events[1].A, events[3].A})

	r.ok(r.RemoveBody(floor))
	r.step(30)
	assert.InDelta(t, -1.25, r.feet(b).Y, 0.02)
}

func TestACharacterWedgedBetweenSlopesHasGround(t *testing.T) {
	mesh, _, _ := terrain(8, 1, func(x, _ float32) float32 { return 2 * math32.Abs(x) })
	r := newRig(t, physics.Options{})
	r.add(options{Shape: mesh, Motion: physics.Static})
	b := r.person(v3(0.3, 3, 0), vec{})
	r.step(90)
	for range 30 {
		r.step(1)
		require.True(t, r.grounded(b))
	}
}

func TestAnImpulseThrowsACharacter(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	b := r.person(vec{}, vec{})
	r.step(5)
	r.ok(r.SetMass(b, 50))
	r.ok(r.ApplyImpulse(b, v3(100, 100, 0)))
	r.ok(r.ApplyImpulseAt(b, v3(50, 150, 0), v3(0, 9, 0)))
	near(t, v3(3, 5, 0), r.Velocity(b), 0.01)
	r.step(30)
	near(t, v3(1.5, 1.25, 0), r.feet(b), 0.01)
	r.step(60)
	near(t, v3(3, 0, 0), r.feet(b), 0.06)
	assert.ErrorContains(t, r.ApplyImpulse(must(r.AddCharacter(physics.CharacterOptions{Mass: opt.Float(0)})), down), "no Mass")
}
