//go:build !linux

package pool

// yieldThread does nothing on this system.
func yieldThread() {}
