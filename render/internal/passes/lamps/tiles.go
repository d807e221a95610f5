package lamps

import (
	"bytes"
	"image"
)

// Sides, in texels. A tile's is a power of two.
const (
	atlasSide = 4096
	minSide   = 128
	maxSide   = 1024
)

// tiles is a buddy allocator. It has a byte for each of the atlas's least tiles, in Morton order, so any tile is an aligned run.
type tiles [atlasSide / minSide * atlasSide / minSide]byte

func cellsOf(side int) int { return side / minSide * side / minSide }

// take fills in the first cell of a tile for each face, or takes none.
func (t *tiles) take(side int, faces []int) bool {
	n, found := cellsOf(side), 0
	for at := 0; at < len(t) && found < len(faces); at += n {
		if bytes.IndexByte(t[at:at+n], 1) < 0 {
			faces[found] = at
			found++
		}
	}
	if found == len(faces) {
		t.fill(side, faces, 1)
	}
	return found == len(faces)
}

func (t *tiles) give(side int, faces []int) { t.fill(side, faces, 0) }

func (t *tiles) fill(side int, faces []int, taken byte) {
	for _, at := range faces {
		for i := range cellsOf(side) {
			t[at+i] = taken
		}
	}
}

// tileAt returns the texels of the tile that starts at a cell.
func tileAt(cell, side int) image.Rectangle {
	var p image.Point
	for step := minSide; cell != 0; step, cell = 2*step, cell>>2 {
		p = p.Add(image.Pt(cell&1, cell>>1&1).Mul(step))
	}
	return image.Rectangle{Min: p, Max: p.Add(image.Pt(side, side))}
}
