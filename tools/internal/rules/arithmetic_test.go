package rules

import (
	"maps"
	"testing"
)

func TestArithmetic(t *testing.T) {
	skipIfShort(t)
	const (
		exact = "package p\nfunc F(a, b, c float32) float32 { return float32(a*b) + c }"
		fused = "package p\nfunc F(a, b, c float32) float32 { return a*b + c }"
	)
	assembly := func(amd64, arm64 string) files {
		return files{
			"physics/k.go":      "package p\nfunc Kernel()",
			"physics/k_amd64.s": "TEXT ·Kernel(SB), 4, $0\n\t" + amd64 + "\n\tRET\n",
			"physics/k_arm64.s": "TEXT ·Kernel(SB), 4, $0\n\t" + arm64 + "\n\tRET\n",
		}
	}
	for name, c := range map[string]struct {
		changes files
		want    string
	}{
		"rounded products":   {nil, ""},
		"a bare product":     {files{"math32/a.go": fused}, "math32/a.go:2"},
		"an inner package":   {files{"physics/internal/solver/a.go": fused}, "is a fused multiply-add"},
		"commands and tests": {files{"physics/cmd/run/a.go": fused, "physics/b/a_test.go": fused}, ""},
		"a product through inlining": {files{
			"physics/b.go": "package p\nfunc mul(a, b float64) float64 { return a * b }\nfunc G(a, b, c float64) float64 { return c + mul(a, b) }",
		}, "is a fused multiply-add"},
		"exact assembly":     {assembly("VMULPS Y0, Y1, Y2", "FMULS F0, F1, F2"), ""},
		"fused assembly":     {assembly("VFNMADD231PS Y0, Y1, Y2", "VFMLA V0.S4, V1.S4, V2.S4"), "is a fused multiply-add"},
		"the platform's sin": {files{"math32/b.go": "package p\nimport \"math\"\nfunc G(a float64) float64 { return math.Sin(a) }"}, "differs between platforms"},
		"a square root":      {files{"math32/b.go": "package p\nimport \"math\"\nfunc G(a float64) float64 { return math.Sqrt(a) }"}, ""},
		"nothing to read":    {files{"physics/a.go": "package p"}, "nothing was checked"},
		"a compile error":    {files{"physics/a.go": "package p\nvar _ = missing"}, "undefined: missing"},
	} {
		for _, target := range []Target{arm64, v3} {
			t.Run(name+" on "+target.String(), func(t *testing.T) {
				all := files{"math32/a.go": exact, "physics/a.go": exact}
				maps.Copy(all, c.changes)
				assertBreach(t, c.want, Arithmetic(fixture(t, all), target, "math32", "physics"))
			})
		}
	}
}

func TestArithmeticFindsApproximateReciprocals(t *testing.T) {
	skipIfShort(t)
	w := fixture(t, files{
		"math32/a.go":       "package p\nfunc F() {}",
		"physics/k.go":      "package p\nfunc Kernel()",
		"physics/k_amd64.s": "TEXT ·Kernel(SB), 4, $0\n\tVRSQRTPS Y0, Y1\n\tRET\n",
	})
	assertBreach(t, "k_amd64.s:2: VRSQRTPS Y0, Y1 is an approximate reciprocal", Arithmetic(w, v3, "math32", "physics"))
}
