package voxel

// seed is a floor that erosion has reached, and its offset from the rim where that began.
type seed struct {
	floor  int32
	dx, dz int16
}

var offsets = [4][2]int16{lowX: {-1, 0}, highX: {1, 0}, lowZ: {0, -1}, highZ: {0, 1}}

// erode marks the floors that are within the agent's radius of a wall or a drop. It spreads from
// the rims along the joins between floors, so its cost goes with their length and not the area.
func (f *Field) erode() {
	f.queue = f.queue[:0]
	for i := 1; i < len(f.floors); i++ {
		a := &f.floors[i]
		if a.beside[0] != 0 && a.beside[1] != 0 && a.beside[2] != 0 && a.beside[3] != 0 {
			continue
		}
		f.reach(seed{floor: int32(i)}, 0)
		if f.overhangs(a) {
			for _, b := range a.beside {
				f.reach(seed{floor: b}, 0)
			}
		}
	}
	limit := int(toFixed(f.Radius * f.Radius).up())
	for i := 0; i < len(f.queue); i++ {
		s := f.queue[i]
		for side, b := range f.floors[s.floor].beside {
			dx, dz := s.dx+offsets[side][0], s.dz+offsets[side][1]
			if d := int(dx)*int(dx) + int(dz)*int(dz); d < limit {
				f.reach(seed{b, dx, dz}, uint16(d))
			}
		}
	}
}

// reach passes over floor 0, whose clearance is always 0.
func (f *Field) reach(s seed, clearance uint16) {
	if a := &f.floors[s.floor]; clearance < a.clearance {
		a.clearance = clearance
		f.queue = append(f.queue, s)
	}
}

// overhangs reports whether a floor is beside a drop. Such a cell is only partly over solid ground.
func (f *Field) overhangs(a *floor) bool {
	for side, b := range a.beside {
		column := int(a.column) + int(offsets[side][0]) + int(offsets[side][1])*f.width
		if b != 0 || column < 0 || column >= len(f.columns) {
			continue
		}
		i := f.columns[column]
		for i != 0 && f.spans[i].high < a.y-f.Step {
			i = f.spans[i].next
		}
		if i == 0 || f.spans[i].low >= a.y+f.Height {
			return true
		}
	}
	return false
}
