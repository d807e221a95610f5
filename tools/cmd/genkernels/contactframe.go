package main

// A manifold is solved in six relative velocities at its middle. A point at
// (x, y) closes at speed normal + x·tiltX + y·tiltY.
const (
	normal = iota // along the normal
	tiltX         // about -V
	tiltY         // about U
	slideU        // along U
	slideV        // along V
	twist         // about the normal
	freedoms
)

// couplings lists the entries of the blocks' K: how an impulse in one freedom
// changes the speed in another. A PointBlock has the first two.
var couplings = [][2]int{
	{slideU, normal}, {slideV, normal}, {normal, normal}, {tiltX, normal}, {tiltY, normal},
	{tiltX, tiltX}, {tiltY, tiltX}, {tiltY, tiltY}, {slideU, tiltX}, {slideU, tiltY}, {slideV, tiltX},
	{slideV, tiltY}, {twist, normal}, {twist, tiltX}, {twist, tiltY}, {twist, slideU}, {twist, slideV},
}

func coupling(k *kernel, i, j int) float {
	for n, c := range couplings {
		if c == [2]int{i, j} || c == [2]int{j, i} {
			return k.Load(at("K", n))
		}
	}
	panic("no such coupling")
}

// class is one shape of contact kernel.
type class struct {
	name, block string
	points      int
	rolling     bool
	belt        bool // friction pulls towards the speeds in Belt
}

func (c class) wide() bool { return c.points > 1 }

// speeds projects m on the six freedoms.
func speeds(k *kernel, m motion) [freedoms]float {
	linear, angular := m.relative(loadVec(k, "A.Arm"), loadVec(k, "B.Arm"))
	n, u, v := loadVec(k, "Normal"), loadVec(k, "U"), loadVec(k, "V")
	return [freedoms]float{linear.dot(n), angular.dot(v).Neg(), angular.dot(u), linear.dot(u), linear.dot(v), angular.dot(n)}
}

// atPoint is the normal part of u at point i.
func (c class) atPoint(k *kernel, u [freedoms]float, i int) float {
	if !c.wide() {
		return u[normal]
	}
	return u[normal].Add(k.Load(at("X", i)).Mul(u[tiltX]).Add(k.Load(at("Y", i)).Mul(u[tiltY])))
}

// response is how a unit impulse at point i changes the speed in freedom f.
func (c class) response(k *kernel, f, i int) float {
	return c.atPoint(k, [freedoms]float{coupling(k, f, normal), coupling(k, f, tiltX), coupling(k, f, tiltY)}, i)
}

// impulses gathers the impulse in each freedom. The zero float is none.
type impulses [freedoms]float

func (p *impulses) add(f int, amount float) {
	if p[f] != (float{}) {
		amount = p[f].Add(amount)
	}
	p[f] = amount
}

func (c class) addAtPoint(k *kernel, p *impulses, i int, amount float) {
	p.add(normal, amount)
	if c.wide() {
		p.add(tiltX, amount.Mul(k.Load(at("X", i))))
		p.add(tiltY, amount.Mul(k.Load(at("Y", i))))
	}
}

// cross names how a unit impulse at point i changes the normal speed at a later point j.
func cross(i, j int) string { return at("Cross", j*(j-1)/2+i) }

// sweepPoints gives each point in turn the impulse that next works out from its old one and its normal speed.
func (c class) sweepPoints(k *kernel, u [freedoms]float, next func(i int, push, speed float) float) (p impulses) {
	var changes []float
	for j := range c.points {
		speed := c.atPoint(k, u, j)
		for i, change := range changes {
			speed = speed.Add(k.Load(cross(i, j)).Mul(change))
		}
		old := k.Load(point(j, "Push"))
		push := next(j, old, speed).Max(k.Const(0))
		k.Store(point(j, "Push"), push)
		changes = append(changes, push.Sub(old))
		c.addAtPoint(k, &p, j, changes[j])
	}
	return p
}

// speedAfter is the speed in freedom f once p has been applied.
func (p *impulses) speedAfter(k *kernel, u [freedoms]float, f int) float {
	speed := u[f]
	for g, amount := range p {
		if amount != (float{}) {
			speed = speed.Add(coupling(k, f, g).Mul(amount))
		}
	}
	return speed
}

// along sums the axes, each times its amount.
func along(axes [3]vec, amounts [3]float) (sum vec, some bool) {
	for i, amount := range amounts {
		switch {
		case amount == (float{}):
		case some:
			sum = sum.addScaled(axes[i], amount)
		default:
			sum, some = axes[i].scale(amount), true
		}
	}
	return sum, some
}

func (p impulses) apply(k *kernel, m motion) {
	axes := [3]vec{loadVec(k, "Normal"), loadVec(k, "U"), loadVec(k, "V")}
	if p[tiltX] != (float{}) {
		p[tiltX] = p[tiltX].Neg()
	}
	linear, _ := along(axes, [3]float{p[normal], p[slideU], p[slideV]})
	angular, turns := along(axes, [3]float{p[twist], p[tiltY], p[tiltX]})
	moment := func(arm string) func() vec {
		return func() vec {
			if turns {
				return loadVec(k, arm).cross(linear).add(angular)
			}
			return loadVec(k, arm).cross(linear)
		}
	}
	m.applyImpulse(k, linear, moment("A.Arm"), moment("B.Arm"))
}
