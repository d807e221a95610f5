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
	own, s := c.own(), w.Scratch()
	s.contacts = w.Contacts(s.contacts[:0], c.Body)
	for _, t := range s.contacts {
		if t.Body != c.Ground.Index() && own.Dot(t.Normal) < 0 && (t.Normal.Y < 0.5 || w.Traits(t.Body).Dynamic) {
			return vec{}
		}
	}
	return own
}

// own is a character's velocity over its ground, or through the air.
func (c *Character) own() vec {
	if c.Yields {
		return c.Walk.Add(c.Drift).Add(c.Pushed)
	}
	return c.Walk.Add(c.Drift)
}

// Move runs once everything else is where the step leaves it. It sets its body's Center, Shift and Velocity.
func (c *Character) Move(w World, dt float32) {
	c.walker(w, dt).advance()
	b := w.Body(c.Body)
	b.Shift = b.Center.Sub(c.start)
}

func (k *walker) advance() {
	b, limit := k.w.Body(k.Body), k.w.Settings().MaxSpeed
	ground, carried := k.Ground, k.carried
	k.Tried = capped(k.own().Add(k.Carried(k.w)), limit)
	b.Center = k.move()
	if k.Pushed != (vec{}) && k.Ground != 0 && k.Ground != ground {
		k.changeGround(k.w, carried)
	}
	if b.Velocity = b.Center.Sub(k.start).Scale(1 / k.dt); k.Ground == 0 {
		b.Velocity.Y = k.Drift.Y
	}
	b.Velocity = capped(b.Velocity, limit)
}
