package material

import (
	"fmt"
	"iter"
	"slices"

	"github.com/ingot3d/ingot/shaderreflect"
)

// leaf is a scalar, vector, matrix or descriptor.
type leaf struct {
	place
	path  string // the shortest that names it
	whole string // starting with its binding's name
}

// leaves visits every descriptor, and after a block's, all that it holds short of a runtime array.
func (l *setLayout) leaves() iter.Seq[leaf] {
	return func(yield func(leaf) bool) {
		for i, b := range l.bindings {
			if !l.walk(leaf{place{binding: i, typ: b.Type, hint: b.Hint}, b.Name, b.Name}, yield) {
				return
			}
		}
	}
}

func (l *setLayout) walk(at leaf, yield func(leaf) bool) bool {
	if at.typ.Kind == shaderreflect.KindArray {
		for i := range at.typ.Len {
			subscript := fmt.Sprintf("[%d]", i)
			element := leaf{at.place, at.path + subscript, at.whole + subscript}
			_, _ = element.index(subscript) // it is in range
			if !l.walk(element, yield) {
				return false
			}
		}
		return true
	}
	if (!at.inBlock || components(at.typ) > 0) && !yield(at) {
		return false
	}
	for i := range at.typ.Members {
		name := memberName(at.typ, i)
		member := leaf{at.place, at.path + "." + name, at.whole + "." + name}
		if !at.inBlock && slices.Equal(l.roots[name], []root{{at.binding, i}}) {
			member.path = name
		}
		if l.enter(&member.place, i); !l.walk(member, yield) {
			return false
		}
	}
	return true
}

// start returns where a place within a block lies in a Values' data.
func (l *setLayout) start(p place) int {
	s := l.storage[p.binding]
	return s.offset + p.descriptor*s.size + p.offset
}

func (v *Values) referenceAt(p place) *Reference {
	return &v.references[v.layout.storage[p.binding].reference+p.descriptor]
}

// numbers returns the bytes of a leaf's scalars, with no padding, and whether they were ever set.
func (v *Values) numbers(p place) (packed []byte, written bool) {
	start, size := v.layout.start(p), p.typ.Scalar().Size
	for i := range components(p.typ) {
		packed = append(packed, v.data[start+componentOffset(p.typ, i):][:size]...)
	}
	return packed, v.written[start/4]
}

// setNumbers is the reverse of numbers. It also takes an array of leaves.
func (v *Values) setNumbers(p place, packed []byte) {
	start, size := v.layout.start(p), p.typ.Base().Scalar().Size
	copies := make(plan, components(p.typ))
	for i := range copies {
		copies[i] = run{native: i * size, packed: start + componentOffset(p.typ, i), size: size}
	}
	if copies.store(v, packed) {
		v.changes++
	}
}
