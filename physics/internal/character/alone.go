package character

import "github.com/ingot3d/ingot/math32"

// Between steps a character can move alone. All else stands still, and is left as it is.

// Step is a step of the world for this character alone. It sets its body's Center and Velocity,
// and returns what it met in a slice that the world's next character reuses.
func (c *Character) Step(w World, dt float32) []Hit {
	k := c.alone(w, dt)
	c.aimed, c.carried = false, c.Drift.Add(c.Carried(w))
	k.advance()
	return w.Scratch().met
}

// Displace is Step for a displacement, in no time. It sets its body's Center.
func (c *Character) Displace(w World, displacement math32.Vector3) []Hit {
	k := c.alone(w, 0)
	// A stride climbs one step at most, so the way is taken in short ones.
	strides := math32.Max(math32.Ceil(displacement.Length()/float32(k.probe.Radius/2)), 1)
	stride, p := displacement.Scale(1/strides), c.start
	for range int(strides) {
		from := p
		if p = k.displace(p, stride); p == from {
			break
		}
	}
	w.Body(c.Body).Center = p
	return w.Scratch().met
}

func (c *Character) alone(w World, dt float32) *walker {
	if c.placed {
		c.findGround(w)
	}
	k, s := c.walker(w, dt), w.Scratch()
	k.alone, c.start, s.met = true, w.Body(c.Body).Center, s.met[:0]
	return k
}

func (k *walker) displace(p, motion vec) vec {
	grounded := k.w.Present(k.Ground)
	k.noteCeilings(p)
	p, _ = k.getClear(p)
	p, _ = k.climb(p, level(motion), grounded)
	if grounded && motion.Y <= 0 {
		if landed, ok := k.keepToGround(p, level(motion)); ok {
			return landed
		}
	}
	k.throw(k.w, k.Drift)
	if motion.Y > 0 {
		p, _ = k.slide(p, vec{Y: motion.Y}, gliding)
		return p
	}
	if p, _ = k.slide(p, vec{Y: motion.Y}, falling); k.Ground == 0 && k.Drift.Y <= 0 {
		if landed, ok := k.land(p, 2*hover); ok {
			return landed
		}
	}
	return p
}

// meet notes what a character that moves alone has hit with its centre at p, unless it has met that surface before.
func (k *walker) meet(hit Hit, p vec) {
	if !k.alone || k.trying {
		return
	}
	s := k.w.Scratch()
	for _, met := range s.met {
		if met.Body == hit.Body && met.Normal.Dot(hit.Normal) > 0.99 {
			return
		}
	}
	hit.Distance = p.Distance(k.start)
	s.met = append(s.met, hit)
}
