package ecs_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ingot3d/ingot/ecs"
)

// A model is a naive world: maps of maps, written from the package's docs. A
// component is a kind and an int that its real value is derived from.
type model struct {
	entities map[ecs.Entity]*modelEntity
	depth    int
	queue    []func()
	doomed   []ecs.Entity  // those with a destroy in the queue
	will     map[slot]bool // whether the queue leaves an entity with a kind
	staged   map[slot]int  // the value of the last add in the queue
	trackers []*modelTracker
	hooks    []string // calls of hooks on hookedKinds
}

type modelEntity struct {
	values   map[int]int
	pending  bool // spawned in a scope that has not ended
	parent   ecs.Entity
	children []ecs.Entity
}

type slot struct {
	id   ecs.Entity
	kind int
}

type modelTracker struct {
	selection
	kind         int
	unseen, left map[ecs.Entity]bool // left is nil until removals are asked for
	excused      map[ecs.Entity]bool // may be reported, though equal
	ignoring     bool
}

func (m *model) matching(s selection) []ecs.Entity {
	var found []ecs.Entity
	for id, e := range m.entities {
		if s.matches(e) {
			found = append(found, id)
		}
	}
	slices.Sort(found)
	return found
}

func (m *model) submit(id ecs.Entity, change func(*modelEntity)) bool {
	if m.entities[id] == nil {
		return false
	}
	m.depth++
	m.queue = append(m.queue, func() {
		if e := m.entities[id]; e != nil {
			m.restructure(id, e, change)
		}
	})
	m.end()
	return true
}

func (m *model) end() {
	if m.depth--; m.depth == 0 {
		for _, apply := range m.queue {
			apply()
		}
		m.queue, m.doomed = nil, nil
		clear(m.will)
	}
}

// restructure applies a change and tells the trackers that it enters or leaves.
func (m *model) restructure(id ecs.Entity, e *modelEntity, change func(*modelEntity)) {
	before := &modelEntity{values: maps.Clone(e.values), pending: e.pending}
	change(e)
	for _, t := range m.trackers {
		if !t.matches(e) {
			t.lose(id, before)
		} else if !t.matches(before) && !t.ignoring {
			t.unseen[id] = true
		}
	}
}

func (m *model) hook(name string, id ecs.Entity, e *modelEntity, kinds ...int) {
	for _, kind := range kinds {
		if value, ok := e.values[kind]; ok && slices.Contains(hookedKinds, kind) && !e.pending {
			m.hooks = append(m.hooks, fmt.Sprint(name, id, value))
		}
	}
}

func (m *model) spawn(id ecs.Entity, values map[int]int) {
	m.entities[id] = &modelEntity{values: values, pending: true}
	m.submit(id, func(e *modelEntity) {
		e.pending = false
		m.hook("add", id, e, hookedKinds...)
	})
}

func (m *model) write(id ecs.Entity, kind, value int) bool {
	e := m.entities[id]
	if e == nil {
		return false
	}
	if _, ok := e.values[kind]; !ok {
		return false
	}
	e.values[kind] = value
	for _, t := range m.trackers {
		if t.kind == kind && !t.ignoring && t.matches(e) {
			t.unseen[id] = true
		}
	}
	return true
}

func (m *model) add(id ecs.Entity, kind, value int) bool {
	if m.entities[id] != nil {
		m.will[slot{id, kind}], m.staged[slot{id, kind}] = true, value
	}
	return m.submit(id, func(e *modelEntity) {
		m.hook("remove", id, e, kind)
		m.write(id, kind, value)
		e.values[kind] = value
		m.hook("add", id, e, kind)
	})
}

// next returns the values that the queue leaves an entity with, its destroys aside.
func (m *model) next(id ecs.Entity) map[int]int {
	values := maps.Clone(m.entities[id].values)
	for s, has := range m.will {
		if s.id == id && has {
			values[s.kind] = m.staged[s]
		} else if s.id == id {
			delete(values, s.kind)
		}
	}
	return values
}

// survives reports whether id is alive, and no destroy waits for it or an ancestor.
func (m *model) survives(id ecs.Entity) bool {
	e := m.entities[id]
	return e != nil && !slices.Contains(m.doomed, id) && (e.parent == ecs.None || m.survives(e.parent))
}

func (m *model) remove(id ecs.Entity, kind int) bool {
	if m.entities[id] == nil {
		return false
	}
	has, queued := m.will[slot{id, kind}]
	if !queued {
		_, has = m.entities[id].values[kind]
	}
	has, m.will[slot{id, kind}] = has && m.survives(id), false
	m.submit(id, func(e *modelEntity) {
		m.hook("remove", id, e, kind)
		delete(e.values, kind)
	})
	return has
}

func (m *model) destroy(id ecs.Entity) bool {
	if m.entities[id] == nil {
		return false
	}
	first := m.survives(id)
	m.doomed = append(m.doomed, id)
	m.submit(id, func(*modelEntity) { m.destroyNow(id) })
	return first
}

func (m *model) destroyNow(id ecs.Entity) {
	e := m.entities[id]
	for len(e.children) > 0 {
		m.destroyNow(e.children[0])
	}
	m.hook("remove", id, e, hookedKinds...)
	m.detach(id)
	for _, t := range m.trackers {
		t.lose(id, e)
	}
	clear(e.values)
	delete(m.entities, id)
}

// lose records that an entity, which was as given, is out of t's sight.
func (t *modelTracker) lose(id ecs.Entity, was *modelEntity) {
	delete(t.unseen, id)
	if t.left != nil && t.matches(was) {
		t.left[id] = true
	}
}

func (m *model) restore(entities map[ecs.Entity]*modelEntity) {
	for _, t := range m.trackers {
		for id, was := range m.entities {
			if !t.matches(entities[id]) {
				t.lose(id, was)
			}
		}
		for id, e := range entities {
			if was := m.entities[id]; t.matches(e) && (!t.matches(was) || t.kind < firstTag && was.values[t.kind] != e.values[t.kind]) {
				t.unseen[id] = true
			} else if slices.Contains(boxedKinds, t.kind) {
				t.excused[id] = true
			}
		}
	}
	m.entities = entities
}

func (m *model) detach(id ecs.Entity) {
	if p := m.entities[m.entities[id].parent]; p != nil {
		p.children = slices.DeleteFunc(p.children, func(c ecs.Entity) bool { return c == id })
	}
	m.entities[id].parent = ecs.None
}

// place puts id under parent, before a sibling or, given None, last.
func (m *model) place(id, parent, before ecs.Entity) error {
	if m.entities[id] == nil || parent != ecs.None && m.entities[parent] == nil {
		return ecs.ErrNotAlive
	}
	for up := parent; up != ecs.None; up = m.entities[up].parent {
		if up == id {
			return ecs.ErrCycle
		}
	}
	if before == id || before == ecs.None && m.entities[id].parent == parent {
		return nil
	}
	m.detach(id)
	if p := m.entities[parent]; p != nil {
		at := len(p.children)
		if before != ecs.None {
			at = slices.Index(p.children, before)
		}
		p.children = slices.Insert(p.children, at, id)
		m.entities[id].parent = parent
	}
	return nil
}
