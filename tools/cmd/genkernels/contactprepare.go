package main

// prepare fills a block from its manifolds and their bodies.
func (c class) prepare(k *kernel) {
	k.Live("ID")
	m := k.Record("Manifolds", "ID")
	m.Expect(3, false)
	warm := k.Param("WarmScale")
	n := loadVec(m, "Normal")
	n.store(k, "Normal")
	k.Store("Friction", m.Load("Friction"))
	u, v := tangents(n)
	u.store(k, "U")
	v.store(k, "V")
	loadVec(m, "ArmA").store(k, "A.Arm")
	loadVec(m, "ArmB").store(k, "B.Arm")
	if c.rolling {
		k.Store("Rolling", m.Load("Rolling"))
	}
	for i := range 2 {
		k.Store(at("Slide", i), m.Load(at("Slide", i)).Mul(warm))
		if c.rolling {
			k.Store(at("Roll", i), m.Load(at("Roll", i)).Mul(warm))
		}
	}
	if c.wide() {
		k.Store("Twist", m.Load("Twist").Mul(warm))
	}
	k.Store("Total", k.Const(0))
	c.preparePoints(k, m)
	count := m.Load("Count")
	prepareSides(k, m)
	c.prepareMasses(k, count)
}

// tangents mirrors wide.Tangents.
func tangents(n vec) (u, v vec) {
	sign := n.y.Sign()
	a := sign.Const(-1).Div(sign.Add(n.y))
	za := n.z.Mul(a)
	b := n.x.Mul(za)
	return vec{sign.Mul(b), sign.Mul(n.z).Neg(), sign.Const(1).Add(sign.Mul(n.z.Mul(za)))},
		vec{sign.Add(n.x.Mul(n.x.Mul(a))), n.x.Neg(), b}
}

func point(i int, field string) string { return at("Points", i) + "." + field }

func (c class) preparePoints(k *kernel, m memory) {
	for i := range c.points {
		k.Store(point(i, "StartGap"), m.Load(at("Gap", i)))
		k.Store(point(i, "Gap"), m.Load(at("Gap", i)))
		k.Store(point(i, "Push"), m.Load(at("Push", i)).Mul(k.Param("WarmScale")))
	}
	for i := range c.points {
		if c.wide() {
			x, y := m.Load(at("X", i)), m.Load(at("Y", i))
			k.Store(at("X", i), x)
			k.Store(at("Y", i), y)
			k.Store(at("Lever", i), x.Mul(x).Add(y.Mul(y)).Sqrt())
		}
	}
}

// effectiveMasses returns K = J M⁻¹ Jᵀ over the six freedoms, for i >= j.
func effectiveMasses(k *kernel) (masses [freedoms][freedoms]float) {
	n, u, v := loadVec(k, "Normal"), loadVec(k, "U"), loadVec(k, "V")
	linear := map[int]vec{normal: n, slideU: u, slideV: v}
	angular := map[int]vec{tiltX: v.each(float.Neg), tiltY: u, twist: n}
	add := func(i, j int, term float) {
		if masses[i][j] != (float{}) {
			term = masses[i][j].Add(term)
		}
		masses[i][j] = term
	}
	for _, side := range []string{"A", "B"} {
		var jacobian [freedoms]vec
		for i := range freedoms {
			jacobian[i] = angular[i]
			if axis, ok := linear[i]; ok {
				jacobian[i] = loadVec(k, side+".Arm").cross(axis)
			}
			turned := loadSym(k, side+".InvInertia.").mul(jacobian[i])
			for j := range i + 1 {
				add(i, j, turned.dot(jacobian[j]))
			}
		}
	}
	invMass := loadVec(k, "A.InvMass").add(loadVec(k, "B.InvMass"))
	for _, i := range []int{normal, slideU, slideV} {
		for j := range i + 1 {
			if axis, ok := linear[j]; ok {
				add(i, j, linear[i].mul(invMass).dot(axis))
			}
		}
	}
	return masses
}

func (c class) prepareMasses(k *kernel, count float) {
	masses := effectiveMasses(k)
	// Axis locks leave freedoms that rounding alone keeps from zero.
	floor := masses[normal][normal].Add(masses[slideU][slideU]).Add(masses[slideV][slideV]).Times(1e-5)
	storeInverse(k, "SlideMass", masses[slideU][slideU], masses[slideV][slideU], masses[slideV][slideV], floor)
	inverse := func(m float) float { return floor.Less(m).Keep(k.Const(1).Div(m)) }
	if !c.wide() {
		k.Store("K[0]", masses[slideU][normal])
		k.Store("K[1]", masses[slideV][normal])
		k.Store(point(0, "Mass"), inverse(masses[normal][normal]))
		return
	}
	for n, pair := range couplings {
		k.Store(at("K", n), masses[pair[0]][pair[1]])
	}
	floorAngular := masses[tiltX][tiltX].Add(masses[tiltY][tiltY]).Add(masses[twist][twist]).Times(1e-5)
	k.Store("TwistMass", masses[twist][twist].Add(floorAngular).Inverse())
	if c.rolling {
		storeInverse(k, "RollMass", masses[tiltX][tiltX], masses[tiltY][tiltX], masses[tiltY][tiltY], floorAngular)
	}
	for i := range c.points {
		responses := [freedoms]float{c.response(k, normal, i), c.response(k, tiltX, i), c.response(k, tiltY, i)}
		k.Store(point(i, "Mass"), count.Exceeds(i).Keep(inverse(c.atPoint(k, responses, i))))
		for j := i + 1; j < c.points; j++ {
			k.Store(cross(i, j), c.atPoint(k, responses, j))
		}
	}
}

// storeInverse inverts a symmetric 2×2 matrix, with floor added to its diagonal.
func storeInverse(k *kernel, path string, xx, xy, yy, floor float) {
	unit := xx.Add(yy).Inverse() // keeps the determinant of a huge body from underflowing
	xx, xy, yy = xx.Add(floor).Mul(unit), xy.Mul(unit), yy.Add(floor).Mul(unit)
	scale := xx.Mul(yy).Sub(xy.Mul(xy)).Inverse().Mul(unit)
	k.Store(at(path, 0), yy.Mul(scale))
	k.Store(at(path, 1), xy.Mul(scale).Neg())
	k.Store(at(path, 2), xx.Mul(scale))
}

// store writes the impulses and gaps back for the next step.
func (c class) store(k *kernel) {
	k.Live("ID")
	m := k.Record("Manifolds", "ID")
	m.Expect(2, true)
	zero := k.Const(0)
	for i := range 4 {
		gap, push := zero, zero
		if i < c.points {
			gap, push = k.Load(point(i, "Gap")), sane(k.Load(point(i, "Push")))
		}
		m.Store(at("Gap", i), gap)
		m.Store(at("Push", i), push)
	}
	for i := range 2 {
		m.Store(at("Slide", i), sane(k.Load(at("Slide", i))))
		if c.rolling {
			m.Store(at("Roll", i), sane(k.Load(at("Roll", i))))
		}
	}
	if c.wide() {
		m.Store("Twist", sane(k.Load("Twist")))
	} else {
		m.Store("Twist", zero)
	}
	m.Store("Total", sane(k.Load("Total")))
	m.Flush()
}
