package ecs

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"
)

// ErrNotCloneable is wrapped by the error for a type that [CheckCloneable] refuses.
var ErrNotCloneable = errors.New("cannot be cloned")

// A Cloner is a type that copies itself, for clones and snapshots alike. It may
// be a component, a resource or a part of one, with either kind of receiver.
//
// CloneWith returns a copy that shares nothing mutable with the receiver, having
// passed each Entity in it through [Mapping.Rewrite]. It must not use the world.
type Cloner[T any] interface {
	CloneWith(m *Mapping) T
}

// CheckCloneable reports whether values of a type can be cloned and kept in a
// snapshot. Its error names the field in the way.
//
// Structs, arrays, slices and maps are copied deeply, unexported fields too. A
// field that holds a pointer, interface, func or channel needs a type that is a
// [Cloner], or one of two tags, which any other field may have as well:
//
//	Mesh  *Mesh  `ecs:"shared"`    // the copy has the same value, with nothing rewritten
//	cache *Cache `ecs:"transient"` // a clone has the zero value; a snapshot shares it
//
// These never change, and so are shared with no tag: [time.Time], *[time.Location],
// the Addr, AddrPort and Prefix of [net/netip], and [unique.Handle].
//
// A clone rewrites only values whose type is exactly [Entity]. To reflection, one
// declared as "type Ref ecs.Entity" is just a number, so its copy still names the
// original. Write "type Ref struct{ ecs.Entity }", or make Ref a [Cloner].
func CheckCloneable(typ reflect.Type) error {
	_, err := planOf(typ)
	return err
}

// A plan lists the steps that turn a shallow copy of a value into a deep one.
// Plain data needs none.
type plan struct {
	layout
	steps   []step
	buffers int  // how many of the steps take a buffer
	deep    bool // some step does more than rewrite an entity or zero a field
}

type stepKind uint8

const (
	stepEntity stepKind = iota
	stepTransient
	stepCloner
	stepArray
	stepSlice
	stepMap
)

type step struct {
	kind      stepKind
	offset    uintptr
	typ       reflect.Type
	key, elem *plan
	method    reflect.Value // CloneWith, taking a pointer
	buffer    int           // for an array, slice or map: its index among the value's buffers
	indexes   []mapIndex    // for a map: those not in use
}

func (s *step) bufferIn(buffers []buffer) *buffer {
	if buffers == nil {
		return nil
	}
	return &buffers[s.buffer]
}

// A planner remembers the plans begun so far, so that recursive types end.
type planner map[reflect.Type]*plan

func planOf(typ reflect.Type) (*plan, error) {
	if typ == nil {
		return nil, fmt.Errorf("ecs: a nil type %w", ErrNotCloneable)
	}
	p, err := planner{}.plan(typ, typ.String())
	if err != nil {
		return nil, fmt.Errorf("ecs: %v %w: %w", typ, ErrNotCloneable, err)
	}
	return p, nil
}

// planOf returns the plan for typ, which is made once for a world.
func (w *World) planOf(typ reflect.Type) (*plan, error) {
	if p := w.plans[typ]; p != nil {
		return p, nil
	}
	p, err := planOf(typ)
	if err == nil {
		w.plans[typ] = p
	}
	return p, err
}

func (pl planner) plan(typ reflect.Type, path string) (*plan, error) {
	if p := pl[typ]; p != nil {
		return p, nil
	}
	p := &plan{layout: layoutOf(typ)}
	pl[typ] = p
	return p, pl.addValue(p, typ, 0, path)
}

func (pl planner) addValue(p *plan, typ reflect.Type, offset uintptr, path string) error {
	s := step{offset: offset, typ: typ}
	var err error
	if s.method, err = cloneMethod(typ, path); err != nil {
		return err
	}
	switch kind := typ.Kind(); {
	case s.method.IsValid():
		s.kind = stepCloner
	case typ == reflect.TypeFor[Entity]():
		s.kind = stepEntity
	case isImmutable(typ), typ.Size() == 0:
		return nil
	case kind == reflect.Struct:
		return pl.addFields(p, typ, offset, path)
	case kind == reflect.Array:
		// Not through pl.plan: one that is still being made would look empty.
		s.kind, s.elem = stepArray, &plan{layout: layoutOf(typ.Elem())}
		if err = pl.addValue(s.elem, typ.Elem(), 0, path+"[]"); len(s.elem.steps) == 0 {
			return err
		}
	case kind == reflect.Slice:
		s.kind = stepSlice
		s.elem, err = pl.plan(typ.Elem(), path+"[]")
	case kind == reflect.Map:
		s.kind = stepMap
		if s.key, err = pl.plan(typ.Key(), path+"[key]"); err == nil {
			s.elem, err = pl.plan(typ.Elem(), path+"[]")
		}
	case isReference(typ) && path == typ.String(): // the whole value, with no field to tag
		return fmt.Errorf(`it is of kind %v; put it in a struct, in a field tagged ecs:"shared" or ecs:"transient"`, kind)
	case isReference(typ):
		return fmt.Errorf(`%s is a %v; tag the field ecs:"shared" or ecs:"transient", or give its owner a CloneWith method`, path, typ)
	default:
		return nil
	}
	if s.elem != nil {
		s.buffer = p.buffers
		p.buffers++
	}
	p.steps, p.deep = append(p.steps, s), p.deep || s.kind != stepEntity
	return err
}

func (pl planner) addFields(p *plan, typ reflect.Type, offset uintptr, path string) error {
	for field := range typ.Fields() {
		switch tag := field.Tag.Get("ecs"); {
		case tag == "shared", field.Name == "_":
		case tag == "transient":
			p.steps = append(p.steps, step{kind: stepTransient, offset: offset + field.Offset, typ: field.Type})
		case tag != "":
			return fmt.Errorf(`%s.%s has the tag ecs:%q; use "shared" or "transient"`, path, field.Name, tag)
		default:
			if err := pl.addValue(p, field.Type, offset+field.Offset, path+"."+field.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// isImmutable reports whether typ is a standard type whose pointers lead only to
// what never changes. Names stand in for packages that a program may not need.
func isImmutable(typ reflect.Type) bool {
	switch name := typ.Name(); typ.PkgPath() {
	case "net/netip":
		return name == "Addr" || name == "AddrPort" || name == "Prefix"
	case "unique":
		return strings.HasPrefix(name, "Handle[")
	}
	return typ == reflect.TypeFor[time.Time]() || typ == reflect.TypeFor[*time.Location]()
}

func isReference(typ reflect.Type) bool {
	kind := typ.Kind()
	return kind == reflect.Pointer || kind == reflect.UnsafePointer || kind == reflect.Interface || kind == reflect.Func || kind == reflect.Chan
}

// cloneMethod returns typ's CloneWith, or the zero Value if it has none of its own.
func cloneMethod(typ reflect.Type, path string) (reflect.Value, error) {
	method, ok := reflect.PointerTo(typ).MethodByName("CloneWith")
	if !ok {
		return reflect.Value{}, nil
	}
	if f := method.Type; f.NumIn() == 2 && f.In(1) == reflect.TypeFor[*Mapping]() && f.NumOut() == 1 && f.Out(0) == typ {
		return method.Func, nil
	}
	if typ.Kind() == reflect.Struct {
		for field := range typ.Fields() {
			if _, ok := reflect.PointerTo(field.Type).MethodByName("CloneWith"); ok && field.Anonymous {
				return reflect.Value{}, nil // promoted, and met again at the field
			}
		}
	}
	return reflect.Value{}, fmt.Errorf("%s has a method CloneWith that is not a func(*ecs.Mapping) %v", path, typ)
}
