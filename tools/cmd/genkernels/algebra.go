package main

import (
	"fmt"

	"github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"
)

type (
	float  = simd.F
	kernel = simd.Kernel
)

// source is a block, a record or a stream.
type source interface{ Load(path string) float }

// memory is a block or a record.
type memory interface {
	source
	Store(path string, v float)
}

func at(path string, i int) string { return fmt.Sprintf("%s[%d]", path, i) }

type vec struct{ x, y, z float }

func loadVec(m source, path string) vec {
	return vec{m.Load(path + ".X"), m.Load(path + ".Y"), m.Load(path + ".Z")}
}

func (a vec) store(m memory, path string) {
	m.Store(path+".X", a.x)
	m.Store(path+".Y", a.y)
	m.Store(path+".Z", a.z)
}

func (a vec) parts() [3]float { return [3]float{a.x, a.y, a.z} }

func splat(s float) vec { return vec{s, s, s} }

func (a vec) each(f func(float) float) vec { return vec{f(a.x), f(a.y), f(a.z)} }

func (a vec) zip(b vec, f func(float, float) float) vec {
	return vec{f(a.x, b.x), f(a.y, b.y), f(a.z, b.z)}
}

func (a vec) add(b vec) vec     { return a.zip(b, float.Add) }
func (a vec) sub(b vec) vec     { return a.zip(b, float.Sub) }
func (a vec) mul(b vec) vec     { return a.zip(b, float.Mul) }
func (a vec) scale(s float) vec { return a.mul(splat(s)) }
func (a vec) dot(b vec) float   { return a.x.Mul(b.x).Add(a.y.Mul(b.y)).Add(a.z.Mul(b.z)) }
func (a vec) length() float     { return a.dot(a).Sqrt() }

func (a vec) addScaled(b vec, s float) vec {
	return a.zip(b, func(p, q float) float { return p.Add(q.Mul(s)) })
}

func (a vec) cross(b vec) vec {
	return vec{a.y.Mul(b.z).Sub(a.z.Mul(b.y)), a.z.Mul(b.x).Sub(a.x.Mul(b.z)), a.x.Mul(b.y).Sub(a.y.Mul(b.x))}
}

// shrink is the factor that brings a length down to limit, and exactly 1 within it.
func shrink(lengthSq, limit float) float {
	return limit.Mul(limit).Less(lengthSq).Select(limit.Div(lengthSq.Sqrt()), limit.Const(1))
}

func (a vec) limit(length float) vec { return a.scale(shrink(a.dot(a), length)) }

// sym is a symmetric matrix: xx, yy, zz and xy, xz, yz.
type sym struct{ diag, off vec }

func loadSym(m memory, prefix string) sym {
	return sym{loadVec(m, prefix+"Diag"), loadVec(m, prefix+"Off")}
}

func (s sym) store(m memory, prefix string) {
	s.diag.store(m, prefix+"Diag")
	s.off.store(m, prefix+"Off")
}

func (s sym) mul(v vec) vec {
	return vec{
		vec{s.diag.x, s.off.x, s.off.y}.dot(v),
		vec{s.off.x, s.diag.y, s.off.z}.dot(v),
		vec{s.off.y, s.off.z, s.diag.z}.dot(v),
	}
}

func (s sym) scale(f float) sym { return sym{s.diag.scale(f), s.off.scale(f)} }
func (s sym) trace() float      { return s.diag.x.Add(s.diag.y).Add(s.diag.z) }

// adjugate is the inverse times the determinant.
func (s sym) adjugate() sym {
	minor := func(a, b, c, d float) float { return a.Mul(b).Sub(c.Mul(d)) }
	d, o := s.diag, s.off
	return sym{
		vec{minor(d.y, d.z, o.z, o.z), minor(d.x, d.z, o.y, o.y), minor(d.x, d.y, o.x, o.x)},
		vec{minor(o.y, o.z, o.x, d.z), minor(o.x, o.z, o.y, d.y), minor(o.x, o.y, d.x, o.z)},
	}
}

func (s sym) determinant(adjugate sym) float {
	return vec{s.diag.x, s.off.x, s.off.y}.dot(vec{adjugate.diag.x, adjugate.off.x, adjugate.off.y})
}

// inverse scales s to keep its determinant in range, and gives it a floor, which serves locked axes.
func (s sym) inverse() sym {
	unit := s.trace().Inverse()
	s = s.scale(unit)
	s.diag = s.diag.add(splat(unit.Const(1e-6)))
	adjugate := s.adjugate()
	return adjugate.scale(s.determinant(adjugate).Inverse().Mul(unit))
}

func (s sym) entry(i, j int) float {
	if i == j {
		return s.diag.parts()[i]
	}
	return s.off.parts()[i+j-1]
}

// about is [r]ᵀ S [r], where [r] is the cross product with r: the inverse mass
// that an inverse inertia gives to the point at r.
func (s sym) about(r vec) sym {
	minor := func(a, b, c, d float) float { return a.Mul(b).Sub(c.Mul(d)) }
	d, o := s.diag, s.off
	// The columns of S [r].
	x := vec{minor(o.x, r.z, o.y, r.y), minor(d.y, r.z, o.z, r.y), minor(o.z, r.z, d.z, r.y)}
	y := vec{minor(o.y, r.x, d.x, r.z), minor(o.z, r.x, o.x, r.z), minor(d.z, r.x, o.y, r.z)}
	z := vec{minor(d.x, r.y, o.x, r.x), minor(o.x, r.y, d.y, r.x), minor(o.y, r.y, o.z, r.x)}
	x, y, z = x.cross(r), y.cross(r), z.cross(r)
	return sym{vec{x.x, y.y, z.z}, vec{x.y, x.z, y.z}}
}

// rows is a rotation matrix.
type rows struct{ x, y, z vec }

func (r rows) mul(v vec) vec { return vec{r.x.dot(v), r.y.dot(v), r.z.dot(v)} }

func (r rows) mulTransposed(v vec) vec {
	return r.x.scale(v.x).addScaled(r.y, v.y).addScaled(r.z, v.z)
}

func (r rows) abs() rows { return rows{r.x.each(float.Abs), r.y.each(float.Abs), r.z.each(float.Abs)} }

// rotate is R S Rᵀ.
func (r rows) rotate(s sym) sym {
	x, y, z := s.mul(r.x), s.mul(r.y), s.mul(r.z)
	return sym{vec{r.x.dot(x), r.y.dot(y), r.z.dot(z)}, vec{r.x.dot(y), r.x.dot(z), r.y.dot(z)}}
}

// rotateDiagonal is rotate for a matrix that has only a diagonal.
func (r rows) rotateDiagonal(diag vec) sym {
	x, y, z := diag.mul(r.x), diag.mul(r.y), diag.mul(r.z)
	return sym{vec{r.x.dot(x), r.y.dot(y), r.z.dot(z)}, vec{r.x.dot(y), r.x.dot(z), r.y.dot(z)}}
}

type quat struct {
	v vec
	w float
}

func loadQuat(m source, path string) quat { return quat{loadVec(m, path), m.Load(path + ".W")} }

func (q quat) store(m memory, path string) {
	q.v.store(m, path)
	m.Store(path+".W", q.w)
}

func (q quat) mul(o quat) quat {
	return quat{q.v.cross(o.v).addScaled(o.v, q.w).addScaled(q.v, o.w), q.w.Mul(o.w).Sub(q.v.dot(o.v))}
}

// choose is q where m holds, and otherwise o.
func (q quat) choose(m simd.Mask, o quat) quat {
	return quat{q.v.zip(o.v, m.Select), m.Select(q.w, o.w)}
}

func (q quat) conjugate() quat { return quat{q.v.each(float.Neg), q.w} }

func (q quat) rotate(v vec) vec {
	t := q.v.cross(v)
	t = t.add(t)
	return v.addScaled(t, q.w).add(q.v.cross(t))
}

func (q quat) scale(s float) quat { return quat{q.v.scale(s), q.w.Mul(s)} }

func (q quat) normalize() quat {
	s := q.w.Const(1).Div(q.v.dot(q.v).Add(q.w.Mul(q.w)).Sqrt())
	return quat{q.v.scale(s), q.w.Mul(s)}
}

// renormalize is normalize for one that is off only by rounding.
func (q quat) renormalize() quat {
	s := q.w.Const(1.5).Sub(q.v.dot(q.v).Add(q.w.Mul(q.w)).Times(0.5))
	return quat{q.v.scale(s), q.w.Mul(s)}
}

func (q quat) matrix() rows {
	d := q.v.add(q.v)
	square, w := q.v.mul(d), d.scale(q.w)
	xy, xz, yz := q.v.x.Mul(d.y), q.v.x.Mul(d.z), q.v.y.Mul(d.z)
	one := q.w.Const(1)
	return rows{
		vec{one.Sub(square.y.Add(square.z)), xy.Sub(w.z), xz.Add(w.y)},
		vec{xy.Add(w.z), one.Sub(square.x.Add(square.z)), yz.Sub(w.x)},
		vec{xz.Sub(w.y), yz.Add(w.x), one.Sub(square.x.Add(square.y))},
	}
}
