package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

func surveyKernel(l *simd.Layout) *kernel {
	return simd.Define(l, "SurveyManifolds", "SurveyBlock", "flags those that are strained or slapped, or may be about to bounce.", surveyManifolds)
}

func surveyManifolds(k *kernel) {
	k.Live("ID")
	m := k.Record("Manifolds", "ID")
	m.Expect(3, false)
	k.Store("BodyA", m.Load("BodyA"))
	k.Store("BodyB", m.Load("BodyB"))
	load := m.Load("Push[0]").Add(m.Load("Push[1]")).Add(m.Load("Push[2]")).Add(m.Load("Push[3]"))
	a, b := k.Record("Bodies", "BodyA"), k.Record("Bodies", "BodyB")
	load = load.Mul(a.Load("Frailty").Max(b.Load("Frailty")))
	k.Store("Load", load)
	k.StoreBits("Strained", k.Param("StrainLimit").Less(load))

	n := loadVec(m, "Normal")
	grounded := load.Above(0).And(a.Load("Frailty").Min(b.Load("Frailty")).Less(k.Const(1e-30)))
	k.StoreBits("Slapped", grounded.And(k.Param("SlapSpeed").Less(loadVec(a, "Velocity").sub(loadVec(b, "Velocity")).dot(n))))

	restitution := m.Load("Restitution")
	k.StoreBits("Closing", restitution.Above(0))
	k.SkipUnless(restitution.Above(0))
	linear, angular := motion{loadVec(a, "Velocity"), loadVec(a, "Spin"), loadVec(b, "Velocity"), loadVec(b, "Spin")}.
		relative(loadVec(m, "ArmA"), loadVec(m, "ArmB"))
	spread := k.Const(0)
	for i := range 4 {
		x, y := m.Load(at("X", i)), m.Load(at("Y", i))
		spread = spread.Max(x.Mul(x).Add(y.Mul(y)))
	}
	fastest := spread.Mul(angular.dot(angular)).Sqrt().Sub(linear.dot(n))
	// No bounce is slower than this, whatever the gravity.
	k.StoreBits("Closing", restitution.Above(0).And(k.Param("ReboundSpeed").Less(fastest.Mul(restitution.Max(k.Param("ReboundSpeed"))))))
}
