package math32

import "math"

// The functions here and in exp.go reduce their argument and sum a Taylor
// series in float64, then round once. The spare 29 bits pay for the plain
// method, and only operations that IEEE 754 defines exactly are used.

// mulAdd is a*b+c with two roundings, which the compiler may not fuse.
func mulAdd(a, b, c float64) float64 { return float64(a*b) + c }

// Sin returns the sine of x radians. See [Sincos] for its accuracy.
func Sin(x float32) float32 {
	sin, _ := sincos(x)
	return float32(sin)
}

// Cos returns the cosine of x radians. See [Sincos] for its accuracy.
func Cos(x float32) float32 {
	_, cos := sincos(x)
	return float32(cos)
}

// Tan returns the tangent of x radians. See [Sincos] for its accuracy.
func Tan(x float32) float32 {
	sin, cos := sincos(x)
	return float32(sin / cos)
}

// Sincos returns the sine and cosine of x radians. Both are within one unit in
// the last place for |x| <= 2^24. Beyond that, where neighbouring values of x
// are two radians apart or more, they are those of some angle that rounds to x.
func Sincos(x float32) (sin, cos float32) {
	s, c := sincos(x)
	return float32(s), float32(c)
}

func sincos(angle float32) (sin, cos float64) {
	// Cody and Waite's reduction: head has 29 bits, so n*head is exact.
	const (
		head = 0x1.921fb54p0
		tail = Pi/2 - head
	)
	x := float64(angle)
	switch {
	case x == 0:
		return x, 1
	case !IsFinite(angle):
		return math.NaN(), math.NaN()
	case Abs(angle) > 1<<24:
		x = math.Mod(x, 2*Pi)
	}
	n := math.Floor(mulAdd(x, 2/Pi, 0.5))
	r := x - float64(n*head) - float64(n*tail)
	z := float64(r * r)

	sin = mulAdd(z, -1.0/39916800, 1.0/362880)
	sin = mulAdd(z, sin, -1.0/5040)
	sin = mulAdd(z, sin, 1.0/120)
	sin = mulAdd(z, sin, -1.0/6)
	sin = mulAdd(float64(z*r), sin, r)

	cos = mulAdd(z, -1.0/3628800, 1.0/40320)
	cos = mulAdd(z, cos, -1.0/720)
	cos = mulAdd(z, cos, 1.0/24)
	cos = mulAdd(z, cos, -1.0/2)
	cos = mulAdd(z, cos, 1)

	switch int32(n) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Asin returns the arcsine of x, in [-Pi/2, Pi/2]. Arguments beyond ±1, as
// rounding gives for the dot product of unit vectors, count as ±1.
func Asin(x float32) float32 { return float32(atan2(float64(x), otherLeg(x))) }

// Acos returns the arccosine of x, in [0, Pi]. Arguments beyond ±1, as rounding
// gives for the dot product of unit vectors, count as ±1.
func Acos(x float32) float32 { return float32(atan2(otherLeg(x), float64(x))) }

// otherLeg is sqrt(1-x²), or 0 for |x| > 1.
func otherLeg(x float32) float64 {
	if Abs(x) > 1 {
		return 0
	}
	return math.Sqrt(mulAdd(float64(x), -float64(x), 1))
}

// Atan returns the arctangent of x, in [-Pi/2, Pi/2].
func Atan(x float32) float32 { return Atan2(x, 1) }

// Atan2 returns the angle from +X to the point (x, y), in [-Pi, Pi]. Zeros and
// infinities are treated as by [math.Atan2].
func Atan2(y, x float32) float32 { return float32(atan2(float64(y), float64(x))) }

func atan2(y, x float64) float64 {
	var angle float64
	switch ax, ay := math.Abs(x), math.Abs(y); {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case ay == 0:
	case ay == ax:
		angle = Pi / 4
	case ay < ax:
		angle = atanUnit(ay / ax)
	default:
		angle = Pi/2 - atanUnit(ax/ay)
	}
	if math.Signbit(x) {
		angle = Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanUnit is the arctangent on [0, 1].
func atanUnit(t float64) float64 {
	const (
		sqrt3    = 1.73205080756887729352744634150587
		tanPiO12 = 2 - sqrt3
	)
	base := 0.0
	if t > tanPiO12 {
		base, t = Pi/6, mulAdd(t, sqrt3, -1)/(t+sqrt3)
	}
	return base + oddSeries(t, -float64(t*t))
}

// oddSeries is t(1 + z/3 + z²/5 + ...): atan t for z = -t², atanh t for z = t².
func oddSeries(t, z float64) float64 {
	p := mulAdd(z, 1.0/15, 1.0/13)
	p = mulAdd(z, p, 1.0/11)
	p = mulAdd(z, p, 1.0/9)
	p = mulAdd(z, p, 1.0/7)
	p = mulAdd(z, p, 1.0/5)
	p = mulAdd(z, p, 1.0/3)
	return mulAdd(float64(z*t), p, t)
}
