package main

import "math"

type six [freedoms]float

// packed is the index of an entry of a symmetric matrix.
func packed(i, j int) int { return max(i, j)*(max(i, j)+1)/2 + min(i, j) }

// angle is atan2(y, x) for y >= 0, to 1e-5, by Abramowitz and Stegun's formula 4.4.47.
func angle(y, x float) float {
	across := x.Abs()
	t := y.Min(across).Mul(y.Max(across).Inverse())
	t2, series := t.Mul(t), t.Const(0.0208351)
	for _, c := range []float32{-0.0851330, 0.1801410, -0.3302995, 0.9998660} {
		series = series.Mul(t2).Add(t.Const(c))
	}
	a := t.Mul(series)
	a = across.Less(y).Select(t.Const(math.Pi/2).Sub(a), a)
	return x.Less(t.Const(0)).Select(t.Const(math.Pi).Sub(a), a)
}

// wrap brings an angle within half a turn of 0.
func wrap(a float) float {
	whole := a.Const(3 << 22) // a float32 of this size has no fraction, so adding it rounds
	return a.Sub(a.Times(1 / (2 * math.Pi)).Add(whole).Sub(whole).Times(2 * math.Pi))
}

// measure stores the axes, positions and masses of the six freedoms.
func (k jointKernel) measure(p linkPose, frames [2]quat) {
	// Speeds are measured at the one point where impulses act. Were the two apart, a stretched joint would turn a
	// small body by more than it had reckoned with. The point is B's anchor on a rail, and otherwise as for a pivot.
	share, offset := k.Load("Share"), bridged(p.error)
	if k.sixAxis {
		pinned := k.Load("Pinned").Above(0)
		share, offset = pinned.Select(share, k.Const(1)), offset.zip(p.error, pinned.Select)
	} else if !k.pinned {
		share, offset = k.Const(1), p.error
	}
	p.arms[0].addScaled(offset, share).store(k, "A.Arm")
	p.arms[1].addScaled(offset, share.Sub(k.Const(1))).store(k, "B.Arm")
	axes := frames[0].conjugate().matrix() // its rows are the frame's axes
	k.measureTravel(axes, p.error)
	k.measureTurn(axes, frames[0].conjugate().mul(frames[1]))
	if k.measureMasses(); k.target {
		k.measurePull()
	}
}

func (k jointKernel) measureTravel(axes rows, offset vec) {
	if k.pinned {
		for i, part := range offset.parts() {
			k.Store(at("Position", i), part)
		}
		return
	}
	zero, one := k.Const(0), k.Const(1)
	if k.radial {
		length := offset.length()
		radial := k.Load("Radial").Above(0).And(length.Above(1e-5))
		axes.x = offset.scale(length.Inverse()).zip(axes.x, radial.Select)
	}
	world := [3]vec{{one, zero, zero}, {zero, one, zero}, {zero, zero, one}}
	for i, axis := range []vec{axes.x, axes.y, axes.z} {
		if k.sixAxis {
			axis = world[i].zip(axis, k.Load("Pinned").Above(0).Select)
		}
		axis.store(k, at("Axes", i))
		k.Store(at("Position", i), axis.dot(offset))
	}
}

// measureTurn splits q, the turn from A's frame to B's, into a twist about X and a swing.
func (k jointKernel) measureTurn(axes rows, q quat) {
	one, middle := k.Const(1), k.Load("Middle")
	turned := angle(q.v.x.Abs(), q.w.Abs()).Times(2).Mul(q.v.x.Mul(q.w).Sign())
	k.Store(at("Position", twistX), wrap(turned.Sub(middle)).Add(middle))

	x := q.conjugate().matrix().x // B's, in A's frame
	sine := x.y.Mul(x.y).Add(x.z.Mul(x.z)).Sqrt()
	swing := angle(sine, x.x)
	about := [2]float{x.z.Neg().Mul(sine.Inverse()), x.y.Mul(sine.Inverse())}
	for i, part := range about {
		if k.cone {
			k.Store(at("SwingAxis", i), part)
		}
		if !k.target {
			k.Store(at("Position", swingY+i), part.Mul(swing))
		}
	}

	// The twist's true axis grows without bound as B folds back on A.
	unfolded := q.w.Mul(q.w).Add(q.v.x.Mul(q.v.x)).Times(2) // 1 + x.x, but exact when small
	scale := one.Div(unfolded.Max(k.Const(1e-4)))
	bisector := vec{one, x.y.Mul(scale), x.z.Mul(scale)}
	if k.target {
		bisector.store(k, "TwistAxis")
		k.measureMiss(q)
	}
	jacobian := axes
	if !k.target {
		jacobian.x = axes.mulTransposed(bisector)
	}
	if k.sixAxis {
		// A turn about A's Y or Z changes just that part of the swing only while the swing is small.
		out := vec{k.Const(0), about[1], about[0].Neg()}
		cotangent := swing.Mul(x.x).Mul(sine.Max(x.x.Times(-0.01)).Inverse())
		extra := axes.mulTransposed(vec{swing.Neg(), out.y.Mul(cotangent.Sub(one)), out.z.Mul(cotangent.Sub(one))})
		jacobian.y, jacobian.z = axes.y.addScaled(extra, out.y), axes.z.addScaled(extra, out.z)
	} else if k.cone {
		k.Store("SwingAngle", swing)
	}
	for i, axis := range []vec{jacobian.x, jacobian.y, jacobian.z} {
		axis.store(k, at("Axes", firstAngle+i))
	}
}

func (k jointKernel) axis(f int) vec { return loadVec(k, at("Axes", f)) }

// freedomMatrix is a symmetric matrix over the freedoms; see packed.
type freedomMatrix [freedoms * (freedoms + 1) / 2]float

func (m *freedomMatrix) add(i, j int, term float) { m[packed(i, j)] = plus(m[packed(i, j)], term) }

// inverseMasses is K = J M⁻¹ Jᵀ.
func (k jointKernel) inverseMasses() (m freedomMatrix) {
	invMass := loadVec(k, "A.InvMass").add(loadVec(k, "B.InvMass"))
	for i := range firstAngle {
		if k.pinned {
			m.add(i, i, invMass.parts()[i])
			continue
		}
		for j := range i + 1 {
			m.add(i, j, k.axis(i).mul(invMass).dot(k.axis(j)))
		}
	}
	for _, side := range []string{"A", "B"} {
		arm, inertia := loadVec(k, side+".Arm"), loadSym(k, side+".InvInertia.")
		lever := func(i int) vec { return arm.cross(k.axis(i)) }
		for i := range firstAngle {
			for j := range i + 1 {
				if k.pinned {
					m.add(i, j, inertia.about(arm).entry(i, j))
				} else {
					m.add(i, j, inertia.mul(lever(i)).dot(lever(j)))
				}
			}
		}
		for i := firstAngle; i < freedoms; i++ {
			turned := inertia.mul(k.axis(i))
			for j := range firstAngle {
				if k.pinned {
					m.add(i, j, turned.cross(arm).parts()[j])
				} else {
					m.add(i, j, turned.dot(lever(j)))
				}
			}
			for j := firstAngle; j <= i; j++ {
				m.add(i, j, turned.dot(k.axis(j)))
			}
		}
	}
	return m
}

// measureMasses stores K, and K after Beaton's sweep operator on each held
// freedom. That leaves minus their inverse among the held freedoms, and among
// the rest the masses that they have while the others are held.
func (k jointKernel) measureMasses() {
	m := k.inverseMasses()
	for n, entry := range m {
		k.Store(at("K", n), entry)
	}
	// Axis locks leave freedoms that rounding alone keeps from zero.
	for first := 0; first < freedoms; first += 3 {
		floor := m[packed(first, first)].Add(m[packed(first+1, first+1)]).Add(m[packed(first+2, first+2)]).Times(2e-6)
		for i := first; i < first+3; i++ {
			m.add(i, i, floor)
		}
	}
	for _, pivot := range k.holdable {
		k.sweep(&m, pivot)
	}
	for n, entry := range m {
		k.Store(at("Swept", n), entry)
	}
	for _, f := range k.driven {
		k.Store(drive(f, "Mass"), m.mass(k.along(f)))
	}
	if k.cone {
		k.Store("SwingMass", m.mass(k.intoCone()))
	}
}

// mass is what an impulse in a direction meets.
func (m *freedomMatrix) mass(d direction) float {
	var speeds six
	for _, t := range d {
		for _, u := range d {
			speeds[t.freedom] = plus(speeds[t.freedom], u.times(m[packed(t.freedom, u.freedom)]))
		}
	}
	return d.dot(speeds).Inverse()
}

func (k jointKernel) sweep(m *freedomMatrix, pivot int) {
	inverse := k.ifHeld(pivot, m[packed(pivot, pivot)].Inverse())
	var ratios six
	for i := range freedoms {
		if i == pivot {
			continue
		}
		ratios[i] = m[packed(i, pivot)].Mul(inverse)
		for j := range i + 1 {
			if j != pivot {
				m[packed(i, j)] = m[packed(i, j)].Sub(ratios[i].Mul(m[packed(j, pivot)]))
			}
		}
	}
	ratios[pivot] = inverse.Neg()
	for i, ratio := range ratios {
		if !k.alwaysHolds(pivot) {
			ratio = k.Load(at("Held", pivot)).Above(0).Select(ratio, m[packed(i, pivot)])
		}
		m[packed(i, pivot)] = ratio
	}
}

// speeds projects m on the six freedoms.
func (k jointKernel) speeds(m motion) (u six) {
	linear, angular := m.relative(loadVec(k, "A.Arm"), loadVec(k, "B.Arm"))
	for i, part := range linear.parts() {
		if !k.pinned {
			part = linear.dot(k.axis(i))
		}
		u[i], u[firstAngle+i] = part, angular.dot(k.axis(firstAngle+i))
	}
	return u
}

// wrench is an impulse and its moments about A and B.
type wrench [3]vec

// inWorld returns impulses in the six freedoms as a linear and an angular one.
func (k jointKernel) inWorld(p six) (linear, angular vec) {
	sum := func(first int) vec {
		return rows{k.axis(first), k.axis(first + 1), k.axis(first + 2)}.mulTransposed(vec{p[first], p[first+1], p[first+2]})
	}
	if k.pinned {
		return vec{p[0], p[1], p[2]}, sum(firstAngle)
	}
	return sum(0), sum(firstAngle)
}

func (k jointKernel) wrenchOf(p six) wrench {
	linear, angular := k.inWorld(p)
	return wrench{linear, loadVec(k, "A.Arm").cross(linear).add(angular), loadVec(k, "B.Arm").cross(linear).add(angular)}
}

func (w wrench) apply(k *kernel, m motion) {
	m.applyImpulse(k, w[0], func() vec { return w[1] }, func() vec { return w[2] })
}
