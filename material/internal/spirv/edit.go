// Package spirv renumbers and trims the interface of a module that glslc wrote.
package spirv

import (
	"encoding/binary"
	"iter"
	"slices"
)

const (
	magic       = 0x07230203
	headerWords = 5
	boundWord   = 3

	opEntryPoint  = 15
	opTypePointer = 32
	opVariable    = 59
	opAccessChain = 65
	opDecorate    = 71

	decLocation      = 30
	decBinding       = 33
	decDescriptorSet = 34

	classPrivate = 6
)

// Words returns a module, in either byte order, as numbers.
func Words(code []byte) []uint32 {
	var order binary.ByteOrder = binary.LittleEndian
	if len(code) >= 4 && order.Uint32(code) != magic {
		order = binary.BigEndian
	}
	words := make([]uint32, len(code)/4)
	for i := range words {
		words[i] = order.Uint32(code[4*i:])
	}
	return words
}

// Bytes returns a module in little-endian order.
func Bytes(words []uint32) []byte {
	code := make([]byte, 0, 4*len(words))
	for _, w := range words {
		code = binary.LittleEndian.AppendUint32(code, w)
	}
	return code
}

// NoLocation in [Edit.Locations] removes a variable's location.
const NoLocation = -1

// Edit lists changes to variables, by result id.
type Edit struct {
	Sets, Bindings, Locations map[uint32]int
	// Unlisted are inputs that nothing reads. They leave the entry point's
	// interface, so that nothing has to supply them.
	Unlisted map[uint32]bool
	// Private are outputs that the next stage does not take. They become ordinary globals.
	Private map[uint32]bool
}

// NewEdit returns an edit that changes nothing.
func NewEdit() *Edit {
	return &Edit{map[uint32]int{}, map[uint32]int{}, map[uint32]int{}, map[uint32]bool{}, map[uint32]bool{}}
}

func instructions(words []uint32) iter.Seq2[uint32, []uint32] {
	return func(yield func(uint32, []uint32) bool) {
		for rest := words[headerWords:]; len(rest) > 0; {
			n := rest[0] >> 16
			if !yield(rest[0]&0xffff, rest[1:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Apply returns the changed module. The code must be valid, as glslc's is.
func (e *Edit) Apply(code []byte) []byte {
	words := Words(code)
	out := slices.Clone(words[:headerWords])
	emit := func(op uint32, args ...uint32) {
		out = append(append(out, uint32(len(args)+1)<<16|op), args...)
	}
	private, privateTwin := e.privatePointers(words)
	for op, args := range instructions(words) {
		switch {
		case op == opEntryPoint:
			args = e.trimInterface(args)
		case op == opDecorate && (private[args[0]] || args[1] == decLocation && e.Locations[args[0]] == NoLocation):
			continue
		case op == opDecorate:
			e.renumber(args)
		case op == opTypePointer && privateTwin[args[0]] != 0:
			out[boundWord]++
			emit(op, privateTwin[args[0]], classPrivate, args[2])
		case op == opVariable && private[args[1]]:
			args[0], args[2] = privateTwin[args[0]], classPrivate
		case op == opAccessChain && private[args[1]]:
			args[0] = privateTwin[args[0]]
		}
		emit(op, args...)
	}
	return Bytes(out)
}

// privatePointers finds all that points into the private outputs, and gives each
// of their types a new id for its twin in the Private storage class.
func (e *Edit) privatePointers(words []uint32) (private map[uint32]bool, twins map[uint32]uint32) {
	private, twins = map[uint32]bool{}, map[uint32]uint32{}
	for op, args := range instructions(words) {
		if op == opVariable && e.Private[args[1]] || op == opAccessChain && private[args[2]] {
			if private[args[1]] = true; twins[args[0]] == 0 {
				twins[args[0]] = words[boundWord] + uint32(len(twins))
			}
		}
	}
	return private, twins
}

func (e *Edit) renumber(args []uint32) {
	var numbers map[uint32]int
	switch args[1] {
	case decDescriptorSet:
		numbers = e.Sets
	case decBinding:
		numbers = e.Bindings
	case decLocation:
		numbers = e.Locations
	}
	if n, ok := numbers[args[0]]; ok {
		args[2] = uint32(n)
	}
}

func (e *Edit) trimInterface(args []uint32) []uint32 {
	nameEnd := 2
	for args[nameEnd]>>24 != 0 { // the name's last word ends in a zero byte
		nameEnd++
	}
	kept := slices.DeleteFunc(args[nameEnd+1:], func(id uint32) bool { return e.Unlisted[id] })
	return args[:nameEnd+1+len(kept)]
}
