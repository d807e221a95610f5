//go:build !race

// Package race tells tests whether they run under the race detector. That makes sync.Pool drop
// items, so calls to Vulkan allocate, and a frame's allocations cannot be counted.
package race

// Enabled is whether the race detector is on.
const Enabled = false
