package side

import "github.com/ingot3d/ingot/ecs"

// Memo holds what a walk over the hierarchy has worked out for some entities, so that
// the walk stays linear. It is a sparse set, which empties in constant time. The zero
// Memo is empty.
type Memo[T any] struct {
	indices Table[uint32]
	entries []entry[T]
}

type entry[T any] struct {
	entity ecs.Entity
	value  T
}

// Get returns e's value, or nil if it has none. The pointer is valid until the next Put.
func (m *Memo[T]) Get(e ecs.Entity) *T {
	if i := m.indices.Get(e); uint(i) < uint(len(m.entries)) && m.entries[i].entity == e {
		return &m.entries[i].value
	}
	return nil
}

// Put sets e's value, and returns what [Memo.Get] then would.
func (m *Memo[T]) Put(e ecs.Entity, value T) *T {
	*m.indices.At(e) = uint32(len(m.entries))
	m.entries = append(m.entries, entry[T]{e, value})
	return &m.entries[len(m.entries)-1].value
}

// Reset forgets every value, and keeps the memory.
func (m *Memo[T]) Reset() { m.entries = m.entries[:0] }
