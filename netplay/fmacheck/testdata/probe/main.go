// Probe prints a hash of each kind of arithmetic over many inputs. It imports little, as the test compiles all of that anew.
package main

import "math"

func hash(name string, f func(x float64) float64) {
	sum := uint64(0)
	for i := 1; i <= 20000; i++ {
		sum = (sum ^ math.Float64bits(f(float64(i)/997))) * 1099511628211
		sum ^= sum >> 32
	}
	println(name, sum)
}

func main() {
	hash("bare", func(x float64) float64 { return float64(float32(x)*1.1 + 0.3) })
	hash("rounded", func(x float64) float64 { return float64(float32(float32(x)*1.1) + 0.3) })
	hash("sqrt", math.Sqrt)
	hash("sin", math.Sin)
	hash("exp", math.Exp)
	hash("overflow", func(x float64) float64 { return float64(int32(x * 1e12)) })
}
