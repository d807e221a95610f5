package main

import "math"

// A joint is solved in six relative velocities: along three axes, then about three.
const (
	travel     = 0
	firstAngle = 3
	swingY     = 4
	swingZ     = 5
)

// driven lists the freedom of each of a joint's drives.
var driven = []int{travel, firstAngle, swingY, swingZ}

type six [freedoms]float

func loadSix(m memory, path string) (s six) {
	for i := range s {
		s[i] = m.Load(at(path, i))
	}
	return s
}

func (s six) store(m memory, path string) {
	for i, v := range s {
		m.Store(at(path, i), v)
	}
}

// packed is the index of an entry of a symmetric matrix.
func packed(i, j int) int { return max(i, j)*(max(i, j)+1)/2 + min(i, j) }

func drive(i int, field string) string { return at("Drives", i) + "." + field }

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

// measureJoint stores the axes, positions and masses of the six freedoms.
func measureJoint(k *kernel, p linkPose, frames [2]quat) {
	p.arms[0].add(p.error).store(k, "A.Arm")
	p.arms[1].store(k, "B.Arm")
	axes := frames[0].conjugate().matrix() // its rows are the frame's axes
	measureTravel(k, axes, p.error)
	measureTurn(k, axes, frames)
	measureMasses(k)
}

func measureTravel(k *kernel, axes rows, offset vec) {
	zero, one := k.Const(0), k.Const(1)
	length := offset.length()
	radial := k.Load("Radial").Above(0).And(length.Above(1e-5))
	axes.x = offset.scale(length.Inverse()).zip(axes.x, radial.Select)
	world := [3]vec{{one, zero, zero}, {zero, one, zero}, {zero, zero, one}}
	for i, axis := range []vec{axes.x, axes.y, axes.z} {
		axis = world[i].zip(axis, k.Load("Pinned").Above(0).Select)
		axis.store(k, at("Axes", i))
		k.Store(at("Position", i), axis.dot(offset))
	}
}

// measureTurn splits the turn from A's frame to B's into a twist about X and a swing.
func measureTurn(k *kernel, axes rows, frames [2]quat) {
	q := frames[0].conjugate().mul(frames[1])
	twist := angle(q.v.x.Abs(), q.w.Abs()).Times(2).Mul(q.v.x.Mul(q.w).Sign())
	middle := k.Load("Middle")
	k.Store(at("Position", firstAngle), wrap(twist.Sub(middle)).Add(middle))

	x := q.conjugate().matrix().x // B's, in A's frame
	// The twist's true axis grows without bound as B folds back on A.
	bisector := axes.x.add(axes.mulTransposed(x)).scale(k.Const(1).Div(k.Const(1).Add(x.x).Max(k.Const(0.1))))
	bisector.store(k, at("Axes", firstAngle))
	axes.y.store(k, at("Axes", swingY))
	axes.z.store(k, at("Axes", swingZ))

	sine := x.y.Mul(x.y).Add(x.z.Mul(x.z)).Sqrt()
	swing := angle(sine, x.x)
	k.Store("SwingAngle", swing)
	for i, part := range []float{x.z.Neg(), x.y} {
		part = part.Mul(sine.Inverse())
		k.Store(at("SwingAxis", i), part)
		k.Store(at("Position", swingY+i), part.Mul(swing))
	}
}

// measureMasses stores K = J M⁻¹ Jᵀ, and K after Beaton's sweep operator on each
// held freedom. That leaves minus their inverse among the held freedoms, and among
// the rest the masses that they have while the others are held.
func measureMasses(k *kernel) {
	var m [freedoms * (freedoms + 1) / 2]float
	add := func(i, j int, term float) {
		if m[packed(i, j)] != (float{}) {
			term = m[packed(i, j)].Add(term)
		}
		m[packed(i, j)] = term
	}
	axis := func(i int) vec { return loadVec(k, at("Axes", i)) }
	for _, side := range []string{"A", "B"} {
		var jacobian [freedoms]vec
		for i := range freedoms {
			if jacobian[i] = axis(i); i < firstAngle {
				jacobian[i] = loadVec(k, side+".Arm").cross(axis(i))
			}
			turned := loadSym(k, side+".InvInertia.").mul(jacobian[i])
			for j := range i + 1 {
				add(i, j, turned.dot(jacobian[j]))
			}
		}
	}
	invMass := loadVec(k, "A.InvMass").add(loadVec(k, "B.InvMass"))
	for i := range firstAngle {
		for j := range i + 1 {
			add(i, j, axis(i).mul(invMass).dot(axis(j)))
		}
	}
	for n, entry := range m {
		k.Store(at("K", n), entry)
	}
	// Axis locks leave freedoms that rounding alone keeps from zero.
	for first := 0; first < freedoms; first += 3 {
		floor := m[packed(first, first)].Add(m[packed(first+1, first+1)]).Add(m[packed(first+2, first+2)]).Times(2e-6)
		for i := first; i < first+3; i++ {
			add(i, i, floor)
		}
	}
	for pivot := range freedoms {
		sweep(m[:], pivot, k.Load(at("Held", pivot)))
	}
	for n, entry := range m {
		k.Store(at("Swept", n), entry)
	}
	for i, f := range driven {
		k.Store(drive(i, "Mass"), m[packed(f, f)].Inverse())
	}
	y, z := k.Load("SwingAxis[0]"), k.Load("SwingAxis[1]")
	mixed := y.Mul(z).Mul(m[packed(swingY, swingZ)]).Times(2)
	k.Store("SwingMass", y.Mul(y).Mul(m[packed(swingY, swingY)]).Add(z.Mul(z).Mul(m[packed(swingZ, swingZ)])).Add(mixed).Inverse())
}

func sweep(m []float, pivot int, held float) {
	inverse := m[packed(pivot, pivot)].Inverse().Mul(held)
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
		m[packed(i, pivot)] = held.Above(0).Select(ratio, m[packed(i, pivot)])
	}
}

// jointSpeeds projects m on the six freedoms.
func jointSpeeds(k *kernel, m motion) (u six) {
	linear, angular := m.relative(loadVec(k, "A.Arm"), loadVec(k, "B.Arm"))
	for i := range firstAngle {
		u[i], u[firstAngle+i] = linear.dot(loadVec(k, at("Axes", i))), angular.dot(loadVec(k, at("Axes", firstAngle+i)))
	}
	return u
}

// wrench is an impulse and its moments about A and B.
type wrench [3]vec

// inWorld returns impulses in the six freedoms as a linear and an angular one.
func inWorld(k *kernel, p six) (linear, angular vec) {
	sum := func(first int) vec {
		axis := func(i int) vec { return loadVec(k, at("Axes", first+i)) }
		return rows{axis(0), axis(1), axis(2)}.mulTransposed(vec{p[first], p[first+1], p[first+2]})
	}
	return sum(0), sum(firstAngle)
}

func wrenchOf(k *kernel, p six) wrench {
	linear, angular := inWorld(k, p)
	// Both arms reach B's anchor, as a slider's rail must. Other joints act where a pivot would: see lever.
	back := k.Load("Pinned").Mul(k.Load("Share").Sub(k.Const(1)))
	angular = angular.add(vec{k.Load("Position[0]"), k.Load("Position[1]"), k.Load("Position[2]")}.scale(back).cross(linear))
	return wrench{linear, loadVec(k, "A.Arm").cross(linear).add(angular), loadVec(k, "B.Arm").cross(linear).add(angular)}
}

func (w wrench) apply(k *kernel, m motion) {
	m.applyImpulse(k, w[0], func() vec { return w[1] }, func() vec { return w[2] })
}
