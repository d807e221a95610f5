package main

import (
	"bytes"
	"runtime"
	"slices"
	"time"
)

// copyMilliseconds returns the median time to copy a 64-byte matrix for each object.
func copyMilliseconds(count int) float64 {
	// Both are written first, as pages that were never touched are all one page.
	from, to := bytes.Repeat([]byte{1}, 64*count), bytes.Repeat([]byte{2}, 64*count)
	var times [21]time.Duration
	for i := range times {
		start := time.Now()
		copy(to, from)
		times[i] = time.Since(start)
	}
	runtime.KeepAlive(to)
	slices.Sort(times[:])
	return times[len(times)/2].Seconds() * 1000
}

func liveHeap() uint64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}
