package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/character"
)

// CharacterOptions describes a new character. The zero value is a grown person.
type CharacterOptions struct {
	Position math32.Vector3 // of its middle
	Radius   float32        // zero means 0.3
	Height   float32        // in all, and at least twice Radius; zero means 1.8

	MaxSlope   opt.Value[float32] // that it can stand on, up to 1.5 radians; π/4 unless set
	StepHeight opt.Value[float32] // that it steps up or down; 0.3 unless set
	Mass       opt.Value[float32] // with which it weighs on dynamic bodies; 70 unless set
	Strength   opt.Value[float32] // the most force with which it pushes them; 500 unless set

	// Yields lets dynamic bodies push it, as they would a body of its Mass that cannot turn, though never into a wall.
	// It slides on until the friction of its Surface and its ground's stops it. Otherwise it stops them.
	Yields bool

	Filter Filter
	Listen Listen
	User   uint64

	// With these it goes on as the character did whose [World.Velocity] and [CharacterState]
	// gave them. One that is not Thrown stands from its first step, if it is on ground then.
	// Only one that Yields keeps Pushed.
	Velocity, Thrown, Carried, Pushed math32.Vector3
}

func checkGait(g *character.Gait) error {
	if g.Yields && g.Mass >= 0 && g.Mass < minMass {
		return invalid("a character that Yields needs a Mass")
	}
	return cmp.Or(
		checkRange("MaxSlope", g.MaxSlope, 0, 1.5), checkRange("StepHeight", g.StepHeight, 0, maxSize),
		checkRange("Mass", g.Mass, 0, maxMass), checkRange("Strength", g.Strength, 0, maxLoad),
	)
}

// AddCharacter adds an upright capsule that each step walks as [World.SetWalk]
// says, and falls along Y. It slides along walls, climbs slopes and steps, rides
// what it stands on and pushes dynamic bodies.
//
// To the rest of the world it is a kinematic body, unless it Yields, that never sleeps, and that has
// contacts with static and kinematic bodies too. SetPose places it, SetVelocity
// and ApplyImpulse throw it until it lands, and SetGravityScale changes its fall.
// SetLocks with LockZ keeps it in its plane.
//
// A velocity that is read or set includes its walk. If X or Z is changed, the next step
// moves it by both, whatever walk is set before then; later changes of walk add to that.
// If only Y is, it walks on as it would have, even if a wall has stopped it so far.
func (w *World) AddCharacter(options CharacterOptions) (Body, error) {
	radius, height := cmp.Or(options.Radius, DefaultCharacterRadius), cmp.Or(options.Height, DefaultCharacterHeight)
	g := character.Gait{
		MaxSlope: options.MaxSlope.Or(DefaultMaxSlope), StepHeight: options.StepHeight.Or(DefaultStepHeight),
		Mass: options.Mass.Or(DefaultCharacterMass), Strength: options.Strength.Or(DefaultCharacterStrength), Yields: options.Yields,
	}
	if err := cmp.Or(
		checkStature(radius, height), checkGait(&g),
		checkVector("Thrown", options.Thrown, maxRate), checkVector("Carried", options.Carried, maxRate), checkVector("Pushed", options.Pushed, maxRate),
	); err != nil {
		return 0, err
	}
	shape, err := NewCapsule(radius, height)
	if err != nil {
		return 0, err
	}
	b, err := w.AddBody(BodyOptions{
		Shape: shape, Motion: Kinematic, Position: options.Position, Velocity: options.Velocity,
		Filter: options.Filter, Listen: options.Listen, User: options.User,
	})
	if err == nil {
		c := character.Character{Gait: g, Body: b.index(), Height: height}
		if !g.Yields {
			options.Pushed = vec{}
		}
		c.Start(w.host(), options.Thrown, options.Carried, options.Pushed)
		w.controllers.add(w, c)
	}
	return b, err
}

func checkStature(radius, height float32) error {
	return cmp.Or(checkRange("Radius", radius, 0.01, maxSize), checkRange("Height", height, 2*radius, maxSize))
}

func (w *World) characterOf(b Body) (*character.Character, error) {
	if err := w.checkBody(b); err != nil {
		return nil, err
	}
	if c := w.controllers.character(&w.infos[b.index()]); c != nil {
		return c, nil
	}
	return nil, invalid(b.String() + " is not a character")
}

// SetWalk sets the velocity at which a character tries to move, over its ground
// or through the air, until it is set again. Y is ignored.
func (w *World) SetWalk(b Body, velocity math32.Vector3) error {
	c, err := w.characterOf(b)
	if err = cmp.Or(err, checkVector("velocity", velocity, maxRate)); err != nil {
		return err
	}
	c.SetWalk(w.host(), velocity)
	return nil
}

// Jump sends a character up at a speed, on top of that of its ground. It works
// in the air too; [World.CharacterState] says whether there is ground.
func (w *World) Jump(b Body, speed float32) error {
	c, err := w.characterOf(b)
	if err = cmp.Or(err, checkRange("speed", speed, 0, maxRate)); err != nil {
		return err
	}
	c.Jump(w.host(), speed)
	return nil
}

// SetCharacterSize changes a character's radius and height, as to crouch or stand;
// zero keeps either as it is. Its feet stay put and on their ground, but that one
// which widens is moved aside from a wall. If there is no room for the new size it
// changes nothing and returns false, so call it in each step until there is.
func (w *World) SetCharacterSize(b Body, radius, height float32) (fits bool, err error) {
	c, err := w.characterOf(b)
	if err != nil {
		return false, err
	}
	i := c.Body
	radius, height = cmp.Or(radius, w.shapes[i].geom.Radius), cmp.Or(height, c.Height)
	if err := checkStature(radius, height); err != nil || radius == w.shapes[i].geom.Radius && height == c.Height {
		return err == nil, err
	}
	center, fits := c.Room(w.host(), radius, height)
	if !fits {
		return false, nil
	}
	shape, err := NewCapsule(radius, height)
	if err != nil {
		return false, err
	}
	w.reporter().keepMove(i)
	c.SetHeight(height)
	w.bodies[i].Center = center
	w.replaceShape(i, shape)
	return true, nil
}

// maxDisplacement is along each axis, in metres. The time that a move takes is in proportion to its length.
const maxDisplacement = 1000

// MoveCharacter walks a character by a displacement at once, with no step of the world. It slides along walls and takes slopes and
// steps, which add no level distance. It keeps to its ground unless displacement.Y is above 0, and does not fall: off
// a ledge it goes on through the air. Its velocity stays as it is, and no other body is pushed.
//
// It appends to hits each surface that the character met, its ground too, in order. Distance is that of
// its middle from where it began. Contacts and sensors are reported by the next step, for where it then is.
func (w *World) MoveCharacter(hits []Hit, b Body, displacement math32.Vector3) ([]Hit, error) {
	c, err := w.characterOf(b)
	if err = cmp.Or(err, checkVector("displacement", displacement, maxDisplacement)); err != nil {
		return hits, err
	}
	return w.host().moveAlone(hits, c, func() []character.Hit { return c.Displace(w.host(), displacement) })
}

// StepCharacter moves one character as [World.Step] would in dt seconds, by its walk, its jump and gravity, while every other body
// stands still and is not pushed. It serves to predict or replay one player. The hits are as for [World.MoveCharacter].
func (w *World) StepCharacter(hits []Hit, b Body, dt float32) ([]Hit, error) {
	c, err := w.characterOf(b)
	if err = cmp.Or(err, checkRange("the time step", dt, 0, 1)); err != nil || dt < minStep {
		return hits, err
	}
	return w.host().moveAlone(hits, c, func() []character.Hit { return c.Step(w.host(), dt) })
}

// CharacterState is what a character has beside its [BodyState].
type CharacterState struct {
	Grounded       bool
	Ground         Body
	GroundNormal   math32.Vector3
	Walk           math32.Vector3
	Thrown         math32.Vector3 // its velocity through the air, apart from walking
	Carried        math32.Vector3 // the velocity that its ground gives it
	Radius, Height float32
	Pushed         math32.Vector3 // the velocity at which bodies have set it sliding, if it yields
}

// CharacterState returns a character's state, or false if b is not one in the world.
func (w *World) CharacterState(b Body) (CharacterState, bool) {
	if !w.Alive(b) || w.infos[b.index()].character == 0 {
		return CharacterState{}, false
	}
	c := w.controllers.character(&w.infos[b.index()])
	return CharacterState{c.Ground != 0, Body(c.Ground), c.Normal, c.Walk, c.Drift, c.Carried(w.host()), w.shapes[b.index()].geom.Radius, c.Height, c.Pushed}, true
}
