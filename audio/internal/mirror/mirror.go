// Package mirror shows one goroutine's tables to another, with neither ever waiting.
//
// It is a triple buffer. The reader sees the latest state and not the changes that led
// to it, so nothing piles up while it does not read.
package mirror

import (
	"math/bits"
	"sync/atomic"
)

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

// Table is a fixed number of rows.
type Table[T any] struct {
	Rows     []T // the writer's; change them through Edit
	exchange *Exchange
	copies   [copies][]T
	stale    [copies][]uint64 // a bit for each row
}

// NewTable adds a table of zero rows to e.
func NewTable[T any](e *Exchange, rows int) *Table[T] {
	t := &Table[T]{Rows: make([]T, rows), exchange: e}
	for i := range copies {
		t.copies[i], t.stale[i] = make([]T, rows), make([]uint64, (rows+63)/64)
	}
	e.tables = append(e.tables, t)
	return t
}

// Edit returns a row that the writer may change until it next publishes.
func (t *Table[T]) Edit(row int) *T {
	for _, stale := range t.stale {
		stale[row/64] |= 1 << (row % 64)
	}
	return &t.Rows[row]
}

// Received returns the reader's rows, which last until it next receives.
func (t *Table[T]) Received() []T { return t.copies[t.exchange.front] }

func (t *Table[T]) update(which int) {
	for i, word := range t.stale[which] {
		for ; word != 0; word &= word - 1 {
			row := 64*i + bits.TrailingZeros64(word)
			t.copies[which][row] = t.Rows[row]
		}
		t.stale[which][i] = 0
	}
}
