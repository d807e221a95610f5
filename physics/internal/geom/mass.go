package geom

import "github.com/ingot3d/ingot/math32"

// fan calls visit with every triangle of the faces.
func fan(vertices []vec, faces [][]int, visit func(a, b, c vec)) {
	for _, face := range faces {
		for i := 2; i < len(face); i++ {
			visit(vertices[face[0]], vertices[face[i-1]], vertices[face[i]])
		}
	}
}

// centroid sums tetrahedra that share the first vertex.
func centroid(vertices []vec, faces [][]int) vec {
	var volume float32
	var moment vec
	apex := vertices[0]
	fan(vertices, faces, func(a, b, c vec) {
		a, b, c = a.Sub(apex), b.Sub(apex), c.Sub(apex)
		part := a.Dot(b.Cross(c))
		volume += part
		moment = moment.AddScaled(a.Add(b).Add(c), part)
	})
	return apex.AddScaled(moment, 0.25/volume)
}

// inertia returns the volume, and the tensor about the origin for a mass of 1,
// from the covariance of each tetrahedron (Blow and Binstock).
func inertia(vertices []vec, faces [][]int) (float32, math32.Matrix3) {
	var volume float32
	var covariance math32.Matrix3
	fan(vertices, faces, func(a, b, c vec) {
		part := a.Dot(b.Cross(c))
		volume += part
		covariance = covariance.Add(outer(a).Add(outer(b)).Add(outer(c)).Add(outer(a.Add(b).Add(c))).Scale(part))
	})
	return volume / 6, fromCovariance(covariance.Scale(1 / (20 * volume)))
}

func outer(v vec) math32.Matrix3 { return math32.Mat3Columns(v.Scale(v.X), v.Scale(v.Y), v.Scale(v.Z)) }

func fromCovariance(c math32.Matrix3) math32.Matrix3 {
	m := c.Scale(-1)
	m[0], m[4], m[8] = c[4]+c[8], c[0]+c[8], c[0]+c[4]
	return m
}
