package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

func castKernels(l *simd.Layout) []*kernel {
	return []*kernel{
		simd.Define(l, "SiftForRay", "SiftBlock", "flags the triangles that a ray passes outside an edge of, or meets from behind.", siftForRay),
		simd.Define(l, "SiftForBox", "SiftBlock", "bounds when a moving box meets each triangle, by separating axes.", siftForBox),
		simd.Define(l, "SiftForCapsule", "SiftBlock", "bounds when a moving capsule meets each triangle, by conservative advancement.", siftForCapsule),
	}
}

func sharedVec(k *kernel, path string) vec {
	return vec{k.Param(path + ".X"), k.Param(path + ".Y"), k.Param(path + ".Z")}
}

func (a vec) sum() float { return a.x.Add(a.y).Add(a.z) }

// cornersFrom returns the corners of the triangles as seen from the origin of a Sweep.
func cornersFrom(k *kernel) (corners [3]vec) {
	k.Shares("Sweep")
	for i := range corners {
		corners[i] = loadVec(k, at("Corners", i)).sub(sharedVec(k, "Origin"))
	}
	return corners
}

// siftForRay lets no ray slip between neighbours, which work out the same
// number, but for its sign, for the edge that they share.
func siftForRay(k *kernel) {
	c, direction := cornersFrom(k), sharedVec(k, "Motion")
	for i := range c {
		c[i] = c[i].addScaled(direction, c[i].dot(direction).Neg())
	}
	outside := func(from, to vec) simd.Mask { return from.cross(to).dot(direction).Above(0) }
	k.StoreBits("Missed", outside(c[0], c[1]).Or(outside(c[1], c[2])).Or(outside(c[2], c[0])))
}

// sifting narrows the time in which a shape may touch a triangle, one axis after another. Any
// axis gives a true bound, so rounding in the choice of one does no harm. All is in the shape's frame.
type sifting struct {
	k              *kernel
	corners, edges [3]vec
	motion, half   vec
	radius         float
	enter, leave   float
	behind         simd.Mask
}

func newSifting(k *kernel) *sifting {
	s := &sifting{k: k, corners: cornersFrom(k), half: sharedVec(k, "Half"), enter: k.Const(0), leave: k.Param("Limit")}
	s.leave = k.Load("Used").Above(0).Select(s.leave, k.Const(-1))
	axes := rows{sharedVec(k, "Axes[0]"), sharedVec(k, "Axes[1]"), sharedVec(k, "Axes[2]")}
	s.motion = axes.mul(sharedVec(k, "Motion"))
	far := k.Const(0)
	for i, c := range s.corners {
		s.corners[i], far = axes.mul(c), c.each(float.Abs).sum().Max(far)
	}
	s.radius = k.Param("Radius").Add(far.Times(2e-6))
	for i, c := range s.corners {
		s.edges[i] = s.corners[(i+1)%3].sub(c)
	}
	normal := s.edges[0].cross(s.edges[1])
	s.behind = normal.length().Mul(s.radius).Less(normal.dot(s.corners[0]))
	for i, c := range s.corners {
		s.corners[i] = c.sub(sharedVec(k, "Middle"))
	}
	s.along(normal)
	return s
}

func (s *sifting) along(axis vec) {
	s.narrow(axis.dot, axis.each(float.Abs).dot(s.half), axis.length())
}

// narrow takes an axis as its product with a vector, the reach of the core along it, and its length.
func (s *sifting) narrow(dot func(vec) float, reach, length float) {
	a, b, c, speed := dot(s.corners[0]), dot(s.corners[1]), dot(s.corners[2]), dot(s.motion)
	reach = reach.Add(s.radius.Mul(length)).Add(s.k.Const(1e-12))
	inverse := speed.Sign().Div(speed.Abs().Max(s.k.Const(1e-30)))
	low, high := a.Min(b).Min(c).Sub(reach).Mul(inverse), a.Max(b).Max(c).Add(reach).Mul(inverse)
	s.enter, s.leave = low.Min(high).Max(s.enter), low.Max(high).Min(s.leave)
}

func (s *sifting) report() {
	s.k.Store("Enter", s.enter)
	s.k.StoreBits("Missed", s.behind.Or(s.leave.Less(s.enter)))
}

// pause reports, and goes on only for the triangles that may still be met.
func (s *sifting) pause() {
	s.report()
	s.k.SkipUnless(s.behind.Select(s.k.Const(-1), s.leave.Sub(s.enter)).Above(-1e-30))
}

func siftForBox(k *kernel) {
	s := newSifting(k)
	s.pause()
	parts := [3]func(vec) float{func(v vec) float { return v.x }, func(v vec) float { return v.y }, func(v vec) float { return v.z }}
	for i, own := range parts {
		s.narrow(own, own(s.half), k.Const(1))
		u, v := parts[(i+1)%3], parts[(i+2)%3]
		for _, edge := range s.edges {
			p, q := u(edge), v(edge)
			dot := func(w vec) float { return p.Mul(v(w)).Sub(q.Mul(u(w))) }
			s.narrow(dot, p.Abs().Mul(v(s.half)).Add(q.Abs().Mul(u(s.half))), p.Abs().Add(q.Abs()))
		}
	}
	s.report()
}

func siftForCapsule(k *kernel) {
	s := newSifting(k)
	for range 3 {
		s.pause()
		center := s.motion.scale(s.enter)
		var axis vec
		for i, edge := range s.edges {
			if way := wayToEdge(s.corners[i].sub(center), edge, s.half.y); i == 0 {
				axis = way
			} else {
				axis = way.zip(axis, way.dot(way).Less(axis.dot(axis)).Select)
			}
		}
		s.along(axis)
	}
	s.report()
}

// wayToEdge is the shortest vector to an edge from a segment that runs height each way along Y.
func wayToEdge(from, edge vec, height float) vec {
	share := func(f float) float { return f.Max(f.Const(0)).Min(f.Const(1)) }
	level := func(y float) float { return y.Max(height.Neg()).Min(height) }
	flat := edge.x.Mul(edge.x).Add(edge.z.Mul(edge.z)).Add(height.Const(1e-20))
	against := from.x.Mul(edge.x).Add(from.z.Mul(edge.z)).Neg()
	y := level(from.y.Add(edge.y.Mul(share(against.Mul(flat.Const(1).Div(flat))))))
	t := share(against.Add(y.Sub(from.y).Mul(edge.y)).Mul(flat.Const(1).Div(flat.Add(edge.y.Mul(edge.y)))))
	way := from.addScaled(edge, t)
	way.y = way.y.Sub(level(way.y))
	return way
}
