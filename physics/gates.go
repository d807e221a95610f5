package physics

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wire"
)

// gate is the record of a body whose contacts are screened, since it is hooked or some part of it is one-way.
type gate struct {
	body   int32
	oneWay vec // as it was given
}

// gates is what screening carries from one step to the next.
type gates struct {
	list  []gate
	drops []drop // in order of body
	slips []slip // in order of key
}

// slip is the velocity that hooks have given the surface of a manifold's A. Characters are carried by it between steps too.
type slip struct {
	key      manifoldKey
	velocity vec
}

func (x slip) compare(key manifoldKey) int {
	return int(cmp.Or(x.key.a-key.a, x.key.b-key.b, x.key.rank-key.rank))
}

func (g *gates) slipOf(key manifoldKey) (vec, bool) {
	if at, found := slices.BinarySearchFunc(g.slips, key, slip.compare); found {
		return g.slips[at].velocity, true
	}
	return vec{}, false
}

func (g *gates) copyFrom(o *gates) {
	copyTo(&g.list, o.list)
	copyTo(&g.drops, o.drops)
	copyTo(&g.slips, o.slips)
}

func (s *state) gateOf(body int32) gate {
	if place := s.infos[body].gate; place != 0 {
		return s.gates.list[place-1]
	}
	return gate{}
}

// setGate gives a body a record if it needs one, and otherwise none.
func (s *state) setGate(body int32, hooked bool, oneWay vec) {
	info := &s.infos[body]
	if s.dropGate(body); hooked || oneWay != (vec{}) || s.shapes[body].oneWay {
		s.gates.list = append(s.gates.list, gate{body, oneWay})
		info.gate, info.hooked = int32(len(s.gates.list)), hooked
	}
}

func (s *state) dropGate(body int32) {
	if info := &s.infos[body]; info.gate != 0 {
		s.infos[takeOut(&s.gates.list, info.gate-1).body].gate = info.gate
		info.gate, info.hooked = 0, false
	}
}

// forget drops what the last step left about a body.
func (g *gates) forget(body int32) {
	if at, found := g.findDrop(body); found {
		g.drops = slices.Delete(g.drops, at, at+1)
	}
	g.forgetSlips(body)
}

func (g *gates) forgetSlips(body int32) {
	g.slips = slices.DeleteFunc(g.slips, func(x slip) bool { return x.key.a == body || x.key.b == body })
}

// change follows a call that changes how a body is screened.
func (s *screen) change(body int32, hooked bool, oneWay vec) {
	w := s.world()
	if s.setGate(body, hooked, oneWay); !hooked {
		s.gates.forgetSlips(body)
	}
	w.sleeper().wakeAround(body)
	for id := range w.pairsOf(body) {
		w.seating().unseatPair(&s.pairs[id])
		w.pairTable().classify(&s.pairs[id])
		w.pairTable().reconsiderPair(id)
	}
}

// hashGates adds nothing for a world that has none.
func (s *state) hashGates(h *hasher) {
	var sum uint64 // since the order of the list is not stored
	for _, g := range s.gates.list {
		one := hasher(g.body)
		if s.infos[g.body].hooked {
			one.word(1)
		}
		one.floats(g.oneWay.X, g.oneWay.Y)
		one.floats(g.oneWay.Z, 0)
		sum += uint64(one)
	}
	if len(s.gates.list) > 0 {
		h.word(sum)
	}
	for _, d := range s.gates.drops {
		h.word(uint64(d.body))
		h.floats(d.height, d.left)
	}
}

// gateFlags say what a stored body has of screening.
type gateFlags struct{ hooked, oneWay, dropping bool }

func (a *archive) gateFlags(body int32) gateFlags {
	_, dropping := a.gates.findDrop(body)
	return gateFlags{a.infos[body].hooked, a.gateOf(body).oneWay != vec{}, dropping}
}

func (a *archive) codeGate(body int32, has gateFlags) {
	oneWay := a.gateOf(body).oneWay
	if has.oneWay {
		a.Vectors(&oneWay)
		a.Check(checkOneWay(oneWay))
	}
	if a.Reading && a.Err == nil && a.shapes[body] != nil {
		a.setGate(body, has.hooked, oneWay)
	}
	if !has.dropping {
		return
	}
	at, _ := a.gates.findDrop(body)
	if a.Reading {
		a.gates.drops = append(a.gates.drops, drop{body: body})
	}
	d := &a.gates.drops[at]
	wire.Long(&a.Codec, &d.platform)
	a.Vectors(&d.up)
	a.Floats(&d.height, &d.left)
	a.Require(isUnit(d.up) && d.left <= dropTime, "a body drops through a platform as none can")
}

// codeSlips codes nothing unless a body is hooked.
func (a *archive) codeSlips() {
	if !slices.ContainsFunc(a.gates.list, func(g gate) bool { return a.infos[g.body].hooked }) {
		return
	}
	var last slip
	wire.List(&a.Codec, &a.gates.slips, 24, func(x *slip) {
		wire.Word(&a.Codec, &x.key.rank)
		a.Vectors(&x.velocity)
		a.Check(checkVector("a surface's velocity", x.velocity, maxRate))
		if a.codeBodyIndex(&x.key.a) && a.codeBodyIndex(&x.key.b) {
			a.Require(x.key.rank >= 0 && last.compare(x.key) < 0, "it lists the velocities of surfaces out of order")
		}
		last = *x
	})
}

// beltUnder is the velocity that hooks have given the surface of a character's ground.
func (s *screen) beltUnder(body, ground int32) (velocity vec) {
	if len(s.gates.slips) == 0 {
		return velocity
	}
	best := float32(0)
	for id := range s.world().pairsOf(body) {
		p := &s.pairs[id]
		for next := p.manifold; next != 0 && p.class == solver.Belts && p.other(body) == ground; next = s.manifolds[next].Next {
			if m := &s.manifolds[next]; towards(m, body).Y > best {
				best = towards(m, body).Y
				if velocity, _ = s.gates.slipOf(keyOf(m)); m.BodyA == body {
					velocity = velocity.Neg()
				}
			}
		}
	}
	return velocity
}
