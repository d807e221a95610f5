// Package wide holds the data layouts of the solver and the kernels that work
// on them eight lanes at a time.
//
// Records ([Body], [Manifold], [State]) are arrays of structures that kernels
// gather by index, sixteen bytes at a time. Blocks are structures of arrays that
// kernels stream through. Record 0 of every array is a blank that unused lanes
// read, and no kernel writes to it.
//
// Each kernel is written once, in tools/cmd/genkernels, which emits it as AVX2 and
// NEON assembly and as Go, with the same operations in the same order. A lane's result
// never depends on its neighbours, so it does not matter how lanes are packed
// into blocks, nor blocks dealt out to workers.
package wide

//go:generate go run -C ../../../tools ./cmd/genkernels physics ../physics/internal/wide
