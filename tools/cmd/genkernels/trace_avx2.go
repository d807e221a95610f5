package main

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"
)

// assembleDescend writes the twin of Trace.descend in wide/trace.go.
func assembleDescend(l *simd.Layout) {
	all := func(word uint32) []uint32 { return slices.Repeat([]uint32{word}, 8) }
	constants := table("trace", slices.Concat([]uint32{0, 1, 2, 3, 4, 5, 6, 7}, all(math.MaxInt32-7), all(math.Float32bits(slabSlack)), all(0)))
	lanes, keyBits, slack, zero := constants, constants.Offset(32), constants.Offset(64), constants.Offset(96)

	build.TEXT("descendSIMD", attr.NOSPLIT, "func(nodes, trace *byte)")
	nodes, trace := pointer("nodes"), pointer("trace")
	field := func(name string) mem { return mem{Base: trace, Disp: l.Offset("Trace", name)} }
	each := func(name string) []reg.VecVirtual { return broadcasts(trace, l.Offset("Trace", name), 3) }
	front, back, inverse, limit := each("Front"), each("Back"), each("Inverse"), broadcast(field("Limit"))
	depth, latest, node, met, at := build.GP64(), build.GP32(), build.GP64(), build.GP64(), build.GP64()
	of := func(name string) mem { return mem{Base: node, Disp: l.Offset("Node", name)} }
	build.MOVQ(field("Depth"), depth)
	build.VADDPS(zero, limit, limit)
	build.VMOVD(limit.AsX(), latest)
	build.ORL(operand.U8(7), latest)

	build.Label("pop")
	build.XORL(met.As32(), met.As32())
	build.TESTQ(depth, depth)
	build.JZ(operand.LabelRef("done"))
	build.DECQ(depth)
	build.CMPL(field("Keys").Idx(depth, 4), latest)
	build.JGT(operand.LabelRef("pop"))
	build.MOVL(field("Stack").Idx(depth, 4), node.As32())
	build.Label("node")
	build.MOVL(node.As32(), field("Node"))
	build.IMUL3Q(operand.U32(l.Size("Node")), node, node)
	build.ADDQ(nodes, node)
	keys, leave, time := build.YMM(), build.YMM(), build.YMM()
	build.VXORPS(limit, limit, keys)
	build.VMOVAPS(limit, leave)
	for axis := range 3 {
		when := func(side string, own reg.VecVirtual) reg.VecVirtual {
			build.MOVL(field(side).Offset(4*axis), at.As32())
			build.VMOVUPS(mem{Base: node, Index: at, Scale: 1}, time)
			build.VSUBPS(own, time, time)
			build.VMULPS(inverse[axis], time, time)
			return time
		}
		build.VMAXPS(when("Near", front[axis]), keys, keys)
		build.VMINPS(when("Far", back[axis]), leave, leave)
	}
	const notLessOrEqual = operand.U8(0x16)
	build.VMULPS(slack, leave, leave)
	build.VCMPPS(notLessOrEqual, leave, keys, leave)
	build.VMOVMSKPS(leave, met.As32())
	build.XORL(operand.U32(0xff), met.As32())
	build.JZ(operand.LabelRef("pop"))

	build.CMPL(of("Height"), operand.U8(0))
	build.JEQ(operand.LabelRef("sort"))
	second := build.GP64()
	build.TZCNTL(met.As32(), at.As32())
	build.MOVL(of("Child").Idx(at, 4), at.As32())
	build.LEAL(mem{Base: met, Disp: -1}, second.As32())
	build.ANDL(met.As32(), second.As32())
	build.JNZ(operand.LabelRef("several"))
	build.MOVQ(at, node)
	build.JMP(operand.LabelRef("node"))

	build.Label("several")
	build.TZCNTL(second.As32(), second.As32())
	build.MOVL(of("Child").Idx(second, 4), second.As32())
	for _, child := range []reg.Register{at, second} {
		build.IMUL3Q(operand.U32(l.Size("Node")), child, child)
		for line := 0; line < l.Size("Node"); line += 64 {
			build.PREFETCHT0(mem{Base: nodes, Index: child, Scale: 1, Disp: line})
		}
	}

	build.Label("sort")
	build.VANDPS(keyBits, keys, keys)
	build.VORPS(lanes, leave, leave)
	build.VORPS(leave, keys, keys) // -1 for a miss
	sortDescending(keys)
	build.VPERMD(of("Child"), keys, time)
	build.VMOVDQU(time, field("Stack").Idx(depth, 4))
	build.VMOVDQU(keys, field("Keys").Idx(depth, 4))
	build.POPCNTL(met.As32(), met.As32())
	build.ADDQ(met, depth)
	build.CMPL(of("Height"), operand.U8(0))
	build.JNE(operand.LabelRef("pop"))

	build.Label("done")
	build.MOVQ(depth, field("Depth"))
	build.MOVQ(met, field("Leaves"))
	build.VZEROUPPER()
	build.RET()
}

// sortDescending is Batcher's bitonic network. At each stage, a lane is compared with the one whose number differs by some bits.
func sortDescending(v reg.VecVirtual) {
	other, least := build.YMM(), build.YMM()
	for _, flip := range []int{1, 3, 1, 7, 2, 1} {
		var order, later int
		for lane := range 8 {
			order |= (lane ^ flip) & 3 << (2 * (lane & 3))
			later |= lane >> (bits.Len(uint(flip)) - 1) & 1 << lane
		}
		build.VPSHUFD(operand.U8(order), v, other)
		if flip&4 != 0 {
			build.VPERMQ(operand.U8(0x4e), other, other)
		}
		build.VPMINSD(other, v, least)
		build.VPMAXSD(other, v, v)
		build.VPBLENDD(operand.U8(later), least, v, v)
	}
}
