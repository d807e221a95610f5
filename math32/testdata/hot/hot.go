// Package hot uses each method that must inline into another package.
package hot

import "github.com/ingot3d/ingot/math32"

// Loop must compile to no calls.
func Loop(p, q math32.Quaternion, m math32.Matrix3, points []math32.Vector3, box math32.Box3) math32.Box3 {
	for i, v := range points {
		w := p.Mul(q).Conjugate().Rotate(m.MulVector3(v))
		w = w.Add(v).Sub(v.Cross(w)).Scale(w.Dot(v)).AddScaled(v.Neg(), w.Length()+v.LengthSq())
		points[i] = w.Min(v).Max(v.Abs()).Mul(w).Lerp(v, 0.25)
		box = box.Include(w).Union(math32.Box3{Min: v, Max: w})
	}
	return box
}
