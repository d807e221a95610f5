package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

func boxKernel(l *simd.Layout) *kernel {
	return simd.Define(l, "CollideBoxes", "BoxBlock", "finds the contact of each pair, by separating axes and clipping.", collideBoxes)
}

type box struct {
	center, half vec
	axes         rows
}

func loadBox(k *kernel, path string) box {
	return box{loadVec(k, path+".Center"), loadVec(k, path+".Half"), loadQuat(k, path+".Rotation").matrix().transposed()}
}

func chooseBox(m simd.Mask, yes, no box) box {
	return box{yes.center.zip(no.center, m.Select), yes.half.zip(no.half, m.Select),
		rows{yes.axes.x.zip(no.axes.x, m.Select), yes.axes.y.zip(no.axes.y, m.Select), yes.axes.z.zip(no.axes.z, m.Select)}}
}

func collideBoxes(k *kernel) {
	k.Shares("Tolerances")
	k.Live("Live")
	a, b := loadBox(k, "A"), loadBox(k, "B")
	margin, bias, zero := k.Param("Margin"), k.Param("FaceBias"), k.Const(0)
	between := b.center.sub(a.center)
	turn := rows{b.axes.mul(a.axes.x), b.axes.mul(a.axes.y), b.axes.mul(a.axes.z)} // takes B's coordinates to A's
	inA := a.axes.mul(between)
	gapsA := inA.each(float.Abs).sub(a.half).sub(turn.abs().mul(b.half))
	gapsB := b.axes.mul(between).each(float.Abs).sub(b.half).sub(turn.abs().mulTransposed(a.half))
	ofB := greatestOf(gapsA).value.Add(bias).Less(greatestOf(gapsB).value)
	face := greatestOf(gapsB.zip(gapsA, ofB.Select))
	k.Store("Gap", face.value)
	k.Store("Points.Kept", zero)
	near := face.value.Less(margin)
	k.SkipUnless(near.And(k.Load("Live").Exceeds(0)))

	normal, clip, feature := clipFaces(k, chooseBox(ofB, b, a), chooseBox(ofB, a, b), face, ofB)
	edge := bestEdges(a, b, turn, inA)
	axis, point, distanceSq, edgeFeature := edge.contact(a, b)

	// The face serves if the deepest corner is over it, or the edges do little better.
	clipped := clip.kept.Above(0)
	shallow := clip.least.Less(face.value.Add(bias)).And(margin.Neg().Less(face.value))
	alike := edge.gap.Sub(k.Param("Slop")).Less(clip.least).And(k.Param("Aligned").Less(axis.dot(normal)))
	serves := clipped.And(shallow.Or(edge.gap.Less(margin).And(edge.gap.Less(face.value.Add(bias)).Or(alike))))
	byEdge := serves.Select(face.value, edge.gap).Sub(face.value).Above(0).And(near)
	// Any two edges of faces that are parallel give their axis, however far they are from passing.
	passing := edge.gap.Less(margin).And(distanceSq.Less(margin.Mul(margin).Times(4)).Or(clipped).Or(edge.gap.Less(k.Const(1e-30))))

	axis.zip(normal, byEdge.Select).store(k, "Normal")
	k.Store("Gap", byEdge.Select(edge.gap, near.Select(face.value.Max(zero), face.value)))
	k.Store("Feature", byEdge.Select(edgeFeature, feature))
	k.Store("Points.Kept", byEdge.Select(passing.Keep(k.Const(1)), near.Keep(clip.kept)))
	k.Store("Points.Gap[0]", byEdge.Select(edge.gap, k.Load("Points.Gap[0]")))
	point.zip(loadVec(k, "Points.Origin"), byEdge.Select).store(k, "Points.Origin")
	for _, path := range []string{"Points.U", "Points.V", "Points.W"} {
		splat(zero).zip(loadVec(k, path), byEdge.Select).store(k, path)
	}
}

// clipFaces clips the incident face of one box to a face of the reference box, which is B where ofB holds.
// It returns the normal from A to B.
func clipFaces(k *kernel, reference, other box, face greatest, ofB simd.Mask) (normal vec, c *clipper, feature float) {
	between := other.center.sub(reference.center)
	axes, half := face.rollRows(reference.axes), face.roll(reference.half)
	side := axes.x.dot(between).Sign()
	outward := axes.x.scale(side)
	frame := rows{axes.y, axes.z, outward}
	reference.center.addScaled(outward, half.x).store(k, "Points.Origin")
	axes.y.store(k, "Points.U")
	axes.z.store(k, "Points.V")
	splat(k.Const(0)).zip(outward, ofB.Select).store(k, "Points.W")

	turned := rows{frame.mul(other.axes.x), frame.mul(other.axes.y), frame.mul(other.axes.z)}
	incident := greatestOf(vec{turned.x.z, turned.y.z, turned.z.z}.each(float.Abs))
	turned, size := incident.rollRows(turned), incident.roll(other.half)
	middle := frame.mul(between).addScaled(turned.x, size.x.Mul(turned.x.z.Sign()).Neg())
	middle.z = middle.z.Sub(half.x)
	u, v := turned.y.scale(size.y), turned.z.scale(size.z)

	c = newClipper(k)
	within, one := rectangle{half.y, half.z}.grown(), k.Const(1)
	scale := one.Div(u.x.Mul(v.y).Sub(u.y.Mul(v.x)))
	for _, corner := range within.corners() {
		x, y := corner[0].Sub(middle.x), corner[1].Sub(middle.y)
		s, t := x.Mul(v.y).Sub(y.Mul(v.x)).Mul(scale), y.Mul(u.x).Sub(x.Mul(u.y)).Mul(scale)
		c.add(vec{corner[0], corner[1], middle.z.Add(u.z.Mul(s)).Add(v.z.Mul(t))}, s.Abs().Max(t.Abs()).Less(one))
	}
	from := middle.sub(u).sub(v)
	for _, along := range [2]vec{u.add(u), v.add(v)} {
		rate := rates(along)
		c.side(from, along, rate, within)
		c.side(middle.add(middle).sub(from), along.each(float.Neg), [2]float{rate[0].Neg(), rate[1].Neg()}, within)
		from = from.add(along)
	}
	feature = digits(ofB.Keep(one), face.index(), side.Add(one), incident.index(), turned.x.z.Sign().Add(one))
	return outward.each(float.Neg).zip(outward, ofB.Select), c, feature
}

// digits makes one number of several from 0 to 2.
func digits(first float, rest ...float) float {
	for _, digit := range rest {
		first = first.Times(3).Add(digit)
	}
	return first
}

// edges are the axes of A and of B whose cross product best separates them.
type edges struct {
	gap  float
	a, b greatest
}

func bestEdges(a, b box, turn rows, between vec) edges {
	r, t, halfA, halfB := turn.list(), between.list(), a.half.list(), b.half.list()
	var gaps [3]vec
	for i := range 3 {
		var row [3]float
		i1, i2 := (i+1)%3, (i+2)%3
		for j := range 3 {
			j1, j2 := (j+1)%3, (j+2)%3
			p, q := r[i1].list()[j], r[i2].list()[j]
			reach := halfA[i1].Mul(q.Abs()).Add(halfA[i2].Mul(p.Abs())).
				Add(halfB[j1].Mul(r[i].list()[j2].Abs()).Add(halfB[j2].Mul(r[i].list()[j1].Abs())))
			gap, lengthSq := t[i2].Mul(p).Sub(t[i1].Mul(q)).Abs().Sub(reach), p.Mul(p).Add(q.Mul(q))
			row[j] = lengthSq.Above(1e-6).Select(gap.Mul(gap.Abs()).Div(lengthSq), gap.Const(-unreached)) // squared, with its sign
		}
		gaps[i] = vec{row[0], row[1], row[2]}
	}
	ofA := greatestOf(vec{greatestOf(gaps[0]).value, greatestOf(gaps[1]).value, greatestOf(gaps[2]).value})
	return edges{ofA.value.Abs().Sqrt().Mul(ofA.value.Sign()), ofA, greatestOf(ofA.pickRow(rows{gaps[0], gaps[1], gaps[2]}))}
}

// contact returns the axis from A to B, the point of B's edge where the two pass, and the square of their distance there.
func (e edges) contact(a, b box) (axis, point vec, distanceSq, feature float) {
	axesA, halfA, axesB, halfB := e.a.rollRows(a.axes), e.a.roll(a.half), e.b.rollRows(b.axes), e.b.roll(b.half)
	u, v, one := axesA.x, axesB.x, e.gap.Const(1)
	axis = u.cross(v)
	sineSq := axis.dot(axis).Max(one.Const(1e-12))
	axis = axis.scale(axis.dot(b.center.sub(a.center)).Sign().Div(sineSq.Sqrt()))
	feature = digits(one.Const(2), e.a.index(), e.b.index())
	support := func(from vec, axes rows, half, along vec) vec {
		y, z := axes.y.dot(along).Sign(), axes.z.dot(along).Sign()
		feature = digits(feature, y.Add(one), z.Add(one))
		return from.addScaled(axes.y, y.Mul(half.y)).addScaled(axes.z, z.Mul(half.z))
	}
	onA, onB := support(a.center, axesA, halfA, axis), support(b.center, axesB, halfB, axis.each(float.Neg))
	between, cosine := onB.sub(onA), u.dot(v)
	clamp := func(x, limit float) float { return x.Min(limit).Max(limit.Neg()) }
	s := clamp(between.dot(u).Sub(between.dot(v).Mul(cosine)).Div(sineSq), halfA.x)
	t := clamp(s.Mul(cosine).Sub(between.dot(v)), halfB.x)
	s = clamp(t.Mul(cosine).Add(between.dot(u)), halfA.x)
	between = between.addScaled(v, t).addScaled(u, s.Neg())
	return axis, onB.addScaled(v, t), between.dot(between), feature
}
