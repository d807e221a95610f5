package document

import (
	"iter"
	"slices"

	"github.com/ingot3d/ingot/ecs"
)

// rootList orders the entities that have no parent. The scene's own order costs a
// visit to every entity to read or change, so it is told only for a save or Play.
type rootList struct {
	links []rootLink // by slot; that of ecs.None closes the ring
}

type rootLink struct{ entity, previous, next ecs.Entity }

func (l *rootList) at(e ecs.Entity) *rootLink {
	if missing := e.Index() + 1 - len(l.links); missing > 0 {
		l.links = append(l.links, make([]rootLink, missing)...)
	}
	return &l.links[e.Index()]
}

// insert puts e before another root, or last for none.
func (l *rootList) insert(e, before ecs.Entity) {
	if dead := l.at(e).entity; dead != ecs.None { // a script destroyed the slot's last owner
		l.remove(dead)
	}
	previous := l.at(before).previous
	*l.at(e) = rootLink{e, previous, before}
	l.at(previous).next, l.at(before).previous = e, e
}

func (l *rootList) remove(e ecs.Entity) {
	if link := *l.at(e); link.entity == e {
		l.at(link.previous).next, l.at(link.next).previous = link.next, link.previous
		*l.at(e) = rootLink{}
	}
}

func (l *rootList) all(yield func(ecs.Entity) bool) {
	for e := l.at(ecs.None).next; e != ecs.None && yield(e); {
		e = l.links[e.Index()].next
	}
}

// catchUp brings the list of roots level with what scripts have done.
func (s *session) catchUp() {
	if !s.drifted {
		return
	}
	s.drifted, s.reshaped = false, true
	for e := s.roots.at(ecs.None).next; e != ecs.None; {
		next := s.roots.at(e).next
		if !s.world.Alive(e) || s.world.Parent(e) != ecs.None {
			s.roots.remove(e)
		}
		e = next
	}
	for e := range s.world.Entities() {
		if s.roots.at(e).entity != e && s.world.Parent(e) == ecs.None {
			s.roots.insert(e, ecs.None)
		}
	}
}

func (s *session) tellRootOrder() { s.scene.Tools().OrderRoots(slices.Collect(s.roots.all)) }

func (s *session) nextSibling(e ecs.Entity) ecs.Entity {
	if s.world.Parent(e) != ecs.None {
		return s.world.NextSibling(e)
	}
	s.catchUp()
	return s.roots.at(e).next
}

// NextSibling returns what follows e beneath its parent or among the roots, or none.
func (d *Document) NextSibling(e ecs.Entity) ecs.Entity {
	if !d.world.Alive(e) {
		return ecs.None
	}
	return d.nextSibling(e)
}

// place puts e beneath parent and before a sibling, or last if that is not one.
func (s *session) place(e, parent, before ecs.Entity) {
	if s.within(parent, e) { // a script has turned the tree about since the edit
		return
	}
	s.catchUp()
	s.reshaped = true
	if before == e || !s.world.Alive(before) || s.world.Parent(before) != parent {
		before = ecs.None
	}
	s.roots.remove(e)
	_ = s.world.SetParent(e, ecs.None) // all are alive, and there is no cycle
	switch {
	case parent == ecs.None:
		if s.roots.at(before).entity != before {
			before = ecs.None
		}
		s.roots.insert(e, before)
	case before == ecs.None:
		_ = s.world.SetParent(e, parent)
	default:
		_ = s.world.MoveBefore(e, before)
	}
}

// within reports whether e is top or beneath it.
func (s *session) within(e, top ecs.Entity) bool {
	for ; e != ecs.None; e = s.world.Parent(e) {
		if e == top {
			return true
		}
	}
	return false
}

// walk visits e and its descendants, parents first.
func (s *session) walk(e ecs.Entity, visit func(ecs.Entity)) {
	visit(e)
	for below := range s.world.Descendants(e) {
		visit(below)
	}
}

// All visits every entity, in the order of the hierarchy. The loop must not edit.
func (d *Document) All() iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		d.catchUp()
		more := true
		for root := range d.roots.all {
			if d.walk(root, func(e ecs.Entity) { more = more && yield(e) }); !more {
				return
			}
		}
	}
}

// Tops returns, once each and in order, the living entities that are beneath no other of those given.
func (d *Document) Tops(entities []ecs.Entity) (tops []ecs.Entity) {
	listed := make(map[ecs.Entity]bool, len(entities)) // false once it has been passed
	for _, e := range entities {
		listed[e] = true
	}
	for _, e := range entities {
		top := listed[e] && d.world.Alive(e)
		for above := d.world.Parent(e); top && above != ecs.None; above = d.world.Parent(above) {
			_, covered := listed[above]
			top = !covered
		}
		if listed[e] = false; top {
			tops = append(tops, e)
		}
	}
	return tops
}
