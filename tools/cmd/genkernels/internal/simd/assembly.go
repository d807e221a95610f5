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

// sinkSize is at least the size of the largest record.
const sinkSize = 512

func laneMemory(lane, offset int) operand.Mem {
	return operand.Mem{Base: laneRegisters[lane], Disp: offset}
}

func lowHalf(vector operand.Op) operand.Op { return vector.(reg.VecPhysical).AsX() }

// lanePointers tracks which records laneRegisters point at.
type lanePointers struct {
	record  *Record
	writing bool
}

func (p *lanePointers) forget(index string) {
	if p.record != nil && p.record.index == index {
		p.record = nil
	}
}

// point aims laneRegisters at r. For writing, lanes with index 0 get the sink:
// if they all wrote to record 0, workers would fight over its cache line.
func (p *lanePointers) point(l *lowering, r *Record, writing bool) {
	if *p == (lanePointers{r, writing}) {
		return
	}
	*p = lanePointers{r, writing}
	size := uint64(l.k.layout.sizes.Sizeof(r.element))
	if size > sinkSize {
		panic(fmt.Sprintf("simd: %s is larger than the sink", r.element))
	}
	build.MOVQ(operand.Mem{Base: envRegister, Disp: l.k.layout.Offset("Env", r.array)}, tempRegister)
	for i, lane := range laneRegisters {
		address(l.field(r.index).Offset(4*i), size, lane, writing)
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

// Signature is the Go declaration of the function that Assemble makes.
func (k *Kernel) Signature() string { return fmt.Sprintf("(blocks []%s, env *Env)", k.block) }

// Assemble adds the kernel to avo's current file.
func (k *Kernel) Assemble(name string, data *Constants) {
	l := lowering{k: k, data: data, values: map[*node]*value{}, quads: map[quad][4]*value{}}
	for _, n := range k.nodes {
		l.values[n] = l.lower(n)
	}
	build.TEXT(name, 0, "func(blocks []byte, env *byte)")
	build.Load(build.Param("blocks").Base(), blockRegister)
	build.Load(build.Param("blocks").Len(), countRegister)
	build.Load(build.Param("env"), envRegister)
	build.LEAQ(build.AllocLocal(32+sinkSize).Offset(31), stackRegister)
	build.ANDQ(operand.I8(-32), stackRegister)
	build.TESTQ(countRegister, countRegister)
	build.JZ(operand.LabelRef("done"))
	build.Label("block")
	k.prefetch()
	build.AllocLocal(32 * allocate(k.withLookahead(l.steps)))
	build.Label("next")
	build.ADDQ(operand.U32(k.layout.Size(k.block)), blockRegister)
	build.DECQ(countRegister)
	build.JNZ(operand.LabelRef("block"))
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}
