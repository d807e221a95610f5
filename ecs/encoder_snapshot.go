package ecs

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// hashBlock is about how many bytes a hash gathers at a time, to stay in the cache.
const hashBlock = 16 << 10

// typedValues is a column or a resource.
type typedValues struct {
	*schema
	first unsafe.Pointer
}

// snapshot writes the body of the stored form, which snapshotDecoder reads in the same order.
func (e *encoder) snapshot(s *Snapshot) {
	e.tables(s.tables)
	e.entities(s.free)
	e.count(len(s.records))
	e.hierarchy(s.nodes)
	e.resources(s.resources)
	e.savedStates(s.states)
	e.sparse(s.sparse)
}

// flush moves what has been written into the digest.
func (e *encoder) flush() {
	e.digest.write(e.out)
	e.out = e.out[:0]
}

func (e *encoder) entities(entities []Entity) {
	e.count(len(entities))
	e.column(e.schemas.of(reflect.TypeFor[Entity]()), unsafe.Pointer(unsafe.SliceData(entities)), len(entities))
}

func (e *encoder) column(s *schema, first unsafe.Pointer, n int) {
	rows := 1 + hashBlock/int(s.size+1)
	for done := 0; done < n; done += rows {
		e.all(s, unsafe.Add(first, uintptr(done)*s.size), min(rows, n-done))
		if e.hashing && len(e.out) >= hashBlock/2 {
			e.flush()
		}
	}
}

// typed writes a component or resource type, and n values of it.
func (e *encoder) typed(v typedValues, n int) {
	if e.hashing {
		e.uint64(v.digest)
	} else {
		e.name(v.name)
		e.uint64(e.schemas.fingerprint(v.schema))
	}
	if !e.ignores(v.typ) {
		e.column(v.schema, v.first, n)
	}
}

func (e *encoder) ignores(typ reflect.Type) bool {
	return e.hashing && e.ignore != nil && e.ignore(typ)
}

// tables stores the empty ones too, as they keep their place in the order of iteration.
func (e *encoder) tables(tables []savedTable) {
	for i := range tables {
		t := &tables[i]
		if e.hashing && len(t.entities) == 0 {
			continue
		}
		e.values = e.schemas.appendColumns(e.values[:0], t)
		e.count(len(e.values) + 1)
		e.entities(t.entities)
		for _, column := range e.values {
			e.typed(column, len(t.entities))
		}
	}
	e.count(0)
	clear(e.values)
}

// appendColumns adds t's columns by name: their ids depend on what a process met first.
func (ss *schemas) appendColumns(values []typedValues, t *savedTable) []typedValues {
	for i, c := range t.table.components {
		values = append(values, typedValues{ss.of(c.typ), t.columns[i]})
	}
	ss.sortByName(values)
	return values
}

func (ss *schemas) appendResources(values []typedValues, resources []savedResource) []typedValues {
	for _, r := range resources {
		values = append(values, typedValues{ss.of(r.typ), r.saved})
	}
	return values
}

func (ss *schemas) sortByName(values []typedValues) {
	slices.SortFunc(values, func(a, b typedValues) int {
		if a.name != b.name {
			return cmp.Compare(a.name, b.name)
		}
		return cmp.Compare(ss.fingerprint(a.schema), ss.fingerprint(b.schema))
	})
}

// hierarchy writes each parent's slot, then those of its children. A zero ends each list.
func (e *encoder) hierarchy(nodes []node) {
	for slot := range nodes {
		if nodes[slot].first == 0 {
			continue
		}
		e.count(slot)
		for child := nodes[slot].first; child != 0; child = nodes[child].next {
			e.count(int(child))
		}
		e.count(0)
	}
	e.count(0)
}

func (e *encoder) resources(resources []savedResource) {
	e.values = e.schemas.appendResources(e.values[:0], resources)
	if e.hashing {
		e.schemas.sortByName(e.values)
	}
	e.count(len(e.values))
	for _, r := range e.values {
		e.typed(r, 1)
	}
	clear(e.values)
}

func (e *encoder) savedStates(states []savedState) {
	e.states = append(e.states[:0], states...)
	slices.SortFunc(e.states, func(a, b savedState) int { return cmp.Compare(a.name, b.name) })
	e.count(len(e.states))
	for _, s := range e.states {
		e.name(s.name)
		if !e.hashing {
			e.uint64(e.schemas.stateFingerprint(s.state))
		}
		failed := e.err != nil
		if e.state(s); !failed && e.err != nil {
			e.err = fmt.Errorf("%q: %w", s.name, e.err)
		}
	}
	clear(e.states)
}

func (e *encoder) state(s savedState) {
	switch {
	case e.hashing && s.hash != nil:
		e.uint64(s.hash(s.saved))
	case !e.hashing && s.append != nil:
		e.fail(e.sized(func(dst []byte) ([]byte, error) { return s.append(dst, s.saved) }))
	default:
		e.all(e.schemas.of(s.typ), s.saved, 1)
	}
}

// stateFingerprint is 0 for an attachment that has a stored form of its own.
func (ss *schemas) stateFingerprint(s *state) uint64 {
	if s.append != nil {
		return 0
	}
	return ss.fingerprint(ss.of(s.typ))
}
