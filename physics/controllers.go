package physics

import (
	"github.com/ingot3d/ingot/physics/internal/character"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wire"
)

// controllers is the one seam for what moves a body by rules of its own, from within a step. A world runs it
// before the solver and after, copies it and codes it. What needs only forces and queries, as a vehicle does, stays outside.
type controllers struct {
	characters []character.Character
}

func (s *controllers) before(w *World) {
	yielding := false
	for i := range s.characters {
		if c := &s.characters[i]; !w.infos[c.Body].disabled {
			c.Hold(w.host())
			yielding = yielding || c.Yields
		}
	}
	if yielding {
		lender{w}.lendPressed(s.characters)
	}
	for i := range s.characters {
		c := &s.characters[i]
		if c.Lent() {
			continue
		}
		for id := range w.pairsOf(c.Body) {
			if p := &w.pairs[id]; p.other(c.Body) == c.Ground.Index() {
				w.seating().unseatPair(p)
				w.waitingPairs = append(w.waitingPairs, id)
			}
		}
	}
}

func (s *controllers) after(w *World, dt float32) {
	for i := range s.characters {
		if c := &s.characters[i]; c.Lent() {
			c.Reclaim(w.host())
		}
	}
	for i := range s.characters {
		c := &s.characters[i]
		if w.infos[c.Body].disabled {
			continue
		}
		b := &w.bodies[c.Body]
		solved := b.Shift
		if c.Move(w.host(), dt); b.Shift == (vec{}) && (solved == vec{} || c.Lent()) {
			continue
		}
		if b.Shift.Length() > b.SafeShift {
			w.scratch.fast = append(w.scratch.fast, c.Body)
		}
		w.host().follow(c.Body)
	}
	for i := range s.characters {
		if c := &s.characters[i]; c.Lent() {
			lender{w}.takeBack(c)
		}
	}
}

func (s *controllers) copyFrom(o *controllers) { copyTo(&s.characters, o.characters) }

func (s *controllers) code(a *archive) {
	place := 0
	wire.List(&a.Codec, &s.characters, 96, func(c *character.Character) {
		c.Code(&a.Codec, a.version)
		a.Check(checkGait(&c.Gait))
		a.Check(checkVector("a character's motion", c.Extremes(), 4*maxRate))
		a.Check(checkVector("a character's ground normal", c.Normal, 2))
		if place++; a.codeBodyIndex(&c.Body) &&
			a.Require(a.shapes[c.Body].geom.Kind <= geom.Capsule && (a.bodies[c.Body].Read != 0 || a.infos[c.Body].disabled), "a character is not an awake capsule") {
			a.Check(checkStature(a.shapes[c.Body].geom.Radius, c.Height))
			a.claim(&a.infos[c.Body], &a.infos[c.Body].character, place)
		}
	})
}

func (s *controllers) add(w *World, c character.Character) {
	s.characters = append(s.characters, c)
	w.infos[c.Body].character = int32(len(s.characters))
}

func (s *controllers) remove(w *World, body int32) {
	if place := w.infos[body].character; place != 0 {
		w.infos[takeOut(&s.characters, place-1).Body].character = place
	}
}

// character returns nil for a body that is not one.
func (s *controllers) character(info *bodyInfo) *character.Character {
	if info.character == 0 {
		return nil
	}
	return &s.characters[info.character-1]
}
