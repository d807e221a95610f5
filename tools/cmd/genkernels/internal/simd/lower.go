package simd

import (
	"maps"
	"math"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// value is a vector on its way through the register allocator.
type value struct {
	home      operand.Op // memory that holds it, or nil
	broadcast bool       // home is one float, not eight
	since     int        // the number of the first step that may see it in home
	spill     int        // 1 + its stack slot, or 0
	register  int        // 1 + its register, or 0
	uses      []int      // the steps that have yet to read it
}

// step is one instruction, or a few that allocate as one.
type step struct {
	result *value
	args   []*value
	// The last argument may stay in memory if folds is set, and either of two
	// may if commutes is.
	folds, commutes bool
	overwrites      operand.Op
	number          int // of a step that overwrites, among all that were lowered
	emit            func(result operand.Op, args []operand.Op)
}

type quad struct {
	record *Record
	offset int
}

// lowering turns a kernel's nodes into steps.
type lowering struct {
	k      *Kernel
	data   *Constants
	steps  []step
	values map[*node]*value
	quads  map[quad][4]*value
	lanes  lanePointers
}

type binary func(b, a, result operand.Op)

func three(instruction func(...operand.Op)) binary {
	return func(b, a, result operand.Op) { instruction(b, a, result) }
}

func (l *lowering) binary(instruction binary, a, b *value, commutes bool) *value {
	result := &value{}
	l.steps = append(l.steps, step{result: result, args: []*value{a, b}, folds: true, commutes: commutes,
		emit: func(r operand.Op, args []operand.Op) { instruction(args[1], args[0], r) }})
	return result
}

func (l *lowering) bits(b uint32) *value { return &value{home: l.data.splat(b)} }

func (l *lowering) field(path string) operand.Mem {
	return operand.Mem{Base: blockRegister, Disp: l.k.layout.Offset(l.k.block, path)}
}

func (l *lowering) lower(n *node) *value {
	const sign = 1 << 31
	var args []*value
	for _, arg := range n.args {
		args = append(args, l.values[arg])
	}
	switch n.op {
	case opConst:
		return l.bits(math.Float32bits(n.value))
	case opParam:
		return &value{home: operand.Mem{Base: envRegister, Disp: l.k.layout.Offset("Env", n.path)}, broadcast: true}
	case opLoad:
		return &value{home: l.field(n.path), since: len(l.steps)}
	case opGather:
		offset := n.record.offset(n.path)
		return l.gather(quad{n.record, offset &^ 15})[offset&15/4]
	case opAbs:
		return l.binary(three(build.VANDPS), args[0], l.bits(sign-1), true)
	case opNeg:
		return l.binary(three(build.VXORPS), args[0], l.bits(sign), true)
	case opCopysign:
		signs := l.binary(three(build.VANDPS), args[0], l.bits(sign), true)
		return l.binary(three(build.VORPS), signs, l.bits(math.Float32bits(1)), true)
	case opLess:
		const lessOrdered = operand.U8(0x11)
		return l.binary(func(b, a, r operand.Op) { build.VCMPPS(lessOrdered, b, a, r) }, args[0], args[1], false)
	case opExceeds:
		return l.binary(three(build.VPCMPGTD), args[0], l.bits(uint32(n.value)), false)
	case opSqrt:
		return l.unary(args, func(r operand.Op, a []operand.Op) { build.VSQRTPS(a[0], r) })
	case opSelect:
		if no := n.args[2]; no.op == opConst && math.Float32bits(no.value) == 0 {
			return l.binary(three(build.VANDPS), args[0], args[1], true)
		}
		return l.unary([]*value{args[0], args[2], args[1]},
			func(r operand.Op, a []operand.Op) { build.VBLENDVPS(a[0], a[2], a[1], r) })
	case opStore, opStoreBits, opScatter, opSkip, opLive:
		l.effect(n, args)
		return nil
	}
	instruction := map[op]func(...operand.Op){
		opAdd: build.VADDPS, opSub: build.VSUBPS, opMul: build.VMULPS, opDiv: build.VDIVPS,
		opMin: build.VMINPS, opMax: build.VMAXPS, opAnd: build.VANDPS, opOr: build.VORPS, opKeepIndex: build.VANDPS,
	}[n.op]
	return l.binary(three(instruction), args[0], args[1], slices.Contains([]op{opAdd, opMul, opAnd, opOr}, n.op))
}

// unary adds a step that is not a plain binary instruction.
func (l *lowering) unary(args []*value, emit func(operand.Op, []operand.Op)) *value {
	result := &value{}
	l.steps = append(l.steps, step{result: result, args: args, folds: true, emit: emit})
	return result
}

func (l *lowering) effect(n *node, args []*value) {
	s := step{args: args}
	switch n.op {
	case opStore:
		field := l.field(n.path)
		s.overwrites, s.number = field, len(l.steps)
		s.emit = func(_ operand.Op, a []operand.Op) {
			build.VMOVUPS(a[0], field)
			l.lanes.forget(n.path)
		}
	case opStoreBits:
		s.emit = func(_ operand.Op, a []operand.Op) {
			build.VMOVMSKPS(a[0], tempRegister.As32())
			build.MOVL(tempRegister.As32(), l.field(n.path))
		}
	case opSkip:
		s.emit = func(_ operand.Op, a []operand.Op) {
			build.VTESTPS(a[0], a[0])
			build.JZ(operand.LabelRef("next"))
		}
	case opScatter:
		l.scatter(n, args)
		return
	default:
		return
	}
	l.steps = append(l.steps, s)
}

// transpose exchanges rows and columns within each half of four vectors.
func (l *lowering) transpose(v [4]*value) [4]*value {
	low01 := l.binary(three(build.VUNPCKLPS), v[0], v[1], false)
	high01 := l.binary(three(build.VUNPCKHPS), v[0], v[1], false)
	low23 := l.binary(three(build.VUNPCKLPS), v[2], v[3], false)
	high23 := l.binary(three(build.VUNPCKHPS), v[2], v[3], false)
	return [4]*value{
		l.binary(three(build.VUNPCKLPD), low01, low23, false),
		l.binary(three(build.VUNPCKHPD), low01, low23, false),
		l.binary(three(build.VUNPCKLPD), high01, high23, false),
		l.binary(three(build.VUNPCKHPD), high01, high23, false),
	}
}

// gather reads sixteen bytes of each lane's record, as four vectors.
func (l *lowering) gather(q quad) [4]*value {
	if known, ok := l.quads[q]; ok {
		return known
	}
	var rows [4]*value
	for i := range rows {
		rows[i] = l.unary(nil, func(r operand.Op, _ []operand.Op) {
			l.lanes.point(l, q.record, false)
			build.VMOVUPS(laneMemory(i, q.offset), lowHalf(r))
			build.VINSERTF128(operand.U8(1), laneMemory(i+4, q.offset), r, r)
		})
	}
	l.quads[q] = l.transpose(rows)
	return l.quads[q]
}

// scatter writes whole groups of sixteen bytes, keeping the fields that n leaves alone.
func (l *lowering) scatter(n *node, args []*value) {
	groups := map[int][4]*value{}
	for i, path := range n.paths {
		offset := n.record.offset(path)
		group := groups[offset&^15]
		group[offset&15/4] = args[i]
		groups[offset&^15] = group
	}
	offsets := slices.Sorted(maps.Keys(groups))
	for _, offset := range offsets {
		group := groups[offset]
		for i := range group {
			switch {
			case group[i] != nil:
			case l.k.layout.padding(n.record.element, offset+4*i):
				group[i] = l.bits(0)
			default:
				group[i] = l.gather(quad{n.record, offset})[i]
			}
		}
		groups[offset] = group
	}
	for _, offset := range offsets {
		for i, row := range l.transpose(groups[offset]) {
			l.steps = append(l.steps, step{args: []*value{row}, emit: func(_ operand.Op, a []operand.Op) {
				l.lanes.point(l, n.record, true)
				build.VMOVUPS(lowHalf(a[0]), laneMemory(i, offset))
				build.VEXTRACTF128(operand.U8(1), a[0], laneMemory(i+4, offset))
			}})
		}
	}
}
