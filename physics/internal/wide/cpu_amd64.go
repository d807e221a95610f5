package wide

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

var useSIMD = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// Pause tells the processor that the caller is spinning.
func Pause() { pause() }

func pause()

// Prefetch starts to bring the three cache lines at a record nearer.
//
//go:noescape
func Prefetch(record unsafe.Pointer)

// PrefetchFour is [Prefetch] for four lines, which a [Body] or a [Node] fills.
//
//go:noescape
func PrefetchFour(record unsafe.Pointer)
