package ecs

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// A Difference is the first thing in which two snapshots disagree.
type Difference struct {
	Entity Entity       // None for a resource, state, or the world as a whole
	Type   reflect.Type // of the component or resource, or nil
	Name   string       // of the kept or attached state, or ""

	// Path leads from Type or Name to the field, as in ".Items[2].Count", and is ""
	// for the whole value. With neither, it names a property, such as "parent".
	Path string

	A, B string // the value in each snapshot, or "absent"
}

// String returns one line, such as "entity 3v1: game.Health.Points: 7 != 5".
func (d Difference) String() string {
	var where string
	switch {
	case d.Entity != None:
		where = "entity " + d.Entity.String() + ": "
	case d.Type != nil:
		where = "resource "
	case d.Name != "":
		where = fmt.Sprintf("state %q", d.Name)
	}
	if d.Type != nil {
		where += d.Type.String()
	}
	return fmt.Sprintf("%s%s: %s != %s", where, d.Path, d.A, d.B)
}

// Compare reports whether a and b differ in anything that [Codec.Hash] covers, and
// in what. They may be of different worlds. It looks at entities and their components
// by [Entity.Index], then resources, states, the hierarchy, the order of iteration
// and the entities to come.
func (c *Codec) Compare(a, b *Snapshot) (Difference, bool) {
	hashA, hashB := c.Hash(a), c.Hash(b)
	if hashA == hashB {
		return Difference{}, false
	}
	k := comparison{c.begin(true), a, b}
	for _, look := range []func() *Difference{k.components, k.resources, k.states, k.hierarchy, k.order, k.slots} {
		if d := look(); d != nil {
			return *d, true
		}
	}
	return *differ("hash", hashA, hashB), true
}

// A comparison's methods return nil where they find no difference.
type comparison struct {
	encoder *encoder
	a, b    *Snapshot
}

const absent = "absent"

func differ(path string, a, b any) *Difference {
	return &Difference{Path: path, A: fmt.Sprint(a), B: fmt.Sprint(b)}
}

func (d *Difference) of(e Entity) *Difference {
	d.Entity = e
	return d
}

// A savedRow is one entity of a snapshot.
type savedRow struct {
	entity  Entity
	columns []typedValues
	row     int
	sparse  []typedValues
}

func (k comparison) rowsBySlot(s *Snapshot) []savedRow {
	rows := make([]savedRow, max(len(k.a.records), len(k.b.records)))
	for i := range s.tables {
		columns := k.encoder.schemas.appendColumns(nil, &s.tables[i])
		for row, e := range s.tables[i].entities {
			rows[e.Index()] = savedRow{entity: e, columns: columns, row: row}
		}
	}
	for _, set := range s.sparse {
		for i, e := range set.entities {
			r := &rows[e.Index()]
			r.sparse = append(r.sparse, typedValues{k.encoder.schemas.of(set.component.typ), set.value(i)})
		}
	}
	return rows
}

func (r savedRow) values() []typedValues {
	values := slices.Clone(r.columns)
	for i, v := range values {
		values[i].first = unsafe.Add(v.first, uintptr(r.row)*v.size)
	}
	return append(values, r.sparse...)
}

func (k comparison) components() *Difference {
	rowsB := k.rowsBySlot(k.b)
	for slot, a := range k.rowsBySlot(k.a) {
		b := rowsB[slot]
		if a.entity != b.entity {
			return differ("alive", a.entity != None, a.entity == None).of(cmp.Or(a.entity, b.entity))
		}
		if d := k.sets(a.values(), b.values()); d != nil {
			return d.of(a.entity)
		}
	}
	return nil
}

func (k comparison) resources() *Difference {
	ss := k.encoder.schemas
	return k.sets(ss.appendResources(nil, k.a.resources), ss.appendResources(nil, k.b.resources))
}

// sets compares the components of an entity, or the resources.
func (k comparison) sets(a, b []typedValues) *Difference {
	find := func(values []typedValues, s *schema) reflect.Value {
		if i := slices.IndexFunc(values, func(v typedValues) bool { return v.schema == s }); i >= 0 {
			return reflect.NewAt(s.typ, values[i].first).Elem()
		}
		return reflect.Value{}
	}
	for _, v := range slices.Concat(a, b) {
		x, y := find(a, v.schema), find(b, v.schema)
		if x.IsValid() && y.IsValid() && k.encoder.ignores(v.typ) {
			continue
		}
		if d := k.values("", x, y); d != nil {
			d.Type = v.typ
			return d
		}
	}
	return nil
}

func (k comparison) states() *Difference {
	find := func(s *Snapshot, name string) (found savedState, value reflect.Value) {
		if i := slices.IndexFunc(s.states, func(s savedState) bool { return s.name == name }); i >= 0 {
			return s.states[i], reflect.NewAt(s.states[i].typ, s.states[i].saved).Elem()
		}
		return found, value
	}
	for _, s := range slices.Concat(k.a.states, k.b.states) {
		a, x := find(k.a, s.name)
		b, y := find(k.b, s.name)
		var byHash *Difference
		if x.IsValid() && y.IsValid() && a.hash != nil && b.hash != nil {
			if byHash = differ("", fmt.Sprintf("hash %#x", a.hash(a.saved)), fmt.Sprintf("hash %#x", b.hash(b.saved))); byHash.A == byHash.B {
				continue
			}
		}
		d := k.values("", x, y)
		if byHash != nil && (d == nil || d.Path == "") {
			d = byHash
		}
		if d != nil {
			d.Name = s.name
			return d
		}
	}
	return nil
}

func (k comparison) hierarchy() *Difference {
	links := func(s *Snapshot, slot int) (parent, next Entity) {
		if slot >= len(s.nodes) {
			return None, None
		}
		return s.entityIn(s.nodes[slot].parent), s.entityIn(s.nodes[slot].next)
	}
	var sibling *Difference
	for slot := range max(len(k.a.nodes), len(k.b.nodes)) {
		parentA, nextA := links(k.a, slot)
		parentB, nextB := links(k.b, slot)
		if parentA != parentB {
			return differ("parent", parentA, parentB).of(k.a.entityIn(uint32(slot)))
		}
		if nextA != nextB && sibling == nil {
			sibling = differ("next sibling", nextA, nextB).of(k.a.entityIn(uint32(slot)))
		}
	}
	return sibling
}

func (s *Snapshot) entityIn(slot uint32) Entity { return makeEntity(slot, s.records[slot].generation) }

func (k comparison) order() *Difference {
	visited := func(s *Snapshot) (entities []Entity) {
		for _, t := range s.tables {
			entities = append(entities, t.entities...)
		}
		return entities
	}
	a, b := visited(k.a), visited(k.b)
	if i := firstDifference(a, b); i < len(a) {
		return differ("place in the order of iteration", i, slices.Index(b, a[i])).of(a[i])
	}
	return nil
}

func (k comparison) slots() *Difference {
	toCome := func(s *Snapshot, i int) Entity {
		if i < len(s.free) {
			return s.free[len(s.free)-1-i]
		}
		return makeEntity(uint32(len(s.records)+i-len(s.free)), 1)
	}
	for i := range max(len(k.a.free), len(k.b.free)) + 1 {
		if a, b := toCome(k.a, i), toCome(k.b, i); a != b {
			return differ(fmt.Sprintf("entities to come[%d]", i), a, b)
		}
	}
	return nil
}

// encode returns the bytes that an addressable value is hashed as.
func (k comparison) encode(v reflect.Value) []byte {
	e := k.encoder
	start := len(e.out)
	e.all(e.schemas.of(v.Type()), addressOf(v), 1)
	return e.out[start:]
}

// values descends to the innermost difference of two addressable values. One may be absent.
func (k comparison) values(path string, a, b reflect.Value) *Difference {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return differ(path, k.text(a), k.text(b))
	}
	if k.encoder.out = k.encoder.out[:0]; bytes.Equal(k.encode(a), k.encode(b)) {
		return nil
	}
	var inner *Difference
	switch p, ok := k.encoder.schemas.classify(a.Type()); {
	case !ok:
		for field := range storedFields(a.Type()) {
			if inner = k.values(path+"."+field.Name, fieldOf(a, field), fieldOf(b, field)); inner != nil {
				break
			}
		}
	case p.kind == partArray, p.kind == partSlice:
		for i := 0; i < max(a.Len(), b.Len()) && inner == nil; i++ {
			inner = k.values(fmt.Sprintf("%s[%d]", path, i), elementOf(a, i), elementOf(b, i))
		}
	case p.kind == partMap:
		inner = k.maps(path, a, b)
	}
	if inner != nil {
		return inner
	}
	return differ(path, k.text(a), k.text(b))
}

// fieldOf returns a field that can be read even if it is not exported.
func fieldOf(v reflect.Value, field reflect.StructField) reflect.Value {
	return reflect.NewAt(field.Type, unsafe.Add(addressOf(v), field.Offset)).Elem()
}

func elementOf(v reflect.Value, i int) reflect.Value {
	if i < v.Len() {
		return v.Index(i)
	}
	return reflect.Value{}
}

// maps pairs entries by the bytes of their keys, which may hold references.
func (k comparison) maps(path string, a, b reflect.Value) *Difference {
	index := func(m reflect.Value) map[string]mapEntry {
		byKey := map[string]mapEntry{}
		for key, elem := range m.Seq2() {
			entry := k.encoder.schemas.of(m.Type()).takeEntry()
			entry.key.Set(key)
			entry.elem.Set(elem)
			byKey[string(k.encode(entry.key))] = entry
		}
		return byKey
	}
	inA, inB := index(a), index(b)
	all := maps.Clone(inA)
	maps.Copy(all, inB)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if d := k.values(path+"["+k.text(all[key].key)+"]", inA[key].elem, inB[key].elem); d != nil {
			return d
		}
	}
	return nil
}

// text formats a value, cut to a length that suits one line.
func (k comparison) text(v reflect.Value) string {
	const maxText = 200
	if !v.IsValid() {
		return absent
	}
	var text string
	switch p, _ := k.encoder.schemas.classify(v.Type()); {
	case p.kind == partReference && !v.IsZero():
		name, err := p.reference.Name(loadInteger(addressOf(v), v.Type().Size()))
		if text = fmt.Sprintf("%q", name); err != nil {
			text = fmt.Sprintf("%v (%v)", v, err)
		}
	case p.kind == partUnique && !v.IsZero():
		text = fmt.Sprintf("%+v", v.MethodByName("Value").Call(nil)[0])
	case p.kind == partString:
		text = fmt.Sprintf("%q", v.String())
	case (p.kind == partSlice || p.kind == partMap) && v.IsNil():
		text = "nil"
	default:
		text = fmt.Sprintf("%+v", v)
	}
	if len(text) > maxText {
		return strings.ToValidUTF8(text[:maxText], "") + "..."
	}
	return text
}
