package simd

import (
	"slices"
	"strconv"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const cacheLine = 64

type prefetch struct {
	record  *Record
	lines   int
	writing bool
	when    string // a bool of Env, unless it is always done
}

// Expect has AVX2 assembly fetch the first cache lines of the next block's records
// while it works on this one. A block is too long for the processor to look
// that far ahead, and the records may be in another worker's cache.
func (r *Record) Expect(lines int, writing bool) { r.ExpectIf("", lines, writing) }

// ExpectIf is Expect, only while a bool of Env is true.
func (r *Record) ExpectIf(when string, lines int, writing bool) {
	r.k.prefetches = append(r.k.prefetches, prefetch{r, lines, writing, when})
}

// prefetch uses the lane registers, before anything has pointed them.
func (k *Kernel) prefetch() {
	build.MOVQ(blockRegister, nextRegister)
	build.CMPQ(countRegister, operand.U8(1))
	build.JE(operand.LabelRef("work"))
	build.ADDQ(operand.U32(k.layout.Size(k.block)), nextRegister)
	for n, p := range k.prefetches {
		fetched := "fetched" + strconv.Itoa(n)
		if p.when != "" {
			build.CMPB(operand.Mem{Base: envRegister, Disp: k.layout.Offset(k.env, p.when)}, operand.U8(0))
			build.JE(operand.LabelRef(fetched))
		}
		size := uint64(k.layout.sizes.Sizeof(p.record.element))
		indices := operand.Mem{Base: nextRegister, Disp: k.layout.Offset(k.block, p.record.index)}
		build.MOVQ(operand.Mem{Base: envRegister, Disp: k.layout.Offset(k.env, p.record.array)}, tempRegister)
		for lane := range laneRegisters {
			address(indices.Offset(4*lane), size, reg.R9, p.writing)
			for line := range p.lines {
				if p.writing {
					prefetchForWriting(cacheLine * line)
				} else {
					build.PREFETCHT0(operand.Mem{Base: reg.R9, Disp: cacheLine * line})
				}
			}
		}
		if p.when != "" {
			build.Label(fetched)
		}
	}
	build.Label("work")
}

// prefetchForWriting is PREFETCHW offset(R9), which the assembler lacks.
func prefetchForWriting(offset int) {
	build.Instruction(&ir.Instruction{Opcode: "LONG", Operands: []operand.Op{operand.U32(0x890d0f41)}})
	build.Instruction(&ir.Instruction{Opcode: "LONG", Operands: []operand.Op{operand.U32(offset)}})
}

// withLookahead spreads among steps the fetches of the lines that they will use in the next block.
func (k *Kernel) withLookahead(steps []step) []step {
	var lines []int
	for _, n := range k.nodes {
		if n.op == opLoad || n.op == opStore {
			lines = append(lines, k.layout.Offset(k.block, n.path)/cacheLine)
		}
	}
	slices.Sort(lines)
	lines = slices.Compact(lines)
	var woven []step
	for i, s := range steps {
		for _, line := range lines[len(lines)*i/len(steps) : len(lines)*(i+1)/len(steps)] {
			woven = append(woven, step{op: opPrefetch, offset: cacheLine * line})
		}
		woven = append(woven, s)
	}
	return woven
}
