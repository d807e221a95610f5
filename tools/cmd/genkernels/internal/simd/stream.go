package simd

import (
	"slices"
	"strings"
)

// Stream is an array of Env with an element for each block. A kernel that has one has no [Record],
// as they take the same registers.
type Stream struct {
	k     *Kernel
	array string
}

// Beside names a stream. It may be the blocks themselves, if each field is read before any is stored.
func (k *Kernel) Beside(array string) Stream {
	if !slices.Contains(k.streams, array) {
		k.streams = append(k.streams, array)
	}
	return Stream{k, array}
}

// Load reads a field of the element.
func (s Stream) Load(path string) F {
	return F{s.k, s.k.add(node{op: opBeside, path: s.array + "." + path})}
}

func (k *Kernel) streamed(path string) place {
	array, field, _ := strings.Cut(path, ".")
	offset, _ := k.layout.find(k.element(array), field)
	return place{inStreams + region(slices.Index(k.streams, array)), offset}
}

func (k *Kernel) stride(array string) int { return int(k.layout.sizes.Sizeof(k.element(array))) }
