package main

import (
	"math"

	"github.com/ingot3d/ingot/tools/cmd/genkernels/internal/arm64"
	"github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"
)

// neonSearches writes those of searches_avx2.go, taking each block in two halves.
type neonSearches struct {
	*arm64.File
	layout *simd.Layout
}

// The vector registers that the searches share.
const (
	rankIndex arm64.V = 26 + iota
	rankStep
	rankKept
	rankBest
	term
	sum
)

func (s neonSearches) assemble() {
	s.walk()
	s.lowest()
	s.separation()
	s.cross()
	s.cheapest()
}

// broadcasts fills n registers from first on.
func (s neonSearches) broadcasts(first arm64.V, base string, offset, n int) {
	for i := range n {
		s.Broadcast(first+arm64.V(i), base, offset+4*i)
	}
}

// dot sums from the left the products of three registers from a on and from b on.
func (s neonSearches) dot(to, a, b arm64.V) {
	s.Binary(arm64.FMul, to, a, b)
	for i := arm64.V(1); i < 3; i++ {
		s.Binary(arm64.FMul, term, a+i, b+i)
		s.Binary(arm64.FAdd, to, to, term)
	}
}

func (s neonSearches) loadVec(first arm64.V, base string, offset int) {
	for i := range 3 {
		s.Load(first+arm64.V(i), base, offset+32*i)
	}
}

func (s neonSearches) startRanking(worst float32) {
	s.PointAtConstants()
	s.Constant(rankIndex, [4]uint32{0, 1, 2, 3})
	s.Constant(rankStep, arm64.Splat(4))
	s.Constant(rankKept, arm64.Splat(0xffffff00))
	s.Constant(rankBest, arm64.Splat(math.Float32bits(worst)))
}

// offer ranks v, which it changes. No two ranks are equal, so NEON's own minimum and maximum do.
func (s neonSearches) offer(v arm64.V, pick arm64.Op) {
	s.Select(v, rankKept, v, rankIndex)
	s.Binary(pick, rankBest, rankBest, v)
	s.Line("VADD %s, %[2]s, %[2]s", rankStep.Floats(), rankIndex.Floats())
}

func (s neonSearches) finishRanking(across arm64.Op, resultOffset int) {
	s.Unary(across, rankBest, rankBest)
	s.Line("FMOVS %s, R0", rankBest.Whole())
	s.Line("MOVW R0, ret+%d(FP)", resultOffset)
	s.Line("RET")
}

func (s neonSearches) loop(label, pointer string, stride int, count string) {
	s.Line("ADD $%d, %s", stride, pointer)
	s.Line("SUB $1, %s", count)
	s.Line("CBNZ %s, %s", count, label)
}

func (s neonSearches) lowest() {
	const plane, point arm64.V = 0, 4
	s.Text("lowestSIMD", 0, 44)
	s.Line("MOVD points_base+0(FP), R0")
	s.Line("MOVD points_len+8(FP), R1")
	s.Line("MOVD plane+24(FP), R2")
	s.Line("MOVD heights+32(FP), R3")
	s.broadcasts(plane, "R2", 0, 4)
	s.startRanking(math.MaxFloat32)
	s.Label("block")
	for half := range 2 {
		s.loadVec(point, "R0", 16*half)
		s.dot(sum, plane, point)
		s.Binary(arm64.FSub, sum, sum, plane+3)
		s.Store(sum, "R3", 16*half)
		s.offer(sum, arm64.FMin)
	}
	s.Line("ADD $32, R3")
	s.loop("block", "R0", s.layout.Size("Vec"), "R1")
	s.finishRanking(arm64.FMinAcross, 40)
}

func (s neonSearches) separation() {
	// For each half: the normal in the points' frame, and the height of its origin; then the lowest point.
	const frame, turned, lowest, given arm64.V = 0, 12, 20, 22
	s.Text("separationSIMD", 0, 60)
	s.Line("MOVD planes_base+0(FP), R0")
	s.Line("MOVD planes_len+8(FP), R1")
	s.Line("MOVD frame+24(FP), R2")
	s.broadcasts(frame, "R2", 0, 12)
	s.startRanking(-math.MaxFloat32)
	s.Label("block")
	for half := range arm64.V(2) {
		s.loadVec(given, "R0", 16*int(half))
		for i := range arm64.V(4) {
			s.dot(turned+4*half+i, given, frame+3*i)
		}
		s.Load(term, "R0", s.layout.Offset("Planes", "Offset")+16*int(half))
		s.Binary(arm64.FSub, turned+4*half+3, turned+4*half+3, term)
		s.Constant(lowest+half, arm64.Splat(math.Float32bits(math.MaxFloat32)))
	}
	s.Line("MOVD points_base+32(FP), R3")
	s.Line("MOVD points_len+40(FP), R4")
	s.Label("point")
	s.Line("VLD3R (R3), [%s, %s, %s]", given.Floats(), (given + 1).Floats(), (given + 2).Floats())
	for half := range arm64.V(2) {
		s.dot(sum, turned+4*half, given)
		s.Binary(arm64.FGreater, term, sum, lowest+half)
		s.Select(lowest+half, term, lowest+half, sum)
	}
	s.loop("point", "R3", 12, "R4")
	for half := range arm64.V(2) {
		s.Binary(arm64.FAdd, sum, lowest+half, turned+4*half+3)
		s.offer(sum, arm64.FMax)
	}
	s.loop("block", "R0", s.layout.Size("Planes"), "R1")
	s.finishRanking(arm64.FMaxAcross, 56)
}

func (s neonSearches) walk() {
	const box, weights, hits arm64.V = 0, 6, 8
	const nodes, walk, depth, found, stack, results, node, mask = "R0", "R1", "R2", "R3", "R4", "R5", "R6", "R7"
	l := s.layout
	s.Text("walkSIMD", 0, 16)
	s.Line("MOVD nodes+0(FP), %s", nodes)
	s.Line("MOVD walk+8(FP), %s", walk)
	s.broadcasts(box, walk, l.Offset("Walk", "Box"), 6)
	s.PointAtConstants()
	s.Constant(weights, [4]uint32{1, 2, 4, 8})
	s.Constant(weights+1, [4]uint32{16, 32, 64, 128})
	s.Line("MOVD %d(%s), %s", l.Offset("Walk", "Depth"), walk, depth)
	s.Line("MOVD ZR, %s", found)
	s.Line("ADD $%d, %s, %s", l.Offset("Walk", "Stack"), walk, stack)
	s.Line("ADD $%d, %s, %s", l.Offset("Walk", "Found"), walk, results)
	s.Line("MOVD $%d, R10", l.Size("Node"))

	s.Label("node")
	s.Line("SUB $1, %s", depth)
	s.Line("MOVWU (%s)(%s<<2), %s", stack, depth, node)
	s.Line("MADD R10, %s, %[2]s, %[2]s", nodes, node)
	for half := range arm64.V(2) {
		kept := weights + half
		for axis := range arm64.V(3) {
			at := 32*int(axis) + 16*int(half)
			s.Load(term, node, l.Offset("Node", "Max")+at)
			s.Binary(arm64.FAtLeast, term, term, box+axis)
			s.Load(sum, node, l.Offset("Node", "Min")+at)
			s.Binary(arm64.FAtLeast, sum, box+3+axis, sum)
			s.Line("VAND %s, %[2]s, %[2]s", term.Bytes(), sum.Bytes())
			s.Line("VAND %s, %s, %s", sum.Bytes(), kept.Bytes(), (hits + half).Bytes())
			kept = hits + half
		}
	}
	s.Line("VORR %s, %[2]s, %[2]s", (hits + 1).Bytes(), hits.Bytes())
	s.Line("VADDV %s, V%d", hits.Floats(), hits)
	s.Line("FMOVS %s, %s", hits.Whole(), mask)
	s.Line("CBZW %s, next", mask)
	s.Line("MOVWU %d(%s), R8", l.Offset("Node", "Height"), node)
	s.Line("ADD $%d, %s", l.Offset("Node", "Child"), node)
	s.Line("CBZW R8, leaves")
	for _, to := range []struct{ label, list, length string }{{"branches", stack, depth}, {"leaves", results, found}} {
		s.Label(to.label)
		s.Line("RBITW %s, R8", mask)
		s.Line("CLZW R8, R8")
		s.Line("MOVWU (%s)(R8<<2), R8", node)
		s.Line("MOVW R8, (%s)(%s<<2)", to.list, to.length)
		s.Line("ADD $1, %s", to.length)
		s.Line("SUBW $1, %s, R8", mask)
		s.Line("ANDW R8, %s", mask)
		s.Line("CBNZW %s, %s", mask, to.label)
		if to.list == stack {
			s.Line("B node")
		}
	}
	s.Line("CMP $%d, %s", (l.Size("Walk")-l.Offset("Walk", "Found"))/4-8, found)
	s.Line("BGT done")
	s.Label("next")
	s.Line("CBNZ %s, node", depth)
	s.Label("done")
	s.Line("MOVD %s, %d(%s)", depth, l.Offset("Walk", "Depth"), walk)
	s.Line("MOVD %s, %d(%s)", found, l.Offset("Walk", "Count"), walk)
	s.Line("RET")
}

func (s neonSearches) cross() {
	const from, to, inverse, own arm64.V = 0, 2, 4, 5
	field := func(name string, axis int) int { return s.layout.Offset("Slabs", name) + 4*axis }
	s.Text("crossSIMD", 0, 28)
	s.Line("MOVD node+0(FP), R0")
	s.Line("MOVD slabs+8(FP), R1")
	s.Line("MOVD enter+16(FP), R2")
	s.PointAtConstants()
	for half := range arm64.V(2) {
		s.Constant(from+half, arm64.Splat(0))
		s.Broadcast(to+half, "R1", field("Limit", 0))
	}
	for axis := range 3 {
		s.Broadcast(inverse, "R1", field("Inverse", axis))
		narrow := func(times arm64.V, pick arm64.Op, side, ownSide string) {
			s.Line("MOVWU %d(R1), R3", field(side, axis))
			s.Line("ADD R0, R3")
			s.Broadcast(own, "R1", field(ownSide, axis))
			for half := range arm64.V(2) {
				s.Load(term, "R3", 16*int(half))
				s.Binary(arm64.FSub, term, term, own)
				s.Binary(arm64.FMul, term, term, inverse)
				s.Binary(pick, times+half, times+half, term) // the sign of a zero changes no comparison
			}
		}
		narrow(from, arm64.FMax, "Near", "Front")
		narrow(to, arm64.FMin, "Far", "Back")
	}
	s.Constant(own, arm64.Splat(math.Float32bits(slabSlack)))
	for half := range arm64.V(2) {
		s.Store(from+half, "R2", 16*int(half))
		s.Binary(arm64.FMul, to+half, to+half, own)
		s.Binary(arm64.FAtLeast, to+half, to+half, from+half)
		first := uint32(1) << (4 * half)
		s.Constant(term, [4]uint32{first, first << 1, first << 2, first << 3})
		s.Line("VAND %s, %[2]s, %[2]s", term.Bytes(), (to + half).Bytes())
	}
	s.Line("VORR %s, %[2]s, %[2]s", (to + 1).Bytes(), to.Bytes())
	s.Line("VADDV %s, V%d", to.Floats(), to)
	s.Line("FMOVS %s, R0", to.Whole())
	s.Line("MOVW R0, ret+24(FP)")
	s.Line("RET")
}

func (s neonSearches) cheapest() {
	const box, low, high, grown, own, kept, most arm64.V = 0, 6, 7, 8, 9, 10, 11
	s.Text("cheapestSIMD", 0, 20)
	s.Line("MOVD node+0(FP), R0")
	s.Line("MOVD box+8(FP), R1")
	s.broadcasts(box, "R1", 0, 6)
	s.startRanking(math.MaxFloat32)
	s.Constant(kept, arm64.Splat(math.Float32bits(keptGirth)))
	s.Constant(most, arm64.Splat(math.Float32bits(math.MaxFloat32)))
	for half := range 2 {
		s.Constant(grown, arm64.Splat(0))
		s.Constant(own, arm64.Splat(0))
		for axis := range arm64.V(3) {
			at := 32*int(axis) + 16*half
			s.Load(low, "R0", s.layout.Offset("Node", "Min")+at)
			s.Load(high, "R0", s.layout.Offset("Node", "Max")+at)
			s.Binary(arm64.FSub, term, high, low)
			s.Binary(arm64.FAdd, own, own, term)
			s.Binary(arm64.FMin, low, low, box+axis)
			s.Binary(arm64.FMax, high, high, box+3+axis)
			s.Binary(arm64.FSub, term, high, low)
			s.Binary(arm64.FAdd, grown, grown, term)
		}
		s.Binary(arm64.FMul, own, own, kept)
		s.Binary(arm64.FSub, grown, grown, own)
		s.Binary(arm64.FMin, grown, grown, most)
		s.offer(grown, arm64.FMin)
	}
	s.finishRanking(arm64.FMinAcross, 16)
}
