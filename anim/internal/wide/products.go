package wide

import (
	"unsafe"

	"github.com/ingot3d/ingot/math32"
)

// Plain returns the same memory as matrices.
func Plain(m []Matrix) []math32.Matrix4 {
	return unsafe.Slice((*math32.Matrix4)(unsafe.Pointer(unsafe.SliceData(m))), len(m))
}

// Multiply sets to[p.Right] to left[p.Left] × right[p.Right] for each product in turn. The three
// may be one slice. The indices must be in range: assembly does not check them.
func Multiply(to, left, right []math32.Matrix4, products []Product) {
	if useSIMD && len(products) > 0 {
		multiplySIMD(&to[0], &left[0], &right[0], products)
		return
	}
	for _, p := range products {
		to[p.Right] = left[p.Left].Mul(right[p.Right])
	}
}
