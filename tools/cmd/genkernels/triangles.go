package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

func triangleKernels(l *simd.Layout) []*kernel {
	return []*kernel{
		simd.Define(l, "SiftTriangles", "TriangleBlock", "moves them into the probe's frame, and flags those that it may touch.", siftTriangles),
		simd.Define(l, "ClipTriangles", "TriangleBlock", "finds the contacts of sifted ones with a probe that is a box, where their planes decide.", clipTriangles),
	}
}

func loadCorners(k *kernel) [3]vec {
	return [3]vec{loadVec(k, "Corners[0]"), loadVec(k, "Corners[1]"), loadVec(k, "Corners[2]")}
}

func siftTriangles(k *kernel) {
	k.Shares("Probe")
	k.Live("Live")
	axes := rows{paramVec(k, "Frame[0]"), paramVec(k, "Frame[1]"), paramVec(k, "Frame[2]")}
	c := loadCorners(k)
	for i := range c {
		c[i] = axes.mul(c[i].sub(paramVec(k, "Frame[3]")))
		c[i].store(k, at("Corners", i))
	}
	middle, half := paramVec(k, "Middle"), paramVec(k, "Half")
	low, high := c[0].zip(c[1], float.Min).zip(c[2], float.Min), c[0].zip(c[1], float.Max).zip(c[2], float.Max)
	beyond := low.sub(middle).zip(middle.sub(high), float.Max).sub(half)
	gap := beyond.x.Max(beyond.y).Max(beyond.z)

	normal := c[1].sub(c[0]).cross(c[2].sub(c[0]))
	normal = normal.scale(normal.length().Inverse())
	normal.store(k, "Normal")
	offset := normal.dot(c[0])
	k.Store("Offset", offset)
	above := func(axis, from vec) float { return axis.dot(middle.sub(from)).Sub(axis.each(float.Abs).dot(half)) }
	over, beside := above(normal, c[0]), k.Const(-unreached)
	for i, from := range c {
		along := c[(i+1)%3].sub(from)
		beside = beside.Max(above(along.cross(normal), from).Mul(along.length().Inverse()))
	}
	// Those two are at right angles, which keeps a ball from the neighbours of the triangle that it lies on.
	both := over.Mul(over).Add(beside.Mul(beside)).Sqrt()
	gap = gap.Max(over.Min(beside).Above(0).Select(both, over.Max(beside)))
	gap = gap.Sub(k.Param("Radius"))
	// One that is met from behind is never touched.
	gap = offset.Above(0).And(gap.Less(k.Param("Margin"))).Select(k.Const(unreached), gap)
	k.Store("Gap", gap)
	k.StoreBits("Near", gap.Less(k.Param("Margin")).And(k.Load("Live").Exceeds(0)))
}

func clipTriangles(k *kernel) {
	k.Shares("Probe")
	k.Live("Live")
	margin, zero, one := k.Param("Margin"), k.Const(0), k.Const(1)
	near := k.Load("Gap").Less(margin).And(k.Load("Live").Exceeds(0))
	k.StoreBits("Settled", near)
	k.StoreBits("Firm", near)
	k.SkipUnless(near)

	// The box's lowest face, and each corner carried to it along the triangle's normal.
	normal, offset := loadVec(k, "Normal"), k.Load("Offset")
	face := greatestOf(normal.each(float.Abs))
	axes := face.rollRows(rows{vec{one, zero, zero}, vec{zero, one, zero}, vec{zero, zero, one}})
	n, half := face.roll(normal), face.roll(paramVec(k, "Half"))
	level := half.x.Mul(n.x.Sign()).Neg()
	axes.x.scale(level).store(k, "Points.Origin")
	axes.y.store(k, "Points.U")
	axes.z.store(k, "Points.V")
	splat(zero).store(k, "Points.W")
	c, inverse := loadCorners(k), one.Div(n.x)
	for i := range c {
		p := face.roll(c[i])
		gap := level.Sub(p.x).Mul(inverse)
		c[i] = vec{p.y.Add(n.y.Mul(gap)), p.z.Add(n.z.Mul(gap)), gap}
	}

	clip, within := newClipper(k), rectangle{half.y, half.z}
	for _, corner := range within.corners() {
		inside := k.Const(unreached)
		for i, from := range c {
			along := c[(i+1)%3].sub(from).scale(n.x.Sign())
			inside = inside.Min(along.x.Mul(corner[1].Sub(from.y)).Sub(along.y.Mul(corner[0].Sub(from.x))))
		}
		clip.add(vec{corner[0], corner[1], n.dot(vec{level, corner[0], corner[1]}).Sub(offset)}, inside.Above(0))
	}
	lowestCorner, farthest := k.Const(unreached), k.Const(-unreached)
	for i, from := range c {
		along := c[(i+1)%3].sub(from)
		clip.side(from, along, rates(along), within.grown())
		out := from.x.Abs().Sub(within.x).Max(from.y.Abs().Sub(within.y))
		lowestCorner, farthest = lowestCorner.Min(out.Less(zero).Select(from.z, k.Const(unreached))), farthest.Max(out)
	}
	k.Store("Points.Kept", clip.kept)

	lowest := offset.Add(n.each(float.Abs).dot(half)).Neg() // of the box, above the plane
	bias := k.Param("FaceBias")
	firm, flat := clip.least.Less(lowest.Add(bias)).And(clip.kept.Above(0)), k.Param("Aligned").Less(face.value)
	shallow, flatAndShallow := margin.Neg().Less(lowest), flat.And(margin.Neg().Less(clip.least))
	// Unless one of these holds, a deep point may belong to a box that passes beside the triangle, or an edge may catch it.
	smooth := k.Load("Sharp").Exceeds(0).Select(zero, one).Above(0)
	settled := firm.And(shallow).Or(flatAndShallow.And(farthest.Less(zero))).
		Or(smooth.And(shallow.Or(flatAndShallow).Or(k.Param("Slop").Neg().Less(clip.least))))
	k.StoreBits("Settled", settled.And(near))
	k.StoreBits("Firm", firm.And(near))
	// Where a corner of the triangle is what presses on the face, the face gives the normal.
	pressed := flat.And(lowestCorner.Less(clip.least.Add(k.Const(1e-5)))).And(lowest.Add(bias).Less(clip.least))
	axes.x.scale(n.x.Sign()).zip(normal, pressed.Select).store(k, "Facing")
}
