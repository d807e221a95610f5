package character

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A character shares momentum with the dynamic bodies that carry it or that it flies into.

// give is a body's inverse mass along a direction, at a point.
func give(b *wide.Body, point, along vec) float32 {
	moment, diag, off := point.Sub(b.Center).Cross(along), b.InvInertiaDiag, b.InvInertiaOff
	inertia := math32.Matrix3{diag.X, off.X, off.Y, off.X, diag.Y, off.Z, off.Y, off.Z, diag.Z}
	return along.Mul(b.InvMass).Dot(along) + moment.Dot(inertia.MulVector3(moment))
}

func velocityAt(b *wide.Body, point vec) vec {
	return b.Velocity.Add(b.Spin.Cross(point.Sub(b.Center)))
}

// share is the impulse that brings a character and a point of a body, which differ by a speed along a direction, to the same.
func (c *Character) share(b *wide.Body, point, along vec, speed float32) (impulse float32) {
	give := give(b, point, along)
	if give == 0 || speed <= 0 {
		return 0
	}
	return speed * c.Mass / (1 + float32(c.Mass*give))
}

// groundVelocity is how fast its ground carries a character. A dynamic one speeds it up only by
// giving up momentum, which is the drag returned. It slows it, or lets it fall, at once.
func (c *Character) groundVelocity(w World) (velocity, drag vec) {
	if c.placed {
		return c.carried, vec{}
	}
	if !w.Present(c.Ground) {
		return vec{}, vec{}
	}
	ground, foot := w.Body(c.Ground.Index()), w.Body(c.Body).Center.Add(c.foot)
	velocity = velocityAt(ground, foot)
	if lifting := velocity.Max(level(velocity)); ground.Write != 0 && lifting.Length() > w.Settings().RestSpeed {
		along := lifting.Normalize()
		impulse := c.share(ground, foot, along, lifting.Length()-math32.Max(c.carried.Dot(along), 0))
		drag = along.Scale(-impulse)
		velocity = velocity.AddScaled(drag, give(ground, foot, along))
	}
	if w.Traits(c.Ground.Index()).Belt {
		velocity = velocity.Add(c.groundBelt(w))
	}
	return velocity, drag
}

// Carried is the velocity that its ground gives a character. It changes nothing.
func (c *Character) Carried(w World) math32.Vector3 {
	velocity, _ := c.groundVelocity(w)
	return velocity
}

// groundBelt is the velocity at which a character's ground, which must exist, runs beneath it.
func (c *Character) groundBelt(w World) vec {
	belt := w.Belt(c.Ground.Index(), c.part, c.Body)
	return belt.AddScaled(c.Normal, -belt.Dot(c.Normal))
}

// strikes reports whether the walker gives a body impulses.
func (k *walker) strikes(body int32) bool {
	traits := k.w.Traits(body)
	return traits.Dynamic && !traits.Character && !k.alone
}

// weightOn is the force with which the character bears on a body. It does not crush what is very light.
func (k *walker) weightOn(body int32) vec {
	if traits := k.w.Traits(body); traits.Dynamic {
		return k.gravity().Scale(math32.Min(k.Mass, 20*traits.Mass))
	}
	return k.gravity().Scale(k.Mass)
}

// bump takes from a character's drift what a hit stops: all that goes into it, unless the body gives way.
func (k *walker) bump(hit *Hit, normal vec) {
	body, closing := hit.Body.Index(), -k.Drift.Dot(normal)
	if b := k.w.Body(body); k.strikes(body) && k.Mass >= k.w.Settings().MinMass {
		impulse := k.share(b, hit.Point, normal, closing+velocityAt(b, hit.Point).Dot(normal))
		k.w.Strike(body, hit.Point, normal.Scale(-impulse))
		closing = math32.Min(closing, impulse/k.Mass)
	}
	k.Drift = k.Drift.AddScaled(normal, math32.Max(closing, 0))
}

// push gives a dynamic body the impulse that would get it out of the way, as far as the character's strength goes.
func (k *walker) push(hit *Hit) {
	b, along := k.w.Body(hit.Body.Index()), level(hit.Normal).Normalize().Neg()
	lack := k.Walk.Sub(velocityAt(b, hit.Point)).Dot(along)
	if give := give(b, hit.Point, along); lack > 0 && give > 0 && k.strikes(hit.Body.Index()) {
		k.w.Strike(hit.Body.Index(), hit.Point, along.Scale(math32.Min(lack/give, k.Strength*k.dt)))
	}
}
