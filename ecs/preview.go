package ecs

import (
	"iter"
	"reflect"
	"unsafe"
)

// A Preview reads a world as it will be once the changes that a [Scope] holds back
// have been applied, for code that copies or saves it from a loop or a hook. It applies
// none and runs no hook, so it lacks what their hooks will do. Outside a scope it
// reads the world as it is.
type Preview struct{ w *World }

// Preview returns a view that follows w. It costs nothing.
func (w *World) Preview() Preview { return Preview{w} }

// Alive reports whether e is alive, with no destroy of it or of an ancestor waiting or under way.
func (p Preview) Alive(e Entity) bool {
	w := p.w
	return w.Alive(e) && !w.doomed(e) && (len(w.commands) == 0 || !w.ancestorDoomed(e))
}

// Dying reports whether the remove hooks of a destroy that takes e are running.
func (p Preview) Dying(e Entity) bool { return p.w.Alive(e) && p.w.tree.isDying(e) }

// Entities visits those that are [Preview.Alive]: in the order that queries do, and then
// the spawns that wait. The loop is a [Scope].
func (p Preview) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		w := p.w
		defer w.Begin().End()
		waiting := w.commands[w.applied:]
		for e := range w.Entities() {
			if p.Alive(e) && !yield(e) {
				return
			}
		}
		for _, cmd := range waiting {
			if cmd.op == opSpawn && p.Alive(cmd.entity) && !yield(cmd.entity) {
				return
			}
		}
	}
}

// Children visits e's children but for those that a destroy names. One of e itself is
// overlooked, so its subtree can be read to the last. The loop must not change the tree.
func (p Preview) Children(e Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for child := p.w.FirstChild(e); child != None; child = p.w.NextSibling(child) {
			if !p.w.doomed(child) && !yield(child) {
				return
			}
		}
	}
}

// Read is [World.Read] after the adds and removes that wait.
func (p Preview) Read(e Entity, typ reflect.Type) any {
	if c := p.w.components[typ]; c != nil && p.w.Alive(e) {
		if value := p.w.nextValue(e, c); value != nil {
			return reflect.NewAt(typ, value).Interface()
		}
	}
	return nil
}

// Components is [World.Components] after the adds and removes that wait.
func (p Preview) Components(e Entity) iter.Seq2[reflect.Type, any] {
	return func(yield func(reflect.Type, any) bool) {
		w := p.w
		if !w.Alive(e) {
			return
		}
		defer w.Begin().End()
		for _, c := range w.nextTable(e).components {
			if value := w.nextValue(e, c); value != nil && !yield(c.typ, reflect.NewAt(c.typ, value).Interface()) {
				return
			}
		}
	}
}

// Added visits the components that the waiting spawns and adds bring, in the order of
// their add hooks, whether or not a later change takes them away.
func (p Preview) Added() iter.Seq2[Entity, reflect.Type] {
	return func(yield func(Entity, reflect.Type) bool) {
		w := p.w
		for _, cmd := range w.commands[w.unfinished():] {
			if cmd.op == opAdd && !yield(cmd.entity, cmd.component.typ) {
				return
			}
			if cmd.op != opSpawn {
				continue
			}
			if at := w.placeOf(cmd.entity); at != 0 {
				for c := range w.componentsAt(at) {
					if !yield(cmd.entity, c.typ) {
						return
					}
				}
			}
		}
	}
}

// latestOf returns 1 + the index of e's last command, or 0.
func (w *World) latestOf(e Entity) int {
	if len(w.commands) == 0 {
		return 0
	}
	if w.forecastIsBehind() {
		w.updateForecast()
	}
	if w.lastCommand(e) == nil {
		return 0
	}
	return int(w.forecast.latest[uint32(e)])
}

// doomed reports whether a destroy names the living entity e.
func (w *World) doomed(e Entity) bool {
	n := w.latestOf(e)
	return n != 0 && w.commands[n-1].doomed
}

// unfinished returns the index of the first command whose effect is still to come,
// as is that of one whose remove hooks are running.
func (w *World) unfinished() int {
	if w.applied > 0 && (w.replacing == w.applied || w.commands[w.applied-1].op == opRemove) {
		return w.applied - 1
	}
	return w.applied
}

// nextValue returns the value of c that the living entity e will have, or nil.
func (w *World) nextValue(e Entity, c *component) unsafe.Pointer {
	for n := w.latestOf(e); n > w.unfinished(); n = int(w.commands[n-1].previous) {
		if cmd := &w.commands[n-1]; cmd.component == c {
			return cmd.value
		}
	}
	if at := w.placeOf(e); c.has(at) {
		return c.at(at)
	}
	return nil
}

// nextTable returns one that has the components which the living entity e will have.
func (w *World) nextTable(e Entity) *table {
	t := w.archetypeAt(w.placeOf(e))
	for n := w.latestOf(e); n > w.unfinished(); n = int(w.commands[n-1].previous) {
		if c := w.commands[n-1].component; c != nil && t.has(c) != (w.nextValue(e, c) != nil) {
			t = t.toggle(c)
		}
	}
	return t
}

// appendSurvivors is appendSubtree without what a destroy below root takes.
func (w *World) appendSurvivors(list []Entity, root Entity) []Entity {
	start := len(list)
	list = w.appendSubtree(list, root)
	if len(w.commands) == 0 {
		return list
	}
	kept, gone := list[:start+1], map[Entity]bool{}
	for _, e := range list[start+1:] {
		if gone[w.Parent(e)] || w.doomed(e) {
			gone[e] = true
		} else {
			kept = append(kept, e)
		}
	}
	return kept
}
