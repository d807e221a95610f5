package ecs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"
	"unsafe"
)

// A snapshotDecoder works in two passes: read checks everything and leaves the
// world alone, and bind, which cannot fail, finds the rows a place in it.
type snapshotDecoder struct {
	decoder
	world  *World
	listed []reflect.Type
	known  map[string][]*schema // by name

	snapshot Snapshot // without tables; the records have generations, but no places
	tables   []decodedTable
	sparse   []decodedSparse
}

type decodedTable struct {
	entities []Entity
	columns  []typedValues
}

func (d *snapshotDecoder) read(data []byte) {
	d.readHeader(data)
	d.findTypes()
	d.readTables()
	d.readSlots()
	d.readHierarchy()
	d.readResources()
	d.readStates()
	d.readSparse()
}

func (d *snapshotDecoder) readHeader(data []byte) {
	rest, ok := bytes.CutPrefix(data, []byte(storedMagic))
	if !ok || len(rest) < 4+checksumSize {
		d.fail(errors.New("the bytes are not a stored snapshot"))
		return
	}
	if version := binary.LittleEndian.Uint32(rest); version != storedVersion {
		d.fail(fmt.Errorf("it is of version %d, and this build reads version %d", version, storedVersion))
		return
	}
	if end := len(data) - checksumSize; digestOf(data[:end]) != binary.LittleEndian.Uint64(data[end:]) {
		d.damaged("the checksum is wrong")
		return
	}
	d.data, d.budget = rest[4:len(rest)-checksumSize], len(data)
	d.names, d.handles, d.zones = map[uint64]string{}, map[handle]uint64{}, map[string]*time.Location{}
	for range d.claim(d.uvarint(), 1) {
		name := d.string()
		d.names[nameDigest(name)] = name
	}
}

func (d *snapshotDecoder) findTypes() {
	types := slices.Concat(d.listed, d.world.types, []reflect.Type{reflect.TypeFor[Disabled]()})
	for _, r := range d.world.resources {
		types = append(types, r.typ)
	}
	d.known = map[string][]*schema{}
	for _, typ := range types {
		if s := d.schemas.of(typ); !slices.Contains(d.known[s.name], s) {
			d.known[s.name] = append(d.known[s.name], s)
		}
	}
}

// readType returns nil after an error. Types declared in functions may share a name.
func (d *snapshotDecoder) readType() *schema {
	name, fingerprint := d.nameOf(d.uint64()), d.uint64()
	var found []*schema
	for _, s := range d.known[name] {
		if d.schemas.fingerprint(s) == fingerprint {
			found = append(found, s)
		}
	}
	switch {
	case len(d.known[name]) == 0:
		d.fail(fmt.Errorf("the type %s is unknown here; register it (in ecs alone, list it in CodecOptions.Types)", name))
	case len(found) == 0:
		d.fail(fmt.Errorf("the type %s was stored with other fields; the bytes are from another build", name))
	case len(found) > 1:
		d.fail(fmt.Errorf("%d types here are named %s; rename all but one", len(found), name))
	case d.err == nil:
		return found[0]
	}
	return nil
}

// readTyped reads a type that is not among others, and n values of it.
func (d *snapshotDecoder) readTyped(others []typedValues, n int) (typedValues, bool) {
	s := d.readType()
	if s == nil {
		return typedValues{}, false
	}
	if s.typ.Kind() == reflect.Pointer || slices.ContainsFunc(others, func(v typedValues) bool { return v.schema == s }) {
		d.damaged(s.name + " is out of place")
	}
	if n > 0 {
		_, err := d.world.planOf(s.typ)
		d.fail(err)
	}
	n = d.claim(uint64(n), s.minSize)
	v := typedValues{s, s.allocate(n)}
	d.all(s, v.first, n)
	return v, d.err == nil
}

func (d *snapshotDecoder) readEntities() []Entity {
	const size = unsafe.Sizeof(None)
	entities := make([]Entity, d.claim(d.uvarint(), int(size)))
	d.scalars(partIntegers, unsafe.Pointer(unsafe.SliceData(entities)), uintptr(len(entities))*size)
	return entities
}

func (d *snapshotDecoder) readTables() {
	seen, pages := map[string]bool{}, len(d.world.pages)
	for count := d.uvarint(); count > 0; count = d.uvarint() {
		t := decodedTable{entities: d.readEntities()}
		var signature []string
		for range count - 1 {
			column, ok := d.readTyped(t.columns, len(t.entities))
			if !ok {
				return
			}
			if column.typ == reflect.TypeFor[Entity]() || column.typ == reflect.TypeFor[[]any]() || isSparse(column.typ) {
				d.damaged(column.name + " is out of place")
			}
			t.columns, signature = append(t.columns, column), append(signature, fmt.Sprintf("%p", column.schema))
		}
		slices.Sort(signature)
		key := fmt.Sprint(signature)
		if seen[key] || len(d.tables) == maxStoredTables {
			d.damaged("a table is repeated, or there are too many")
		}
		if pages += smallPages + len(t.entities)/maxPageRows + 1; pages > maxPages {
			d.fail(errors.New("the world has too few pages left for it"))
		}
		seen[key], d.tables = true, append(d.tables, t)
		d.snapshot.alive += len(t.entities)
	}
}

// smallPages is how many of a table's pages are smaller than maxPageRows.
const smallPages = 8

func (d *snapshotDecoder) readSlots() {
	s := &d.snapshot
	s.free = d.readEntities()
	slots, used := d.uvarint(), uint64(1+s.alive+len(s.free))
	if slots < used || slots > used+maxRetiredSlots || slots > math.MaxUint32 {
		d.damaged("the number of slots is wrong")
	}
	if d.err != nil {
		return
	}
	s.records = make([]record, slots)
	occupy := func(entities []Entity) {
		for _, e := range entities {
			slot, generation := uint32(e), uint32(e>>32)
			if slot == 0 || uint64(slot) >= slots || generation == 0 || s.records[slot].generation != 0 {
				d.damaged("an entity is repeated or out of range")
				return
			}
			s.records[slot].generation = generation
		}
	}
	for _, t := range d.tables {
		occupy(t.entities)
	}
	if occupy(s.free); d.err == nil {
		for _, e := range s.free {
			s.records[e.Index()] = record{}
		}
	}
}

// readSlot returns the slot of a living entity, or 0 at the end of a list.
func (d *snapshotDecoder) readSlot() uint32 {
	slot := d.uvarint()
	if records := d.snapshot.records; slot != 0 && (slot >= uint64(len(records)) || records[slot].generation == 0) {
		d.damaged("the hierarchy has an entity that is not alive")
		return 0
	}
	return uint32(slot)
}

func (d *snapshotDecoder) readHierarchy() {
	var t tree
	children := 0
	for parent := d.readSlot(); parent != 0; parent = d.readSlot() {
		for child := d.readSlot(); child != 0; child = d.readSlot() {
			if t.hasNode(child) && t.nodes[child].parent != 0 {
				d.damaged("an entity has two parents")
				return
			}
			t.link(child, parent, 0)
			children++
		}
	}
	// No root leads to the children that form a cycle.
	for slot, n := range t.nodes {
		if n.parent == 0 && n.first != 0 {
			t.condemn(uint32(slot))
			children -= len(t.dying) - 1
			t.pardon()
		}
	}
	if children != 0 {
		d.damaged("an entity is its own ancestor")
	}
	d.snapshot.nodes = t.nodes
}

func (d *snapshotDecoder) readResources() {
	var values []typedValues
	for range d.uvarint() {
		v, ok := d.readTyped(values, 1)
		if !ok {
			return
		}
		address := d.world.resourceByType[v.typ]
		if address != nil {
			v.copyOmitted(v.first, address)
		} else {
			address = v.allocate(1)
		}
		values = append(values, v)
		d.snapshot.resources = append(d.snapshot.resources, savedResource{resource{v.typ, address}, v.first})
	}
}

func (d *snapshotDecoder) readStates() {
	states := make([]savedState, len(d.world.states))
	for range d.uvarint() {
		name, fingerprint := d.nameOf(d.uint64()), d.uint64()
		switch i := slices.IndexFunc(d.world.states, func(s *state) bool { return s.name == name }); {
		case i < 0:
			d.fail(fmt.Errorf("the state %q is unknown here; call Keep or Attach first", name))
		case states[i].state != nil:
			d.damaged("a state is repeated")
		case d.schemas.stateFingerprint(d.world.states[i]) != fingerprint:
			d.fail(fmt.Errorf("the state %q was stored with other fields; the bytes are from another build", name))
		case d.err == nil:
			states[i] = d.readState(d.world.states[i])
		}
		if d.err != nil {
			return
		}
	}
	deep := copier{mapping: &Mapping{identity: true}}
	for i, s := range d.world.states {
		if states[i].state != nil {
			continue
		}
		if states[i] = (savedState{s, reflect.New(s.typ).UnsafePointer()}); s.value != nil {
			deep.copyValue(s.plan, states[i].saved, s.initial, nil)
		}
	}
	d.snapshot.states = states
}

func (d *snapshotDecoder) readState(s *state) savedState {
	saved := reflect.New(s.typ).UnsafePointer()
	if s.decode == nil {
		schema := d.schemas.of(s.typ)
		if d.all(schema, saved, 1); s.value != nil {
			schema.copyOmitted(saved, s.value)
		}
	} else if stored := d.take(d.uint64()); d.err == nil {
		d.fail(s.decode(stored, saved))
	}
	if d.err != nil {
		d.err = fmt.Errorf("%q: %w", s.name, d.err)
	}
	return savedState{s, saved}
}

func (d *snapshotDecoder) bind() Snapshot {
	s := d.snapshot
	s.world, s.mapping = d.world, Mapping{identity: true}
	for _, decoded := range d.tables {
		saved := d.bindTable(decoded)
		rest := saved.entities
		for _, p := range saved.table.pages {
			n := min(cap(p.entities), len(rest))
			for row, e := range rest[:n] {
				s.records[e.Index()].place = p.base | place(row)
			}
			rest = rest[n:]
		}
		s.tables = append(s.tables, saved)
	}
	d.bindSparse(&s)
	return s
}

func (d *snapshotDecoder) bindTable(decoded decodedTable) savedTable {
	w := d.world
	columns := map[*component]unsafe.Pointer{}
	var components []*component
	for _, column := range decoded.columns {
		c := w.componentOf(column.typ)
		components, columns[c] = append(components, c), column.first
		for row, e := range decoded.entities {
			if at := w.placeOf(e); !column.flat && c.column(at.page()) != nil {
				column.copyOmitted(unsafe.Add(column.first, uintptr(row)*c.size), c.at(at))
			}
		}
	}
	slices.SortFunc(components, func(a, b *component) int { return a.id - b.id })
	saved := savedTable{table: w.tableOf(components), entities: decoded.entities}
	for _, c := range components {
		saved.columns = append(saved.columns, columns[c])
	}
	saved.table.reserve(len(saved.entities))
	return saved
}

// reserve gives t pages for n rows, and no place in the order of iteration.
func (t *table) reserve(n int) {
	for i := 0; n > 0; i++ {
		if i == len(t.pages) {
			t.addPage()
		}
		n -= cap(t.pages[i].entities)
	}
}
