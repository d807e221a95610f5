// Package math32 is float32 maths for games that gives the same bits on every
// platform.
//
//	package main
//
//	import (
//		"fmt"
//
//		"github.com/ingot3d/ingot/math32"
//	)
//
//	func main() {
//		turn := math32.QuatAxisAngle(math32.Vec3(0, 1, 0), math32.Pi/2)
//		model := math32.Mat4Compose(math32.Vec3(0, 2, 0), turn, math32.Vec3(3, 3, 3))
//		fmt.Printf("%.1f\n", model.MulPoint(math32.Vec3(1, 0, 1))) // {3.0 2.0 -3.0}
//	}
//
// Every type is a plain value: methods return their result and never allocate.
// Space is right-handed with Y up and -Z forward, angles are radians, matrices
// are column-major, and colours are linear.
//
// # Determinism
//
// Within one version of this module, equal arguments give equal bits on every
// processor, except in the sign and payload of a NaN. No product is fused with
// a sum, even after inlining, and [Sin], [Atan2], [Exp], [Pow] and their kin
// use none of the platform's approximations. They are within one unit in the
// last place of the true value.
//
// Go may fuse a*b+c in your own code on arm64 and with GOAMD64=v3. Write
// float32(a*b)+c wherever that would matter.
package math32
