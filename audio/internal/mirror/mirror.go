// Package mirror shows one goroutine's tables to another, with neither ever waiting.
//
// It is a triple buffer. The reader sees the latest state and not the changes that led
// to it, so nothing piles up while it does not read.
package mirror

import "sync/atomic"

const (
	copies = 3
	unread = 4
)

// Exchange says which copy of its tables is the writer's, and which the reader's.
type Exchange struct {
	back, front int
	middle      atomic.Int32
	tables      []interface{ update(which int) }
}

// NewExchange returns an exchange with no tables.
func NewExchange() *Exchange { return &Exchange{back: 1, front: 2} }

// Publish offers the reader every edit so far, in all tables at once.
func (e *Exchange) Publish() {
	for _, t := range e.tables {
		t.update(e.back)
	}
	e.back = int(e.middle.Swap(int32(e.back)|unread) &^ unread)
}

// Receive takes the latest state for the reader, and reports whether there was a new one.
func (e *Exchange) Receive() bool {
	if e.middle.Load()&unread == 0 {
		return false
	}
	e.front = int(e.middle.Swap(int32(e.front)) &^ unread)
	return true
}

// Table is a list of rows, which the writer may lengthen.
type Table[T any] struct {
	Rows     []T // the writer's; change them through Edit
	exchange *Exchange
	copies   [copies][]T
	stale    [copies][]int32 // the rows that each copy lacks
	isStale  []uint8         // for each row, a bit for each copy
}

// NewTable adds a table of zero rows to e.
func NewTable[T any](e *Exchange, rows int) *Table[T] {
	t := &Table[T]{exchange: e}
	t.Grow(rows)
	for i := range copies {
		t.copies[i] = make([]T, rows)
	}
	e.tables = append(e.tables, t)
	return t
}

// Grow adds zero rows, to make that many. Pointers from Edit do not outlast it.
func (t *Table[T]) Grow(rows int) {
	t.Rows, t.isStale = lengthened(t.Rows, rows), lengthened(t.isStale, rows)
	for i, stale := range t.stale {
		t.stale[i] = lengthened(stale, rows)[:len(stale)]
	}
}

func lengthened[T any](items []T, n int) []T {
	longer := make([]T, n)
	copy(longer, items)
	return longer
}

// Edit returns a row that the writer may change until it next publishes.
func (t *Table[T]) Edit(row int) *T {
	for i := range copies {
		if t.isStale[row]>>i&1 == 0 {
			t.stale[i] = append(t.stale[i], int32(row))
		}
	}
	t.isStale[row] = 1<<copies - 1
	return &t.Rows[row]
}

// Received returns the reader's rows, which last until it next receives.
func (t *Table[T]) Received() []T { return t.copies[t.exchange.front] }

func (t *Table[T]) update(which int) {
	if len(t.copies[which]) < len(t.Rows) {
		t.copies[which] = lengthened(t.copies[which], len(t.Rows))
	}
	for _, row := range t.stale[which] {
		t.copies[which][row] = t.Rows[row]
		t.isStale[row] &^= 1 << which
	}
	t.stale[which] = t.stale[which][:0]
}
