package outline

// Point is a corner of a cell.
type Point struct{ X, Z int32 }

// Cross is twice the area of the triangle a, b, c: positive if it turns from X towards Z, which is called left.
func Cross(a, b, c Point) int32 { return (b.X-a.X)*(c.Z-a.Z) - (b.Z-a.Z)*(c.X-a.X) }

// What lies beyond an edge, if not another region.
const (
	// Wall is nothing to walk on.
	Wall = -1
	// Seam minus a side is that side of the tile. The sides are low Z, high X, high Z and low X.
	Seam = -2
)

// step is one side of a cell on a region's boundary, which has the region on its left.
type step struct {
	from   Point
	beyond int32
}

// loop is a closed boundary: steps[first:end].
type loop struct{ first, end int }

// For each side of a cell, the way along it and the corner where it starts.
var (
	headings = [4]Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	starts   = [4]Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
)

const lowX = 3

// traceLoops walks round every region and hole. Each has the low X end of some strip on it.
func (t *Tracer) traceLoops() {
	t.steps, t.loops = t.steps[:0], t.loops[:0]
	clear(t.corners)
	first := 0
	for r := range t.regions {
		strips := t.order[first:t.regions[r].strips]
		first += len(strips)
		t.mark++
		for _, i := range strips {
			t.cover(&t.strips[i])
		}
		for _, i := range strips {
			if s := &t.strips[i]; t.traced[t.at(s.x0, s.z)] != t.mark {
				t.traceLoop(Point{int32(s.x0), int32(s.z)})
			}
		}
		t.regions[r].loops = len(t.loops)
	}
}

func (p Point) plus(o Point) Point { return Point{p.X + o.X, p.Z + o.Z} }

func (t *Tracer) index(p Point) int { return t.at(int(p.X), int(p.Z)) }

func (t *Tracer) traceLoop(start Point) {
	first := len(t.steps)
	for c, side := start, lowX; ; {
		if side == lowX {
			t.traced[t.index(c)] = t.mark
		}
		from, outwards := c.plus(starts[side]), headings[(side+3)&3]
		t.steps = append(t.steps, step{from, t.beyond(c, c.plus(outwards), side)})
		ahead := c.plus(headings[side])
		diagonal := ahead.plus(outwards)
		switch hasDiagonal := t.plan[t.index(diagonal)].owner == t.mark; {
		case t.plan[t.index(ahead)].owner != t.mark:
			if hasDiagonal { // the boundary touches itself here
				t.corners[t.index(from.plus(headings[side]))] = true
			}
			side = (side + 1) & 3
		case hasDiagonal:
			c, side = diagonal, (side+3)&3
		default:
			c = ahead
		}
		if c == start && side == lowX {
			break
		}
	}
	t.loops = append(t.loops, loop{first, len(t.steps)})
	t.pin(t.steps[first:])
}

func (t *Tracer) beyond(inside, outside Point, side int) int32 {
	if uint32(outside.X) >= uint32(t.cells) || uint32(outside.Z) >= uint32(t.cells) {
		return Seam - int32(side)
	}
	if run := t.tile.Find(int(outside.X), int(outside.Z), t.plan[t.index(inside)].y, t.step); run >= 0 {
		return t.owners[run]
	}
	return Wall
}

// pin makes a corner wherever the neighbour changes. A loop with one neighbour gets two that are far apart.
func (t *Tracer) pin(steps []step) {
	pinned := false
	last := steps[len(steps)-1]
	low, high := last.from, last.from
	for _, s := range steps {
		if s.beyond != last.beyond {
			t.corners[t.index(s.from)], pinned = true, true
		}
		if s.from.before(low) {
			low = s.from
		}
		if high.before(s.from) {
			high = s.from
		}
		last = s
	}
	if !pinned {
		t.corners[t.index(low)], t.corners[t.index(high)] = true, true
	}
}

// before orders points along the diagonal, on which a room's corners are the extremes.
func (p Point) before(o Point) bool {
	return p.X+p.Z < o.X+o.Z || p.X+p.Z == o.X+o.Z && p.X < o.X
}
