package main

func (k jointKernel) prepare() {
	k.Live("ID")
	r, h := k.records(), k.Param("Substep")
	for _, f := range k.holdable {
		if !k.alwaysHolds(f) {
			k.Store(at("Held", f), r.joint.Load(at("Held", f)))
		}
	}
	carry := func(wanted bool, path string) {
		if wanted {
			k.Store(path, r.joint.Load(path))
		}
	}
	carry(k.sixAxis, "Pinned")
	carry(k.radial, "Radial")
	carry(k.radial, "Length")
	carry(k.cone, "Cone")
	carry(true, "Middle")
	k.eachImpulse(r, func(record memory, path string) { k.Store(path, record.Load(path).Mul(k.Param("WarmScale"))) })
	for _, f := range k.driven {
		if k.limits(f) {
			for _, field := range []string{"Min", "Max", "Speed", "Target"} {
				k.Store(drive(f, field), r.of(f).Load(drive(f, field)))
			}
		}
		k.Store(drive(f, "MaxImpulse"), r.of(f).Load(drive(f, "MaxForce")).Mul(h))
	}
	if k.target {
		k.prepareTarget(r.extra)
	}
	frames := prepareLink(k.kernel, r.joint)
	k.prepareGive(r.joint)
	for i := range frames {
		frames[i] = frames[i].mul(loadQuat(r.joint, at("Frames", i)))
		frames[i].store(k, at("Frames", i))
	}
	if k.measure(startPose(k.kernel), frames); !k.target {
		k.prepareSprings(r)
	}
	noteWhirling(k.kernel)
}

// prepareGive stiffens the joint of a tip, such as a forearm, which is light and so would be levered open under a heap.
// A chain whose every joint were as stiff would shake itself apart, and so might one that a heavy tip pulls taut.
func (k jointKernel) prepareGive(joint memory) {
	const tipGive = 0.35
	light := func(side int) float { return loadVec(k, "AB"[side:side+1]+".InvMass").dot(splat(k.Const(1))) }
	isTip := func(side int) float {
		return light(side).Times(2).Mul(joint.Load(at("Tips", side))).Sub(light(1 - side))
	}
	give := k.Param("Joint.ImpulseScale")
	k.Store("Give", isTip(0).Max(isTip(1)).Above(0).Select(give.Times(tipGive), give))
}

func jointMoment(k *kernel, side int) vec { return loadVec(k, at("Applied", 1+side)) }

// prepareSprings follows wide.NewSoftness. A spring that is tuned for a load is
// stiffer, and damped more, by the ratio of that to the mass which the joint feels.
func (k jointKernel) prepareSprings(r jointRecords) {
	h, one := k.Param("Substep"), k.Const(1)
	for _, f := range k.driven {
		record := r.of(f)
		omega, load := record.Load(drive(f, "Omega")), record.Load(drive(f, "Load"))
		ratio := load.Mul(k.Load(at("Swept", packed(f, f)))).Min(k.Const(1e9)).Max(k.Const(0))
		turn := h.Mul(omega).Mul(load.Above(0).Select(ratio, one))
		b := turn.Mul(record.Load(drive(f, "Damping")).Times(2).Add(h.Mul(omega)))
		scale := one.Div(one.Add(b))
		k.Store(drive(f, "BiasRate"), turn.Mul(omega).Mul(scale))
		k.Store(drive(f, "MassScale"), b.Mul(scale))
		k.Store(drive(f, "ImpulseScale"), scale)
	}
}

// accumulated is the whole impulse in each freedom.
func (k jointKernel) accumulated() (p six) {
	for _, f := range k.holdable {
		p[f] = k.Load(at("Hold", f))
	}
	for _, f := range k.driven {
		sum := k.Load(drive(f, "Motor"))
		if !k.target {
			sum = sum.Add(k.Load(drive(f, "Spring")))
		}
		if k.limits(f) {
			sum = sum.Add(k.Load(drive(f, "Lower")).Sub(k.Load(drive(f, "Upper"))))
		}
		k.along(f).addTo(&p, sum)
	}
	if k.cone {
		k.intoCone().addTo(&p, k.Load("Swing"))
	}
	if k.target {
		for i, part := range loadVec(k, "Pull").parts() {
			p[firstAngle+i] = p[firstAngle+i].Add(part)
		}
	}
	return p
}

func (k jointKernel) warm() {
	k.Live("ID")
	w := k.wrenchOf(k.accumulated())
	for i := range w {
		w[i].store(k, at("Applied", i))
	}
	w.apply(k.kernel, gatherMotion(k.kernel, "Velocity", "Spin"))
}

func (k jointKernel) solve() {
	k.Live("ID")
	// The warm start repeated impulses along axes that have since turned.
	lag := k.wrenchOf(k.accumulated())
	for i, whole := range lag {
		lag[i] = whole.sub(loadVec(k, at("Applied", i)))
		whole.store(k, at("Applied", i))
	}
	m := gatherMotion(k.kernel, "Velocity", "Spin")
	m.vA, m.vB = m.vA.sub(lag[0].mul(loadVec(k, "A.InvMass"))), m.vB.add(lag[0].mul(loadVec(k, "B.InvMass")))
	m.wA, m.wB = m.wA.sub(loadSym(k, "A.InvInertia.").mul(lag[1])), m.wB.add(loadSym(k, "B.InvInertia.").mul(lag[2]))
	(&jointPass{k: k, soft: true}).run(m)
}

func (k jointKernel) relax() {
	k.Live("ID")
	p := currentPose(k.kernel)
	k.measure(p, [2]quat{p.turns[0].mul(loadQuat(k, "Frames[0]")), p.turns[1].mul(loadQuat(k, "Frames[1]"))})
	(&jointPass{k: k}).run(gatherMotion(k.kernel, "Velocity", "Spin"))
}

// jointPass is one visit to a joint. The held freedoms are solved together, and
// each impulse in another brings the reaction in them with it.
type jointPass struct {
	k     jointKernel
	soft  bool
	u     six
	drive six // what this pass adds in the driven freedoms
}

func (p *jointPass) run(m motion) {
	k := p.k
	p.u = k.speeds(m)
	hold := p.hold()
	for _, f := range k.driven {
		for _, j := range k.holdable {
			p.u[f] = p.u[f].Add(k.Load(at("K", packed(f, j))).Mul(hold[j]))
		}
	}
	if p.soft && k.target {
		p.pull()
	}
	for _, f := range k.driven {
		if p.soft && !k.target {
			p.spring(f)
		}
		p.motor(f)
	}
	p.limit()

	for _, i := range k.holdable {
		for _, f := range k.driven {
			hold[i] = hold[i].Sub(k.Load(at("Swept", packed(i, f))).Mul(p.drive[f]))
		}
		hold[i] = k.ifHeld(i, hold[i])
		k.Store(at("Hold", i), k.Load(at("Hold", i)).Add(hold[i]))
	}
	for _, f := range k.driven {
		hold[f] = plus(hold[f], p.drive[f])
	}
	w := k.wrenchOf(hold)
	for i := range w {
		loadVec(k, at("Applied", i)).add(w[i]).store(k, at("Applied", i))
	}
	w.apply(k.kernel, m)
}

// hold returns the impulses that stop the held freedoms.
func (p *jointPass) hold() (hold six) {
	k, lack := p.k, p.u
	for _, i := range k.holdable {
		if p.soft {
			position := k.Load(at("Position", i))
			if i == travel && k.radial {
				position = position.Sub(k.Load("Length"))
			}
			if k.folds(i) {
				position = position.Min(k.mostTwist()).Max(k.mostTwist().Neg())
			}
			// Only if the two shares sum to 1 is the result the same whatever the warm start was.
			rate := k.Param("Joint.BiasRate").Div(k.Param("Joint.MassScale"))
			lack[i] = lack[i].Add(position.Mul(rate)).Mul(k.Const(1).Sub(p.give()))
		}
		lack[i] = k.ifHeld(i, lack[i])
	}
	for _, i := range k.holdable {
		for _, j := range k.holdable {
			hold[i] = plus(hold[i], k.Load(at("Swept", packed(i, j))).Mul(lack[j]))
		}
		if p.soft {
			hold[i] = hold[i].Sub(k.Load(at("Hold", i)).Mul(p.give()))
		}
		hold[i] = k.ifHeld(i, hold[i])
	}
	return hold
}

// folds reports whether a freedom is a twist whose swing may be wide.
func (k jointKernel) folds(f int) bool { return f == twistX && (k.cone || k.sixAxis) }

// mostTwist is the most error of twist that is corrected at once. As B folds back on A,
// the twist's axis grows and swings round, and would leave a brisk correction behind as spin.
func (k jointKernel) mostTwist() float {
	axis := k.axis(twistX)
	if k.target {
		axis = loadVec(k, "TwistAxis")
	}
	return k.Const(0.3).Div(axis.dot(axis).Max(k.Const(1)))
}

// give is the share of its impulses that a soft joint lets go. Softness follows
// the mass felt at the anchor, which for a small body on a long arm is next to
// none while it may turn, and would leave it dangling when a motor or limit holds it.
func (p *jointPass) give() float {
	k := p.k
	felt := k.Load(at("K", packed(0, 0))).Add(k.Load(at("K", packed(1, 1)))).Add(k.Load(at("K", packed(2, 2))))
	whole := loadVec(k, "A.InvMass").add(loadVec(k, "B.InvMass")).dot(splat(k.Const(10)))
	return k.Load("Give").Mul(whole.Mul(felt.Inverse()).Max(k.Const(1e-3)).Min(k.Const(1)))
}

// push adds an impulse among the driven freedoms.
func (p *jointPass) push(d direction, amount float) {
	d.addTo(&p.drive, amount)
	for _, t := range d {
		for _, g := range p.k.driven {
			p.u[g] = p.u[g].Add(p.k.Load(at("Swept", packed(t.freedom, g))).Mul(t.times(amount)))
		}
	}
}

// accumulate stores an accumulated impulse, and returns how it changed.
func (p *jointPass) accumulate(path string, next float) float {
	change := next.Sub(p.k.Load(path))
	p.k.Store(path, next)
	return change
}

func (p *jointPass) spring(f int) {
	field := func(name string) float { return p.k.Load(drive(f, name)) }
	stretch := p.k.Load(at("Position", f))
	if p.k.limits(f) {
		stretch = stretch.Sub(field("Target"))
	}
	lack := p.u[f].Mul(field("MassScale")).Add(stretch.Mul(field("BiasRate")))
	next := field("Spring").Sub(field("Spring").Mul(field("ImpulseScale"))).Sub(field("Mass").Mul(lack))
	p.push(p.k.along(f), p.accumulate(drive(f, "Spring"), next))
}

func (p *jointPass) motor(f int) {
	field := func(name string) float { return p.k.Load(drive(f, name)) }
	excess := p.k.along(f).dot(p.u)
	if p.k.limits(f) {
		// It stops at a limit, which is soft and would give way to a strong motor.
		room := func(end string) float {
			return field(end).Sub(p.k.Load(at("Position", f))).Mul(p.k.Param("InvSubstep"))
		}
		excess = excess.Sub(field("Speed").Min(room("Max").Max(p.k.Const(0))).Max(room("Min").Min(p.k.Const(0))))
	}
	next := field("Motor").Sub(field("Mass").Mul(excess))
	p.push(p.k.along(f), p.accumulate(drive(f, "Motor"), next.Min(field("MaxImpulse")).Max(field("MaxImpulse").Neg())))
}

func (p *jointPass) limit() {
	k := p.k
	for _, f := range k.limited {
		d, position, mass := k.along(f), k.Load(at("Position", f)), k.Load(drive(f, "Mass"))
		lower, upper := position.Sub(k.Load(drive(f, "Min"))), k.Load(drive(f, "Max")).Sub(position)
		if p.soft && k.folds(f) {
			lower, upper = lower.Max(k.mostTwist().Neg()), upper.Max(k.mostTwist().Neg())
		}
		p.push(d, p.stop(drive(f, "Lower"), lower, d.dot(p.u), mass))
		p.push(d, p.stop(drive(f, "Upper"), upper, d.dot(p.u).Neg(), mass).Neg())
	}
	if k.cone {
		d := k.intoCone()
		p.push(d, p.stop("Swing", k.Load("Cone").Sub(k.Load("SwingAngle")), d.dot(p.u), k.Load("SwingMass")))
	}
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

func (k jointKernel) store() {
	k.Live("ID")
	r := k.records()
	force, torque := k.inWorld(k.accumulated())
	k.StoreBits("Broken", exceeds(k.kernel, force, r.joint.Load("BreakForce")).Or(exceeds(k.kernel, torque, r.joint.Load("BreakTorque"))))
	force.each(sane).store(r.joint, "Force")
	torque.each(sane).store(r.joint, "Torque")
	r.joint.Store("Middle", r.joint.Load("Counting").Above(0).Select(sane(k.Load(at("Position", twistX))), k.Load("Middle")))
	k.eachImpulse(r, func(record memory, path string) { record.Store(path, sane(k.Load(path))) })
	if r.joint.Flush(); k.target || k.sixAxis {
		r.extra.Flush()
	}
}
