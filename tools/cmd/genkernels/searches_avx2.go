package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"
)

// The searches have inner loops, which the kernel language lacks. Their Go
// twins are written by hand, in wide/search.go.

// These are those of wide/search.go.
const (
	slabSlack = 1.000001
	keptGirth = 0.9
)

type mem = operand.Mem

func table(name string, words []uint32) mem {
	m := build.GLOBL(name, attr.RODATA|attr.NOPTR)
	for i := 0; i < len(words); i += 2 {
		build.DATA(4*i, operand.U64(uint64(words[i+1])<<32|uint64(words[i])))
	}
	return m
}

func assembleSearches(l *simd.Layout) {
	inf := math.Float32bits(math.MaxFloat32)
	constants := table("search", []uint32{0, 1, 2, 3, 4, 5, 6, 7, 8, 0xffffff00, inf, inf | 1<<31, math.Float32bits(slabSlack), math.Float32bits(keptGirth)})
	packing := make([]uint32, 2*256) // for each mask, the indices of its set bits, a byte each
	for mask := range 256 {
		n := 0
		for bit := range 8 {
			if mask>>bit&1 != 0 {
				packing[2*mask+n/4] |= uint32(bit) << (8 * (n % 4))
				n++
			}
		}
	}
	assembleWalk(l, table("packing", packing))
	assembleLowest(l, constants)
	assembleSeparation(l, constants)
	assembleCross(l, constants)
	assembleDescend(l)
	assembleCheapest(l, constants)

	build.TEXT("pause", attr.NOSPLIT, "func()")
	build.PAUSE()
	build.RET()
}

func broadcast(m mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSS(m, v)
	return v
}

func broadcasts(base reg.Register, offset, n int) []reg.VecVirtual {
	vs := make([]reg.VecVirtual, n)
	for i := range vs {
		vs[i] = broadcast(mem{Base: base, Disp: offset + 4*i})
	}
	return vs
}

func pointer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func slice(name string) (base, length reg.Register) {
	return build.Load(build.Param(name).Base(), build.GP64()), build.Load(build.Param(name).Len(), build.GP64())
}

// dotInto is a·b, summed from the left.
func dotInto(a [3]reg.VecVirtual, b func(i int) operand.Op) reg.VecVirtual {
	sum, term := build.YMM(), build.YMM()
	build.VMULPS(b(0), a[0], sum)
	for i := 1; i < 3; i++ {
		build.VMULPS(b(i), a[i], term)
		build.VADDPS(term, sum, sum)
	}
	return sum
}

// ranking keeps the best of values that carry their index in their low byte.
type ranking struct {
	constants   mem
	index, best reg.VecVirtual
	pick        func(...operand.Op)
}

func newRanking(constants mem, worst int, pick func(...operand.Op)) ranking {
	r := ranking{constants, build.YMM(), broadcast(constants.Offset(worst)), pick}
	build.VMOVUPS(constants, r.index)
	return r
}

func (r ranking) offer(v reg.VecVirtual) {
	build.VANDPS(broadcast(r.constants.Offset(36)), v, v)
	build.VORPS(r.index, v, v)
	r.pick(v, r.best, r.best)
	build.VPADDD(broadcast(r.constants.Offset(32)), r.index, r.index)
}

func (r ranking) finish() {
	other := build.XMM()
	build.VEXTRACTF128(operand.U8(1), r.best, other)
	r.pick(other, r.best.AsX(), r.best.AsX())
	for _, order := range []operand.U8{0x4e, 0xb1} {
		build.VPERMILPS(order, r.best.AsX(), other)
		r.pick(other, r.best.AsX(), r.best.AsX())
	}
	result := build.GP32()
	build.VMOVD(r.best.AsX(), result)
	build.Store(result, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

func assembleLowest(l *simd.Layout, constants mem) {
	build.TEXT("lowestSIMD", attr.NOSPLIT, "func(points []byte, plane *byte, heights *byte) uint32")
	points, count := slice("points")
	plane, heights := broadcasts(pointer("plane"), 0, 4), pointer("heights")
	rank := newRanking(constants, 40, build.VMINPS)
	build.Label("block")
	height := dotInto([3]reg.VecVirtual(plane), func(i int) operand.Op { return mem{Base: points, Disp: 32 * i} })
	build.VSUBPS(plane[3], height, height)
	build.VMOVUPS(height, mem{Base: heights})
	rank.offer(height)
	build.ADDQ(operand.U32(l.Size("Vec")), points)
	build.ADDQ(operand.U8(32), heights)
	build.DECQ(count)
	build.JNZ(operand.LabelRef("block"))
	rank.finish()
}

func assembleSeparation(l *simd.Layout, constants mem) {
	build.TEXT("separationSIMD", attr.NOSPLIT, "func(planes []byte, frame *byte, points []byte) uint32")
	planes, blocks := slice("planes")
	points, count := slice("points")
	frame := pointer("frame")
	rank := newRanking(constants, 44, build.VMAXPS)
	build.Label("block")
	var normal [3]reg.VecVirtual
	for i := range normal {
		normal[i] = build.YMM()
		build.VMOVUPS(mem{Base: planes, Disp: 32 * i}, normal[i])
	}
	var turned [4]reg.VecVirtual // the normal in the points' frame, and the height of its origin
	for i := range turned {
		turned[i] = dotInto(normal, func(j int) operand.Op { return broadcast(mem{Base: frame, Disp: 12*i + 4*j}) })
	}
	build.VSUBPS(mem{Base: planes, Disp: l.Offset("Planes", "Offset")}, turned[3], turned[3])
	lowest := broadcast(constants.Offset(40))
	p, left := build.GP64(), build.GP64()
	build.MOVQ(points, p)
	build.MOVQ(count, left)
	build.Label("point")
	height := dotInto([3]reg.VecVirtual(turned[:]), func(j int) operand.Op { return broadcast(mem{Base: p, Disp: 4 * j}) })
	build.VMINPS(height, lowest, lowest)
	build.ADDQ(operand.U8(12), p)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("point"))
	build.VADDPS(turned[3], lowest, lowest)
	rank.offer(lowest)
	build.ADDQ(operand.U32(l.Size("Planes")), planes)
	build.DECQ(blocks)
	build.JNZ(operand.LabelRef("block"))
	rank.finish()
}

func assembleWalk(l *simd.Layout, packing mem) {
	build.TEXT("walkSIMD", attr.NOSPLIT, "func(nodes *byte, walk *byte)")
	nodes, walk := pointer("nodes"), pointer("walk")
	field := func(name string) mem { return mem{Base: walk, Disp: l.Offset("Walk", name)} }
	box := broadcasts(walk, l.Offset("Walk", "Box"), 6)
	depth, found, indices := build.GP64(), build.GP64(), build.GP64()
	build.MOVQ(field("Depth"), depth)
	build.XORQ(found, found)
	build.LEAQ(packing, indices)

	build.Label("node")
	node := build.GP64()
	build.DECQ(depth)
	build.MOVL(field("Stack").Idx(depth, 4), node.As32())
	build.IMUL3Q(operand.U32(l.Size("Node")), node, node)
	build.ADDQ(nodes, node)
	hits, test := build.YMM(), build.YMM()
	const lessOrEqual, greaterOrEqual = operand.U8(0x12), operand.U8(0x1d)
	for i := range 3 {
		build.VCMPPS(lessOrEqual, mem{Base: node, Disp: l.Offset("Node", "Max") + 32*i}, box[i], test)
		if i == 0 {
			build.VMOVAPS(test, hits)
		} else {
			build.VANDPS(test, hits, hits)
		}
		build.VCMPPS(greaterOrEqual, mem{Base: node, Disp: l.Offset("Node", "Min") + 32*i}, box[3+i], test)
		build.VANDPS(test, hits, hits)
	}
	mask := build.GP64()
	build.VMOVMSKPS(hits, mask.As32())
	build.VPMOVZXBD(mem{Base: indices, Index: mask, Scale: 8}, test)
	build.VPERMD(mem{Base: node, Disp: l.Offset("Node", "Child")}, test, test)
	build.POPCNTQ(mask, mask)
	build.CMPL(mem{Base: node, Disp: l.Offset("Node", "Height")}, operand.U8(0))
	build.JEQ(operand.LabelRef("leaves"))
	build.VMOVDQU(test, field("Stack").Idx(depth, 4))
	build.ADDQ(mask, depth)
	build.JNZ(operand.LabelRef("node"))
	build.JMP(operand.LabelRef("done"))

	build.Label("leaves")
	build.VMOVDQU(test, field("Found").Idx(found, 4))
	build.ADDQ(mask, found)
	build.CMPQ(found, operand.U32((l.Size("Walk")-l.Offset("Walk", "Found"))/4-8))
	build.JGT(operand.LabelRef("done"))
	build.TESTQ(depth, depth)
	build.JNZ(operand.LabelRef("node"))

	build.Label("done")
	build.MOVQ(depth, field("Depth"))
	build.MOVQ(found, field("Count"))
	build.VZEROUPPER()
	build.RET()
}

func assembleCross(l *simd.Layout, constants mem) {
	build.TEXT("crossSIMD", attr.NOSPLIT, "func(node, slabs, enter *byte) uint32")
	node, slabs := pointer("node"), pointer("slabs")
	field := func(name string, axis int) mem { return mem{Base: slabs, Disp: l.Offset("Slabs", name) + 4*axis} }
	from, to := build.YMM(), broadcast(field("Limit", 0))
	build.VXORPS(to, to, from)
	for axis := range 3 {
		inverse := broadcast(field("Inverse", axis))
		when := func(side, own string) reg.VecVirtual {
			offset, time := build.GP64(), build.YMM()
			build.MOVL(field(side, axis), offset.As32())
			build.VMOVUPS(mem{Base: node, Index: offset, Scale: 1}, time)
			build.VSUBPS(broadcast(field(own, axis)), time, time)
			build.VMULPS(inverse, time, time)
			return time
		}
		build.VMAXPS(when("Near", "Front"), from, from)
		build.VMINPS(when("Far", "Back"), to, to)
	}
	build.VMOVUPS(from, mem{Base: pointer("enter")})
	build.VMULPS(broadcast(constants.Offset(48)), to, to)
	const lessOrEqual = operand.U8(0x12)
	build.VCMPPS(lessOrEqual, to, from, to)
	met := build.GP32()
	build.VMOVMSKPS(to, met)
	build.Store(met, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

func assembleCheapest(l *simd.Layout, constants mem) {
	build.TEXT("cheapestSIMD", attr.NOSPLIT, "func(node, box *byte) uint32")
	node, box := pointer("node"), broadcasts(pointer("box"), 0, 6)
	grown, own := build.YMM(), build.YMM()
	build.VXORPS(box[0], box[0], grown)
	build.VXORPS(box[0], box[0], own)
	for axis := range 3 {
		low, high, size := mem{Base: node, Disp: l.Offset("Node", "Min") + 32*axis}, build.YMM(), build.YMM()
		build.VMOVUPS(mem{Base: node, Disp: l.Offset("Node", "Max") + 32*axis}, high)
		build.VSUBPS(low, high, size)
		build.VADDPS(size, own, own)
		build.VMAXPS(box[3+axis], high, high)
		build.VMINPS(low, box[axis], size)
		build.VSUBPS(size, high, size)
		build.VADDPS(size, grown, grown)
	}
	build.VMULPS(broadcast(constants.Offset(52)), own, own)
	build.VSUBPS(own, grown, grown)
	rank := newRanking(constants, 40, build.VMINPS)
	build.VMINPS(rank.best, grown, grown)
	rank.offer(grown)
	rank.finish()
}
