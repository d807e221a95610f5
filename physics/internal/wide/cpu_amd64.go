package wide

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/ingot3d/ingot/math32"
)

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// Pause tells the processor that the caller is spinning.
func Pause() { pause() }

func pause()

//go:noescape
func lowestAVX2(points []Vec, plane *Plane, heights *[MaxRanked]float32) uint32

//go:noescape
func separationAVX2(planes []Planes, frame *[4]math32.Vector3, points []math32.Vector3) uint32

//go:noescape
func walkAVX2(nodes *Node, walk *Walk)

// Prefetch starts to bring the three cache lines at a record nearer.
//
//go:noescape
func Prefetch(record unsafe.Pointer)
