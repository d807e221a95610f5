package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

func contactKernels(l *simd.Layout) []*kernel {
	var kernels []*kernel
	for _, c := range []class{
		{name: "Points", block: "PointBlock", points: 1},
		{name: "Faces", block: "FaceBlock", points: 4},
		{name: "Rollers", block: "FaceBlock", points: 4, rolling: true},
	} {
		kernels = append(kernels,
			simd.Define(l, "Prepare"+c.name, c.block, "fills blocks from their manifolds and bodies.", c.prepare),
			simd.Define(l, "Warm"+c.name, c.block, "applies the impulses of the last step.", c.warm),
			simd.Define(l, "Relax"+c.name, c.block, "measures the gaps, takes away the speed that pushing left, and applies friction.", c.relax),
			simd.Define(l, "Store"+c.name, c.block, "writes impulses and gaps back to the manifolds.", c.store),
		)
		if !c.rolling {
			kernels = append(kernels, simd.Define(l, "Solve"+c.name, c.block, "pushes overlapping bodies apart, softly.", c.solve))
		}
	}
	belts := class{points: 4, rolling: true, belt: true}
	return append(kernels, simd.Define(l, "RelaxBelts", "FaceBlock", "is RelaxRollers for surfaces that run.", belts.relax))
}

func (c class) warm(k *kernel) {
	k.Live("ID")
	var p impulses
	for i := range c.points {
		c.addAtPoint(k, &p, i, k.Load(point(i, "Push")))
	}
	p.add(slideU, k.Load("Slide[0]"))
	p.add(slideV, k.Load("Slide[1]"))
	if c.wide() {
		p.add(twist, k.Load("Twist"))
	}
	if c.rolling {
		p.add(tiltX, k.Load("Roll[0]"))
		p.add(tiltY, k.Load("Roll[1]"))
	}
	p.apply(k, gatherMotion(k, "Velocity", "Spin"))
}

func (c class) solve(k *kernel) {
	k.Live("ID")
	m := gatherMotion(k, "Velocity", "Spin")
	u := speeds(k, m)
	dynamic := k.Load("A.Write").Exceeds(0).And(k.Load("B.Write").Exceeds(0))
	soft := func(field string) float {
		return dynamic.Select(k.Param("Contact."+field), k.Param("StaticContact."+field))
	}
	p := c.sweepPoints(k, u, func(i int, push, speed float) float {
		gap, mass := k.Load(point(i, "Gap")), k.Load(point(i, "Mass"))
		apart := gap.Above(0)
		bias := apart.Select(gap.Mul(k.Param("InvSubstep")), gap.Mul(soft("BiasRate")).Max(k.Param("MaxPush").Neg()))
		kept := apart.Select(push, push.Sub(push.Mul(soft("ImpulseScale")))).Sub(mass.Mul(bias))
		mass = apart.Select(mass, mass.Mul(soft("MassScale")))
		return kept.Sub(mass.Mul(speed))
	})
	p.apply(k, m)
}

func (c class) relax(k *kernel) {
	k.Live("ID")
	moved := gatherMotion(k, "Shift", "Turn")
	moved.wA, moved.wB = moved.wA.add(moved.wA), moved.wB.add(moved.wB) // from half angles
	closed := speeds(k, moved)
	for i := range c.points {
		k.Store(point(i, "Gap"), k.Load(point(i, "StartGap")).Add(c.atPoint(k, closed, i)))
	}

	m := gatherMotion(k, "Velocity", "Spin")
	u := speeds(k, m)
	p := c.sweepPoints(k, u, func(i int, push, speed float) float {
		mass, bias := k.Load(point(i, "Mass")), k.Load(point(i, "Gap")).Max(k.Const(0)).Mul(k.Param("InvSubstep"))
		return push.Sub(mass.Mul(bias)).Sub(mass.Mul(speed))
	})
	var sums impulses // normal is the load and twist its moment
	for i := range c.points {
		next := k.Load(point(i, "Push"))
		sums.add(normal, next)
		if c.wide() {
			sums.add(twist, next.Mul(k.Load(at("Lever", i))))
		}
	}
	k.Store("Total", k.Load("Total").Add(sums[normal]))
	if c.rolling {
		x, y := resist(k, "Roll", p.speedAfter(k, u, tiltX), p.speedAfter(k, u, tiltY), sums[normal].Mul(k.Load("Rolling")))
		p.add(tiltX, x)
		p.add(tiltY, y)
	}
	if c.wide() {
		limit := sums[twist].Mul(k.Load("Friction"))
		if c.rolling {
			limit = limit.Add(sums[normal].Mul(k.Load("Rolling")))
		}
		old := k.Load("Twist")
		next := old.Sub(k.Load("TwistMass").Mul(p.speedAfter(k, u, twist))).Min(limit).Max(limit.Neg())
		k.Store("Twist", next)
		p.add(twist, next.Sub(old))
	}
	if c.belt {
		u[slideU], u[slideV] = u[slideU].Add(k.Load("Belt[0]")), u[slideV].Add(k.Load("Belt[1]"))
	}
	p[slideU], p[slideV] = resist(k, "Slide", p.speedAfter(k, u, slideU), p.speedAfter(k, u, slideV),
		sums[normal].Mul(k.Load("Friction")))
	p.apply(k, m)
}

// resist stops the speeds x and y with an accumulated impulse no longer than
// limit, and returns how that impulse changed.
func resist(k *kernel, field string, x, y, limit float) (float, float) {
	mass := func(i int) float { return k.Load(at(field+"Mass", i)) }
	oldX, oldY := k.Load(at(field, 0)), k.Load(at(field, 1))
	nextX := oldX.Sub(mass(0).Mul(x).Add(mass(1).Mul(y)))
	nextY := oldY.Sub(mass(1).Mul(x).Add(mass(2).Mul(y)))
	scale := shrink(nextX.Mul(nextX).Add(nextY.Mul(nextY)), limit)
	nextX, nextY = nextX.Mul(scale), nextY.Mul(scale)
	k.Store(at(field, 0), nextX)
	k.Store(at(field, 1), nextY)
	return nextX.Sub(oldX), nextY.Sub(oldY)
}
