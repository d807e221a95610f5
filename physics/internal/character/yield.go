package character

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// While something bears on a character that yields, the solver has it as a dynamic body that cannot turn, on a level
// floor. So it shares momentum with all that is joined to or piled against what hits it. The way that the solver
// takes it is then walked like any other, which is what keeps it out of walls.

const (
	creep      = 0.002 // m/s below which the solver is taken to have left a character at rest
	liftOff    = 0.5   // m/s at which a push takes it off its ground
	leastSlant = 0.5   // the sine of the angle from head-on at which it slides along a wall that it is driven into
	stepLook   = 0.05  // m, of the stride with which it tries a step
)

// loan is what a character knows while the solver has it.
type loan struct {
	active       bool
	braked       bool // the solver applies the friction of its feet
	walk         vec  // that the solver was told of
	gravityScale float32
}

// Lent reports whether the solver has the character in this step.
func (c *Character) Lent() bool { return c.loan.active }

// EndLoan follows Move.
func (c *Character) EndLoan() { c.loan = loan{} }

// Pressed reports whether the solver should have a character that yields. It follows Hold.
func (c *Character) Pressed(w World) bool {
	s := w.Scratch()
	s.contacts = w.Contacts(s.contacts[:0], c.Body)
	for _, t := range s.contacts {
		traits, moving := w.Traits(t.Body), w.Body(t.Body).Write != 0
		if t.Body == c.Ground.Index() && !isWall(t.Normal) {
			moving = moving && c.Pushed != vec{}
		}
		if moving || traits.Yields && c.Pushed != (vec{}) {
			return true
		}
	}
	return false
}

// Braced reports whether what bears on a character drives it into walls, too squarely for it to slide along them.
// It is then as firm as they are. The solver would make a spring of it, between them and a far heavier body.
func (c *Character) Braced(w World) bool {
	k, s := c.walker(w, 0), w.Scratch()
	s.contacts = w.Contacts(s.contacts[:0], c.Body)
	slices.SortStableFunc(s.contacts, func(a, b Contact) int { return int(a.Body - b.Body) })
	var thrust vec
	walls := s.contacts[:0]
	for _, t := range s.contacts {
		switch traits, b := w.Traits(t.Body), w.Body(t.Body); {
		case traits.Dynamic && (t.Body != c.Ground.Index() || isWall(t.Normal)):
			closing := math32.Max(b.Velocity.Sub(c.carried).Dot(t.Normal), 0) + creep
			thrust = thrust.AddScaled(level(t.Normal), float32(closing*traits.Mass)+t.Manifold.Total)
		case !traits.Dynamic && t.Normal.Y > -k.walkable && !k.passes(t.Normal):
			t.Normal = level(t.Normal).Normalize()
			walls = append(walls, t)
		}
	}
	thrust = thrust.Normalize()
	free := func(way vec) bool {
		return !slices.ContainsFunc(walls, func(t Contact) bool { return way.Dot(t.Normal) < -1e-3 })
	}
	return !free(thrust) && !slices.ContainsFunc(walls, func(t Contact) bool {
		along := thrust.AddScaled(t.Normal, -thrust.Dot(t.Normal))
		return along.Length() > leastSlant && free(along)
	})
}

func isWall(normal vec) bool { return normal.Y < 0.05 }

// Lend readies a character's body and contacts for the solver, once the body is dynamic and they are all seated.
func (c *Character) Lend(w World) {
	k, b, s := c.walker(w, 0), w.Body(c.Body), w.Scratch()
	c.loan = loan{active: true, walk: c.Walk, gravityScale: b.GravityScale}
	s.contacts = w.Contacts(s.contacts[:0], c.Body)
	floor := k.floor(s.contacts)
	for i := range s.contacts {
		// Walking would push with no limit.
		if t := &s.contacts[i]; t != floor && k.present(t) && c.Walk.Dot(t.Normal) < 0 {
			c.loan.walk = vec{}
		}
	}
	if floor != nil {
		k.press(floor)
	}
	b.Velocity, b.GravityScale = c.carried.Add(c.Pushed).Add(c.loan.walk), 0
}

// floor returns the contact that the character stands on, or nil.
func (k *walker) floor(contacts []Contact) (best *Contact) {
	for i := range contacts {
		if t := &contacts[i]; t.Body == k.Ground.Index() && !isWall(t.Normal) && (best == nil || t.Normal.Y > best.Normal.Y) {
			best = t
		}
	}
	return best
}

// present shows the solver a contact as the walker would meet it, and reports false if that would pass over it.
func (k *walker) present(t *Contact) bool {
	m, traits := t.Manifold, k.w.Traits(t.Body)
	if traits.Dynamic && !traits.Character && t.Body != k.Ground.Index() {
		return true
	}
	if k.Ground != 0 && !isWall(t.Normal) {
		if k.passes(t.Normal) {
			k.w.Pass(t.ID)
			return false
		}
		t.turn(level(t.Normal).Normalize())
	}
	m.Friction, m.Restitution, m.Rolling = 0, 0, 0
	for i, gap := range m.Gap {
		m.Gap[i] = math32.Max(gap-skin-hover, math32.Min(gap, 0))
	}
	return true
}

// passes reports whether the character would walk or step up on a surface that it touches.
func (k *walker) passes(normal vec) bool {
	if normal.Y >= k.walkable || isWall(normal) || k.Ground == 0 {
		return normal.Y >= k.walkable
	}
	direction := level(normal).Normalize().Neg()
	over, ok := k.stepUp(k.start, direction.Scale(stepLook))
	return ok && over.Sub(k.start).Dot(direction) > stepLook/2
}

func (t *Contact) turn(normal vec) {
	if t.Normal, t.Manifold.Normal = normal, normal; t.Manifold.BodyB == t.Body {
		t.Manifold.Normal = normal.Neg()
	}
}

// press levels the floor. Unless the character walks, which friction would take for slipping, it is pressed
// to that by its weight. The ground has had the weight already, so it is pressed back.
func (k *walker) press(floor *Contact) {
	m := floor.Manifold
	floor.turn(up)
	m.Gap, m.Friction, m.Restitution, m.Rolling = [wide.MaxPoints]float32{}, 0, 0, 0
	if k.loan.braked = k.loan.walk == (vec{}); k.loan.braked {
		weight := k.weightOn(floor.Body)
		m.Friction = k.w.Friction(k.Body, floor.Body, k.part)
		k.w.Load(k.Body, k.start, weight)
		k.w.Load(floor.Body, k.start.Add(k.foot), weight.Neg())
	}
}

// Reclaim takes from the solver the velocity that it has left a lent character with. It precedes Move.
func (c *Character) Reclaim(w World) {
	b := w.Body(c.Body)
	own := b.Velocity.Sub(c.loan.walk)
	b.GravityScale = c.loan.gravityScale
	if w.Present(c.Ground) {
		c.carried = c.groundMotion(w)
		if slip := own.Sub(c.carried); slip.Y < liftOff {
			if c.Pushed = level(slip); c.Pushed.Length() < creep {
				c.Pushed = vec{}
			}
			return
		}
	}
	c.throw(w, vec{Y: own.Y})
	c.Pushed = level(own)
}

// groundMotion is the velocity of the surface under a character, whatever carrying it would cost.
func (c *Character) groundMotion(w World) vec {
	velocity := velocityAt(w.Body(c.Ground.Index()), w.Body(c.Body).Center.Add(c.foot))
	if w.Traits(c.Ground.Index()).Belt {
		velocity = velocity.Add(c.groundBelt(w))
	}
	return velocity
}

// giveWay moves the character as it has been pushed, and slows it by the friction of its feet.
func (k *walker) giveWay(p vec, grounded bool) vec {
	before := k.Pushed
	if speed := before.Length(); grounded && !k.loan.braked && speed > 0 {
		loss := float32(k.w.Friction(k.Body, k.Ground.Index(), k.part) * math32.Max(-k.gravity().Y, 0) * k.dt)
		k.Pushed = before.Scale(math32.Max(1-loss/speed, 0))
	}
	motion := before.Add(k.Pushed).Scale(k.dt / 2)
	if k.loan.active {
		if motion = level(k.w.Body(k.Body).Center.Sub(p)).AddScaled(k.loan.walk, -k.dt); motion.Length() < creep*k.dt {
			return p
		}
	}
	k.filter.Fixed = k.loan.active // the solver has dealt with the rest
	end, wall := k.climb(p, motion, grounded)
	k.filter.Fixed = false
	// What can give way itself is left for the solver to meet in the next step.
	if traits := k.w.Traits(wall.Body.Index()); wall.Body != 0 && (k.alone || !traits.Dynamic && !traits.Yields) {
		normal := level(wall.Normal).Normalize()
		k.Pushed = k.Pushed.AddScaled(normal, math32.Max(-k.Pushed.Dot(normal), 0))
	}
	return end
}

// changeGround leaves a character that was pushed onto moving ground only the speed that it has over that.
func (c *Character) changeGround(w World, carried vec) {
	along := c.Pushed.Normalize()
	gain := along.Scale(math32.Clamp(c.groundMotion(w).Sub(carried).Dot(along), 0, c.Pushed.Length()))
	c.Pushed, c.carried = c.Pushed.Sub(gain), c.carried.Add(gain)
}
