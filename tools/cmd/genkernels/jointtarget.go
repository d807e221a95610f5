package main

// A target pulls B's frame the shortest way to a rotation, with one implicit spring in three dimensions.
// For an inertia I, its impulse in a substep is -I (Drag u + Stiffness Miss), where u is the spin that it leaves.

// stiffest is the most that a target's angular frequency times the substep may be, for the inertia that its joint feels.
// In a chain, an impulse settles over several substeps, and beyond 1 it comes so late that it feeds the swing.
const stiffest = 0.785

func (k jointKernel) prepareTarget(extra memory) {
	h, omega := k.Param("Substep"), extra.Load("Omega").Min(k.Param("InvSubstep").Times(stiffest))
	loadQuat(extra, "Target").store(k, "Target")
	k.Store("Stiffness", h.Mul(omega).Mul(omega))
	k.Store("Drag", h.Mul(omega).Mul(extra.Load("Damping").Times(2).Add(h.Mul(omega))))
	k.Store("InvLoad", extra.Load("Load").Inverse())
	k.Store("MaxPull", extra.Load("MaxTorque").Mul(h))
}

// measureMiss stores the rotation vector from the target to q, in A's frame.
func (k jointKernel) measureMiss(q quat) {
	miss := q.mul(loadQuat(k, "Target").conjugate())
	sine := miss.v.length()
	miss.v.scale(angle(sine, miss.w.Abs()).Times(2).Mul(miss.w.Sign()).Mul(sine.Inverse())).store(k, "Miss")
}

// turning is the inverse inertia that the joint feels while its anchors are held together.
func (k jointKernel) turning() sym {
	entry := func(i, j int) float { return k.Load(at("Swept", packed(i, j))) }
	return sym{
		vec{entry(twistX, twistX), entry(swingY, swingY), entry(swingZ, swingZ)},
		vec{entry(twistX, swingY), entry(twistX, swingZ), entry(swingY, swingZ)},
	}
}

// measurePull stores the inverse of 1/I + Drag K. Without a load, 1/I is K. With one, it is at least what stiffest allows.
func (k jointKernel) measurePull() {
	invLoad, felt, one := k.Load("InvLoad"), k.turning(), k.Const(1)
	least := felt.scale(invLoad.Above(0).Select(k.Load("Stiffness").Mul(k.Param("Substep")).Times(1/(stiffest*stiffest)), one))
	binding := least.trace().Div(invLoad.Max(k.Const(1e-20))).Sub(one).Max(k.Const(0)).Min(one)
	drag := felt.scale(k.Load("Drag"))
	sym{least.diag.zip(splat(invLoad), float.Max).add(drag.diag), drag.off.addScaled(least.off, binding)}.inverse().store(k, "PullMass.")
}

func (p *jointPass) pull() {
	k, old := p.k, loadVec(p.k, "Pull")
	unpulled := vec{p.u[twistX], p.u[swingY], p.u[swingZ]}.sub(k.turning().mul(old))
	lack := unpulled.scale(k.Load("Drag").Neg()).addScaled(loadVec(k, "Miss"), k.Load("Stiffness").Neg())
	next := loadSym(k, "PullMass.").mul(lack).limit(k.Load("MaxPull"))
	next.store(k, "Pull")
	for i, change := range next.sub(old).parts() {
		p.push(direction{{freedom: firstAngle + i}}, change)
	}
}
