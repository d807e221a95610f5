package character

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wire"
)

// Gait is how a character walks. The fields are those of physics.CharacterOptions.
type Gait struct {
	MaxSlope, StepHeight, Mass, Strength float32
	Yields                               bool
}

// Character is all that one carries from step to step, beside its kinematic body. It holds no pointer.
type Character struct {
	Gait
	Body   int32
	Height float32        // as given, which its shape has only to within rounding
	Walk   math32.Vector3 // as last set
	Drift  math32.Vector3 // its velocity through the air, apart from walking
	Pushed math32.Vector3 // the level velocity that bodies have given it, over its ground if it has any
	Tried  math32.Vector3 // its velocity in the last step, had nothing stopped it

	Ground Handle
	Normal math32.Vector3 // of the ground
	part   int32          // of the ground
	foot   vec            // where it touches the ground, from its centre

	carried vec  // its velocity apart from walking, on the ground too
	through bool // it has come up through a one-sided mesh, and is not yet clear of it
	placed  bool // it has been put where it is, and has yet to look for ground there
	aimed   bool // its level velocity has been set for the next step, whatever its walk

	// These last one step.
	start vec // where it was when that began
	loan  loan
}

// Start readies a new character, which is in the air if it is thrown and otherwise looks for ground in its first step.
func (c *Character) Start(w World, thrown, carried, pushed math32.Vector3) {
	c.Pushed = capped(level(pushed), w.Settings().MaxSpeed)
	if c.throw(w, thrown); thrown == (vec{}) {
		c.placed, c.carried = true, capped(carried, w.Settings().MaxSpeed)
	}
}

// Code writes or reads all but Body, in a version of the stored snapshot.
func (c *Character) Code(codec *wire.Codec, version uint32) {
	codec.Floats(&c.MaxSlope, &c.StepHeight, &c.Mass, &c.Strength, &c.Height)
	codec.Vectors(&c.Walk, &c.Drift, &c.Tried, &c.Normal, &c.foot)
	wire.Long(codec, &c.Ground)
	wire.Word(codec, &c.part)
	if version >= 2 {
		codec.Vectors(&c.carried)
		codec.Bits(&c.through, &c.placed, &c.aimed, &c.Yields)
	} else if codec.Reading {
		c.carried = c.Tried.Sub(c.Walk)
	}
	if c.Yields {
		codec.Floats(&c.Pushed.X, &c.Pushed.Z)
	}
}

// Extremes returns the greatest size along each axis of any vector that it holds, for a check of what was read.
func (c *Character) Extremes() math32.Vector3 {
	return c.Walk.Abs().Max(c.Drift.Abs()).Max(c.Tried.Abs()).Max(c.foot.Abs()).Max(c.carried.Abs()).Max(c.Pushed.Abs())
}

// SetWalk is physics.World.SetWalk.
func (c *Character) SetWalk(w World, velocity math32.Vector3) {
	if c.Walk = capped(level(velocity), w.Settings().MaxSpeed); c.aimed {
		c.throw(w, level(w.Body(c.Body).Velocity).Sub(c.Walk).Add(vec{Y: c.Drift.Y}))
	}
}

// Jump is physics.World.Jump.
func (c *Character) Jump(w World, speed float32) {
	if c.Ground != 0 || c.placed {
		c.throw(w, c.takeOff(w).Add(vec{Y: speed}))
	} else {
		c.Drift.Y = math32.Min(speed, w.Settings().MaxSpeed)
	}
	w.Body(c.Body).Velocity.Y = c.Drift.Y
}

func (c *Character) throw(w World, velocity vec) {
	c.Drift, c.Ground, c.part, c.Normal, c.foot = capped(velocity, w.Settings().MaxSpeed), 0, 0, vec{}, vec{}
	c.carried, c.placed = c.Drift, false
}

// takeOff is the velocity, apart from walking, of a character that is about to be thrown.
func (c *Character) takeOff(w World) vec {
	if c.placed && c.carried == (vec{}) {
		c.findGround(w)
	}
	return c.Drift.Add(c.Carried(w))
}

// findGround has a character that was placed stand on what is just under it.
func (c *Character) findGround(w World) {
	c.placed = false
	k, p := c.walker(w, 0), w.Body(c.Body).Center
	k.noteCeilings(p)
	p, _ = k.getClear(p)
	if _, ok := k.land(p, 5*hover); !ok {
		c.throw(w, vec{})
	}
}

// Uproot is for a character that is teleported. It keeps a throw, but not the motion of its ground.
func (c *Character) Uproot(w World) {
	c.throw(w, c.Drift)
	c.placed = c.Drift == vec{} && !c.aimed
}

// Knock adds an impulse to the momentum that a character with some Mass has apart from walking.
func (c *Character) Knock(w World, impulse math32.Vector3) {
	b, limit := w.Body(c.Body), w.Settings().MaxSpeed
	gain := capped(impulse, 2*limit*c.Mass).Scale(1 / c.Mass)
	c.throw(w, c.takeOff(w).Add(gain))
	if b.Velocity.Y = c.Drift.Y; level(gain) != (vec{}) {
		b.Velocity = c.Walk.Add(c.Drift).Add(c.Pushed)
	}
	b.Velocity = capped(b.Velocity, limit)
}

// Redirect readies a character to be given a velocity, of which its walk is a part. A level
// velocity that is given as it already is stays so, since the walk may have been stopped.
func (c *Character) Redirect(w World, velocity math32.Vector3) {
	now := w.Body(c.Body).Velocity
	if velocity == now {
		return
	}
	velocity = capped(velocity, w.Settings().MaxSpeed)
	drift := level(c.takeOff(w))
	if level(velocity) != level(now) {
		drift, c.Pushed, c.aimed = level(velocity).Sub(c.Walk), vec{}, true
	}
	drift.Y = velocity.Y
	c.throw(w, drift)
}
