package geom

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
)

// tileSide is the number of cells along a leaf of a height field's tree.
const tileSide = 4

// Field is a grid of heights that starts at the origin and runs along X, then Z.
// Cell c holds triangles 2c and 2c+1.
type Field struct {
	Heights []float32
	Holes   []bool // by cell, or nil
	Columns int
	Scale   vec
}

func (f *Field) cells() (across, down int) { return f.Columns - 1, len(f.Heights)/f.Columns - 1 }

func (f *Field) point(x, z int) vec {
	return math32.Vec3(float32(x), f.Heights[z*f.Columns+x], float32(z)).Mul(f.Scale)
}

func (f *Field) corners(corners *[3]vec, triangle int) {
	x, z := triangle/2%(f.Columns-1), triangle/2/(f.Columns-1)
	if triangle%2 == 0 {
		corners[0], corners[1], corners[2] = f.point(x, z), f.point(x, z+1), f.point(x+1, z)
	} else {
		corners[0], corners[1], corners[2] = f.point(x+1, z+1), f.point(x+1, z), f.point(x, z+1)
	}
}

// beyond returns the triangle across an edge, whose own edge has the same number.
func (f *Field) beyond(triangle, edge int) (int32, bool) {
	across, down := f.cells()
	x, z, step := triangle/2%across, triangle/2/across, triangle%2*2-1
	switch edge {
	case 0:
		x += step
	case 2:
		z += step
	}
	return int32(2*(z*across+x) + 1 - triangle%2), x >= 0 && x < across && z >= 0 && z < down
}

// NewField returns the surface of a grid of at least two by two heights. It keeps f.
func NewField(f *Field) Shape {
	across, down := f.cells()
	m := &Triangles{field: f, flags: make([]uint8, 2*across*down)}
	var t, next Triangle
	for i := range m.Count() {
		if m.At(&t, i); f.Holes != nil && f.Holes[i/2] || t.degenerate() {
			m.flags[i] = absent
		}
	}
	for i := range m.Count() {
		present := m.At(&t, i)
		for edge := 0; present && edge < 3; edge++ {
			j, inside := f.beyond(int(i), edge)
			if !inside || !m.At(&next, j) || !smooth(t.Normal(), next.Normal(), next.Corners[(edge+2)%3].Sub(t.Corners[edge])) {
				m.flags[i] |= 1 << edge
			}
		}
	}
	var tiles []bvh.Item
	for z := 0; z < down; z += tileSide {
		for x := 0; x < across; x += tileSide {
			box := math32.EmptyBox3()
			for i := range (tileSide + 1) * (tileSide + 1) {
				box = box.Include(f.point(min(x+i%(tileSide+1), across), min(z+i/(tileSide+1), down)))
			}
			tiles = append(tiles, bvh.Item{Box: box, ID: int32(z*across + x)})
		}
	}
	return surface(m, tiles, bvh.Build(tiles))
}

// inTile visits the triangles of the tile that starts at a cell.
func (m *Triangles) inTile(cell int32, visit func(triangle int32)) {
	across, down := m.field.cells()
	left, top := int(cell)%across, int(cell)/across
	for z := top; z < min(top+tileSide, down); z++ {
		for x := 2 * left; x < 2*min(left+tileSide, across); x++ {
			visit(int32(2*z*across + x))
		}
	}
}

func (m *Triangles) appendUnder(ids []int32, box math32.Box3) []int32 {
	f := m.field
	across, down := f.cells()
	low, high := box.Min.Div(f.Scale), box.Max.Div(f.Scale)
	cell := func(at float32, count int) int { return int(math32.Clamp(at, 0, float32(count))) }
	left, right, bottom := cell(low.X, across), cell(high.X+1, across), cell(high.Z+1, down)
	for z := cell(low.Z, down); z < bottom; z++ {
		near, far := f.Heights[z*f.Columns:], f.Heights[(z+1)*f.Columns:]
		for x := left; x < right; x++ {
			least, most := math32.Min(near[x+1], far[x]), math32.Max(near[x+1], far[x])
			for half, tip := range [2]float32{near[x], far[x+1]} {
				if math32.Min(least, tip) <= high.Y && math32.Max(most, tip) >= low.Y {
					ids = append(ids, int32(2*(z*across+x)+half))
				}
			}
		}
	}
	return ids
}
