// Package game has "want" on each line that the check must name.
package game

import (
	"math"
	"math/rand/v2"
)

type Ship struct{ X, V float32 }

func (s *Ship) OnFixedUpdate(dt float32) {
	s.X += s.V * dt // want fused
}

func (s *Ship) OnUpdate(dt float32) {
	s.X -= s.V * dt // want fused
}

func Rounded(a, b, c float32) float32 { return float32(a*b) + c }

func Apart(a, b, c float64) float64 {
	product := a * b
	return product + c // want fused
}

func add(a, b float32) float32 { return a + b }

func Inlined(a, b, c float32) float32 {
	return add(a*b, c) // want fused
}

func Exact(a float64) float64 {
	return math.Sqrt(math.Floor(math.Mod(math.Logb(a), math.Pow10(int(a)))))
}

func Inexact(a float64, r *rand.Rand) (all [6]float64) {
	all[0] = math.Sin(a)      // want differs
	all[1] = math.Pow(a, 1.5) // want differs
	all[2] = math.Hypot(a, 2) // want differs
	all[3] = math.Log(a)      // want differs
	all[4] = r.NormFloat64()  // want differs
	all[5] = math.J0(a)       // want differs
	return all
}

func Ease() func(float64) float64 {
	return math.Cos // want differs
}
