package ecs

import (
	"encoding"
	"encoding/binary"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"time"
)

// A schema lists the parts of a type in the order that a [Codec] walks them.
type schema struct {
	layout
	name        string // the same in every process
	digest      uint64 // of name
	fingerprint uint64 // of what is stored; 0 until asked for
	parts       []part
	flat        bool // scalars with nothing between them, so stored as it lies in memory
	minSize     int  // the fewest bytes that a stored value takes

	entries []mapEntry // of a map type: those not in use
}

type partKind uint8

const (
	partIntegers partKind = iota
	partBools
	partFloats32
	partFloats64
	partString
	partArray
	partSlice
	partMap
	partReference
	partTime
	partLocation
	partUnique
	partBinary
	partOmitted // by a tag
	partOpaque  // a pointer or the like, with no tag
)

func (k partKind) scalar() bool { return k <= partFloats64 }

// A part is a run of scalars of one kind, or any other one value.
type part struct {
	kind         partKind
	offset, size uintptr
	typ          reflect.Type
	path         string // from the schema's type, for errors
	key, elem    *schema
	reference    Reference
}

// A mapEntry is addressable room for one key and element.
type mapEntry struct {
	key, elem reflect.Value
}

func newMapEntry(typ reflect.Type) mapEntry {
	return mapEntry{reflect.New(typ.Key()).Elem(), reflect.New(typ.Elem()).Elem()}
}

type binaryValue interface {
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// schemas makes each type's schema once.
type schemas struct {
	byType     map[reflect.Type]*schema
	references func(reflect.Type) (Reference, bool)
	integers   []reflect.Type // the named ones that were not references when met
}

// refresh starts over if an integer type has become a reference.
func (ss *schemas) refresh(references func(reflect.Type) (Reference, bool)) {
	stale := slices.ContainsFunc(ss.integers, func(typ reflect.Type) bool {
		_, ok := references(typ)
		return ok
	})
	if stale || ss.byType == nil {
		*ss = schemas{byType: map[reflect.Type]*schema{}, references: references}
	}
}

func (ss *schemas) of(typ reflect.Type) *schema {
	if s := ss.byType[typ]; s != nil {
		return s
	}
	s := &schema{layout: layoutOf(typ), name: typ.String()}
	if typ.PkgPath() != "" {
		s.name = typ.PkgPath() + "." + typ.Name()
	}
	s.digest = nameDigest(s.name)
	ss.byType[typ] = s
	ss.addValue(s, typ, 0, typ.String())
	var scalars uintptr
	for _, p := range s.parts {
		if p.kind.scalar() {
			scalars += p.size
		}
	}
	s.flat, s.minSize = scalars == s.size && s.size > 0, ss.minSize(typ)
	return s
}

func (ss *schemas) addValue(s *schema, typ reflect.Type, offset uintptr, path string) {
	if typ.Size() == 0 {
		return
	}
	p, ok := ss.classify(typ)
	if !ok {
		for field := range typ.Fields() {
			if at := offset + field.Offset; !omitted(field) {
				ss.addValue(s, field.Type, at, path+"."+field.Name)
			} else if field.Name != "_" && field.Type.Size() > 0 {
				s.parts = append(s.parts, part{kind: partOmitted, offset: at, typ: field.Type})
			}
		}
		return
	}
	p.offset, p.size, p.typ, p.path = offset, typ.Size(), typ, path
	if key, elem := contents(p.kind, typ); key != nil {
		p.key, p.elem = ss.of(key), ss.of(elem)
	} else if elem != nil {
		p.elem = ss.of(elem)
	}
	if p.kind == partArray && p.elem.flat && len(p.elem.parts) == 1 {
		p.kind = p.elem.parts[0].kind
	}
	if n := len(s.parts) - 1; n >= 0 && p.kind.scalar() && s.parts[n].kind == p.kind && s.parts[n].offset+s.parts[n].size == offset {
		s.parts[n].size += p.size
		return
	}
	s.parts = append(s.parts, p)
}

// classify gives the kind of part that typ is, or false for a struct that is walked.
func (ss *schemas) classify(typ reflect.Type) (part, bool) {
	kind := partOpaque
	switch k := typ.Kind(); {
	case typ == reflect.TypeFor[time.Time]():
		kind = partTime
	case typ == reflect.TypeFor[*time.Location]():
		kind = partLocation
	case storesItself(typ):
		kind = partBinary
	case isImmutable(typ):
		kind = partUnique
	case k == reflect.Struct:
		return part{}, false
	case k >= reflect.Int && k <= reflect.Uintptr:
		return ss.classifyInteger(typ), true
	case k == reflect.Bool:
		kind = partBools
	case k == reflect.Float32, k == reflect.Complex64:
		kind = partFloats32
	case k == reflect.Float64, k == reflect.Complex128:
		kind = partFloats64
	case k == reflect.String:
		kind = partString
	case k == reflect.Array:
		kind = partArray
	case k == reflect.Slice:
		kind = partSlice
	case k == reflect.Map:
		kind = partMap
	}
	return part{kind: kind}, true
}

func (ss *schemas) classifyInteger(typ reflect.Type) part {
	if ss.references != nil && typ.PkgPath() != "" && !slices.Contains(ss.integers, typ) {
		if r, ok := ss.references(typ); ok {
			return part{kind: partReference, reference: r}
		}
		ss.integers = append(ss.integers, typ)
	}
	return part{kind: partIntegers}
}

// contents returns the types that a part holds, or nil.
func contents(kind partKind, typ reflect.Type) (key, elem reflect.Type) {
	switch kind {
	case partMap:
		return typ.Key(), typ.Elem()
	case partArray, partSlice:
		return nil, typ.Elem()
	case partUnique:
		return nil, typ.Field(0).Type.Elem()
	default:
		return nil, nil
	}
}

// storesItself leaves out a struct that embeds, whose methods may cover only that field.
func storesItself(typ reflect.Type) bool {
	if !reflect.PointerTo(typ).Implements(reflect.TypeFor[binaryValue]()) {
		return false
	}
	if typ.Kind() == reflect.Struct {
		for field := range typ.Fields() {
			if field.Anonymous {
				return false
			}
		}
	}
	method, _ := cloneMethod(typ, "")
	return method.IsValid() || isImmutable(typ)
}

func omitted(field reflect.StructField) bool {
	tag := field.Tag.Get("ecs")
	return field.Name == "_" || tag == "transient" || tag == "shared" && !selfContained(field.Type)
}

// selfContained reports whether a shallow copy of a value shares nothing that can change.
func selfContained(typ reflect.Type) bool {
	switch kind := typ.Kind(); {
	case isImmutable(typ):
		return true
	case kind == reflect.Array:
		return selfContained(typ.Elem())
	case kind == reflect.Struct:
		for field := range typ.Fields() {
			if !selfContained(field.Type) {
				return false
			}
		}
		return true
	default:
		return kind != reflect.Slice && kind != reflect.Map && !isReference(typ)
	}
}

func storedFields(typ reflect.Type) iter.Seq[reflect.StructField] {
	return func(yield func(reflect.StructField) bool) {
		for field := range typ.Fields() {
			if !omitted(field) && !yield(field) {
				return
			}
		}
	}
}

// minSize goes by types and not by schemas, which may be unfinished in a recursive type.
func (ss *schemas) minSize(typ reflect.Type) int {
	switch p, ok := ss.classify(typ); {
	case typ.Size() == 0:
		return 0
	case !ok:
		n := 0
		for field := range storedFields(typ) {
			n += ss.minSize(field.Type)
		}
		return n
	case p.kind.scalar():
		return int(typ.Size())
	case p.kind == partArray:
		return typ.Len() * ss.minSize(typ.Elem())
	default:
		return 1
	}
}

// fingerprint digests the byte order, and the name, kind and size of all that s stores.
func (ss *schemas) fingerprint(s *schema) uint64 {
	if s.fingerprint == 0 {
		s.fingerprint = digestOf(ss.describe(binary.NativeEndian.AppendUint16(nil, 1), s.typ, nil))
	}
	return s.fingerprint
}

func (ss *schemas) describe(text []byte, typ reflect.Type, outer []reflect.Type) []byte {
	if i := slices.Index(outer, typ); i >= 0 {
		return fmt.Appendf(text, "^%d", i)
	}
	outer = append(outer, typ)
	text = append(text, '(')
	switch p, ok := ss.classify(typ); {
	case !ok:
		for field := range storedFields(typ) {
			text = ss.describe(append(text, field.Name...), field.Type, outer)
		}
	case p.kind.scalar():
		text = fmt.Appendf(text, "%v %d", typ.Kind(), typ.Size())
	case p.kind == partArray:
		text = ss.describe(fmt.Appendf(text, "[%d]", typ.Len()), typ.Elem(), outer)
	case p.kind == partMap:
		text = ss.describe(ss.describe(append(text, "map"...), typ.Key(), outer), typ.Elem(), outer)
	case p.kind == partSlice:
		text = ss.describe(append(text, "[]"...), typ.Elem(), outer)
	case p.kind == partString:
		text = append(text, "string"...)
	default:
		text = append(text, typ.String()...)
	}
	return append(text, ')')
}
