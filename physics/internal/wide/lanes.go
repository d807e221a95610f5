package wide

import "github.com/ingot3d/ingot/math32"

// At returns the vector in a lane.
func (v *Vec) At(lane int) math32.Vector3 {
	lane &= Width - 1
	return math32.Vector3{X: v.X[lane], Y: v.Y[lane], Z: v.Z[lane]}
}

// Put sets the vector in a lane.
func (v *Vec) Put(lane int, p math32.Vector3) {
	lane &= Width - 1
	v.X[lane], v.Y[lane], v.Z[lane] = p.X, p.Y, p.Z
}

// Fill copies the first Width of ids, and zeroes the lanes left over.
func (l *Ints) Fill(ids []int32) {
	if len(ids) >= Width {
		*l = Ints(ids)
		return
	}
	*l = Ints{}
	copy(l[:], ids)
}

// Blocks is the number of blocks that n lanes take.
func Blocks(n int) int { return (n + Width - 1) / Width }

func (b *Bits) put(lane int, on bool) {
	b.Set &^= 1 << lane
	if on {
		b.Set |= 1 << lane
	}
}

func pick[T float32 | int32](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
