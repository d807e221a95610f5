package simd

import (
	"maps"
	"math"
	"slices"
)

// place is where a vector lies in memory. The zero place is none.
type place struct {
	region region
	at     int // an offset; in constants, the bits of each lane; on the stack, a slot
}

type region int

const (
	inBlock region = iota + 1
	inEnv          // one float, for every lane
	inConstants
	onStack
	inStreams // the first, and the rest after it
)

// value is a vector on its way through the register allocator.
type value struct {
	home     place
	since    int   // the number of the first step that may see it in home
	spill    int   // 1 + its stack slot, or 0
	register int   // 1 + its register, or 0
	uses     []int // the steps that have yet to read it
}

// step is one instruction, or a few that allocate as one.
type step struct {
	op     op
	result *value
	args   []*value
	number int // of a store, among all the steps that were lowered

	path        string // of the block's field that is stored
	record      *Record
	row, offset int // the row, of four, and the bytes of the record that are gathered or scattered
}

func (s *step) commutes() bool { return slices.Contains([]op{opAdd, opMul, opAnd, opOr, opXor}, s.op) }

type quad struct {
	record *Record
	offset int
}

// lowering turns a kernel's nodes into steps.
type lowering struct {
	k      *Kernel
	has    func(op) bool // whether the machine does it as Go does, in one instruction
	steps  []step
	values map[*node]*value
	quads  map[quad][4]*value
}

func (k *Kernel) lower(has func(op) bool) []step {
	l := lowering{k: k, has: has, values: map[*node]*value{}, quads: map[quad][4]*value{}}
	for _, n := range k.nodes {
		l.values[n] = l.lower(n)
	}
	return l.steps
}

func (k *Kernel) field(path string) place { return place{inBlock, k.layout.Offset(k.block, path)} }

func (l *lowering) compute(o op, args ...*value) *value {
	l.steps = append(l.steps, step{op: o, result: &value{}, args: args})
	return l.steps[len(l.steps)-1].result
}

func constant(bits uint32) *value { return &value{home: place{inConstants, int(bits)}} }

func (l *lowering) lower(n *node) *value {
	var args []*value
	for _, arg := range n.args {
		args = append(args, l.values[arg])
	}
	switch n.op {
	case opConst:
		return constant(math.Float32bits(n.value))
	case opParam:
		return &value{home: place{inEnv, l.k.layout.Offset(l.k.env, n.path)}}
	case opLoad:
		return &value{home: l.k.field(n.path), since: len(l.steps)}
	case opBeside:
		return &value{home: l.k.streamed(n.path)}
	case opGather:
		offset := n.record.offset(n.path)
		return l.gather(quad{n.record, offset &^ 15})[offset&15/4]
	case opExceeds:
		return l.compute(opExceeds, args[0], constant(uint32(n.value)))
	case opKeepIndex:
		return l.compute(opAnd, args...)
	case opSelect:
		if no := n.args[2]; no.op == opConst && math.Float32bits(no.value) == 0 {
			return l.compute(opAnd, args[0], args[1])
		}
		return l.choose(args[0], args[1], args[2])
	case opStore, opStoreBits, opSkip:
		l.steps = append(l.steps, step{op: n.op, args: args, path: n.path, number: len(l.steps)})
	case opScatter:
		l.scatter(n, args)
	case opLive:
	default:
		return l.arithmetic(n.op, args)
	}
	return nil
}

// choose has yes last, where a machine may leave it in memory.
func (l *lowering) choose(mask, yes, no *value) *value { return l.compute(opSelect, mask, no, yes) }

func (l *lowering) arithmetic(o op, args []*value) *value {
	const sign = 1 << 31
	switch a := args[0]; {
	case l.has(o):
		return l.compute(o, args...)
	case o == opAbs:
		return l.compute(opAnd, a, constant(sign-1))
	case o == opNeg:
		return l.compute(opXor, a, constant(sign))
	case o == opMin:
		return l.choose(l.compute(opLess, a, args[1]), a, args[1])
	case o == opMax:
		return l.choose(l.compute(opLess, args[1], a), a, args[1])
	}
	return l.compute(opOr, l.compute(opAnd, args[0], constant(sign)), constant(math.Float32bits(1))) // opCopysign
}

// transpose exchanges rows and columns within each four lanes of four vectors.
func (l *lowering) transpose(v [4]*value) [4]*value {
	low01, high01 := l.compute(opZipLow, v[0], v[1]), l.compute(opZipHigh, v[0], v[1])
	low23, high23 := l.compute(opZipLow, v[2], v[3]), l.compute(opZipHigh, v[2], v[3])
	return [4]*value{
		l.compute(opZipLowPairs, low01, low23), l.compute(opZipHighPairs, low01, low23),
		l.compute(opZipLowPairs, high01, high23), l.compute(opZipHighPairs, high01, high23),
	}
}

// gather reads sixteen bytes of each lane's record, as four vectors.
func (l *lowering) gather(q quad) [4]*value {
	if known, ok := l.quads[q]; ok {
		return known
	}
	var rows [4]*value
	for i := range rows {
		rows[i] = &value{}
		l.steps = append(l.steps, step{op: opGather, result: rows[i], record: q.record, row: i, offset: q.offset})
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
				group[i] = constant(0)
			default:
				group[i] = l.gather(quad{n.record, offset})[i]
			}
		}
		groups[offset] = group
	}
	for _, offset := range offsets {
		for i, row := range l.transpose(groups[offset]) {
			l.steps = append(l.steps, step{op: opScatter, args: []*value{row}, record: n.record, row: i, offset: offset})
		}
	}
}
