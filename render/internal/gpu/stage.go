package gpu

import (
	"fmt"
	"iter"
	"math"
	"slices"
)

// Stage is one compiled shader stage.
type Stage struct {
	Kind  uint32
	Code  []uint32
	Entry string
}

// From the SPIR-V specification.
const (
	headerWords      = 5
	storageWorkgroup = 4

	opCapability   = 17
	opTypeBool     = 20
	opTypeInt      = 21
	opTypeFloat    = 22
	opTypeVector   = 23
	opTypeMatrix   = 24
	opTypeArray    = 28
	opTypeStruct   = 30
	opTypePointer  = 32
	opConstant     = 43
	opSpecConstant = 50
	opAccessChain  = 65
	opVariable     = 59

	opExecutionMode       = 16
	opDecorate            = 71
	opMemberDecorate      = 72
	opKill                = 252
	opTerminateInvocation = 4416
	opDemoteToHelper      = 5380

	modeDepthReplacing = 12
	decorationSpecID   = 1
	decorationBuiltIn  = 11
	decorationBinding  = 33
	decorationSet      = 34
	builtInSampleMask  = 20
	builtInVertexIndex = 42

	decorationInvariant = 18
	builtInPosition     = 0
)

// CheckStage refuses code that the device cannot run. A driver does not check, and may crash on it.
// The error is worded to follow the stage's name.
func (d *Device) CheckStage(s Stage) error {
	for op, operands := range s.instructions() {
		if op != opCapability || len(operands) == 0 {
			continue
		}
		switch what, allowed := d.Features.capability(operands[0], s.Kind); {
		case allowed:
		case what == "":
			return fmt.Errorf("needs SPIR-V capability %d, which the renderer does not turn on; do without the extension that brings it", operands[0])
		default:
			return fmt.Errorf("uses %s, which %s lacks; write it another way", what, d.Name)
		}
	}
	if size, limit := s.sharedBytes(), d.Limits.MaxComputeSharedMemorySize; size > uint64(limit) {
		return fmt.Errorf("has %d bytes of shared variables, over the device's limit of %d; make them smaller", size, limit)
	}
	return nil
}

// AffectsDepth reports whether a fragment stage can discard, or change its depth or coverage.
func (s Stage) AffectsDepth() bool {
	for op, operands := range s.instructions() {
		if op == opKill || op == opTerminateInvocation || op == opDemoteToHelper || op == opExecutionMode && len(operands) > 1 && operands[1] == modeDepthReplacing {
			return true
		}
	}
	return s.decorates(decorationBuiltIn, builtInSampleMask)
}

// CountsVertices reports whether a vertex stage has gl_VertexIndex.
func (s Stage) CountsVertices() bool { return s.decorates(decorationBuiltIn, builtInVertexIndex) }

// HasConstant reports whether the stage has the specialization constant with an id.
func (s Stage) HasConstant(id uint32) bool { return s.decorates(decorationSpecID, id) }

// ReadsMember reports whether the stage reads a member, by its place, of the block at a binding.
func (s Stage) ReadsMember(set, binding, member uint32) bool {
	matches, constants := map[uint32]int{}, map[uint32]uint32{} // by id
	for op, operands := range s.instructions() {
		switch {
		case len(operands) < 3:
		case op == opDecorate && (operands[1] == decorationSet && operands[2] == set || operands[1] == decorationBinding && operands[2] == binding):
			matches[operands[0]]++
		case op == opConstant:
			constants[operands[1]] = operands[2]
		case op == opAccessChain && len(operands) > 3 && matches[operands[2]] == 2 && constants[operands[3]] == member:
			return true
		}
	}
	return false
}

// Invariant returns a vertex stage whose gl_Position has the same bits in every pipeline.
func (s Stage) Invariant() Stage {
	at, found := headerWords, 0
	var added []uint32
	for op, operands := range s.instructions() {
		if n := len(operands) - 2; (op == opDecorate || op == opMemberDecorate) && n > 0 && operands[n] == decorationBuiltIn && operands[n+1] == builtInPosition {
			added, found = slices.Concat([]uint32{uint32(n+2)<<16 | op}, operands[:n], []uint32{decorationInvariant}), at
		}
		at += 1 + len(operands)
	}
	for op, operands := range s.instructions() {
		if added != nil && op == added[0]&0xffff && slices.Equal(operands, added[1:]) {
			return s
		}
	}
	s.Code = slices.Concat(s.Code[:found], added, s.Code[found:])
	return s
}

func (s Stage) decorates(decoration, value uint32) bool {
	for op, operands := range s.instructions() {
		if op == opDecorate && len(operands) > 2 && operands[1] == decoration && operands[2] == value {
			return true
		}
	}
	return false
}

// instructions yields each opcode and its operands.
func (s Stage) instructions() iter.Seq2[uint32, []uint32] {
	return func(yield func(uint32, []uint32) bool) {
		for rest := s.Code[min(headerWords, len(s.Code)):]; len(rest) > 0; {
			n := int(rest[0] >> 16)
			if n == 0 || n > len(rest) || !yield(rest[0]&0xffff, rest[1:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// sharedBytes returns the least that the workgroup's variables can take: their padding is the driver's choice.
func (s Stage) sharedBytes() (total uint64) {
	values := map[uint32]uint64{} // a type's bytes, or a constant's value
	for op, operands := range s.instructions() {
		var a [3]uint32
		copy(a[:], operands)
		set := func(id uint32, value uint64) { values[id] = min(value, math.MaxUint32) }
		switch op {
		case opTypeBool:
			set(a[0], 1)
		case opTypeInt, opTypeFloat:
			set(a[0], uint64(a[1]/8))
		case opTypeVector, opTypeMatrix:
			set(a[0], values[a[1]]*uint64(a[2]))
		case opTypeArray:
			set(a[0], values[a[1]]*values[a[2]])
		case opTypeStruct:
			for i := 1; i < len(operands); i++ {
				set(a[0], values[a[0]]+values[operands[i]])
			}
		case opTypePointer:
			set(a[0], values[a[2]])
		case opConstant, opSpecConstant:
			set(a[1], uint64(a[2]))
		case opVariable:
			if a[2] == storageWorkgroup {
				total += values[a[0]]
			}
		}
	}
	return total
}
