package math32

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

var specials = []float32{
	0, Copysign(0, -1), 0.5, -0.5, 1, -1, 2, -2, 3, -3, 1 << 24, -1 << 24, 1<<24 - 1,
	math.SmallestNonzeroFloat32, MaxFloat32, -MaxFloat32, Inf(1), Inf(-1), NaN(),
}

// accurate reports whether got is want, rounded up or down.
func accurate(want float64, got float32) bool {
	rounded := float32(want)
	switch {
	case math.IsNaN(want):
		return IsNaN(got)
	case math.Float32bits(got) == math.Float32bits(rounded):
		return true
	case float64(rounded) == want:
		return false
	}
	return got == math.Nextafter32(rounded, Copysign(Inf(1), float32(want-float64(rounded))))
}

func TestFunctionsAreWithinOneUnit(t *testing.T) {
	for _, f := range []struct {
		name   string
		got    func(float32) float32
		want   func(float64) float64
		domain float32
	}{
		{"Sin", Sin, math.Sin, 1 << 24}, {"Cos", Cos, math.Cos, 1 << 24}, {"Tan", Tan, math.Tan, 1 << 24},
		{"Asin", Asin, math.Asin, 1}, {"Acos", Acos, math.Acos, 1}, {"Atan", Atan, math.Atan, Inf(1)},
		{"Exp", Exp, math.Exp, Inf(1)}, {"Exp2", Exp2, math.Exp2, Inf(1)},
		{"Log", Log, math.Log, Inf(1)}, {"Log2", Log2, math.Log2, Inf(1)},
		{"Sqrt", Sqrt, math.Sqrt, Inf(1)}, {"Abs", Abs, math.Abs, Inf(1)},
		{"Floor", Floor, math.Floor, Inf(1)}, {"Ceil", Ceil, math.Ceil, Inf(1)}, {"Round", Round, math.Round, Inf(1)},
	} {
		check := func(x float32) {
			if Abs(x) > f.domain {
				return
			}
			if want, got := f.want(float64(x)), f.got(x); !accurate(want, got) {
				t.Fatalf("%s(%v) = %v, want %v", f.name, x, got, want)
			}
		}
		for bits := uint64(0); bits < 1<<32; bits += 20011 {
			check(math.Float32frombits(uint32(bits)))
		}
		for n := range 5000 {
			check(float32(float64(n) * Pi / 2)) // where argument reduction cancels
			check(1 + float32(n-2500)*Epsilon)
		}
		for _, x := range specials {
			check(x)
		}
	}
}

func TestTwoArgumentFunctions(t *testing.T) {
	check := func(x, y float32) {
		a, b := float64(x), float64(y)
		if !accurate(math.Pow(a, b), Pow(x, y)) {
			t.Fatalf("Pow(%v, %v) = %v, want %v", x, y, Pow(x, y), math.Pow(a, b))
		}
		if !accurate(math.Atan2(a, b), Atan2(x, y)) {
			t.Fatalf("Atan2(%v, %v) = %v, want %v", x, y, Atan2(x, y), math.Atan2(a, b))
		}
	}
	for _, x := range specials {
		for _, y := range specials {
			check(x, y)
		}
	}
	s := newSource()
	for range 50000 {
		check(s.float(100), s.float(20))
		check(s.float(10), Round(s.float(40)))
		check(1+s.float(0.01), s.float(8000))
	}
}

func TestHugeAnglesStayOnTheCircle(t *testing.T) {
	for _, x := range []float32{1 << 25, -1e20, MaxFloat32} {
		sin, cos := Sincos(x)
		assert.InDelta(t, 1, sin*sin+cos*cos, 1e-6)
	}
	assert.True(t, IsNaN(Sin(Inf(1))))
}

func TestInverseSinesForgiveRounding(t *testing.T) {
	assert.Zero(t, Acos(1+Epsilon))
	assert.Equal(t, float32(Pi), Acos(-1-Epsilon))
	assert.Equal(t, float32(Pi/2), Asin(1+Epsilon))
}

func TestMinAndMaxSelectTheSecondOnATie(t *testing.T) {
	negativeZero := Copysign(0, -1)
	for _, pick := range []func(a, b float32) float32{Min, Max} {
		assert.True(t, math.Signbit(float64(pick(0, negativeZero))))
		assert.False(t, math.Signbit(float64(pick(negativeZero, 0))))
		assert.Equal(t, float32(1), pick(NaN(), 1))
		assert.True(t, IsNaN(pick(1, NaN())))
	}
	assert.Equal(t, []float32{1, 1.5, 2, 1}, []float32{Clamp(0, 1, 2), Clamp(1.5, 1, 2), Clamp(3, 1, 2), Clamp(NaN(), 1, 2)})
}

func TestSmallHelpers(t *testing.T) {
	near(t, Pi/2, DegToRad(90), 1e-7)
	near(t, 180.0, RadToDeg(Pi), 2e-5)
	assert.Equal(t, float32(-1.5), Mod(-7.5, 2))
	assert.Equal(t, float32(5), Lerp(1, 3, 2))
	assert.Equal(t, []bool{true, false, false}, []bool{IsFinite(MaxFloat32), IsFinite(Inf(-1)), IsFinite(NaN())})
}
