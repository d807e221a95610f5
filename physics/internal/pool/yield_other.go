//go:build !linux

package pool

import "runtime"

// yield offers the processor to other goroutines.
func yield() { runtime.Gosched() }
