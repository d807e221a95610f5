package physics

import "github.com/ingot3d/ingot/math32"

// A character shares momentum with the dynamic bodies that carry it or that it flies into.

// give is a body's inverse mass along a direction, at the end of an arm.
func (w *World) give(body int32, arm, along vec) float32 {
	b, moment := &w.bodies[body], arm.Cross(along)
	return along.Mul(b.InvMass).Dot(along) + moment.Dot(symmetric(b.InvInertiaDiag, b.InvInertiaOff).MulVector3(moment))
}

// share is the impulse that brings a character and a point of a body, which differ by a speed along a direction, to the same.
func (c *character) share(w *World, body int32, point, along vec, speed float32) (impulse float32) {
	give := w.give(body, point.Sub(w.bodies[body].Center), along)
	if give == 0 || speed <= 0 {
		return 0
	}
	return speed * c.mass / (1 + float32(c.mass*give))
}

func (w *World) strikeAt(body int32, point, impulse vec) {
	w.strike(body, impulse, point.Sub(w.bodies[body].Center).Cross(impulse))
}

// groundVelocity is how fast its ground carries a character. A dynamic one speeds it up only by
// giving up momentum, which is the drag returned. It slows it, or lets it fall, at once.
func (w *World) groundVelocity(c *character) (velocity, drag vec) {
	if c.placed {
		return c.carried, vec{}
	}
	if !w.present(c.ground) {
		return vec{}, vec{}
	}
	ground, foot := c.ground.index(), w.bodies[c.body].Center.Add(c.foot)
	velocity = w.VelocityAt(c.ground, foot)
	if lifting := velocity.Max(vec{X: velocity.X, Z: velocity.Z}); w.bodies[ground].Write != 0 && lifting.Length() > sleepSpeed {
		along := lifting.Normalize()
		impulse := c.share(w, ground, foot, along, lifting.Length()-math32.Max(c.carried.Dot(along), 0))
		drag = along.Scale(-impulse)
		velocity = velocity.AddScaled(drag, w.give(ground, foot.Sub(w.bodies[ground].Center), along))
	}
	if w.infos[ground].runs {
		velocity = velocity.Add(w.groundBelt(c))
	}
	return velocity, drag
}

func (w *World) carriedAt(c *character) vec {
	velocity, _ := w.groundVelocity(c)
	return velocity
}

// bump takes from a character's drift what a hit stops: all that goes into it, unless the body gives way.
func (k *walker) bump(hit *Hit, normal vec) {
	w, body := k.w, hit.Body.index()
	closing := -k.drift.Dot(normal)
	if w.infos[body].motion == Dynamic && k.mass >= minMass {
		impulse := k.share(w, body, hit.Point, normal, closing+w.VelocityAt(hit.Body, hit.Point).Dot(normal))
		w.strikeAt(body, hit.Point, normal.Scale(-impulse))
		closing = math32.Min(closing, impulse/k.mass)
	}
	k.drift = k.drift.AddScaled(normal, math32.Max(closing, 0))
}
