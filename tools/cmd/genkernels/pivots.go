package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

func pivotKernels(l *simd.Layout) []*kernel {
	return []*kernel{
		simd.Define(l, "PreparePivots", "PivotBlock", "fills blocks from their joints and bodies.", preparePivots),
		simd.Define(l, "WarmPivots", "PivotBlock", "applies the impulses of the last step.", warmPivots),
		simd.Define(l, "SolvePivots", "PivotBlock", "pulls the anchors together, softly.", solvePivots),
		simd.Define(l, "TurnPivots", "PivotBlock", "turns the inertias of bodies that spin fast.", turnInertias(pivotMoment)),
		simd.Define(l, "MendPivots", "PivotBlock", "mends the warm start for that.", mendWarmStart),
		simd.Define(l, "RelaxPivots", "PivotBlock", "measures the error, and takes away the speed that pulling left.", relaxPivots),
		simd.Define(l, "StorePivots", "PivotBlock", "writes the impulses back, and flags the joints that broke.", storePivots),
	}
}

// prepareLink fills the part that every block of joints has, and returns the bodies' rotations.
func prepareLink(k *kernel, joint memory) (rotations [2]quat) {
	local := [2]vec{loadVec(joint, "ArmA"), loadVec(joint, "ArmB")}
	prepareSides(k, joint)
	// Impulses act nearest the heavier body's anchor.
	light := func(side string) float { return loadVec(k, side+".InvMass").dot(splat(k.Const(1))) }
	k.Store("Share", light("A").Mul(light("A").Add(light("B")).Inverse()))
	var centers [2]vec
	for i, side := range []string{"A", "B"} {
		body := k.Record("Bodies", "Body"+side)
		centers[i], rotations[i] = loadVec(body, "Center"), loadQuat(body, "Rotation")
		rotations[i].rotate(local[i]).store(k, at("Start", i))
	}
	centers[1].sub(centers[0]).store(k, "Between")
	return rotations
}

// linkPose is where the substeps have taken the bodies of a joint.
type linkPose struct {
	turns [2]quat // since the step began
	arms  [2]vec
	error vec // from A's anchor to B's
}

func startPose(k *kernel) linkPose {
	arms := [2]vec{loadVec(k, "Start[0]"), loadVec(k, "Start[1]")}
	return linkPose{arms: arms, error: loadVec(k, "Between").add(arms[1].sub(arms[0]))}
}

func currentPose(k *kernel) (p linkPose) {
	var shifts [2]vec
	for i, side := range []string{"A", "B"} {
		state := k.Record("States", side+".Read")
		shifts[i], p.turns[i] = loadVec(state, "Shift"), loadQuat(state, "Turn")
		p.arms[i] = p.turns[i].rotate(loadVec(k, at("Start", i)))
	}
	p.error = loadVec(k, "Between").add(p.arms[1].sub(p.arms[0])).add(shifts[1].sub(shifts[0]))
	return p
}

// bridged is as much of a joint's error as its arms are stretched across. Longer ones would leave K too few digits to close it.
func bridged(offset vec) vec {
	return offset.each(func(x float) float { return x.Min(x.Const(10)).Max(x.Const(-10)) })
}

// lever is the arm at which a pivot acts on a side.
func lever(k *kernel, side int) vec { return loadVec(k, "AB"[side:side+1]+".Arm") }

// slightStretch is the error, in metres, up to which a pivot acts at its anchors. One that is bridged
// goes round with its body's spin, which would rub on a gyroscope.
const slightStretch = 0.004

// measurePivot stores the arms, the error and the inverse of K. At the two anchors of a stretched joint an impulse
// would be a torque, which brakes what swings round it, so both arms reach a Share of the way from A's to B's.
func measurePivot(k *kernel, p linkPose) {
	p.error.store(k, "Error")
	offset := bridged(p.error.scale(p.error.dot(p.error).Times(1 / (slightStretch * slightStretch)).Sub(k.Const(1)).Max(k.Const(0)).Min(k.Const(1))))
	p.arms = [2]vec{p.arms[0].addScaled(offset, k.Load("Share")), p.arms[1].addScaled(offset, k.Load("Share").Sub(k.Const(1)))}
	p.arms[0].store(k, "A.Arm")
	p.arms[1].store(k, "B.Arm")
	a, b := loadSym(k, "A.InvInertia.").about(p.arms[0]), loadSym(k, "B.InvInertia.").about(p.arms[1])
	mass := sym{a.diag.add(b.diag).add(loadVec(k, "A.InvMass").add(loadVec(k, "B.InvMass"))), a.off.add(b.off)}
	mass.inverse().store(k, "Mass.")
}

func preparePivots(k *kernel) {
	k.Live("ID")
	joint := k.Record("Joints", "ID")
	loadVec(joint, "Force").scale(k.Param("WarmScale")).store(k, "Impulse")
	prepareLink(k, joint)
	measurePivot(k, startPose(k))
	splat(k.Const(0)).store(k, "Lag[0]")
	splat(k.Const(0)).store(k, "Lag[1]")
	noteWhirling(k)
}

func pivotMoment(k *kernel, side int) vec {
	return lever(k, side).cross(loadVec(k, "Impulse"))
}

func pull(k *kernel, m motion, impulse vec) {
	m.applyImpulse(k, impulse,
		func() vec { return lever(k, 0).cross(impulse) },
		func() vec { return lever(k, 1).cross(impulse) })
}

func warmPivots(k *kernel) {
	k.Live("ID")
	pull(k, gatherMotion(k, "Velocity", "Spin"), loadVec(k, "Impulse"))
}

func solvePivots(k *kernel) {
	k.Live("ID")
	m := gatherMotion(k, "Velocity", "Spin")
	m.wA = m.wA.sub(loadSym(k, "A.InvInertia.").mul(loadVec(k, "Lag[0]")))
	m.wB = m.wB.add(loadSym(k, "B.InvInertia.").mul(loadVec(k, "Lag[1]")))
	speed, _ := m.relative(loadVec(k, "A.Arm"), loadVec(k, "B.Arm"))
	lack := speed.scale(k.Param("Joint.MassScale")).addScaled(loadVec(k, "Error"), k.Param("Joint.BiasRate"))
	old := loadVec(k, "Impulse")
	impulse := old.scale(k.Param("Joint.ImpulseScale").Neg()).sub(loadSym(k, "Mass.").mul(lack))
	old.add(impulse).store(k, "Impulse")
	pull(k, m, impulse)
}

func relaxPivots(k *kernel) {
	k.Live("ID")
	before := [2]vec{lever(k, 0), lever(k, 1)}
	measurePivot(k, currentPose(k))
	for i := range before {
		lever(k, i).sub(before[i]).cross(loadVec(k, "Impulse")).store(k, at("Lag", i))
	}
	m := gatherMotion(k, "Velocity", "Spin")
	speed, _ := m.relative(loadVec(k, "A.Arm"), loadVec(k, "B.Arm"))
	impulse := loadSym(k, "Mass.").mul(speed.each(float.Neg))
	loadVec(k, "Impulse").add(impulse).store(k, "Impulse")
	pull(k, m, impulse)
}

// exceeds reports whether an impulse in one substep is more than a force gives.
func exceeds(k *kernel, impulse vec, force float) simd.Mask {
	return force.Less(impulse.length().Mul(k.Param("InvSubstep"))).And(k.Load("ID").Exceeds(0))
}

func storePivots(k *kernel) {
	k.Live("ID")
	joint, impulse := k.Record("Joints", "ID"), loadVec(k, "Impulse")
	k.StoreBits("Broken", exceeds(k, impulse, joint.Load("BreakForce")))
	impulse.each(sane).store(joint, "Force")
	joint.Flush()
}
