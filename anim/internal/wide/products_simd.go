//go:build amd64 || arm64

package wide

import (
	"runtime"

	"golang.org/x/sys/cpu"

	"github.com/ingot3d/ingot/math32"
)

var useSIMD = runtime.GOARCH == "arm64" || cpu.X86.HasAVX2

//go:noescape
func multiplySIMD(to, left, right *math32.Matrix4, products []Product)
