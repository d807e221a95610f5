package physics

import (
	"github.com/ingot3d/ingot/physics/internal/character"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// lender makes a character that yields a dynamic body, from just before the solver until the characters
// have moved. Between steps it is always kinematic.
type lender struct{ w *World }

// lendPressed lends those that something bears on and that are not braced. Either may be owing to another of them.
func (l lender) lendPressed(characters []character.Character) {
	w := l.w
	l.change(characters, Kinematic, func(c *character.Character) bool { return c.Pressed(w.host()) || l.pulled(c.Body) })
	l.change(characters, Dynamic, func(c *character.Character) bool { return c.Braced(w.host()) })
	for i := range characters {
		if c := &characters[i]; w.infos[c.Body].motion == Dynamic {
			l.rouse(c)
		}
	}
	w.seating().seatWaiting()
	for i := range characters {
		if c := &characters[i]; w.infos[c.Body].motion == Dynamic {
			l.lend(c)
		} else if c.Yields {
			l.eachManifold(c.Body, func(m *wide.Manifold) {
				if w.infos[m.BodyA^m.BodyB^c.Body].motion != Dynamic || m.BodyA^m.BodyB^c.Body == c.Ground.Index() {
					unload(m)
				}
			})
		}
	}
}

// pulled reports whether a joint ties a body to one that is dynamic and awake.
func (l lender) pulled(body int32) bool {
	for id := range l.w.holdsOf(body) {
		if l.w.seating().solved(&l.w.links[id].ends) {
			return true
		}
	}
	return false
}

// change gives the other motion to those with one motion that are due to change, until none is.
func (l lender) change(characters []character.Character, from Motion, due func(*character.Character) bool) {
	for more := true; more; {
		more = false
		for i := range characters {
			c := &characters[i]
			if info := &l.w.infos[c.Body]; c.Yields && !info.disabled && info.motion == from && due(c) {
				l.setLoose(c, from == Kinematic)
				more = true
			}
		}
	}
}

func (l lender) setLoose(c *character.Character, loose bool) {
	b, info := &l.w.bodies[c.Body], &l.w.infos[c.Body]
	if l.w.seating().unseatBody(c.Body); loose {
		info.motion, b.Write = Dynamic, b.Read
		b.InvMass, b.Frailty = info.locks.free().Scale(1/c.Mass), frailty(1/c.Mass, l.w.shapes[c.Body].geom.Thickness)
	} else {
		info.motion, b.Write, b.Force, b.Torque = Kinematic, 0, vec{}, vec{}
		l.w.weigher().weigh(c.Body)
	}
}

// rouse wakes what a character may be pushed into, unless all around it is coming to rest.
func (l lender) rouse(c *character.Character) {
	w := l.w
	still := func(other int32) bool { return w.bodies[other].Write == 0 || w.bodies[other].Rest > 0 }
	if c.Pushed != (vec{}) || !w.sleeper().neighbors(c.Body, still) {
		w.sleeper().neighbors(c.Body, func(other int32) bool {
			w.sleeper().wakeSleeper(other)
			return true
		})
	}
}

func (l lender) lend(c *character.Character) {
	w := l.w
	c.Lend(w.host())
	for id := range w.holdsOf(c.Body) {
		if w.infos[w.links[id].other(c.Body)].motion != Dynamic { // which holds no character at other times
			w.seating().unseatJoint(id)
		}
	}
	// It may be caught between bodies that are far heavier.
	w.workers[0].strained = append(w.workers[0].strained, strainedBody{c.Body, tiers - 1, blowLinger})
}

func (l lender) takeBack(c *character.Character) {
	c.EndLoan()
	l.setLoose(c, false)
	l.eachManifold(c.Body, l.w.coat)
	l.w.pairTable().refresh(c.Body)
}

func (l lender) eachManifold(body int32, visit func(*wide.Manifold)) {
	for id := range l.w.pairsOf(body) {
		for m := l.w.pairs[id].manifold; m != 0; m = l.w.manifolds[m].Next {
			visit(&l.w.manifolds[m])
		}
	}
}

// unload is for a manifold that the solver has had, and is not given in this step.
func unload(m *wide.Manifold) {
	forget(m)
	m.Total = 0
}
