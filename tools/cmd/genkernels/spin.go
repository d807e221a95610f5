package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

// halfTurn returns cos x and sin x / x, given x², well enough for x up to 2. It doubles the
// angle of tan(x/4) twice, so that cos² and sin² sum to 1 whatever the error of the series.
func halfTurn(x2 float) (cos, sinc float) {
	one, y2 := x2.Const(1), x2.Times(1.0/16).Min(x2.Const(2))
	ratio := one.Add(y2.Mul(x2.Const(1.0 / 3).Add(y2.Mul(x2.Const(2.0 / 15).Add(y2.Times(0.062))))))
	t2 := x2.Times(1.0 / 16).Mul(ratio.Mul(ratio))
	inverse := one.Div(one.Add(t2))
	c := one.Sub(t2).Mul(inverse)
	return c.Mul(c).Times(2).Sub(one), c.Mul(inverse).Mul(ratio)
}

// smallHalfTurn is halfTurn for x up to 0.5, in half the time.
func smallHalfTurn(x2 float) (cos, sinc float) {
	one := x2.Const(1)
	ratio := one.Add(x2.Times(1.0 / 12).Min(one))
	inverse := one.Div(one.Add(x2.Times(0.25).Mul(ratio.Mul(ratio))))
	return inverse.Times(2).Sub(one), inverse.Mul(ratio)
}

// turnBy is the rotation by twice a vector.
func turnBy(half vec) quat {
	cos, sinc := halfTurn(half.dot(half))
	return quat{half.scale(sinc), cos}
}

// slightTurnBy is turnBy for a vector no longer than 0.1, by Taylor's series.
func slightTurnBy(half vec) quat {
	x2 := half.dot(half)
	series := func(first, second float32) float {
		return x2.Const(1).Add(x2.Mul(x2.Times(second).Add(x2.Const(first))))
	}
	return quat{half.scale(series(-1.0/6, 1.0/120)), series(-1.0/2, 1.0/24)}
}

// preparePrecession readies the bodies whose inertia is uneven.
func preparePrecession(k *kernel) {
	k.SkipUnless(k.Load("Gyroscopic").Above(0))
	body := k.Record("Bodies", "ID")
	loadQuat(body, "Rotation").mul(loadQuat(body, "Principal")).store(k, "Frame")
	moments := loadVec(body, "InvMoments")
	k.Store("Uneven[0]", moments.x.Div(moments.y))
	k.Store("Uneven[1]", moments.z.Div(moments.y))
}

// precesses reports whether a body of uneven inertia spins fast enough for that to matter.
func precesses(k *kernel, spin vec) simd.Mask {
	// Under 2 rad/s, the torques of contacts and joints leave nothing of the effect to be seen.
	held := spin.sub(loadVec(k, "FreeSpin"))
	least := held.dot(held).Above(0).Select(k.Const(4), k.Const(1e-3))
	square := spin.dot(spin)
	return k.Load("Gyroscopic").Above(0).And(least.Less(square)).And(square.Less(k.Const(1e38)))
}

// precess takes a substep of Euler's equations in place of a plain turn from before by spin.
// It splits the energy as McLachlan does, into a turn about the angular momentum and turns about
// two principal axes. That keeps the momentum exactly, and is exact for a wheel, a top or a rod.
func precess(k *kernel, spinning simd.Mask, before quat, spin vec) {
	halfStep := k.Param("Substep").Times(0.5)
	one, first, last := k.Const(1), k.Load("Uneven[0]"), k.Load("Uneven[1]")
	frame := before.mul(loadQuat(k, "Frame")).renormalize()
	l := frame.conjugate().rotate(spin) // the momentum, over the middle moment of inertia
	l.x, l.z = l.x.Div(first), l.z.Div(last)
	momentum := frame.rotate(l)

	// about turns the frame, and the momentum as the frame sees it. The other axes follow in cyclic order.
	about := func(turn func(float) (float, float), half float, axis, next, after, lNext, lAfter *float) {
		cos, sinc := turn(half.Mul(half))
		sin := half.Mul(sinc)
		mix := func(a, b *float, cos, sin float) { *a, *b = a.Mul(cos).Add(b.Mul(sin)), b.Mul(cos).Sub(a.Mul(sin)) }
		mix(axis, &frame.w, cos, sin)
		mix(next, after, cos, sin)
		mix(lNext, lAfter, one.Sub(sin.Mul(sin).Times(2)), sin.Mul(cos).Times(2))
	}
	aboutLast := func() {
		about(smallHalfTurn, l.z.Mul(last.Sub(one)).Mul(halfStep).Times(0.5), &frame.v.z, &frame.v.x, &frame.v.y, &l.x, &l.y)
	}
	aboutLast()
	about(halfTurn, l.x.Mul(first.Sub(one)).Mul(halfStep), &frame.v.x, &frame.v.y, &frame.v.z, &l.y, &l.z)
	aboutLast()
	frame = turnBy(momentum.scale(halfStep)).mul(frame).renormalize()

	change := frame.rotate(vec{l.x.Mul(first), l.y, l.z.Mul(last)}).sub(spin)
	turn := frame.mul(loadQuat(k, "Frame").conjugate())
	// The change is no constraint's, so the next warm start must not repeat it.
	free := loadVec(k, "FreeSpin")
	free.add(change).zip(free, spinning.Select).store(k, "FreeSpin")
	state := k.Record("States", "Slot")
	w, plain := loadVec(state, "Spin"), loadQuat(state, "Turn")
	w.add(change).zip(w, spinning.Select).store(state, "Spin")
	turn.choose(spinning, plain).store(state, "Turn")
	state.Flush()
}

// A joint carries the torque that keeps a spinning body on its axis, so the inertia that it
// works with must turn with the body from substep to substep.

// whirls reports whether a body's inertia turns far in one step.
func whirls(k *kernel, body memory) simd.Mask {
	return body.Load("Gyroscopic").Above(0).And(loadVec(body, "Spin").length().Mul(k.Param("Step")).Above(0.05))
}

// noteWhirling ends the preparing of a block of joints.
func noteWhirling(k *kernel) {
	either := whirls(k, k.Record("Bodies", "BodyA")).Or(whirls(k, k.Record("Bodies", "BodyB")))
	k.Store("Whirling", either.Keep(k.Const(1)))
	k.SkipUnless(either)
	splat(k.Const(0)).store(k, "Slip[0]")
	splat(k.Const(0)).store(k, "Slip[1]")
}

// turnInertias brings a joint's inertias up to date, and notes the spin that a warm start will
// lack for that. Moment gives the joint's accumulated moment about each side.
func turnInertias(moment func(k *kernel, side int) vec) func(*kernel) {
	return func(k *kernel) {
		k.Live("ID")
		k.SkipUnless(k.Load("Whirling").Above(0))
		for i, side := range []string{"A", "B"} {
			body, path := k.Record("Bodies", "Body"+side), side+".InvInertia."
			turns := whirls(k, body).And(k.Load("Whirling").Above(0))
			turned := loadQuat(k.Record("States", side+".Read"), "Turn").matrix().rotate(loadSym(body, "InvInertia"))
			old := loadSym(k, path)
			turned = sym{turned.diag.zip(old.diag, turns.Select), turned.off.zip(old.off, turns.Select)}
			sym{turned.diag.sub(old.diag), turned.off.sub(old.off)}.mul(moment(k, i)).store(k, at("Slip", i))
			turned.store(k, path)
		}
	}
}

// mendWarmStart adds the spin that turnInertias noted.
func mendWarmStart(k *kernel) {
	k.Live("ID")
	whirling := k.Load("Whirling").Above(0)
	k.SkipUnless(whirling)
	for i, side := range []string{"A", "B"} {
		read, write := k.Record("States", side+".Read"), k.Record("States", side+".Write")
		w := loadVec(read, "Spin")
		w.addScaled(loadVec(k, at("Slip", i)), k.Const(float32(2*i-1))).zip(w, whirling.Select).store(write, "Spin")
		write.Flush()
	}
}
