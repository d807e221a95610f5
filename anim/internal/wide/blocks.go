// Package wide works on the transforms of eight bones at a time, in AVX2, NEON or Go, with the same bits in each.
package wide

import "github.com/ingot3d/ingot/math32"

//go:generate go run -C ../../../tools ./cmd/genkernels anim ../anim/internal/wide

// Width is the number of bones in a block.
const Width = 8

// Floats is a number for each bone of a block.
type Floats [Width]float32

// Vector is a position or a scale for each.
type Vector struct{ X, Y, Z Floats }

// Rotation is a unit quaternion for each.
type Rotation struct{ X, Y, Z, W Floats }

// Block is the transforms of eight bones.
type Block struct {
	Position Vector
	Rotation Rotation
	Scale    Vector
	Slot     [Width]int32 // 1 + the bone's number, or 0 past the last
}

// Shares is a weight for each bone.
type Shares struct{ Of Floats }

// Mixing is what [Mix] and [Add] read. Each slice is at least as long as the blocks, and From may be the blocks.
type Mixing struct {
	From, To []Block
	Mask     []Shares
	Share    float32 // multiplies the mask
}

// Matrix is a record that a kernel can write.
type Matrix struct{ M math32.Matrix4 }

// Composing is where [Compose] writes, by slot.
type Composing struct{ Matrices []Matrix }

// Product names two matrices to multiply.
type Product struct{ Left, Right int32 }
