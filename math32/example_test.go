package math32_test

import (
	"fmt"

	"github.com/ingot3d/ingot/math32"
)

func Example() {
	turn := math32.QuatAxisAngle(math32.Vec3(0, 1, 0), math32.Pi/2)
	model := math32.Mat4Compose(math32.Vec3(0, 2, 0), turn, math32.Vec3(3, 3, 3))
	fmt.Printf("%.1f\n", model.MulPoint(math32.Vec3(1, 0, 1)))
	// Output: {3.0 2.0 -3.0}
}

func ExampleMat4Perspective() {
	view := math32.Mat4LookAt(math32.Vec3(0, 0, 5), math32.Vector3{}, math32.Vec3(0, 1, 0))
	reversed := math32.Mat4Perspective(math32.Pi/2, 2, math32.Inf(1), 0.1)
	fmt.Printf("%.2f\n", reversed.Mul(view).Project(math32.Vec3(5, 5, 0)))
	// Output: {0.50 1.00 0.02}
}

func ExampleHex() {
	red, green := math32.Hex(0xff0000), math32.Hex(0x00ff00)
	fmt.Printf("#%06x\n", red.Lerp(green, 0.5).Hex())
	// Output: #bcbc00
}
