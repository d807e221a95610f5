package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

// unreached stands for the gap of a point that does not exist.
const unreached = 1e30

// rectangle is centred on the origin of X and Y.
type rectangle struct{ x, y float }

// grown keeps equal faces that rest on each other from being cut by rounding.
func (r rectangle) grown() rectangle {
	return rectangle{r.x.Add(r.x.Const(1e-4)), r.y.Add(r.y.Const(1e-4))}
}

func (r rectangle) corners() [4][2]float {
	return [4][2]float{{r.x, r.y}, {r.x.Neg(), r.y}, {r.x.Neg(), r.y.Neg()}, {r.x, r.y.Neg()}}
}

// clipper fills a wide.Clipped without a branch: every point that may exist is worked out, and marked if it does.
type clipper struct {
	k           *kernel
	count       int
	kept, least float // least is the gap of the deepest point that exists
}

func newClipper(k *kernel) *clipper {
	return &clipper{k: k, kept: k.Const(0), least: k.Const(unreached)}
}

// add takes a point's X and Y, and its gap as z.
func (c *clipper) add(p vec, exists simd.Mask) {
	c.k.Store(at("Points.X", c.count), p.x)
	c.k.Store(at("Points.Y", c.count), p.y)
	c.k.Store(at("Points.Gap", c.count), p.z)
	gap := exists.Select(p.z, c.k.Const(unreached))
	c.kept = c.kept.Add(gap.Less(c.k.Param("Margin")).Keep(c.k.Const(float32(int(1) << c.count))))
	c.least = c.least.Min(gap)
	c.count++
}

// side adds where a side of the polygon enters and leaves a rectangle, by the method of Liang and
// Barsky. Its end is left to the next side. rate is the inverse of along, in X and Y.
func (c *clipper) side(from, along vec, rate [2]float, r rectangle) {
	enter, leave := c.k.Const(0), c.k.Const(1)
	for axis, half := range [2]float{r.x, r.y} {
		middle, reach := [2]float{from.x, from.y}[axis].Mul(rate[axis]), half.Mul(rate[axis].Abs())
		enter, leave = enter.Max(reach.Add(middle).Neg()), leave.Min(reach.Sub(middle))
	}
	within := enter.Less(leave)
	c.add(from.addScaled(along, enter.Min(c.k.Const(1))), within)
	c.add(from.addScaled(along, leave.Max(c.k.Const(0))), within.And(leave.Less(c.k.Const(1))))
}

func rates(along vec) [2]float {
	rate := func(v float) float { return v.Sign().Div(v.Abs().Max(v.Const(1e-12))) }
	return [2]float{rate(along.x), rate(along.y)}
}

// greatest says which of three values is, preferring the earlier.
type greatest struct {
	value         float
	second, third simd.Mask
}

func greatestOf(v vec) greatest {
	two := v.y.Max(v.x)
	return greatest{v.z.Max(two), v.x.Less(v.y), two.Less(v.z)}
}

func (g greatest) pick(a, b, c float) float { return g.third.Select(c, g.second.Select(b, a)) }

func (g greatest) index() float { return g.pick(g.value.Const(0), g.value.Const(1), g.value.Const(2)) }

// roll puts the chosen component first, and keeps their cyclic order.
func (g greatest) roll(v vec) vec {
	return vec{g.pick(v.x, v.y, v.z), g.pick(v.y, v.z, v.x), g.pick(v.z, v.x, v.y)}
}

func (g greatest) pickRow(r rows) vec {
	return vec{g.pick(r.x.x, r.y.x, r.z.x), g.pick(r.x.y, r.y.y, r.z.y), g.pick(r.x.z, r.y.z, r.z.z)}
}

func (g greatest) rollRows(r rows) rows {
	return rows{g.pickRow(r), g.pickRow(rows{r.y, r.z, r.x}), g.pickRow(rows{r.z, r.x, r.y})}
}

func (r rows) transposed() rows {
	return rows{vec{r.x.x, r.y.x, r.z.x}, vec{r.x.y, r.y.y, r.z.y}, vec{r.x.z, r.y.z, r.z.z}}
}

func (a vec) list() [3]float { return [3]float{a.x, a.y, a.z} }
func (r rows) list() [3]vec  { return [3]vec{r.x, r.y, r.z} }
