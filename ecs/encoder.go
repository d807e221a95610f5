package ecs

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unique"
	"unsafe"
)

// An encoder writes values as bytes that depend on nothing but the values: no
// padding, addresses, handle numbers or order of a map. A hash is the digest of
// such bytes, and two values are the same if theirs are.
type encoder struct {
	schemas *schemas
	ignore  func(reflect.Type) bool
	hashing bool // or else storing
	out     []byte
	digest  digest // of what has been flushed from out
	err     error  // the first; only storing heeds it
	depth   int

	names   map[uint64]string // by digest, when storing
	handles map[handle]uint64 // the digests of their names

	spans  []span // a stack of the entries of the maps being written
	sorted []byte
	values []typedValues
	states []savedState
}

type handle struct {
	typ   reflect.Type
	value uint64
}

type span struct {
	start, end int
}

func (e *encoder) reset(ss *schemas, hashing bool, ignore func(reflect.Type) bool) {
	if e.names == nil {
		e.names, e.handles = map[uint64]string{}, map[handle]uint64{}
	}
	clear(e.names)
	clear(e.handles)
	e.schemas, e.hashing, e.ignore = ss, hashing, ignore
	e.out, e.spans, e.digest, e.err, e.depth = e.out[:0], e.spans[:0], digest{}, nil, 0
}

func (e *encoder) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *encoder) count(n int)     { e.out = binary.AppendUvarint(e.out, uint64(n)) }
func (e *encoder) uint64(v uint64) { e.out = binary.LittleEndian.AppendUint64(e.out, v) }

func appendString(dst []byte, s string) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(s))), s...)
}

// name writes a name's digest, which it returns.
func (e *encoder) name(name string) uint64 {
	d := nameDigest(name)
	if !e.hashing {
		if other, ok := e.names[d]; ok && other != name {
			e.fail(fmt.Errorf("the names %q and %q have the same digest; change one", name, other))
		}
		e.names[d] = name
	}
	e.uint64(d)
	return d
}

// sized writes what another encoder appends, after its length.
func (e *encoder) sized(appendTo func([]byte) ([]byte, error)) error {
	start := len(e.out)
	out, err := appendTo(append(e.out, make([]byte, 8)...))
	if err == nil {
		binary.LittleEndian.PutUint64(out[start:], uint64(len(out)-start-8))
		e.out = out
	}
	return err
}

// all writes n values that lie side by side.
func (e *encoder) all(s *schema, first unsafe.Pointer, n int) {
	if !s.flat {
		for i := 0; i < n && len(s.parts) > 0; i++ {
			e.value(s, unsafe.Add(first, uintptr(i)*s.size))
		}
		return
	}
	if len(s.parts) == 1 {
		e.scalars(s.parts[0].kind, first, uintptr(n)*s.size)
		return
	}
	start := uintptr(len(e.out))
	e.scalars(partIntegers, first, uintptr(n)*s.size)
	for i := 0; e.hashing && i < len(s.parts); i++ {
		if p := &s.parts[i]; p.kind == partFloats32 || p.kind == partFloats64 {
			for at := start + p.offset; at < uintptr(len(e.out)); at += s.size {
				canonicalizeNaNs(p.kind, e.out[at:at+p.size])
			}
		}
	}
}

func (e *encoder) scalars(kind partKind, first unsafe.Pointer, size uintptr) {
	start := len(e.out)
	e.out = append(e.out, unsafe.Slice((*byte)(first), size)...)
	if e.hashing && kind >= partFloats32 {
		canonicalizeNaNs(kind, e.out[start:])
	}
}

// canonicalizeNaNs gives every NaN one sign and payload, as processors make different ones.
func canonicalizeNaNs(kind partKind, floats []byte) {
	const inf32, inf64 = 0xff << 23, 0x7ff << 52
	if floats = skipNumbers(kind, floats); kind == partFloats32 {
		for ; len(floats) >= 4; floats = floats[4:] {
			if binary.NativeEndian.Uint32(floats)<<1 > inf32<<1 {
				binary.NativeEndian.PutUint32(floats, inf32|1)
			}
		}
		return
	}
	for ; len(floats) >= 8; floats = floats[8:] {
		if binary.NativeEndian.Uint64(floats)<<1 > inf64<<1 {
			binary.NativeEndian.PutUint64(floats, inf64|1)
		}
	}
}

// skipNumbers drops blocks that have no NaN from the front of floats. Adding a full
// mantissa to a magnitude carries into the sign only for a NaN.
func skipNumbers(kind partKind, floats []byte) []byte {
	signs, mantissas := uint64(1<<63), uint64(1<<52-1)
	if kind == partFloats32 {
		signs, mantissas = 1<<63|1<<31, (1<<23-1)*(1<<32+1)
	}
	carry := func(b []byte) uint64 { return binary.NativeEndian.Uint64(b)&^signs + mantissas }
	for len(floats) > 32 && (carry(floats)|carry(floats[8:])|carry(floats[16:])|carry(floats[24:]))&signs == 0 {
		floats = floats[32:]
	}
	return floats
}

func (e *encoder) value(s *schema, value unsafe.Pointer) {
	for i := range s.parts {
		p := &s.parts[i]
		switch at := unsafe.Add(value, p.offset); p.kind {
		case partIntegers, partBools, partFloats32, partFloats64:
			e.scalars(p.kind, at, p.size)
		case partString:
			e.out = appendString(e.out, *(*string)(at))
		case partArray:
			e.all(p.elem, at, p.typ.Len())
		case partSlice:
			e.slice(p, (*sliceHeader)(at))
		case partMap:
			e.mapEntries(p, reflect.NewAt(p.typ, at).Elem())
		case partReference:
			e.reference(p, loadInteger(at, p.size))
		case partTime:
			e.time(*(*time.Time)(at))
		case partLocation:
			e.location(*(**time.Location)(at), time.Unix(0, 0))
		case partUnique:
			e.unique(p, *(*unsafe.Pointer)(at))
		case partBinary:
			if err := e.sized(reflect.NewAt(p.typ, at).Interface().(binaryValue).AppendBinary); err != nil {
				e.fail(fmt.Errorf("%s: %w", p.path, err))
			}
		case partOpaque:
			if !e.hashing && e.err == nil {
				e.fail(p.opaqueError())
			}
		case partOmitted:
		}
	}
}

func (p *part) opaqueError() error {
	return fmt.Errorf(`%s is a %v, which has no stored form; tag the field ecs:"transient", or give its owner CloneWith, AppendBinary and UnmarshalBinary methods`, p.path, p.typ)
}

// open begins a slice or map, and reports whether its elements are to be written. The
// caller then decrements e.depth. Elements that store nothing take a byte each, so
// that no count can ask for more memory than the bytes account for.
func (e *encoder) open(p *part, isNil bool, n int) bool {
	if isNil {
		e.count(0)
		return false
	}
	if e.depth >= maxNesting || !e.hashing && e.depth >= maxStoredNesting {
		e.fail(fmt.Errorf("%s is nested over %d deep", p.path, maxStoredNesting))
		return false
	}
	e.count(n + 1)
	if !e.hashing && p.entrySize() == 0 {
		e.out = append(e.out, make([]byte, n)...)
	}
	e.depth++
	return true
}

// entrySize returns the fewest bytes that one entry of a slice or map stores.
func (p *part) entrySize() int {
	if p.key != nil {
		return p.key.minSize + p.elem.minSize
	}
	return p.elem.minSize
}

func (e *encoder) slice(p *part, s *sliceHeader) {
	if e.open(p, s.data == nil, s.len) {
		e.all(p.elem, s.data, s.len)
		e.depth--
	}
}

// mapEntries writes a map's entries in the order of their bytes.
func (e *encoder) mapEntries(p *part, m reflect.Value) {
	if !e.open(p, m.IsNil(), m.Len()) {
		return
	}
	s := e.schemas.of(p.typ)
	entry, start, base := s.takeEntry(), len(e.out), len(e.spans)
	for entries := m.MapRange(); entries.Next(); {
		entry.key.SetIterKey(entries)
		entry.elem.SetIterValue(entries)
		from := len(e.out)
		e.value(p.key, addressOf(entry.key))
		e.value(p.elem, addressOf(entry.elem))
		e.spans = append(e.spans, span{from, len(e.out)})
	}
	s.entries = append(s.entries, entry)

	spans := e.spans[base:]
	slices.SortFunc(spans, func(a, b span) int { return bytes.Compare(e.out[a.start:a.end], e.out[b.start:b.end]) })
	e.sorted = e.sorted[:0]
	for _, entry := range spans {
		e.sorted = append(e.sorted, e.out[entry.start:entry.end]...)
	}
	copy(e.out[start:], e.sorted)
	e.spans = e.spans[:base]
	e.depth--
}

func (s *schema) takeEntry() mapEntry {
	n := len(s.entries) - 1
	if n < 0 {
		return newMapEntry(s.typ)
	}
	entry := s.entries[n]
	s.entries = s.entries[:n]
	return entry
}

func addressOf(v reflect.Value) unsafe.Pointer { return unsafe.Pointer(v.UnsafeAddr()) }

// reference writes the digest of a handle's name. All that have none hash alike.
func (e *encoder) reference(p *part, value uint64) {
	if value == 0 {
		e.uint64(0)
		return
	}
	if d, ok := e.handles[handle{p.typ, value}]; ok {
		e.uint64(d)
		return
	}
	name, err := p.reference.Name(value)
	if err != nil {
		if name = ""; !e.hashing {
			e.fail(fmt.Errorf("%s: %w", p.path, err))
		}
	}
	e.handles[handle{p.typ, value}] = e.name(name)
}

func loadInteger(at unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(at))
	case 2:
		return uint64(*(*uint16)(at))
	case 4:
		return uint64(*(*uint32)(at))
	default:
		return *(*uint64)(at)
	}
}

func (e *encoder) time(t time.Time) {
	e.uint64(uint64(t.Unix()))
	e.count(t.Nanosecond())
	if !e.hashing {
		e.location(t.Location(), t)
	}
}

// location writes a zone's name, and its offset at t for a reader that lacks the zone.
func (e *encoder) location(l *time.Location, t time.Time) {
	switch l {
	case nil:
		e.count(zoneNone)
	case time.UTC:
		e.count(zoneUTC)
	case time.Local:
		e.count(zoneLocal)
	default:
		e.count(zoneNamed)
		_, offset := t.In(l).Zone()
		e.out = appendString(e.out, l.String())
		e.uint64(uint64(offset))
	}
}

const (
	zoneNone = iota
	zoneUTC
	zoneLocal
	zoneNamed
)

// unique writes the value of a [unique.Handle]. Reflection cannot call unique.Make, so
// only the handle that the decoder names in its code can be stored.
func (e *encoder) unique(p *part, value unsafe.Pointer) {
	if value == nil {
		e.count(0)
		return
	}
	if !e.hashing && p.typ != reflect.TypeFor[unique.Handle[string]]() {
		e.fail(fmt.Errorf("%s is a %v, which has no stored form; use a unique.Handle[string], or the value itself", p.path, p.typ))
	}
	e.count(1)
	e.value(p.elem, value)
}
