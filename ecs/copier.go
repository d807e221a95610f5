package ecs

import (
	"fmt"
	"reflect"
	"unsafe"
)

// maxNesting stops a slice or map that contains itself short of the stack's limit.
const maxNesting = 100_000

// A copier carries out plans.
type copier struct {
	mapping *Mapping
	buffers *bufferSet // nil for a clone, which gets new memory
	depth   int
	lost    int // references that have become None
}

// copyValue makes *dst a deep copy of *src, in the buffers of owner if c has any.
func (c *copier) copyValue(p *plan, dst, src unsafe.Pointer, owner any) {
	p.copy(dst, src)
	var b *buffer
	if c.buffers != nil {
		b = c.buffers.of(p, owner)
	}
	c.deepenAll(p, dst, 1, b)
}

// deepenAll deepens n values that lie side by side. b may be nil.
func (c *copier) deepenAll(p *plan, first unsafe.Pointer, n int, b *buffer) {
	if c.idle(p) {
		return
	}
	for i := range n {
		c.deepenInto(p, unsafe.Add(first, uintptr(i)*p.size), b.partsOf(p, i))
	}
}

// idle reports whether a shallow copy is all that p asks of c.
func (c *copier) idle(p *plan) bool {
	return len(p.steps) == 0 || !p.deep && c.mapping.identity && c.mapping.redirect == nil
}

// deepen makes a shallow copy independent of its original, and rewrites its entities.
func (c *copier) deepen(p *plan, value unsafe.Pointer) { c.deepenInto(p, value, nil) }

// deepenInto is deepen that reuses memory, given p.buffers buffers.
func (c *copier) deepenInto(p *plan, value unsafe.Pointer, buffers []buffer) {
	for i := range p.steps {
		s := &p.steps[i]
		at := unsafe.Add(value, s.offset)
		switch s.kind {
		case stepEntity:
			c.rewrite((*Entity)(at))
		case stepTransient:
			if !c.mapping.identity {
				reflect.NewAt(s.typ, at).Elem().SetZero()
			}
		case stepCloner:
			v := reflect.NewAt(s.typ, at)
			v.Elem().Set(s.method.Call([]reflect.Value{v, reflect.ValueOf(c.mapping)})[0])
		case stepArray:
			c.deepenAll(s.elem, at, s.typ.Len(), s.bufferIn(buffers))
		case stepSlice:
			c.replaceSlice(s, (*sliceHeader)(at), s.bufferIn(buffers))
		case stepMap:
			c.replaceMap(s, reflect.NewAt(s.typ, at).Elem(), s.bufferIn(buffers))
		}
	}
}

func (c *copier) rewrite(e *Entity) {
	if *e != None {
		if *e = c.mapping.Rewrite(*e); *e == None {
			c.lost++
		}
	}
}

// enter counts one more level of nesting. The caller decrements c.depth.
func (c *copier) enter(s *step) {
	if c.depth++; c.depth > maxNesting {
		panic(fmt.Sprintf("ecs: a %v contains itself, or is nested over %d deep", s.typ, maxNesting))
	}
}

// replaceSlice sets a slice to a deep copy of itself. Nil stays nil.
func (c *copier) replaceSlice(s *step, slice *sliceHeader, b *buffer) {
	if slice.data == nil {
		return
	}
	c.enter(s)
	fresh := b.slice(&s.elem.layout, *slice)
	s.elem.copyAll(fresh.data, slice.data, fresh.len)
	c.deepenAll(s.elem, fresh.data, fresh.len, b)
	*slice = fresh
	c.depth--
}

// replaceMap is like replaceSlice. It leaves out an entry whose key loses an entity:
// such keys would collide, and the survivor would depend on the order of the map.
func (c *copier) replaceMap(s *step, v reflect.Value, b *buffer) {
	if v.IsNil() {
		return
	}
	c.enter(s)
	m := b.emptyMap(s.typ, v.Len())
	key, elem := addressOf(m.key), addressOf(m.elem)
	for entries := v.MapRange(); entries.Next(); {
		m.key.SetIterKey(entries)
		var parts []buffer
		if b != nil && s.elem.buffers > 0 {
			parts = m.elemBuffer().partsOf(s.elem, 0)
		}
		before := c.lost
		if c.deepen(s.key, key); c.lost != before {
			continue
		}
		m.elem.SetIterValue(entries)
		c.deepenInto(s.elem, elem, parts)
		m.entries.SetMapIndex(m.key, m.elem)
	}
	v.Set(m.entries)
	c.depth--
}
