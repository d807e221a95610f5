package tween_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine/tween"
	"github.com/ingot3d/ingot/math32"
)

// The formulas are Penner's, in closed form.
func TestEasingsArePenners(t *testing.T) {
	const c1, c2 = 1.70158, 1.70158 * 1.525
	halves := func(first, second func(x float64) float64) func(float64) float64 {
		return func(x float64) float64 {
			if x < 0.5 {
				return first(x)
			}
			return second(x)
		}
	}
	for ease, want := range map[tween.Ease]func(x float64) float64{
		tween.Linear:     func(x float64) float64 { return x },
		tween.InOutSine:  func(x float64) float64 { return (1 - math.Cos(math.Pi*x)) / 2 },
		tween.OutQuad:    func(x float64) float64 { return x * (2 - x) },
		tween.InOutCubic: halves(func(x float64) float64 { return 4 * x * x * x }, func(x float64) float64 { return 1 - 4*(1-x)*(1-x)*(1-x) }),
		tween.InQuart:    func(x float64) float64 { return math.Pow(x, 4) },
		tween.OutQuint:   func(x float64) float64 { return 1 - math.Pow(1-x, 5) },
		tween.OutExpo:    func(x float64) float64 { return 1 - math.Exp2(-10*x) },
		tween.OutCirc:    func(x float64) float64 { return math.Sqrt(1 - (x-1)*(x-1)) },
		tween.InBack:     func(x float64) float64 { return (c1+1)*x*x*x - c1*x*x },
		tween.InOutBack: halves(func(x float64) float64 { return 2 * x * x * ((c2+1)*2*x - c2) },
			func(x float64) float64 { return ((2*x-2)*(2*x-2)*((c2+1)*(2*x-2)+c2) + 2) / 2 }),
		tween.OutElastic: func(x float64) float64 { return math.Exp2(-10*x)*math.Sin((10*x-0.75)*2*math.Pi/3) + 1 },
		tween.InOutElastic: halves(func(x float64) float64 { return -math.Exp2(20*x-10) * math.Sin((20*x-11.125)*2*math.Pi/4.5) / 2 },
			func(x float64) float64 { return math.Exp2(10-20*x)*math.Sin((20*x-11.125)*2*math.Pi/4.5)/2 + 1 }),
		tween.OutBounce: func(x float64) float64 {
			arc := func(middle, height float64) float64 { return 7.5625*(x-middle/2.75)*(x-middle/2.75) + height }
			return min(arc(0, 0), arc(1.5, 0.75), arc(2.25, 0.9375), arc(2.625, 0.984375))
		},
	} {
		assert.True(t, ease.Valid(), ease)
		assert.Equal(t, []float32{0, 0, 1, 1}, []float32{ease.At(math32.NaN()), ease.At(0), ease.At(1), ease.At(2)}, ease)
		for i := 1; i < 64; i++ {
			assert.InDelta(t, want(float64(i)/64), ease.At(float32(i)/64), 1e-5, "%s at %d", ease, i)
		}
	}
	for _, unknown := range []tween.Ease{"quad", "in-", "out-in-quad", "in-square", "-"} {
		assert.False(t, unknown.Valid(), unknown)
		assert.Equal(t, float32(0.25), unknown.At(0.25))
	}
}

func TestDelayLoopsAndPingPong(t *testing.T) {
	for _, c := range []struct {
		timing tween.Timing
		want   []float32 // after each second
		ends   int
	}{
		{tween.Timing{Duration: 2, Delay: 1}, []float32{10, 15, 20, 20}, 3},
		{tween.Timing{Duration: 2, Loops: 2}, []float32{15, 10, 15, 20, 20}, 4},
		{tween.Timing{Duration: 2, PingPong: true, Ease: tween.InQuad}, []float32{12.5, 20, 12.5, 10, 10}, 4},
		{tween.Timing{Duration: 1, PingPong: true, Loops: tween.Forever}, []float32{20, 10, 20, 10}, 0},
		{tween.Timing{}, []float32{20, 20}, 1},
	} {
		f := tween.Float{From: 10, To: 20, Timing: c.timing}
		assert.Equal(t, float32(10), f.Value())
		for i, want := range c.want {
			assert.Equal(t, i+1 == c.ends, f.Tick(1), "%+v", f)
			assert.Equal(t, want, f.Value(), "%+v", f)
		}
	}
}

func TestEachKindOfValue(t *testing.T) {
	half, z := tween.Timing{Duration: 2, Elapsed: 1}, math32.Vec3(0, 0, 1)
	assert.Equal(t, math32.Vec2(1, 2), tween.Vector2{To: math32.Vec2(2, 4), Timing: half}.Value())
	assert.Equal(t, z, tween.Vector3{To: z.Scale(2), Timing: half}.Value())
	turned := tween.Quaternion{To: math32.QuatAxisAngle(z, 1.5*math32.Pi), Timing: half}.Value().Rotate(math32.Vec3(1, 0, 0))
	assert.InDelta(t, -math.Sqrt2/2, turned.Y, 1e-6, "the shorter way")
	half.Ease = tween.OutBack
	assert.Equal(t, math32.Color4{}, tween.Color{From: math32.RGBA(1, 1, 1, 1), Timing: half}.Value(), "no overshoot")
}
