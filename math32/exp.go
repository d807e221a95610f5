package math32

import "math"

// Exp returns e to the power x.
func Exp(x float32) float32 { return float32(exp2(float64(float64(x) * math.Log2E))) }

// Exp2 returns 2 to the power x, exactly if x is whole.
func Exp2(x float32) float32 { return float32(exp2(float64(x))) }

// Log returns the natural logarithm of x: -Inf for 0 and NaN below it.
func Log(x float32) float32 { return float32(log2(float64(x)) * math.Ln2) }

// Log2 returns the binary logarithm of x, exactly if x is a power of two.
func Log2(x float32) float32 { return float32(log2(float64(x))) }

// Pow returns x to the power y. Special cases are those of [math.Pow].
func Pow(x, y float32) float32 {
	if y == 0 || x == 1 || x == -1 && Abs(y) > MaxFloat32 {
		return 1
	}
	whole := Floor(y) == y
	if x < 0 && IsFinite(x) && !whole {
		return NaN()
	}
	result := float32(pow(float64(Abs(x)), float64(y)))
	if whole && Abs(y) < 1<<24 && int32(y)&1 == 1 {
		return Copysign(result, x)
	}
	return result
}

// pow is x to the power y, for x >= 0.
func pow(x, y float64) float64 { return exp2(float64(y * log2(x))) }

// exp2 is 2 to the power x, saturating outside the range of float32.
func exp2(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 129:
		return math.Inf(1)
	case x < -151:
		return 0
	}
	n := math.Floor(x + 0.5)
	r := float64((x - n) * math.Ln2)
	p := mulAdd(r, 1.0/362880, 1.0/40320)
	p = mulAdd(r, p, 1.0/5040)
	p = mulAdd(r, p, 1.0/720)
	p = mulAdd(r, p, 1.0/120)
	p = mulAdd(r, p, 1.0/24)
	p = mulAdd(r, p, 1.0/6)
	p = mulAdd(r, p, 1.0/2)
	p = mulAdd(r, p, 1)
	p = mulAdd(r, p, 1)
	return float64(p * math.Float64frombits(uint64(int64(n)+1023)<<52))
}

// log2 is the binary logarithm of x, which must not be a float64 subnormal.
func log2(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0 || math.IsNaN(x):
		return math.NaN()
	case x > math.MaxFloat64:
		return x
	}
	// Split x into m * 2^e with m within a factor of √2 of 1.
	const sqrtHalfBits = 0x3fe6a09e667f3bcd
	bits := math.Float64bits(x)
	e := int64(bits-sqrtHalfBits) >> 52
	m := math.Float64frombits(bits - uint64(e)<<52)
	t := (m - 1) / (m + 1)
	return mulAdd(oddSeries(t, float64(t*t)), 2*math.Log2E, float64(e))
}
