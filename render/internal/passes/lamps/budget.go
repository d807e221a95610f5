package lamps

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

const (
	mostLamps  = 64 // that have shadows, beside those that are fading out
	fadeFrames = 16
	// budget is the cells that lamps in sight may take. The rest is room to change size in.
	budget = len(tiles{}) * 7 / 8
)

// Plan shares out the atlas among the lamps that were wanted.
func (a *Atlas) Plan() {
	a.identify()
	a.admit()
	for a.chooseSides() { // until the next frame would choose the same
	}
	for _, l := range a.shown {
		if l.wanted < l.side {
			a.release(l)
		}
	}
	for _, l := range a.shown {
		for side := l.wanted; side > l.side && side >= minSide; side /= 2 {
			a.place(l, side)
		}
	}
}

// admit ranks the lamps, and fades each towards having a shadow or none.
func (a *Atlas) admit() {
	const tenure = 1.5 // by which one must outrank another to take its place
	for _, l := range a.shown {
		if l.rank = l.pixels * math32.Sqrt(l.peak); l.admitted {
			l.rank *= tenure
		}
	}
	slices.SortStableFunc(a.shown, func(x, y *lamp) int { return cmp.Compare(y.rank, x.rank) })
	for i, l := range a.shown {
		step := float32(1) / fadeFrames
		if l.fresh {
			step = 1
		}
		if l.admitted = i < mostLamps; !l.admitted {
			step = -step
		}
		if l.strength, l.wanted = math32.Clamp(l.strength+step, 0, 1), l.side; l.strength == 0 {
			l.wanted = 0
		}
	}
}

// chooseSides scales all lamps alike until they fit, and reports whether any wants another side than it did.
func (a *Atlas) chooseSides() (changed bool) {
	scale := float32(1)
	for ; scale > 1e-3; scale *= 0.8 {
		cells := 0
		for _, l := range a.shown {
			cells += l.faces() * cellsOf(l.sideAt(scale))
		}
		if cells <= budget {
			break
		}
	}
	for _, l := range a.shown {
		side := l.sideAt(scale)
		l.wanted, changed = side, changed || side != l.wanted
	}
	return changed
}

// sideAt rounds up to a power of two, but keeps the present side over a wider span.
func (l *lamp) sideAt(scale float32) int {
	ideal := min(l.pixels, 2*maxSide) * scale
	switch now := float32(l.wanted); {
	case l.strength == 0:
		return 0
	case ideal > 0.35*now && ideal < 1.3*now:
		return l.wanted
	}
	side := minSide
	for side < maxSide && float32(side) < ideal {
		side *= 2
	}
	return side
}

// place gives a lamp tiles of a side if there is room, or if lamps that are out of sight can make it.
func (a *Atlas) place(l *lamp, side int) {
	var cells [6]int
	for !a.tiles.take(side, cells[:l.faces()]) {
		var oldest *lamp
		for _, other := range a.all {
			if other.side != 0 && other.seen != a.frame && (oldest == nil || other.seen < oldest.seen) {
				oldest = other
			}
		}
		if oldest == nil {
			return
		}
		a.release(oldest)
	}
	a.release(l)
	l.side, l.cells = side, cells
	l.aim()
}

func (a *Atlas) release(l *lamp) {
	a.tiles.give(l.side, l.cells[:l.faces()])
	l.side = 0
}
