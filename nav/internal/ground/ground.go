// Package ground holds where an agent's centre may stand in one tile, as runs of cells.
// It is what a bake keeps of the triangles: polygons, heights and files all come from it.
package ground

// Blocked is the area that is never walked on.
const Blocked = 255

// Run is a row of neighbouring cells that are alike. Heights are in cell heights.
type Run struct {
	Y      int32    // of the highest point of each cell
	Drop   [4]uint8 // from Y to a cell's corners: low X and Z, high X, high Z, both high
	X0, X1 uint8    // the first cell, and the one after the last
	Z      uint8
	Area   uint8
}

// Tile is the runs of a square of cells, row by row. Two runs over one cell are more than
// two steps apart in height, and an agent can walk between any neighbours within one step.
type Tile struct {
	Runs []Run
	Rows []int32 // row z is Runs[Rows[z]:Rows[z+1]]
}

// Index returns the tile of runs, which are in order of Z.
func Index(runs []Run, cells int) Tile {
	rows := make([]int32, cells+1)
	for i := range runs {
		rows[int(runs[i].Z)+1]++
	}
	for z := range cells {
		rows[z+1] += rows[z]
	}
	return Tile{runs, rows}
}

// Find returns the index of the run over a cell that is within step of height y, or -1.
func (t *Tile) Find(x, z int, y, step int32) int {
	for i := int(t.Rows[z]); i < int(t.Rows[z+1]); i++ {
		if r := &t.Runs[i]; x < int(r.X1) && x >= int(r.X0) && Near(r.Y, y, step) {
			return i
		}
	}
	return -1
}

// Near reports whether two heights differ by at most step.
func Near(a, b, step int32) bool { return uint32(a-b+step) <= uint32(2*step) }

// Height returns the height at u and v, each from 0 to 1, in one of the run's cells.
func (r *Run) Height(u, v float32) float32 {
	if r.Drop == [4]uint8{} {
		return float32(r.Y)
	}
	a, b, c, d := float32(r.Drop[0]), float32(r.Drop[1]), float32(r.Drop[2]), float32(r.Drop[3])
	near, far := a+float32((b-a)*u), c+float32((d-c)*u)
	return float32(r.Y) - (near + float32((far-near)*v))
}
