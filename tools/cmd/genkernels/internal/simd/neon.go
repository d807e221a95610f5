package simd

import (
	"bytes"
	"fmt"

	"github.com/ingot3d/ingot/tools/cmd/genkernels/internal/arm64"
)

// neon is a machine with four lanes to a vector, which goes through each block twice.
type neon struct {
	*arm64.File
	k     *Kernel
	lanes lanePointers
}

// Its general registers, beside those of the four lanes.
const (
	neonBlock = "R0" // sixteen bytes further on for the second half
	neonEnv   = "R1"
	neonStack = "R2" // an aligned sink for unwanted writes, then the spill slots
	neonCount = "R3"
	neonHalf  = "R4" // the number of the half's first lane
	neonWhole = "R5" // the block itself
	neonTemp  = "R6"
	neonOther = "R7"
)

// neonSpare is the one vector register that is not allocated.
const neonSpare arm64.V = 31

func neonLane(i int) string { return fmt.Sprintf("R%d", 8+i) }

func (m *neon) folds(*step) bool        { return false }
func (m *neon) overwrites(s *step) bool { return s.op == opSelect }

func (m *neon) memory(p place) (base string, offset int) {
	if p.region == inBlock {
		return neonBlock, p.at
	}
	if p.region >= inStreams {
		return neonLane(int(p.region - inStreams)), p.at
	}
	return neonStack, sinkSize + 16*p.at
}

func (m *neon) load(from place, register int) {
	switch to := arm64.V(register); from.region {
	case inEnv:
		m.Broadcast(to, neonEnv, from.at)
	case inConstants:
		m.Constant(to, arm64.Splat(uint32(from.at)))
	default:
		base, offset := m.memory(from)
		m.Load(to, base, offset)
	}
}

func (m *neon) store(register int, to place) {
	base, offset := m.memory(to)
	m.Store(arm64.V(register), base, offset)
}

var (
	neonEncoded = map[op]arm64.Op{
		opAdd: arm64.FAdd, opSub: arm64.FSub, opMul: arm64.FMul, opDiv: arm64.FDiv, opExceeds: arm64.Greater,
		opAbs: arm64.FAbs, opNeg: arm64.FNeg, opSqrt: arm64.FSqrt,
	}
	// neonNamed has the instructions that Go's assembler knows, and how each divides its registers.
	neonNamed = map[op][2]string{
		opAnd: {"VAND", "B16"}, opOr: {"VORR", "B16"},
		opZipLow: {"VZIP1", "S4"}, opZipHigh: {"VZIP2", "S4"}, opZipLowPairs: {"VZIP1", "D2"}, opZipHighPairs: {"VZIP2", "D2"},
	}
)

func (m *neon) emit(s *step, result int, at []location) {
	args := make([]arm64.V, len(at))
	for i, l := range at {
		args[i] = arm64.V(l.register)
	}
	if m.lanes.follow(s) {
		m.pointLanes(s.record, s.op == opScatter)
	}
	switch r, named := arm64.V(result), neonNamed[s.op]; {
	case s.result == nil:
		m.effect(s, args[0])
	case s.op == opGather:
		m.Load(r, neonLane(s.row), s.offset)
	case s.op == opLess:
		m.Binary(arm64.FGreater, r, args[1], args[0])
	case s.op == opSelect:
		m.Select(r, args[0], args[2], args[1])
	case named[0] != "":
		m.Line("%s V%[3]d.%[2]s, V%[4]d.%[2]s, V%[5]d.%[2]s", named[0], named[1], args[1], args[0], r)
	case len(args) == 1:
		m.Unary(neonEncoded[s.op], r, args[0])
	default:
		m.Binary(neonEncoded[s.op], r, args[0], args[1])
	}
}

func (m *neon) effect(s *step, v arm64.V) {
	switch s.op {
	case opStore:
		m.store(int(v), m.k.field(s.path))
	case opScatter:
		m.Store(v, neonLane(s.row), s.offset)
	case opSkip:
		m.gatherBits(v)
		m.Line("CBZW %s, next", neonTemp)
	default: // opStoreBits, which leaves those of the other half
		m.gatherBits(v)
		m.Line("LSLW %s, %s", neonHalf, neonTemp)
		m.Line("MOVW $0xf0, %s", neonOther)
		m.Line("LSRW %s, %s", neonHalf, neonOther)
		m.Line("MOVWU %d(%s), R12", m.k.field(s.path).at, neonWhole)
		m.Line("ANDW %s, R12", neonOther)
		m.Line("ORRW %s, R12", neonTemp)
		m.Line("MOVW R12, %d(%s)", m.k.field(s.path).at, neonWhole)
	}
}

// gatherBits puts a bit for each lane of a mask in neonTemp.
func (m *neon) gatherBits(mask arm64.V) {
	m.Constant(neonSpare, [4]uint32{1, 2, 4, 8})
	m.Line("VAND %s, %[2]s, %[2]s", mask.Bytes(), neonSpare.Bytes())
	m.Line("VADDV %s, V%d", neonSpare.Floats(), neonSpare)
	m.Line("FMOVS %s, %s", neonSpare.Whole(), neonTemp)
}

func (m *neon) pointLanes(r *Record, writing bool) {
	m.Line("MOVD %d(%s), %s", m.k.layout.Offset(m.k.env, r.array), neonEnv, neonTemp)
	m.Line("MOVD $%d, %s", r.size(), neonOther)
	for i := range 4 {
		lane := neonLane(i)
		m.Line("MOVWU %d(%s), %s", m.k.field(r.index).at+4*i, neonBlock, lane)
		if writing {
			m.Line("CMP $0, %s", lane)
		}
		m.Line("MADD %s, %s, %[3]s, %[3]s", neonOther, neonTemp, lane)
		if writing {
			m.Line("CSEL EQ, %s, %[2]s, %[2]s", neonStack, lane)
		}
	}
}

// AssembleNEON adds the kernel to a file.
func (k *Kernel) AssembleNEON(name string, f *arm64.File) {
	// NEON's own minimum and maximum differ from Go's for zeros of both signs.
	steps := k.lower(func(o op) bool { return o != opMin && o != opMax && o != opCopysign })
	start := f.Len()
	slots := k.allocate(&neon{File: f, k: k}, int(neonSpare), steps)
	body := bytes.Clone(f.Bytes()[start:])
	f.Truncate(start)

	f.Text(name, 16+sinkSize+16*slots, 32)
	f.Line("MOVD blocks_base+0(FP), %s", neonWhole)
	f.Line("MOVD blocks_len+8(FP), %s", neonCount)
	f.Line("MOVD env+24(FP), %s", neonEnv)
	f.Line("ADD $16, RSP, %s", neonStack)
	f.PointAtConstants()
	f.Line("CBZ %s, done", neonCount)
	f.Line("MOVD ZR, %s", neonHalf)
	for i, array := range k.streams {
		f.Line("MOVD %d(%s), %s", k.layout.Offset(k.env, array), neonEnv, neonLane(i))
	}
	f.Label("half")
	f.Line("ADD %s<<2, %s, %s", neonHalf, neonWhole, neonBlock)
	f.Write(body)
	f.Label("next")
	for i := range k.streams {
		f.Line("ADD $16, %s", neonLane(i))
	}
	f.Line("EOR $4, %s", neonHalf)
	f.Line("CBNZ %s, half", neonHalf)
	f.Line("ADD $%d, %s", k.layout.Size(k.block), neonWhole)
	for i, array := range k.streams {
		f.Line("ADD $%d, %s", k.stride(array)-32, neonLane(i))
	}
	f.Line("SUB $1, %s", neonCount)
	f.Line("CBNZ %s, half", neonCount)
	f.Label("done")
	f.Line("RET")
}
