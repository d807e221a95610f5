package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

func jointKernels(l *simd.Layout) []*kernel {
	return []*kernel{
		simd.Define(l, "PrepareJoints", "JointBlock", "fills blocks from their joints and bodies.", prepareJoints),
		simd.Define(l, "WarmJoints", "JointBlock", "applies the impulses of the last step.", warmJoints),
		simd.Define(l, "SolveJoints", "JointBlock", "holds, limits and drives the freedoms, softly.", solveJoints),
		simd.Define(l, "TurnJoints", "JointBlock", "turns the inertias of bodies that spin fast.", turnInertias(jointMoment)),
		simd.Define(l, "MendJoints", "JointBlock", "mends the warm start for that.", mendWarmStart),
		simd.Define(l, "RelaxJoints", "JointBlock", "measures the freedoms, and takes away the speed that correcting left.", relaxJoints),
		simd.Define(l, "StoreJoints", "JointBlock", "writes the impulses back, and flags the joints that broke.", storeJoints),
	}
}

// jointImpulses names what a joint and its block both accumulate.
func jointImpulses() []string {
	var paths []string
	for i := range freedoms {
		paths = append(paths, at("Hold", i))
	}
	paths = append(paths, "Swing")
	for i := range driven {
		paths = append(paths, drive(i, "Lower"), drive(i, "Upper"), drive(i, "Motor"), drive(i, "Spring"))
	}
	return paths
}

func prepareJoints(k *kernel) {
	k.Live("ID")
	joint, h := k.Record("Joints", "ID"), k.Param("Substep")
	loadSix(joint, "Held").store(k, "Held")
	for _, path := range []string{"Pinned", "Radial", "Cone", "Length", "Middle"} {
		k.Store(path, joint.Load(path))
	}
	for _, path := range jointImpulses() {
		k.Store(path, joint.Load(path).Mul(k.Param("WarmScale")))
	}
	for i := range driven {
		for _, field := range []string{"Min", "Max", "Speed", "Target"} {
			k.Store(drive(i, field), joint.Load(drive(i, field)))
		}
		k.Store(drive(i, "MaxImpulse"), joint.Load(drive(i, "MaxForce")).Mul(h))
	}
	frames := prepareLink(k, joint)
	for i := range frames {
		frames[i] = frames[i].mul(loadQuat(joint, at("Frames", i)))
		frames[i].store(k, at("Frames", i))
	}
	measureJoint(k, startPose(k), frames)
	prepareSprings(k, joint)
	noteWhirling(k)
}

func jointMoment(k *kernel, side int) vec { return loadVec(k, at("Applied", 1+side)) }

// prepareSprings follows wide.NewSoftness. A spring that is tuned for a load is
// stiffer, and damped more, by the ratio of that to the mass which the joint feels.
func prepareSprings(k *kernel, joint memory) {
	h, one := k.Param("Substep"), k.Const(1)
	for i, f := range driven {
		omega, load := joint.Load(drive(i, "Omega")), joint.Load(drive(i, "Load"))
		ratio := load.Mul(k.Load(at("Swept", packed(f, f)))).Min(k.Const(1e9)).Max(k.Const(0))
		turn := h.Mul(omega).Mul(load.Above(0).Select(ratio, one))
		b := turn.Mul(joint.Load(drive(i, "Damping")).Times(2).Add(h.Mul(omega)))
		scale := one.Div(one.Add(b))
		k.Store(drive(i, "BiasRate"), turn.Mul(omega).Mul(scale))
		k.Store(drive(i, "MassScale"), b.Mul(scale))
		k.Store(drive(i, "ImpulseScale"), scale)
	}
}

// accumulated is the whole impulse in each freedom.
func accumulated(k *kernel) six {
	p := loadSix(k, "Hold")
	for i, f := range driven {
		p[f] = p[f].Add(k.Load(drive(i, "Motor")).Add(k.Load(drive(i, "Spring"))))
		if f < swingY {
			p[f] = p[f].Add(k.Load(drive(i, "Lower")).Sub(k.Load(drive(i, "Upper"))))
		} else {
			p[f] = p[f].Sub(k.Load("Swing").Mul(k.Load(at("SwingAxis", f-swingY))))
		}
	}
	return p
}

func warmJoints(k *kernel) {
	k.Live("ID")
	w := wrenchOf(k, accumulated(k))
	for i := range w {
		w[i].store(k, at("Applied", i))
	}
	w.apply(k, gatherMotion(k, "Velocity", "Spin"))
}

func solveJoints(k *kernel) {
	k.Live("ID")
	// The warm start repeated impulses along axes that have since turned.
	lag := wrenchOf(k, accumulated(k))
	for i, whole := range lag {
		lag[i] = whole.sub(loadVec(k, at("Applied", i)))
		whole.store(k, at("Applied", i))
	}
	m := gatherMotion(k, "Velocity", "Spin")
	m.vA, m.vB = m.vA.sub(lag[0].mul(loadVec(k, "A.InvMass"))), m.vB.add(lag[0].mul(loadVec(k, "B.InvMass")))
	m.wA, m.wB = m.wA.sub(loadSym(k, "A.InvInertia.").mul(lag[1])), m.wB.add(loadSym(k, "B.InvInertia.").mul(lag[2]))
	(&jointPass{k: k, soft: true}).run(m)
}

func relaxJoints(k *kernel) {
	k.Live("ID")
	p := currentPose(k)
	measureJoint(k, p, [2]quat{p.turns[0].mul(loadQuat(k, "Frames[0]")), p.turns[1].mul(loadQuat(k, "Frames[1]"))})
	(&jointPass{k: k}).run(gatherMotion(k, "Velocity", "Spin"))
}

// jointPass is one visit to a joint. The held freedoms are solved together, and
// each impulse in another brings the reaction in them with it.
type jointPass struct {
	k     *kernel
	soft  bool
	u     six
	drive six // what this pass adds in the driven freedoms
}

func (p *jointPass) run(m motion) {
	k := p.k
	p.u = jointSpeeds(k, m)
	hold := p.hold()
	for _, f := range driven {
		p.drive[f] = k.Const(0)
		for j, amount := range hold {
			p.u[f] = p.u[f].Add(k.Load(at("K", packed(f, j))).Mul(amount))
		}
	}
	for i, f := range driven {
		if p.soft {
			p.spring(i, f)
		}
		p.motor(i, f)
	}
	for i, f := range driven[:2] {
		position, mass := k.Load(at("Position", f)), k.Load(drive(i, "Mass"))
		p.push(f, p.stop(drive(i, "Lower"), position.Sub(k.Load(drive(i, "Min"))), p.u[f], mass))
		p.push(f, p.stop(drive(i, "Upper"), k.Load(drive(i, "Max")).Sub(position), p.u[f].Neg(), mass).Neg())
	}
	y, z := k.Load("SwingAxis[0]").Neg(), k.Load("SwingAxis[1]").Neg()
	swing := p.stop("Swing", k.Load("Cone").Sub(k.Load("SwingAngle")), y.Mul(p.u[swingY]).Add(z.Mul(p.u[swingZ])), k.Load("SwingMass"))
	p.push(swingY, swing.Mul(y))
	p.push(swingZ, swing.Mul(z))

	for i := range hold {
		for _, f := range driven {
			hold[i] = hold[i].Sub(k.Load(at("Swept", packed(i, f))).Mul(p.drive[f]))
		}
		hold[i] = hold[i].Mul(k.Load(at("Held", i)))
		k.Store(at("Hold", i), k.Load(at("Hold", i)).Add(hold[i]))
	}
	for _, f := range driven {
		hold[f] = hold[f].Add(p.drive[f])
	}
	w := wrenchOf(k, hold)
	for i := range w {
		loadVec(k, at("Applied", i)).add(w[i]).store(k, at("Applied", i))
	}
	w.apply(k, m)
}

// hold returns the impulses that stop the held freedoms.
func (p *jointPass) hold() (hold six) {
	k, lack := p.k, p.u
	for i := range lack {
		if p.soft {
			position := k.Load(at("Position", i))
			if i == travel {
				position = position.Sub(k.Load("Length"))
			}
			lack[i] = lack[i].Mul(k.Param("Joint.MassScale")).Add(position.Mul(k.Param("Joint.BiasRate")))
		}
		lack[i] = lack[i].Mul(k.Load(at("Held", i)))
	}
	for i := range hold {
		hold[i] = k.Load(at("Swept", packed(i, 0))).Mul(lack[0])
		for j := 1; j < freedoms; j++ {
			hold[i] = hold[i].Add(k.Load(at("Swept", packed(i, j))).Mul(lack[j]))
		}
		if p.soft {
			hold[i] = hold[i].Sub(k.Load(at("Hold", i)).Mul(p.give()))
		}
		hold[i] = hold[i].Mul(k.Load(at("Held", i)))
	}
	return hold
}

// give is the share of its impulses that a soft joint lets go. Softness follows
// the mass felt at the anchor, which for a small body on a long arm is next to
// none while it may turn, and would leave it dangling when a motor or limit holds it.
func (p *jointPass) give() float {
	k := p.k
	felt := k.Load(at("K", packed(0, 0))).Add(k.Load(at("K", packed(1, 1)))).Add(k.Load(at("K", packed(2, 2))))
	whole := loadVec(k, "A.InvMass").add(loadVec(k, "B.InvMass")).dot(splat(k.Const(10)))
	return k.Param("Joint.ImpulseScale").Mul(whole.Mul(felt.Inverse()).Max(k.Const(1e-3)).Min(k.Const(1)))
}

// push adds an impulse in a driven freedom.
func (p *jointPass) push(f int, amount float) {
	p.drive[f] = p.drive[f].Add(amount)
	for _, g := range driven {
		p.u[g] = p.u[g].Add(p.k.Load(at("Swept", packed(f, g))).Mul(amount))
	}
}

// accumulate stores an accumulated impulse, and returns how it changed.
func (p *jointPass) accumulate(path string, next float) float {
	change := next.Sub(p.k.Load(path))
	p.k.Store(path, next)
	return change
}

func (p *jointPass) spring(i, f int) {
	field := func(name string) float { return p.k.Load(drive(i, name)) }
	stretch := p.k.Load(at("Position", f)).Sub(field("Target"))
	lack := p.u[f].Mul(field("MassScale")).Add(stretch.Mul(field("BiasRate")))
	next := field("Spring").Sub(field("Spring").Mul(field("ImpulseScale"))).Sub(field("Mass").Mul(lack))
	p.push(f, p.accumulate(drive(i, "Spring"), next))
}

func (p *jointPass) motor(i, f int) {
	field := func(name string) float { return p.k.Load(drive(i, name)) }
	// It stops at a limit, which is soft and would give way to a strong motor.
	room := func(end string) float {
		return field(end).Sub(p.k.Load(at("Position", f))).Mul(p.k.Param("InvSubstep"))
	}
	speed := field("Speed").Min(room("Max").Max(p.k.Const(0))).Max(room("Min").Min(p.k.Const(0)))
	next := field("Motor").Add(field("Mass").Mul(speed.Sub(p.u[f])))
	p.push(f, p.accumulate(drive(i, "Motor"), next.Min(field("MaxImpulse")).Max(field("MaxImpulse").Neg())))
}

// stop keeps a gap, which opens at speed, from falling below 0.
func (p *jointPass) stop(path string, gap, speed, mass float) float {
	k, old := p.k, p.k.Load(path)
	lack := speed.Add(gap.Max(k.Const(0)).Mul(k.Param("InvSubstep")))
	if p.soft {
		apart := gap.Above(0)
		lack = apart.Select(lack, speed.Mul(k.Param("Joint.MassScale")).Add(gap.Mul(k.Param("Joint.BiasRate"))))
		old = apart.Select(old, old.Sub(old.Mul(k.Param("Joint.ImpulseScale"))))
	}
	return p.accumulate(path, old.Sub(mass.Mul(lack)).Max(k.Const(0)))
}

func storeJoints(k *kernel) {
	k.Live("ID")
	joint := k.Record("Joints", "ID")
	force, torque := inWorld(k, accumulated(k))
	k.StoreBits("Broken", exceeds(k, force, joint.Load("BreakForce")).Or(exceeds(k, torque, joint.Load("BreakTorque"))))
	force.each(sane).store(joint, "Force")
	torque.each(sane).store(joint, "Torque")
	joint.Store("Middle", joint.Load("Counting").Above(0).Select(sane(k.Load(at("Position", firstAngle))), k.Load("Middle")))
	for _, path := range jointImpulses() {
		joint.Store(path, sane(k.Load(path)))
	}
	joint.Flush()
}
