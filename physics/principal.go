package physics

import "github.com/ingot3d/ingot/math32"

// principalAxes returns the eigenvalues of a symmetric matrix, the greatest first, and the
// rotation that takes X, Y and Z to their axes, by Jacobi's method.
func principalAxes(diag, off vec) (values vec, axes math32.Quaternion) {
	m, basis := symmetric(diag, off), [3]vec{{X: 1}, {Y: 1}, {Z: 1}}
	for turn := 0; turn < 18 && off != (vec{}); turn++ {
		p, q, r := turn%3, (turn+1)%3, (turn+2)%3
		mixed := m[3*p+q]
		if math32.Abs(mixed) <= 1e-8*math32.Min(m[4*p], m[4*q]) || mixed == 0 {
			continue
		}
		cot := (m[4*q] - m[4*p]) / float32(2*mixed)
		tan := math32.Copysign(1, cot) / (math32.Abs(cot) + math32.Sqrt(float32(cot*cot)+1))
		cos := 1 / math32.Sqrt(float32(tan*tan)+1)
		sin := float32(tan * cos)
		rp, rq := float32(cos*m[3*r+p])-float32(sin*m[3*r+q]), float32(sin*m[3*r+p])+float32(cos*m[3*r+q])
		m[4*p], m[4*q] = m[4*p]-float32(tan*mixed), m[4*q]+float32(tan*mixed)
		m[3*p+q], m[3*q+p], m[3*r+p], m[3*p+r], m[3*r+q], m[3*q+r] = 0, 0, rp, rp, rq, rq
		basis[p], basis[q] = basis[p].Scale(cos).AddScaled(basis[q], -sin), basis[p].Scale(sin).AddScaled(basis[q], cos)
	}
	sorted, order := [3]float32{m[0], m[4], m[8]}, [3]int{0, 1, 2}
	for _, i := range [...]int{0, 1, 0} {
		if sorted[i] < sorted[i+1] {
			sorted[i], sorted[i+1], order[i], order[i+1] = sorted[i+1], sorted[i], order[i+1], order[i]
		}
	}
	floor := 1e-7 * sorted[0] // under which a value is rounding
	values = math32.Vec3(sorted[0], sorted[1], sorted[2]).Max(math32.Vec3(floor, floor, floor))
	if off == (vec{}) {
		return values, quarterTurns[order[0]][order[1]]
	}
	return values, turnTo(basis[order[0]], basis[order[1]])
}

// turnTo is the rotation that takes X and Y to two axes.
func turnTo(x, y vec) math32.Quaternion {
	return math32.Mat3Columns(x, y, x.Cross(y)).Quaternion().Normalize()
}

// quarterTurns has turnTo for each two of X, Y and Z, which most shapes' axes are.
var quarterTurns = func() (turns [3][3]math32.Quaternion) {
	axes := [3]vec{{X: 1}, {Y: 1}, {Z: 1}}
	for i, x := range axes {
		for j, y := range axes {
			turns[i][j] = turnTo(x, y)
		}
	}
	return turns
}()
