package material

import (
	"iter"
	"slices"

	"github.com/ingot3d/ingot/shaderreflect"
)

// SetLength gives the runtime array at path, the last member of a storage buffer,
// that many elements, which are then set like any array's. It starts with none.
// Those that remain keep their values, and new ones take their defaults.
// It allocates unless the length stays the same.
func (v *Values) SetLength(path string, length int) error {
	l := v.layout
	i, ok := l.runtimeArray(path)
	if !ok {
		if _, err := l.resolve(path); err != nil {
			return err
		}
		return errorIn(l.shader.name, "%q is not the runtime array of a single storage buffer, so its length is fixed", path)
	}
	b := l.declared[i]
	if length == l.length(i) {
		v.markSized(b.Binding)
		return nil
	}
	if m := lastMember(b.Type); length < 0 || length > (maxBufferBytes-l.bytes+l.storage[i].size-m.Offset)/m.Type.Stride {
		return errorIn(l.shader.name, "%q cannot have %d elements; give 0 or more, within %d MiB for all blocks", path, length, maxBufferBytes>>20)
	}
	bindings := slices.Clone(l.bindings)
	bindings[i] = withLength(b, length)
	resized := newSetLayout(l.shader, l.number, bindings)
	resized.declared = l.declared

	next := resized.newValues()
	next.references, next.state, next.sized = v.references, v.state, v.sized
	for n, to := range resized.storage {
		from, size := l.storage[n], min(l.bindings[n].Size, bindings[n].Size)
		if n != i {
			size = from.size * bindings[n].Count
		}
		copy(next.data[to.offset:], v.data[from.offset:][:size])
		copy(next.written[to.offset/4:], v.written[from.offset/4:][:(size+3)/4])
	}
	v.become(next)
	v.markSized(b.Binding)
	return nil
}

func (v *Values) markSized(binding int) {
	if !v.Sized(binding) {
		v.sized = append(slices.Clip(v.sized), binding)
		v.changes++
		v.referenceChanges++
	}
}

// Sized reports whether [Values.SetLength] has been called for the block at a binding number,
// so that a renderer can tell an array that is meant to be empty from one that was forgotten.
func (v *Values) Sized(binding int) bool { return slices.Contains(v.sized, binding) }

func (v *Values) hasLength(path string) bool {
	i, ok := v.layout.runtimeArray(path)
	return ok && v.Sized(v.layout.declared[i].Binding)
}

// Length returns what [Values.SetLength] set, or 0.
func (v *Values) Length(path string) int {
	if i, ok := v.layout.runtimeArray(path); ok {
		return v.layout.length(i)
	}
	return 0
}

// withLength returns a block as if its runtime array had been declared with that length.
func withLength(b Binding, length int) Binding {
	if length == 0 {
		return b
	}
	block := *b.Type
	block.Members = slices.Clone(block.Members)
	m := lastMember(&block)
	array := *m.Type
	array.Kind, array.Len, array.Size = shaderreflect.KindArray, length, length*array.Stride
	m.Type, block.Size = &array, m.Offset+array.Size
	b.Type, b.Size = &block, block.Size
	return b
}

func lastMember(t *shaderreflect.Type) *shaderreflect.Member { return &t.Members[len(t.Members)-1] }

func endsInRuntimeArray(b Binding) bool {
	return len(b.Type.Members) > 0 && lastMember(b.Type).Type.Kind == shaderreflect.KindRuntimeArray
}

// runtimeArray returns the index of the binding whose runtime array path names.
func (l *setLayout) runtimeArray(path string) (int, bool) {
	p, err := l.resolve(path)
	return p.binding, err == nil && endsInRuntimeArray(l.declared[p.binding]) && p.typ == lastMember(l.bindings[p.binding].Type).Type
}

func (l *setLayout) length(binding int) int { return lastMember(l.bindings[binding].Type).Type.Len }

// runtimeArrays gives the shortest path of each.
func (l *setLayout) runtimeArrays() iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, b := range l.declared {
			if !endsInRuntimeArray(b) {
				continue
			}
			last := len(b.Type.Members) - 1
			path := memberName(b.Type, last)
			if !slices.Equal(l.roots[path], []root{{i, last}}) {
				path = b.Name + "." + path
			}
			if !yield(path) {
				return
			}
		}
	}
}
