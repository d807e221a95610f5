package ecs

import (
	"reflect"
	"slices"
	"unsafe"
)

// Redirect passes each [Entity] in the world's components and resources through to,
// for one that takes the place of another. It reaches what a clone would rewrite, in
// the types that [CheckCloneable] takes, and marks the components that it changes.
// It visits every component that can hold an Entity. To must not change the world.
func (w *World) Redirect(to func(Entity) Entity) {
	w.checkSerial()
	r := redirection{world: w}
	r.deep.mapping = &Mapping{identity: true, redirect: func(e Entity) Entity {
		next := to(e)
		r.changed = r.changed || next != e
		return next
	}}
	for _, typ := range w.types {
		if c := w.components[typ]; r.begin(typ) {
			r.applyToAll(c)
		}
	}
	for _, resource := range w.resources {
		if r.begin(resource.typ) {
			r.apply(resource.value)
		}
	}
}

type redirection struct {
	world   *World
	deep    copier
	plan    *plan
	scratch reflect.Value // a pointer to a value of the plan's type
	changed bool
}

// begin readies r for a type, and reports whether that can hold an Entity.
func (r *redirection) begin(typ reflect.Type) bool {
	if r.plan, _ = r.world.planOf(typ); !r.plan.refers(nil) {
		return false
	}
	r.scratch = reflect.New(typ)
	return true
}

func (r *redirection) applyToAll(c *component) {
	w := r.world
	for id, p := range w.pages {
		for row := 0; c.column(uint32(id)) != nil && row < len(p.entities); row++ {
			if at := p.base | place(row); c.has(at) && r.apply(c.at(at)) && c.written != nil {
				c.written.mark(at)
			}
		}
	}
	for _, cmd := range w.commands[w.unfinished():] {
		if cmd.op == opAdd && cmd.component == c {
			r.apply(cmd.value)
		}
	}
}

// apply works on a copy, so that a value with nothing to change keeps its slices and maps.
func (r *redirection) apply(value unsafe.Pointer) bool {
	v := reflect.NewAt(r.scratch.Type().Elem(), value).Elem()
	r.scratch.Elem().Set(v)
	r.changed = false
	if r.deep.deepen(r.plan, r.scratch.UnsafePointer()); r.changed {
		v.Set(r.scratch.Elem())
	}
	return r.changed
}

// refers reports whether a value can hold an Entity. Outer lists the plans that led to p.
func (p *plan) refers(outer []*plan) bool {
	if p == nil || slices.Contains(outer, p) {
		return false
	}
	outer = append(outer, p)
	return slices.ContainsFunc(p.steps, func(s step) bool {
		return s.kind == stepEntity || s.kind == stepCloner || s.key.refers(outer) || s.elem.refers(outer)
	})
}
