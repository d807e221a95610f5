package geom

import (
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Trail gives the triangles of a mesh or height field that may lie on a path, a block at a time and roughly nearest first.
type Trail struct {
	IDs   wide.Ints
	Block [1]wide.SiftBlock

	mesh  *Triangles
	trace bvh.Trace
	// Of a tile of a height field: the first triangle of its next row, how many a row has, and the rows left.
	next, width, rows int32
}

// Start begins a search of a shape of the kind Mesh. near may be nil.
func (t *Trail) Start(s *Shape, path *bvh.Path, near *wide.Vicinity) {
	t.mesh, t.rows = s.Triangles, 0
	t.trace.Aim(path)
	t.trace.StartNear(s.tree, near, path)
}

// Next fills IDs, and the corners of Block, with triangles that may be met within a limit. It returns how many, and 0 at the end.
func (t *Trail) Next(limit float32) (count int) {
	if t.mesh.field != nil {
		count = t.nextRow(limit)
	} else {
		count = t.nextLeaves(limit)
	}
	t.Block[0].Used = wide.Floats(used[wide.Width-count:])
	return count
}

var used = [2 * wide.Width]float32{1, 1, 1, 1, 1, 1, 1, 1}

func (t *Trail) nextLeaves(limit float32) (count int) {
	m := t.mesh
	leaf, ok := t.trace.Next(limit)
	for ok {
		if m.order == nil {
			t.IDs[count%wide.Width] = leaf
			count++
		} else {
			for i, end := bvh.Run(leaf); i < end; i++ {
				t.IDs[count%wide.Width] = m.order[i]
				count++
			}
		}
		if leaf, ok = t.trace.Sibling(limit); ok && m.order != nil {
			first, end := bvh.Run(leaf)
			ok = count+int(end-first) <= wide.Width
		}
		if ok {
			t.trace.Take()
		}
	}
	for lane, id := range t.IDs[:count] {
		a, b, c := m.corners(id)
		t.put(lane, &m.vertices[a], &m.vertices[b], &m.vertices[c])
	}
	return count
}

func (t *Trail) put(lane int, a, b, c *vec) {
	corners := &t.Block[0].Corners
	corners[0].Put(lane, *a)
	corners[1].Put(lane, *b)
	corners[2].Put(lane, *c)
}

func (t *Trail) nextRow(limit float32) int {
	f := t.mesh.field
	if t.rows == 0 {
		cell, ok := t.trace.Next(limit)
		if !ok {
			return 0
		}
		across, down := f.cells()
		t.next, t.width, t.rows = 2*cell, int32(2*min(tileSide, across-int(cell)%across)), int32(min(tileSide, down-int(cell)/across))
	}
	var corners [3]vec
	for lane := range t.width {
		t.IDs[lane] = t.next + lane
		f.corners(&corners, int(t.next+lane))
		t.put(int(lane), &corners[0], &corners[1], &corners[2])
	}
	t.next, t.rows = t.next+int32(2*(f.Columns-1)), t.rows-1
	return int(t.width)
}
