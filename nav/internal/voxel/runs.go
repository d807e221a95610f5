package voxel

import "github.com/ingot3d/ingot/nav/internal/ground"

// gatherRuns lists the tile's floors that erosion left. Runs that continue each other along X are consecutive.
func (f *Field) gatherRuns() {
	f.runs = f.runs[:0]
	for z := range f.Cells {
		row := (z+f.border)*f.width + f.border
		for i := f.firsts[row]; i < f.firsts[row+f.Cells]; i++ {
			if a := &f.floors[i]; a.clearance == far && !a.taken {
				f.followRow(a, int(a.column)-row, z)
			}
		}
	}
}

func (f *Field) followRow(a *floor, x, z int) {
	var run *ground.Run
	for ; x < f.Cells && a.clearance == far; x++ {
		a.taken = true
		drop := f.drops(a)
		if run == nil || run.Y != a.y || run.Area != a.area || run.Drop != drop {
			f.runs = append(f.runs, ground.Run{Y: a.y, Drop: drop, X0: uint8(x), Z: uint8(z), Area: a.area})
			run = &f.runs[len(f.runs)-1]
		}
		run.X1 = uint8(x + 1)
		a = &f.floors[a.beside[highX]]
	}
}

// drops returns how far below a floor its corners are. A corner takes the lowest of the four
// floors round it: on a plane, that is the one whose highest point is this very corner.
func (f *Field) drops(a *floor) (drop [4]uint8) {
	floors := f.floors
	west, east := floors[a.beside[lowX]].y, floors[a.beside[highX]].y
	south, north := &floors[a.beside[lowZ]], &floors[a.beside[highZ]]
	if min(west, east, south.y, north.y) >= a.y {
		return drop
	}
	corner := func(y int32, row *floor, side int) uint8 {
		y = min(y, a.y, row.y)
		if diagonal := row.beside[side]; diagonal != 0 {
			y = min(y, floors[diagonal].y)
		}
		return uint8(min(a.y-y, 255))
	}
	return [4]uint8{corner(west, south, lowX), corner(east, south, highX), corner(west, north, lowX), corner(east, north, highX)}
}
