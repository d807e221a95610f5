package jsontree

import (
	"fmt"
	"slices"
)

// Format writes a document for reading and for line diffs: a member to a line,
// and an array of plain values on one. It leaves out the members that are absent,
// and refuses what [Parse] would.
func Format(n Node) ([]byte, error) {
	var f formatter
	f.value(&n, 0)
	switch {
	case f.deepest > MaxDepth:
		return nil, fmt.Errorf("it would be nested past the limit of %d levels", MaxDepth)
	case f.values > MaxValues || len(f.out) >= MaxBytes:
		return nil, fmt.Errorf("it would be over the limit of %d bytes or %d values; split it", MaxBytes, MaxValues)
	}
	return append(f.out, '\n'), nil
}

// JSON returns n as [Format] writes it, whatever its size.
func (n Node) JSON() []byte {
	var f formatter
	f.value(&n, 0)
	return f.out
}

type formatter struct {
	out             []byte
	values, deepest int
	flat            bool // within a row
}

func (f *formatter) value(n *Node, depth int) {
	if cap(f.out)-len(f.out) < 256 {
		f.out = slices.Grow(f.out, len(f.out)+256) // append alone would copy a large file five times over
	}
	f.values++
	switch n.Kind {
	case Absent, Null:
		f.out = append(f.out, "null"...)
	case Bool, Number:
		f.out = append(f.out, n.Text...)
	case String:
		f.quote(n.Text)
	case Array:
		f.items(n, '[', ']', depth+1)
	case Object:
		f.items(n, '{', '}', depth+1)
	}
}

func (f *formatter) items(n *Node, start, end byte, depth int) {
	f.deepest = max(f.deepest, depth)
	flat := f.flat
	tall := !flat && (n.Kind == Object || slices.ContainsFunc(n.Items, func(i Node) bool { return i.Kind >= Array || i.Row }))
	f.out = append(f.out, start)
	var last *Node
	for i := range n.Items {
		item := &n.Items[i]
		if n.Kind == Object && item.Kind == Absent {
			continue
		}
		if f.separate(n.Kind, last, item, tall, depth); n.Kind == Object {
			f.quote(item.Key)
			f.out = append(f.out, ": "...)
		}
		f.flat = flat || item.Row
		f.value(item, depth)
		f.flat, last = flat, item
	}
	if tall && last != nil {
		f.newLine(depth - 1)
	}
	f.out = append(f.out, end)
}

// separate writes what comes between two items. Last is nil before the first.
func (f *formatter) separate(within Kind, last, next *Node, tall bool, depth int) {
	switch {
	case last == nil && !tall:
	case last == nil:
		f.newLine(depth)
	case !tall:
		f.out = append(f.out, ", "...)
	case within == Array && (last.Row || next.Row):
		if next.Kind == Object {
			f.out = append(f.out, '\n') // changes to neighbouring lines would conflict
		}
		f.newLine(depth - 1)
		f.out = append(f.out, ", "...)
	default:
		f.out = append(f.out, ',')
		f.newLine(depth)
	}
}

func (f *formatter) newLine(depth int) {
	f.out = append(f.out, '\n')
	for range depth {
		f.out = append(f.out, "  "...)
	}
}

func (f *formatter) quote(text string) {
	f.out = append(f.out, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '"' || c == '\\':
			f.out = append(f.out, '\\', c)
		case c == '\n':
			f.out = append(f.out, `\n`...)
		case c < ' ':
			f.out = fmt.Appendf(f.out, `\u%04x`, c)
		default:
			f.out = append(f.out, c)
		}
	}
	f.out = append(f.out, '"')
}
