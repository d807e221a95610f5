package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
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

	Filter Filter
	Listen Listen
	User   uint64

	// With these it goes on as the character did whose [World.Velocity] and [CharacterState]
	// gave them. One that is not Thrown stands from its first step, if it is on ground then.
	Velocity, Thrown, Carried math32.Vector3
}

type gait struct{ maxSlope, stepHeight, mass, strength float32 }

func (g *gait) check() error {
	return cmp.Or(
		checkRange("MaxSlope", g.maxSlope, 0, 1.5), checkRange("StepHeight", g.stepHeight, 0, maxSize),
		checkRange("Mass", g.mass, 0, maxMass), checkRange("Strength", g.strength, 0, maxLoad),
	)
}

type character struct {
	gait
	body   int32
	height float32 // as given, which its shape has only to within rounding
	walk   vec
	drift  vec // its velocity through the air, apart from walking
	start  vec // where it was when the step began
	tried  vec // its velocity in the last step, had nothing stopped it

	carried vec  // its velocity apart from walking, on the ground too
	through bool // it has come up through a one-sided mesh, and is not yet clear of it
	placed  bool // it has been put where it is, and has yet to look for ground there
	aimed   bool // its level velocity has been set for the next step, whatever its walk

	ground Body
	part   int32 // of the ground
	normal vec   // of the ground
	foot   vec   // where it touches the ground, from its centre
}

// AddCharacter adds an upright capsule that each step walks as [World.SetWalk]
// says, and falls along Y. It slides along walls, climbs slopes and steps, rides
// what it stands on and pushes dynamic bodies.
//
// To the rest of the world it is a kinematic body that never sleeps, and that has
// contacts with static and kinematic bodies too. SetPose places it, SetVelocity
// and ApplyImpulse throw it until it lands, and SetGravityScale changes its fall.
//
// A velocity that is read or set includes its walk. If X or Z is changed, the next step
// moves it by both, whatever walk is set before then; later changes of walk add to that.
// If only Y is, it walks on as it would have, even if a wall has stopped it so far.
func (w *World) AddCharacter(options CharacterOptions) (Body, error) {
	radius, height := cmp.Or(options.Radius, DefaultCharacterRadius), cmp.Or(options.Height, DefaultCharacterHeight)
	g := gait{
		options.MaxSlope.Or(DefaultMaxSlope), options.StepHeight.Or(DefaultStepHeight),
		options.Mass.Or(DefaultCharacterMass), options.Strength.Or(DefaultCharacterStrength),
	}
	if err := cmp.Or(
		checkStature(radius, height), g.check(),
		checkVector("Thrown", options.Thrown, maxRate), checkVector("Carried", options.Carried, maxRate),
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
		c := character{gait: g, body: b.index(), height: height}
		if w.throw(&c, options.Thrown); options.Thrown == (vec{}) {
			c.placed, c.carried = true, capped(options.Carried, w.maxSpeed)
		}
		w.characters = append(w.characters, c)
		w.infos[b.index()].character = int32(len(w.characters))
	}
	return b, err
}

func checkStature(radius, height float32) error {
	return cmp.Or(checkRange("Radius", radius, 0.01, maxSize), checkRange("Height", height, 2*radius, maxSize))
}

func (w *World) removeCharacter(body int32) {
	if place := w.infos[body].character; place != 0 {
		w.infos[takeOut(&w.characters, place-1).body].character = place
	}
}

func (w *World) characterOf(b Body) (*character, error) {
	if err := w.checkBody(b); err != nil {
		return nil, err
	}
	if place := w.infos[b.index()].character; place != 0 {
		return &w.characters[place-1], nil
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
	if c.walk = capped(level(velocity), w.maxSpeed); c.aimed {
		w.throw(c, level(w.bodies[c.body].Velocity).Sub(c.walk).Add(vec{Y: c.drift.Y}))
	}
	return nil
}

// Jump sends a character up at a speed, on top of that of its ground. It works
// in the air too; [World.CharacterState] says whether there is ground.
func (w *World) Jump(b Body, speed float32) error {
	c, err := w.characterOf(b)
	if err = cmp.Or(err, checkRange("speed", speed, 0, maxRate)); err != nil {
		return err
	}
	if c.ground != 0 || c.placed {
		w.throw(c, w.takeOff(c).Add(vec{Y: speed}))
	} else {
		c.drift.Y = math32.Min(speed, w.maxSpeed)
	}
	w.bodies[c.body].Velocity.Y = c.drift.Y
	return nil
}

func (w *World) throw(c *character, velocity vec) {
	c.drift, c.ground, c.part, c.normal, c.foot = capped(velocity, w.maxSpeed), 0, 0, vec{}, vec{}
	c.carried, c.placed = c.drift, false
}

// takeOff is the velocity, apart from walking, of a character that is about to be thrown.
func (w *World) takeOff(c *character) vec {
	if c.placed && c.carried == (vec{}) {
		w.findGround(c)
	}
	return c.drift.Add(w.carriedAt(c))
}

// findGround has a character that was placed stand on what is just under it.
func (w *World) findGround(c *character) {
	c.placed = false
	k, p := w.newWalker(c, 0), w.bodies[c.body].Center
	k.noteCeilings(p)
	p, _ = k.getClear(p)
	if _, ok := k.land(p, 5*hover); !ok {
		w.throw(c, vec{})
	}
}

// uproot is for a character that is teleported. It keeps a throw, but not the motion of its ground.
func (w *World) uproot(c *character) {
	w.throw(c, c.drift)
	c.placed = c.drift == vec{} && !c.aimed
}

// knock adds an impulse to the momentum that a character has apart from walking.
func (w *World) knock(c *character, impulse vec) error {
	switch {
	case impulse == vec{}:
	case c.mass < minMass:
		return invalid("a character with no Mass cannot take an impulse; SetVelocity throws it")
	default:
		gain := capped(impulse, 2*w.maxSpeed*c.mass).Scale(1 / c.mass)
		w.throw(c, w.takeOff(c).Add(gain))
		velocity := w.bodies[c.body].Velocity
		if velocity.Y = c.drift.Y; level(gain) != (vec{}) {
			velocity = c.walk.Add(c.drift)
		}
		w.setVelocities(c.body, velocity, vec{})
	}
	return nil
}

// redirect gives a character a velocity, of which its walk is a part. A level
// velocity that is given as it already is stays so, since the walk may have been stopped.
func (w *World) redirect(c *character, velocity vec) {
	now := w.bodies[c.body].Velocity
	if velocity == now {
		return
	}
	velocity = capped(velocity, w.maxSpeed)
	drift := level(w.takeOff(c))
	if level(velocity) != level(now) {
		drift, c.aimed = level(velocity).Sub(c.walk), true
	}
	drift.Y = velocity.Y
	w.throw(c, drift)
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
}

// CharacterState returns a character's state, or false if b is not one in the world.
func (w *World) CharacterState(b Body) (CharacterState, bool) {
	if !w.Alive(b) || w.infos[b.index()].character == 0 {
		return CharacterState{}, false
	}
	c := &w.characters[w.infos[b.index()].character-1]
	return CharacterState{c.ground != 0, c.ground, c.normal, c.walk, c.drift, w.carriedAt(c), w.shapes[b.index()].geom.Radius, c.height}, true
}

// holdCharacters runs before the solver, to which a character rides its ground, and walks
// only away from what it touches: walking would push with no limit. For the same reason it bears on its
// ground by its weight, and not by a contact.
func (w *World) holdCharacters() {
	for i := range w.characters {
		c := &w.characters[i]
		if w.infos[c.body].disabled {
			continue
		}
		b := &w.bodies[c.body]
		if c.aimed = false; c.placed {
			w.findGround(c)
		}
		carried, drag := w.groundVelocity(c)
		w.strikeAt(c.ground.index(), b.Center.Add(c.foot), drag)
		c.start, c.carried, b.Velocity = b.Center, c.drift.Add(carried), carried.Add(w.retreat(c))
		for id := range w.pairsOf(c.body) {
			if p := &w.pairs[id]; p.other(c.body) == c.ground.index() {
				w.unseatPair(p)
				w.waitingPairs = append(w.waitingPairs, id)
			}
		}
	}
}

// retreat returns a character's own velocity if that leads into nothing that it touches, and otherwise zero.
func (w *World) retreat(c *character) vec {
	own := c.walk.Add(c.drift)
	for id := range w.pairsOf(c.body) {
		p := &w.pairs[id]
		for m := p.manifold; m != 0 && p.other(c.body) != c.ground.index(); m = w.manifolds[m].Next {
			normal := towards(&w.manifolds[m], c.body)
			if own.Dot(normal) < 0 && (normal.Y < 0.5 || w.infos[p.other(c.body)].motion == Dynamic) {
				return vec{}
			}
		}
	}
	return own
}

// moveCharacters runs once everything else is where the step leaves it.
func (w *World) moveCharacters(dt float32) {
	for i := range w.characters {
		c := &w.characters[i]
		if w.infos[c.body].disabled {
			continue
		}
		b := &w.bodies[c.body]
		solved := b.Shift
		c.tried = capped(c.walk.Add(c.drift).Add(w.carriedAt(c)), w.maxSpeed)
		b.Center = w.newWalker(c, dt).move()
		b.Shift = b.Center.Sub(c.start)
		if b.Velocity = b.Shift.Scale(1 / dt); c.ground == 0 {
			b.Velocity.Y = c.drift.Y
		}
		b.Velocity = capped(b.Velocity, w.maxSpeed)
		if b.Shift == (vec{}) && solved == (vec{}) {
			continue
		}
		if b.Shift.Length() > b.SafeShift {
			w.scratch.fast = append(w.scratch.fast, c.body)
		}
		w.wakeAround(c.body)
		w.refresh(c.body)
		if !(math32.Box3{Min: b.FatMin, Max: b.FatMax}).ContainsBox(w.bounds(c.body)) {
			w.replant(c.body)
		}
	}
}

func level(v vec) vec { return vec{X: v.X, Z: v.Z} }
