//go:build !amd64

package wide

import (
	"unsafe"

	"github.com/ingot3d/ingot/math32"
)

const useAVX2 = false

// Pause tells the processor that the caller is spinning.
func Pause() {}

// These are never called: they let the branches on useAVX2 compile.

func lowestAVX2([]Vec, *Plane, *[MaxRanked]float32) uint32                 { return 0 }
func separationAVX2([]Planes, *[4]math32.Vector3, []math32.Vector3) uint32 { return 0 }
func walkAVX2(*Node, *Walk)                                                {}

// Prefetch does nothing on this processor.
func Prefetch(unsafe.Pointer) {}
