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
	depth   int
	lost    int // references that have become None
}

// deepenAll deepens n values that lie side by side.
func (c *copier) deepenAll(p *plan, first unsafe.Pointer, size uintptr, n int) {
	for i := 0; i < n && len(p.steps) > 0; i++ {
		c.deepen(p, unsafe.Add(first, uintptr(i)*size))
	}
}

// deepen makes a shallow copy independent of its original, and rewrites its entities.
func (c *copier) deepen(p *plan, value unsafe.Pointer) {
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
			c.deepenAll(s.elem, at, s.typ.Elem().Size(), s.typ.Len())
		case stepSlice, stepMap:
			c.replace(s, reflect.NewAt(s.typ, at).Elem())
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

// replace sets a slice or map to a deep copy of itself. Nil stays nil.
func (c *copier) replace(s *step, v reflect.Value) {
	if v.IsNil() {
		return
	}
	if c.depth++; c.depth > maxNesting {
		panic(fmt.Sprintf("ecs: a %v contains itself, or is nested over %d deep", s.typ, maxNesting))
	}
	if s.kind == stepMap {
		v.Set(c.copyMap(s, v))
	} else {
		fresh := reflect.MakeSlice(s.typ, v.Len(), v.Len())
		reflect.Copy(fresh, v)
		c.deepenAll(s.elem, fresh.UnsafePointer(), s.typ.Elem().Size(), v.Len())
		v.Set(fresh)
	}
	c.depth--
}

// copyMap leaves out an entry whose key loses an entity: such keys would collide,
// and the survivor would depend on the order of the map.
func (c *copier) copyMap(s *step, v reflect.Value) reflect.Value {
	fresh := reflect.MakeMapWithSize(s.typ, v.Len())
	key, elem := reflect.New(s.typ.Key()), reflect.New(s.typ.Elem())
	for entries := v.MapRange(); entries.Next(); {
		key.Elem().SetIterKey(entries)
		before := c.lost
		if c.deepen(s.key, key.UnsafePointer()); c.lost != before {
			continue
		}
		elem.Elem().SetIterValue(entries)
		c.deepen(s.elem, elem.UnsafePointer())
		fresh.SetMapIndex(key.Elem(), elem.Elem())
	}
	return fresh
}
