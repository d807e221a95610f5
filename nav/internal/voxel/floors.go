package voxel

import (
	"math"

	"github.com/ingot3d/ingot/nav/internal/ground"
)

// The sides of a cell. The opposite of a side is side^1.
const (
	lowX = iota
	highX
	lowZ
	highZ
)

const (
	sky = math.MaxInt32 / 2
	far = math.MaxUint16
)

// floor is the top of a span, with room for the agent over it.
type floor struct {
	y, ceiling int32
	beside     [4]int32 // the floor that a step to each side leads to, or 0
	column     int32
	clearance  uint16 // the squared distance to the nearest rim, if that is under the radius, or else far
	area       uint8
	taken      bool // by a run
}

// findFloors lists the floors, and joins those that are a step apart.
func (f *Field) findFloors() {
	floors, firsts := f.floors[:1], f.firsts
	for column, i := range f.columns {
		firsts[column] = int32(len(floors))
		top := noSurface
		for i != 0 {
			s := &f.spans[i]
			i = s.next
			top = max(top, s.surface)
			ceiling := int32(sky)
			if i != 0 {
				ceiling = f.spans[i].low
			}
			// Whatever is within a step above a walkable surface is walked over.
			if s.high-top.height() > f.Step || top.area() == ground.Blocked || ceiling-s.high < f.Height {
				continue
			}
			floors = append(floors, floor{y: s.high, ceiling: ceiling, column: int32(column), clearance: far, area: top.area()})
			// Across the end of a row this joins the field's two far sides, which are outside the tile.
			if column >= 1 {
				f.join(floors, firsts[column-1], firsts[column], lowX)
			}
			if column >= f.width {
				f.join(floors, firsts[column-f.width], firsts[column-f.width+1], lowZ)
			}
		}
	}
	firsts[len(f.columns)] = int32(len(floors))
	f.floors = floors
}

// join joins the last floor to the one among floors[from:to] that it can step to.
func (f *Field) join(floors []floor, from, to int32, side int) {
	a := &floors[len(floors)-1]
	for ; from < to; from++ {
		if b := &floors[from]; ground.Near(a.y, b.y, f.Step) && min(a.ceiling, b.ceiling)-max(a.y, b.y) >= f.Height {
			a.beside[side], b.beside[side^1] = from, int32(len(floors)-1)
			return
		}
	}
}
