package character

// Hold runs before the solver, to which a character rides its ground, and walks only away from what it touches: walking
// would push with no limit. For the same reason it bears on its ground by its weight, and must have no contact with it.
func (c *Character) Hold(w World) {
	b := w.Body(c.Body)
	if c.aimed = false; c.placed {
		c.findGround(w)
	}
	carried, drag := c.groundVelocity(w)
	w.Strike(c.Ground.Index(), b.Center.Add(c.foot), drag)
	c.start, c.carried, b.Velocity = b.Center, c.Drift.Add(carried), carried.Add(c.retreat(w))
}

// retreat returns a character's own velocity if that leads into nothing that it touches, and otherwise zero.
func (c *Character) retreat(w World) vec {
	own, s := c.Walk.Add(c.Drift), w.Scratch()
	s.touches = w.Contacts(s.touches[:0], c.Body)
	for _, t := range s.touches {
		if t.Body != c.Ground.Index() && own.Dot(t.Normal) < 0 && (t.Normal.Y < 0.5 || w.Traits(t.Body).Dynamic) {
			return vec{}
		}
	}
	return own
}

// Move runs once everything else is where the step leaves it. It sets its body's Center, Shift and Velocity.
func (c *Character) Move(w World, dt float32) {
	b, limit := w.Body(c.Body), w.Settings().MaxSpeed
	c.Tried = capped(c.Walk.Add(c.Drift).Add(c.Carried(w)), limit)
	b.Center = c.walker(w, dt).move()
	b.Shift = b.Center.Sub(c.start)
	if b.Velocity = b.Shift.Scale(1 / dt); c.Ground == 0 {
		b.Velocity.Y = c.Drift.Y
	}
	b.Velocity = capped(b.Velocity, limit)
}
