//go:build !amd64 || purego

package dsp

const useAVX2 = false

const noAVX2 = "audio: an AVX2 kernel was called in a build without them"

func accumulateAVX2(_, _ *Block, _, _ float32)                        { panic(noAVX2) }
func monoAVX2(_ *Block, _, _ *float32, _, _ int, _, _ uint64)         { panic(noAVX2) }
func stereoAVX2(_ *[2]Block, _, _, _ *float32, _, _ int, _, _ uint64) { panic(noAVX2) }
