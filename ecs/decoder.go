package ecs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"time"
	"unique"
	"unsafe"
)

// A decoder reads what an encoder stored. After the first error every read gives zero.
type decoder struct {
	schemas *schemas
	data    []byte // what is left
	budget  int    // bytes that no count has laid claim to
	depth   int
	err     error

	names   map[uint64]string // by digest
	handles map[handle]uint64 // by the digests of their names
	zones   map[string]*time.Location
}

func (d *decoder) fail(err error) {
	if d.err == nil && err != nil {
		d.err, d.data = err, nil
	}
}

func (d *decoder) damaged(why string) { d.fail(errors.New("the bytes are damaged: " + why)) }

func (d *decoder) take(n uint64) []byte {
	if n > uint64(len(d.data)) {
		d.damaged("they end too soon")
		return nil
	}
	taken := d.data[:n:n]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) uint64() uint64 {
	if b := d.take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

func (d *decoder) uvarint() uint64 {
	v, n := binary.Uvarint(d.data)
	if n <= 0 {
		d.damaged("a number is cut short or too long")
		return 0
	}
	d.data = d.data[n:]
	return v
}

// claim returns n if the bytes can hold so many things of a size, and otherwise fails.
// Claims add up, so nested counts cannot each ask for memory on the strength of the same bytes.
func (d *decoder) claim(n uint64, size int) int {
	if d.err != nil || size > 0 && n > uint64(d.budget/size) {
		d.damaged("a count is too large")
		return 0
	}
	d.budget -= int(n) * size
	return int(n)
}

func (d *decoder) string() string { return string(d.take(d.uvarint())) }

func (d *decoder) nameOf(digest uint64) string {
	name, ok := d.names[digest]
	if !ok {
		d.damaged("a name is missing")
	}
	return name
}

// all reads n values that lie side by side, into zeroed memory.
func (d *decoder) all(s *schema, first unsafe.Pointer, n int) {
	if s.flat && len(s.parts) == 1 {
		d.scalars(s.parts[0].kind, first, uintptr(n)*s.size)
		return
	}
	for i := 0; i < n && len(s.parts) > 0 && d.err == nil; i++ {
		d.value(s, unsafe.Add(first, uintptr(i)*s.size))
	}
}

func (d *decoder) scalars(kind partKind, first unsafe.Pointer, size uintptr) {
	stored := d.take(uint64(size))
	for i := 0; kind == partBools && i < len(stored); i++ {
		if stored[i] > 1 {
			d.damaged("a bool is neither true nor false")
			return
		}
	}
	copy(unsafe.Slice((*byte)(first), size), stored)
}

func (d *decoder) value(s *schema, value unsafe.Pointer) {
	for i := 0; i < len(s.parts) && d.err == nil; i++ {
		p := &s.parts[i]
		switch at := unsafe.Add(value, p.offset); p.kind {
		case partIntegers, partBools, partFloats32, partFloats64:
			d.scalars(p.kind, at, p.size)
		case partString:
			*(*string)(at) = d.string()
		case partArray:
			d.all(p.elem, at, p.typ.Len())
		case partSlice:
			d.slice(p, (*sliceHeader)(at))
		case partMap:
			d.mapEntries(p, reflect.NewAt(p.typ, at).Elem())
		case partReference:
			d.reference(p, at)
		case partTime:
			*(*time.Time)(at) = d.time()
		case partLocation:
			*(**time.Location)(at) = d.location(time.Unix(0, 0))
		case partUnique:
			d.unique(p, at)
		case partBinary:
			d.binary(p, at)
		case partOpaque:
			d.fail(p.opaqueError())
		case partOmitted:
		}
	}
}

// open begins a slice or map. Unless it is nil, the caller decrements d.depth.
func (d *decoder) open(p *part) (n int, ok bool) {
	count := d.uvarint()
	if count == 0 {
		return 0, false
	}
	if d.depth++; d.depth > maxStoredNesting {
		d.damaged("values are nested too deep")
	}
	if n = d.claim(count-1, max(p.entrySize(), 1)); p.entrySize() == 0 {
		d.take(uint64(n))
	}
	return n, d.err == nil
}

func (d *decoder) slice(p *part, s *sliceHeader) {
	if n, ok := d.open(p); ok {
		*s = sliceHeader{p.elem.allocate(n), n, n}
		d.all(p.elem, s.data, n)
		d.depth--
	}
}

func (d *decoder) mapEntries(p *part, m reflect.Value) {
	n, ok := d.open(p)
	if !ok {
		return
	}
	m.Set(reflect.MakeMapWithSize(p.typ, n))
	entry := newMapEntry(p.typ)
	key, elem := entry.key, entry.elem
	for i := 0; i < n && d.err == nil; i++ {
		key.SetZero()
		elem.SetZero()
		d.value(p.key, addressOf(key))
		d.value(p.elem, addressOf(elem))
		m.SetMapIndex(key, elem)
	}
	d.depth--
}

func (d *decoder) reference(p *part, at unsafe.Pointer) {
	stored := handle{p.typ, d.uint64()}
	if stored.value == 0 {
		return
	}
	value, ok := d.handles[stored]
	if !ok {
		name := d.nameOf(stored.value)
		if d.err != nil {
			return
		}
		var err error
		if value, err = p.reference.Find(name); err != nil {
			d.fail(fmt.Errorf("%s: %q: %w", p.path, name, err))
		}
		d.handles[stored] = value
	}
	if storeInteger(at, p.size, value); loadInteger(at, p.size) != value {
		d.fail(fmt.Errorf("%s: the handle %d does not fit a %v", p.path, value, p.typ))
	}
}

func storeInteger(at unsafe.Pointer, size uintptr, value uint64) {
	switch size {
	case 1:
		*(*uint8)(at) = uint8(value)
	case 2:
		*(*uint16)(at) = uint16(value)
	case 4:
		*(*uint32)(at) = uint32(value)
	default:
		*(*uint64)(at) = value
	}
}

func (d *decoder) time() time.Time {
	t := time.Unix(int64(d.uint64()), int64(d.uvarint()))
	l := d.location(t)
	if l == nil {
		d.damaged("a time has no zone")
		return time.Time{}
	}
	return t.In(l)
}

// location falls back on a fixed zone if the one named is unknown here, or disagrees at t.
func (d *decoder) location(t time.Time) *time.Location {
	switch d.uvarint() {
	case zoneNone:
		return nil
	case zoneUTC:
		return time.UTC
	case zoneLocal:
		return time.Local
	}
	name, offset := d.string(), int(d.uint64())
	l, ok := d.zones[name]
	if !ok {
		l, _ = time.LoadLocation(name)
		d.zones[name] = l
	}
	if l != nil && l != time.UTC && l != time.Local {
		if _, found := t.In(l).Zone(); found == offset {
			return l
		}
	}
	return time.FixedZone(name, offset)
}

func (d *decoder) unique(p *part, at unsafe.Pointer) {
	switch {
	case d.uvarint() == 0:
	case p.typ == reflect.TypeFor[unique.Handle[string]]():
		*(*unique.Handle[string])(at) = unique.Make(d.string())
	default:
		d.damaged("they hold a " + p.typ.String())
	}
}

func (d *decoder) binary(p *part, at unsafe.Pointer) {
	if stored := d.take(d.uint64()); d.err == nil {
		if err := reflect.NewAt(p.typ, at).Interface().(binaryValue).UnmarshalBinary(stored); err != nil {
			d.fail(fmt.Errorf("%s: %w", p.path, err))
		}
	}
}

// copyOmitted gives a decoded value the fields that are not stored, from src.
func (s *schema) copyOmitted(dst, src unsafe.Pointer) {
	for i := range s.parts {
		switch p := &s.parts[i]; p.kind {
		case partOmitted:
			reflect.NewAt(p.typ, unsafe.Add(dst, p.offset)).Elem().Set(reflect.NewAt(p.typ, unsafe.Add(src, p.offset)).Elem())
		case partArray:
			for at := p.offset; at < p.offset+p.size && !p.elem.flat; at += p.elem.size {
				p.elem.copyOmitted(unsafe.Add(dst, at), unsafe.Add(src, at))
			}
		default:
		}
	}
}
