package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ingot3d/ingot/tools/cmd/genkernels/internal/arm64"
	"github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"
)

func poseKernels(l *simd.Layout) []*kernel {
	return []*kernel{
		simd.Define(l, "Mix", "Block", "makes each bone its share of the way from one transform to another.", mix),
		simd.Define(l, "Add", "Block", "adds to each bone its share of the change from one transform to another.", addChange),
		simd.Define(l, "Compose", "Block", "writes each bone's matrix.", compose),
	}
}

// slerp corrects the share of a normalised lerp, as Kapoulkine proposes. The polynomial is a least-squares fit to
// tan(uθ) / 2tan(θ/2), where θ is half the turn. It is within 0.0001 rad for a quarter turn, and 0.002 for a half.
func slerp(a, b quat, t float) quat {
	one, p := t.Const(1), a.v.mul(b.v)
	cos := p.x.Add(p.y).Add(p.z.Add(a.w.Mul(b.w)))
	x, u := one.Sub(cos.Abs()), t.Sub(t.Const(0.5))
	c := u.Mul(t).Mul(t.Sub(one))
	t = t.Add(c.Times(0.6705).Mul(x)).Add(x.Mul(x).Mul(c.Mul(t.Const(0.0719).Add(u.Mul(u).Times(0.8769))).Add(c.Times(0.1204).Mul(x))))
	wa, wb := one.Sub(t), t.Mul(cos.Sign())
	length := one.Sub(x.Add(x).Mul(t).Mul(wa)).Sqrt()
	return quat{a.v.scale(wa).addScaled(b.v, wb), a.w.Mul(wa).Add(b.w.Mul(wb))}.scale(one.Div(length))
}

func mix(k *kernel) {
	k.Shares("Mixing")
	from, to, t := k.Beside("From"), k.Beside("To"), k.Beside("Mask").Load("Of").Mul(k.Param("Share"))
	slerp(loadQuat(from, "Rotation"), loadQuat(to, "Rotation"), t).store(k, "Rotation")
	for _, path := range []string{"Position", "Scale"} {
		a := loadVec(from, path)
		a.addScaled(loadVec(to, path).sub(a), t).store(k, path)
	}
}

func addChange(k *kernel) {
	k.Shares("Mixing")
	from, to, t := k.Beside("From"), k.Beside("To"), k.Beside("Mask").Load("Of").Mul(k.Param("Share"))
	for _, path := range []string{"Position", "Scale"} {
		loadVec(k, path).addScaled(loadVec(to, path).sub(loadVec(from, path)), t).store(k, path)
	}
	change := loadQuat(from, "Rotation").conjugate().mul(loadQuat(to, "Rotation"))
	loadQuat(k, "Rotation").mul(slerp(quat{splat(k.Const(0)), k.Const(1)}, change, t)).renormalize().store(k, "Rotation")
}

func compose(k *kernel) {
	k.Shares("Composing")
	k.Live("Slot")
	r, scale, out := loadQuat(k, "Rotation").matrix(), loadVec(k, "Scale").parts(), k.Record("Matrices", "Slot")
	for row, v := range []vec{r.x, r.y, r.z} {
		for column, entry := range v.parts() {
			out.Store(at("M", 4*column+row), entry.Mul(scale[column]))
		}
		out.Store(at("M", 12+row), loadVec(k, "Position").parts()[row])
		out.Store(at("M", 4*row+3), k.Const(0))
	}
	out.Store("M[15]", k.Const(1))
	out.Flush()
}

// assembleProducts writes multiplySIMD, whose Go twin is in wide/products.go.
func assembleProducts(l *simd.Layout, neon *arm64.File) {
	build.TEXT("multiplySIMD", attr.NOSPLIT, "func(to, left, right *byte, products []byte)")
	base := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	to, left, right := base("to"), base("left"), base("right")
	product, count := build.Load(build.Param("products").Base(), build.GP64()), build.Load(build.Param("products").Len(), build.GP64())
	build.Label("product")
	index := func(field string) reg.Register {
		r := build.GP64()
		build.MOVL(mem{Base: product, Disp: l.Offset("Product", field)}, r.As32())
		build.SHLQ(operand.U8(6), r)
		return r
	}
	own, other := index("Right"), index("Left")
	var columns [4]reg.VecVirtual
	for i := range columns {
		columns[i] = build.YMM()
		build.VBROADCASTF128(mem{Base: left, Index: other, Scale: 1, Disp: 16 * i}, columns[i])
	}
	for half := range 2 {
		pair, sum, term := build.YMM(), build.YMM(), build.YMM()
		build.VMOVUPS(mem{Base: right, Index: own, Scale: 1, Disp: 32 * half}, pair)
		for i, column := range columns {
			build.VSHUFPS(operand.U8(0x55*i), pair, pair, term)
			if i == 0 {
				build.VMULPS(column, term, sum)
				continue
			}
			build.VMULPS(column, term, term)
			build.VADDPS(term, sum, sum)
		}
		build.VMOVUPS(sum, mem{Base: to, Index: own, Scale: 1, Disp: 32 * half})
	}
	build.ADDQ(operand.U32(l.Size("Product")), product)
	build.DECQ(count)
	build.JNZ(operand.LabelRef("product"))
	build.VZEROUPPER()
	build.RET()
	neonProducts(l, neon)
}

func neonProducts(l *simd.Layout, f *arm64.File) {
	const given, factor, total arm64.V = 4, 5, 6
	f.Text("multiplySIMD", 0, 48)
	for i, name := range []string{"to+0", "left+8", "right+16", "products_base+24", "products_len+32"} {
		f.Line("MOVD %s(FP), R%d", name, i)
	}
	f.Label("product")
	f.Line("MOVWU %d(R3), R5", l.Offset("Product", "Right"))
	f.Line("MOVWU %d(R3), R6", l.Offset("Product", "Left"))
	f.Line("ADD R6<<6, R1, R6")
	f.Line("ADD R5<<6, R2, R7")
	f.Line("ADD R5<<6, R0, R5")
	for i := range 4 {
		f.Load(arm64.V(i), "R6", 16*i)
	}
	for column := range 4 {
		f.Load(given, "R7", 16*column)
		for i := range arm64.V(4) {
			f.Line("VDUP V%d.S[%d], %s", given, i, factor.Floats())
			if i == 0 {
				f.Binary(arm64.FMul, total, i, factor)
				continue
			}
			f.Binary(arm64.FMul, factor, i, factor)
			f.Binary(arm64.FAdd, total, total, factor)
		}
		f.Store(total, "R5", 16*column)
	}
	f.Line("ADD $%d, R3", l.Size("Product"))
	f.Line("SUB $1, R4")
	f.Line("CBNZ R4, product")
	f.Line("RET")
}
