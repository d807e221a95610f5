//go:build !purego

package dsp

var useAVX2 = hasAVX2()

// hasAVX2 also asks whether the system saves the wide registers.
func hasAVX2() bool

//go:noescape
func accumulateAVX2(out, in *Block, gain, slope float32)

//go:noescape
func monoAVX2(out *Block, in, table *float32, taps, phases int, position, step uint64)

//go:noescape
func stereoAVX2(out *[2]Block, left, right, table *float32, taps, phases int, position, step uint64)
