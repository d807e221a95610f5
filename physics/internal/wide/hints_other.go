//go:build !amd64

package wide

import (
	"unsafe"
)

// Pause tells the processor that the caller is spinning.
func Pause() {}

// Prefetch does nothing on this processor.
func Prefetch(unsafe.Pointer) {}

// PrefetchFour does nothing on this processor.
func PrefetchFour(unsafe.Pointer) {}
