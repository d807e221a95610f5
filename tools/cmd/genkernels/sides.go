package main

// motion is the velocities, or the displacements, of both bodies of a constraint.
type motion struct{ vA, wA, vB, wB vec }

func gatherMotion(k *kernel, linear, angular string) motion {
	a, b := k.Record("States", "A.Read"), k.Record("States", "B.Read")
	return motion{loadVec(a, linear), loadVec(a, angular), loadVec(b, linear), loadVec(b, angular)}
}

// relative is the motion of B past A, at the ends of the arms.
func (m motion) relative(armA, armB vec) (linear, angular vec) {
	atA := m.vA.add(m.wA.cross(armA))
	return m.vB.add(m.wB.cross(armB)).sub(atA), m.wB.sub(m.wA)
}

// applyImpulse adds an impulse and its moment about B to B, takes them and the
// moment about A from A, and writes both bodies back.
func (m motion) applyImpulse(k *kernel, impulse vec, momentA, momentB func() vec) {
	a := k.Record("States", "A.Write")
	m.vA.sub(impulse.mul(loadVec(k, "A.InvMass"))).store(a, "Velocity")
	m.wA.sub(loadSym(k, "A.InvInertia.").mul(momentA())).store(a, "Spin")
	a.Flush()
	a.ExpectIf("Distant", 1, true)
	b := k.Record("States", "B.Write")
	m.vB.add(impulse.mul(loadVec(k, "B.InvMass"))).store(b, "Velocity")
	m.wB.add(loadSym(k, "B.InvInertia.").mul(momentB())).store(b, "Spin")
	b.Flush()
	b.ExpectIf("Distant", 1, true)
}

// prepareSides copies what constraints need of their bodies into the block.
func prepareSides(k *kernel, constraint memory) {
	k.Store("BodyA", constraint.Load("BodyA"))
	k.Store("BodyB", constraint.Load("BodyB"))
	for _, side := range []string{"A", "B"} {
		body := k.Record("Bodies", "Body"+side)
		loadVec(body, "InvMass").store(k, side+".InvMass")
		k.Store(side+".Read", body.Load("Read"))
		loadVec(body, "InvInertiaDiag").store(k, side+".InvInertia.Diag")
		k.Store(side+".Write", body.Load("Write"))
		loadVec(body, "InvInertiaOff").store(k, side+".InvInertia.Off")
	}
}
