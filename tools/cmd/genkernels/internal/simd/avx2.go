package simd

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var (
	blockRegister = reg.RDI
	envRegister   = reg.RSI
	stackRegister = reg.RDX // an aligned sink for unwanted writes, then the spill slots
	countRegister = reg.RCX
	nextRegister  = reg.R14 // the next block, or this one if it is the last
	tempRegister  = reg.RAX
	laneRegisters = [8]reg.GPPhysical{reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R15, reg.RBX}
	vectors       = [16]reg.VecPhysical{
		reg.Y0, reg.Y1, reg.Y2, reg.Y3, reg.Y4, reg.Y5, reg.Y6, reg.Y7,
		reg.Y8, reg.Y9, reg.Y10, reg.Y11, reg.Y12, reg.Y13, reg.Y14, reg.Y15,
	}
)

func laneMemory(lane, offset int) operand.Mem {
	return operand.Mem{Base: laneRegisters[lane], Disp: offset}
}

func lowHalf(vector operand.Op) operand.Op { return vector.(reg.VecPhysical).AsX() }

// avx2 is a machine with eight lanes to a vector.
type avx2 struct {
	k     *Kernel
	data  *Constants
	lanes lanePointers
}

func (m *avx2) folds(s *step) bool    { return s.result != nil }
func (m *avx2) overwrites(*step) bool { return false }

func (m *avx2) memory(p place) operand.Mem {
	if p.region >= inStreams {
		return laneMemory(int(p.region-inStreams), p.at)
	}
	switch p.region {
	case inBlock:
		return operand.Mem{Base: blockRegister, Disp: p.at}
	case inEnv:
		return operand.Mem{Base: envRegister, Disp: p.at}
	case inConstants:
		return m.data.splat(uint32(p.at))
	}
	return operand.Mem{Base: stackRegister, Disp: sinkSize + 32*p.at}
}

func (m *avx2) load(from place, register int) {
	if from.region == inEnv {
		build.VBROADCASTSS(m.memory(from), vectors[register])
	} else {
		build.VMOVUPS(m.memory(from), vectors[register])
	}
}

func (m *avx2) store(register int, to place) { build.VMOVUPS(vectors[register], m.memory(to)) }

var avx2Binaries = map[op]func(...operand.Op){
	opAdd: build.VADDPS, opSub: build.VSUBPS, opMul: build.VMULPS, opDiv: build.VDIVPS, opMin: build.VMINPS, opMax: build.VMAXPS,
	opAnd: build.VANDPS, opOr: build.VORPS, opXor: build.VXORPS, opExceeds: build.VPCMPGTD,
	opZipLow: build.VUNPCKLPS, opZipHigh: build.VUNPCKHPS, opZipLowPairs: build.VUNPCKLPD, opZipHighPairs: build.VUNPCKHPD,
}

func (m *avx2) emit(s *step, result int, at []location) {
	args := make([]operand.Op, len(at))
	for i, l := range at {
		if args[i] = vectors[l.register]; l.place != (place{}) {
			args[i] = m.memory(l.place)
		}
	}
	if m.lanes.follow(s) {
		m.pointLanes(s.record, s.op == opScatter)
	}
	if s.result == nil {
		m.effect(s, args)
		return
	}
	switch r := vectors[result]; s.op {
	case opGather:
		build.VMOVUPS(laneMemory(s.row, s.offset), lowHalf(r))
		build.VINSERTF128(operand.U8(1), laneMemory(s.row+4, s.offset), r, r)
	case opLess:
		const lessOrdered = operand.U8(0x11)
		build.VCMPPS(lessOrdered, args[1], args[0], r)
	case opSqrt:
		build.VSQRTPS(args[0], r)
	case opSelect:
		build.VBLENDVPS(args[0], args[2], args[1], r)
	default:
		avx2Binaries[s.op](args[1], args[0], r)
	}
}

func (m *avx2) effect(s *step, args []operand.Op) {
	switch s.op {
	case opStore:
		build.VMOVUPS(args[0], m.memory(m.k.field(s.path)))
	case opStoreBits:
		build.VMOVMSKPS(args[0], tempRegister.As32())
		build.MOVL(tempRegister.As32(), m.memory(m.k.field(s.path)))
	case opSkip:
		build.VTESTPS(args[0], args[0])
		build.JZ(operand.LabelRef("next"))
	case opScatter:
		build.VMOVUPS(lowHalf(args[0]), laneMemory(s.row, s.offset))
		build.VEXTRACTF128(operand.U8(1), args[0], laneMemory(s.row+4, s.offset))
	default: // opPrefetch
		build.PREFETCHT0(operand.Mem{Base: nextRegister, Disp: s.offset})
	}
}

func (m *avx2) pointLanes(r *Record, writing bool) {
	build.MOVQ(operand.Mem{Base: envRegister, Disp: m.k.layout.Offset(m.k.env, r.array)}, tempRegister)
	for i, lane := range laneRegisters {
		address(m.memory(m.k.field(r.index)).Offset(4*i), r.size(), lane, writing)
	}
}

// address aims a register at a record of the array in tempRegister.
func address(index operand.Mem, size uint64, to reg.GPPhysical, writing bool) {
	build.MOVL(index, to.As32())
	if odd := size >> bits.TrailingZeros64(size); odd > 1 {
		build.IMUL3Q(operand.U32(odd), to, to)
	}
	build.SHLQ(operand.U8(bits.TrailingZeros64(size)), to)
	build.LEAQ(operand.Mem{Base: tempRegister, Index: to, Scale: 1}, to)
	if writing {
		build.CMOVQEQ(stackRegister, to) // on the flags of the shift
	}
}

// Constants is the read-only data of one assembly file.
type Constants struct {
	splats map[uint32]operand.Mem
}

func (c *Constants) splat(b uint32) operand.Mem {
	if c.splats == nil {
		c.splats = map[uint32]operand.Mem{}
	}
	if _, ok := c.splats[b]; !ok {
		c.splats[b] = build.GLOBL(fmt.Sprintf("splat%08x", b), attr.RODATA|attr.NOPTR)
		for i := range 4 {
			build.DATA(8*i, operand.U64(uint64(b)<<32|uint64(b)))
		}
	}
	return c.splats[b]
}

// Signature is the Go declaration of the kernel in assembly.
func (k *Kernel) Signature() string { return fmt.Sprintf("(blocks []%s, env *%s)", k.block, k.env) }

// AssembleAVX2 adds the kernel to avo's current file.
func (k *Kernel) AssembleAVX2(name string, data *Constants) {
	steps := k.lower(func(o op) bool { return o != opAbs && o != opNeg && o != opCopysign })
	build.TEXT(name, 0, "func(blocks []byte, env *byte)")
	build.Load(build.Param("blocks").Base(), blockRegister)
	build.Load(build.Param("blocks").Len(), countRegister)
	build.Load(build.Param("env"), envRegister)
	build.LEAQ(build.AllocLocal(32+sinkSize).Offset(31), stackRegister)
	build.ANDQ(operand.I8(-32), stackRegister)
	build.TESTQ(countRegister, countRegister)
	build.JZ(operand.LabelRef("done"))
	for i, array := range k.streams {
		build.MOVQ(operand.Mem{Base: envRegister, Disp: k.layout.Offset(k.env, array)}, laneRegisters[i])
	}
	build.Label("block")
	k.prefetch()
	build.AllocLocal(32 * k.allocate(&avx2{k: k, data: data}, len(vectors), k.withLookahead(steps)))
	build.Label("next")
	build.ADDQ(operand.U32(k.layout.Size(k.block)), blockRegister)
	for i, array := range k.streams {
		build.ADDQ(operand.U32(k.stride(array)), laneRegisters[i])
	}
	build.DECQ(countRegister)
	build.JNZ(operand.LabelRef("block"))
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}
