package math32

import "math"

// Constants are untyped, so they mix with float32 and float64 alike.
const (
	Pi         = math.Pi
	MaxFloat32 = math.MaxFloat32
	Epsilon    = 0x1p-23 // the gap between 1 and the next float32
)

const signBit = 1 << 31

// Inf returns +Inf if sign >= 0, and -Inf otherwise.
func Inf(sign int) float32 {
	if sign < 0 {
		return math.Float32frombits(0xff800000)
	}
	return math.Float32frombits(0x7f800000)
}

// NaN returns a quiet not-a-number.
func NaN() float32 { return math.Float32frombits(0x7fc00000) }

// IsNaN reports whether x is not a number.
func IsNaN(x float32) bool { return x != x }

// IsFinite reports whether x is neither infinite nor NaN.
func IsFinite(x float32) bool { return math.Float32bits(x)&0x7f800000 != 0x7f800000 }

// Abs returns x with its sign bit cleared.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// Copysign returns the magnitude of x with the sign bit of sign.
func Copysign(x, sign float32) float32 {
	return math.Float32frombits(math.Float32bits(x)&^signBit | math.Float32bits(sign)&signBit)
}

// Min returns a if a < b, and otherwise b. Unlike the built-in min it treats
// NaN and signed zeros as the x86 MINPS instruction does.
func Min(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// Max returns a if a > b, and otherwise b. Unlike the built-in max it treats
// NaN and signed zeros as the x86 MAXPS instruction does.
func Max(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// Clamp limits x to [lo, hi]. NaN gives lo.
func Clamp(x, lo, hi float32) float32 { return Min(Max(x, lo), hi) }

// Lerp returns a + (b-a)*t. It does not clamp t.
func Lerp(a, b, t float32) float32 { return a + float32((b-a)*t) }

// Sqrt returns the correctly rounded square root of x.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Floor returns the greatest whole number that is at most x.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Ceil returns the least whole number that is at least x.
func Ceil(x float32) float32 { return float32(math.Ceil(float64(x))) }

// Round returns the nearest whole number, taking halves away from zero.
func Round(x float32) float32 { return float32(math.Round(float64(x))) }

// Mod returns the exact remainder of x/y, which has the sign of x.
func Mod(x, y float32) float32 { return float32(math.Mod(float64(x), float64(y))) }

// DegToRad converts degrees to radians.
func DegToRad(degrees float32) float32 { return float32(degrees * (Pi / 180)) }

// RadToDeg converts radians to degrees.
func RadToDeg(radians float32) float32 { return float32(radians * (180 / Pi)) }
