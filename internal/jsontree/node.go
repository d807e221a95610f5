// Package jsontree reads and writes JSON as a tree that keeps what a stored
// document needs and encoding/json drops: the order of members, the digits of
// numbers, and the line of each value.
package jsontree

import (
	"fmt"
	"slices"
)

// The limits of a document, which hold for reading and writing alike.
const (
	MaxBytes  = 256 << 20
	MaxValues = 16 << 20
	MaxDepth  = 100
)

// Kind is the type of a JSON value.
type Kind uint8

// The kinds.
const (
	Absent Kind = iota // no value at all
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "true or false", "a number", "a string", "an array", "an object"}[k]
}

// Node is one value. The zero Node is absent.
type Node struct {
	Key   string // as a member of an object
	Text  string // of a string, without escapes; of a number or a bool, as written
	Items []Node // of an array or an object
	Line  int32  // from 1; 0 if it was not read
	Kind  Kind
	// Fields marks an object whose members stand alone, as a struct's do, so that
	// [Node.Changes] may leave some out.
	Fields bool
	// Path marks a string that names a file, and so depends on where the document is.
	Path bool
	// Row marks an item that has a line to itself, whatever it holds. In an array the commas
	// then come first, so a merge that keeps two branches' new rows is valid.
	Row bool
}

// Str returns a string.
func Str(text string) Node { return Node{Kind: String, Text: text} }

// Get returns the member of an object with that key, or an absent Node.
func (n Node) Get(key string) Node {
	if n.Kind == Object {
		for i := range n.Items {
			if n.Items[i].Key == key {
				return n.Items[i]
			}
		}
	}
	return Node{}
}

// Put makes n an object and appends a member, unless value is absent.
func (n *Node) Put(key string, value Node) {
	if value.Kind != Absent {
		value.Key = key
		n.Kind, n.Items = Object, append(n.Items, value)
	}
}

// Equal reports whether two values would be written alike.
func (n Node) Equal(o Node) bool {
	return n.Kind == o.Kind && n.Text == o.Text &&
		slices.EqualFunc(n.Items, o.Items, func(a, b Node) bool { return a.Key == b.Key && a.Equal(b) })
}

// Changes returns the parts of n that differ from base, which is a value of
// the same Go type, or an absent Node if there are none.
func (n Node) Changes(base Node) (changes Node) {
	if !n.Fields || !base.Fields {
		if n.Equal(base) {
			return Node{}
		}
		return n
	}
	for i, member := range n.Items {
		changes.Put(member.Key, member.Changes(base.Items[i]))
	}
	return changes
}

// Error is a fault at a line of a document.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an [Error] at n's line.
func (n Node) Errorf(format string, args ...any) error {
	return &Error{int(n.Line), fmt.Errorf(format, args...)}
}

// Expect returns an error unless n is of that kind.
func (n Node) Expect(kind Kind) error {
	if n.Kind != kind {
		return n.Errorf("want %v, not %v", kind, n.Kind)
	}
	return nil
}
