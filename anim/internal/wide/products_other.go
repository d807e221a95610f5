//go:build !amd64 && !arm64

package wide

import "github.com/ingot3d/ingot/math32"

const useSIMD = false

func multiplySIMD(_, _, _ *math32.Matrix4, _ []Product) { panic("wide: this processor has no kernels") }
