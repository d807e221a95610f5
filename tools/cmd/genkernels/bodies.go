package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

func bodyKernels(l *simd.Layout) []*kernel {
	return []*kernel{
		simd.Define(l, "BeginBodies", "BodyBlock", "fills the States and applies the first substep's forces.", beginBodies),
		simd.Define(l, "Accelerate", "BodyBlock", "applies a later substep's forces and warm-starts its constraints.", accelerate),
		simd.Define(l, "Advance", "BodyBlock", "moves the States by one substep.", advance),
		simd.Define(l, "EndBodies", "BodyBlock", "writes the States back, and flags the bodies that need more.", endBodies),
		simd.Define(l, "SpendSlack", "PairBlock", "charges each pair for the last step's motion.", spendSlack),
	}
}

func paramVec(k *kernel, path string) vec {
	return vec{k.Param(path + ".X"), k.Param(path + ".Y"), k.Param(path + ".Z")}
}

func beginBodies(k *kernel) {
	k.Live("ID")
	body := k.Record("Bodies", "ID")
	body.Expect(3, true)
	h, zero, one := k.Param("Substep"), k.Const(0), k.Const(1)
	k.Store("Slot", body.Load("Read"))

	k.Store("Gyroscopic", body.Load("Gyroscopic"))
	invMass := loadVec(body, "InvMass")
	gravity := paramVec(k, "Gravity").scale(body.Load("GravityScale")).
		zip(invMass, func(g, m float) float { return m.Above(0).Keep(g) })
	gravity.add(loadVec(body, "Force").mul(invMass)).scale(h).limit(k.Param("MaxSpeed")).store(k, "Accel")
	loadSym(body, "InvInertia").mul(loadVec(body, "Torque")).scale(h).limit(k.Param("MaxSpin")).store(k, "AngularAccel")
	k.Store("Drag", one.Div(one.Add(h.Mul(body.Load("LinearDamping")))))
	k.Store("AngularDrag", one.Div(one.Add(h.Mul(body.Load("AngularDamping")))))
	v, w := applyForces(k, loadVec(body, "Velocity"), loadVec(body, "Spin"))
	splat(zero).store(body, "Force")
	splat(zero).store(body, "Torque")
	body.Flush()

	state := k.Record("States", "Slot")
	v.store(state, "Velocity")
	w.store(state, "Spin")
	splat(zero).store(state, "Shift")
	quat{splat(zero), one}.store(state, "Turn")
	state.Flush()
	preparePrecession(k)
}

func applyForces(k *kernel, v, w vec) (vec, vec) {
	v = loadVec(k, "Accel").addScaled(v, k.Load("Drag"))
	w = loadVec(k, "AngularAccel").addScaled(w, k.Load("AngularDrag"))
	v.store(k, "Free")
	w.store(k, "FreeSpin")
	return v, w
}

// accelerate needs no pass over the constraints: their accumulated impulses are
// exactly what changed each velocity in the last substep, so repeating that
// change applies them all again.
func accelerate(k *kernel) {
	k.Live("ID")
	state := k.Record("States", "Slot")
	state.ExpectIf("Distant", 1, true)
	v, w := loadVec(state, "Velocity"), loadVec(state, "Spin")
	dv, dw := v.sub(loadVec(k, "Free")), w.sub(loadVec(k, "FreeSpin"))
	v, w = applyForces(k, v, w)
	v.add(dv).store(state, "Velocity")
	w.add(dw).store(state, "Spin")
	state.Flush()
}

// advance takes the common case first: a tame body is within the limits of speed, and turns so little that a short series serves.
func advance(k *kernel) {
	k.Live("ID")
	state := k.Record("States", "Slot")
	state.ExpectIf("Distant", 1, true)
	h, fastest := k.Param("Substep"), k.Param("MaxSpin").Min(k.Param("InvSubstep").Times(0.2))
	v, w := loadVec(state, "Velocity"), loadVec(state, "Spin")
	tame := v.dot(v).Less(k.Param("MaxSpeed").Mul(k.Param("MaxSpeed"))).And(w.dot(w).Less(fastest.Mul(fastest)))
	kept := func(v vec) vec { return v.each(tame.And(v.dot(v).Above(leastSquare)).Keep) }
	loadVec(state, "Shift").addScaled(kept(v), h).store(state, "Shift")
	before := loadQuat(state, "Turn")
	slightTurnBy(kept(w).scale(h.Times(0.5))).mul(before).store(state, "Turn")
	state.Flush()

	wild, precessing := tame.Select(k.Const(0), k.Const(1)).Above(0), precesses(k, w)
	k.SkipUnless(wild.Or(precessing))
	w = settle(w, k.Param("MaxSpin"))
	precess(k, precessing, before, w)

	k.SkipUnless(wild)
	state = k.Record("States", "Slot")
	shift, turn := loadVec(state, "Shift"), loadQuat(state, "Turn")
	shift.addScaled(settle(loadVec(state, "Velocity"), k.Param("MaxSpeed")), h).zip(shift, wild.Select).store(state, "Shift")
	turn.choose(precessing.Or(tame), turnBy(w.scale(h.Times(0.5))).mul(turn).renormalize()).store(state, "Turn")
	state.Flush()
}

func endBodies(k *kernel) {
	k.Live("ID")
	state, body := k.Record("States", "Slot"), k.Record("Bodies", "ID")
	body.Expect(2, true)
	v := settle(loadVec(state, "Velocity"), k.Param("MaxSpeed"))
	w := settle(loadVec(state, "Spin"), k.Param("MaxSpin"))
	shift, turn := loadVec(state, "Shift"), loadQuat(state, "Turn")

	before := loadQuat(body, "Rotation")
	turned := turn.v.dot(turn.v).Above(0)
	after := turn.mul(before).normalize()
	q := quat{after.v.zip(before.v, turned.Select), turned.Select(after.w, before.w)}
	r := q.matrix()
	center := loadVec(body, "Center").add(shift)

	chord := turn.v.length().Times(2)
	reach, radius, distance := body.Load("Reach"), body.Load("Radius"), shift.length()
	arc := chord.Mul(reach)
	// Overlap is undone by shifts that leave no velocity, so both count.
	outer := reach.Add(radius)
	motion := distance.Add(chord.Mul(outer)).Times(0.5).
		Max(v.length().Add(w.length().Mul(outer)).Mul(k.Param("Step")))
	rest := motion.Less(k.Param("RestShift")).Keep(body.Load("Rest").Add(k.Param("Step")))

	live := k.Load("ID").Exceeds(0)
	k.StoreBits("Escaped", live.And(escaped(body, center, v.scale(k.Param("Step")), r)))
	k.StoreBits("Fast", live.And(body.Load("SafeShift").Less(distance.Add(arc))))
	jolt := v.sub(loadVec(body, "Velocity")).length().Add(w.sub(loadVec(body, "Spin")).length().Mul(reach))
	k.StoreBits("Jolted", live.And(k.Param("JoltSpeed").Less(jolt)))
	k.StoreBits("Still", live.And(k.Param("SleepTime").Less(rest)))

	center.store(body, "Center")
	q.store(body, "Rotation")
	shift.store(body, "Shift")
	body.Store("Turn", arc)
	v.store(body, "Velocity")
	body.Store("Rest", rest)
	w.store(body, "Spin")
	q.mul(loadQuat(body, "Principal")).matrix().rotateDiagonal(loadVec(body, "InvMoments")).store(body, "InvInertia")
	body.Flush()
}

// leastSquare is that of the least speed that is kept.
const leastSquare = 1e-24

// settle caps a velocity, and zeroes it before damping makes it subnormal and slow.
// It also zeroes one that absurd masses have made overflow, so that no pose does.
func settle(v vec, limit float) vec {
	square := v.dot(v)
	return v.limit(limit).each(square.Above(leastSquare).And(square.Less(square.Const(1e38))).Keep)
}

// sane drops an impulse that has overflowed, so that the next step starts afresh.
func sane(impulse float) float { return impulse.Abs().Less(impulse.Const(1e30)).Keep(impulse) }

// escaped reports whether the shape's bounds have left the fat box, or will in the next step.
func escaped(body memory, center, next vec, r rows) simd.Mask {
	middle := r.mul(loadVec(body, "BoxCenter"))
	half := r.abs().mul(loadVec(body, "BoxHalf"))
	reach, radius := body.Load("Reach"), splat(body.Load("Radius"))
	low := center.add(middle.sub(half).zip(splat(reach.Neg()), float.Max)).sub(radius)
	high := center.add(middle.add(half).zip(splat(reach), float.Min)).add(radius)
	zero := splat(reach.Const(0))
	low, high = low.add(next.zip(zero, float.Min)), high.add(next.zip(zero, float.Max))
	room := low.sub(loadVec(body, "FatMin")).zip(loadVec(body, "FatMax").sub(high), float.Min)
	return room.x.Min(room.y).Min(room.z).Less(reach.Const(0))
}

func spendSlack(k *kernel) {
	k.Live("ID")
	a, b := k.Record("Bodies", "BodyA"), k.Record("Bodies", "BodyB")
	shiftA, turnA := loadVec(a, "Shift"), a.Load("Turn")
	motion := loadVec(b, "Shift").sub(shiftA).length().Add(turnA.Add(b.Load("Turn")))
	slack := k.Load("Slack").Sub(motion)
	k.Store("Slack", slack)
	k.StoreBits("Stale", slack.Less(k.Const(0)).And(k.Load("ID").Exceeds(0)))
}
