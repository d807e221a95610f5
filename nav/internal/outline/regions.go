// Package outline divides a tile's ground into regions, and gives each a simplified boundary.
// A region is connected, has one area, and never lies over itself. It may have holes.
package outline

import "github.com/ingot3d/ingot/nav/internal/ground"

// strip is a stretch of one row that can be walked from end to end, all of one area.
type strip struct {
	first, end int32 // its runs
	x0, x1, z  int
	area       uint8
	region     int32 // or -1
}

// cell is one place in the plan of the region in hand.
type cell struct {
	owner int32 // the mark of the region that last covered it
	y     int32
}

// Tracer is the scratch memory for one tile at a time.
type Tracer struct {
	cells int
	step  int32
	tile  *ground.Tile

	strips  []strip
	rows    []int32 // row z has strips[rows[z]:rows[z+1]]
	order   []int32 // strips, region by region
	regions []region
	owners  []int32 // the region of each run

	plan   []cell // with a margin of one cell
	mark   int32
	traced []int32 // for each cell of the plan, the mark of the region that has traced its low X side

	steps    []step
	loops    []loop
	corners  []bool // for each point of the lattice, whether outlines through it have a corner there
	segments []segment
	edges    []Edge
}

// region says where a region's parts end in the tracer's slices. They start where the last one's end.
type region struct{ strips, loops int }

// New returns a tracer for tiles of a size, and an agent that can climb step.
func New(cells int, step int32) *Tracer {
	n := (cells + 2) * (cells + 2)
	return &Tracer{
		cells: cells, step: step, rows: make([]int32, cells+1),
		plan: make([]cell, n), traced: make([]int32, n), corners: make([]bool, n),
	}
}

// Trace finds the regions of a tile. It returns how many there are, and that of each run, in a slice that it reuses.
func (t *Tracer) Trace(tile *ground.Tile) (regions int, owners []int32) {
	t.tile = tile
	t.findStrips()
	t.growRegions()
	t.traceLoops()
	t.simplify()
	return len(t.regions), t.owners
}

func (t *Tracer) at(x, z int) int { return (z+1)*(t.cells+2) + x + 1 }

func (t *Tracer) findStrips() {
	t.strips = t.strips[:0]
	runs := t.tile.Runs
	for z := range t.cells {
		for i := t.tile.Rows[z]; i < t.tile.Rows[z+1]; i++ {
			r := &runs[i]
			if i == t.tile.Rows[z] || runs[i-1].X1 != r.X0 || runs[i-1].Area != r.Area || !ground.Near(runs[i-1].Y, r.Y, t.step) {
				t.strips = append(t.strips, strip{first: i, x0: int(r.X0), z: z, area: r.Area, region: -1})
			}
			s := &t.strips[len(t.strips)-1]
			s.end, s.x1 = i+1, int(r.X1)
		}
		t.rows[z+1] = int32(len(t.strips))
	}
}

// growRegions floods from strip to strip, so that where one storey must give way to another the cut is straight.
func (t *Tracer) growRegions() {
	t.order, t.regions = t.order[:0], t.regions[:0]
	t.owners = append(t.owners[:0], make([]int32, len(t.tile.Runs))...)
	for seed := range t.strips {
		if t.strips[seed].region >= 0 {
			continue
		}
		t.mark++
		next := len(t.order)
		t.take(int32(seed))
		for ; next < len(t.order); next++ {
			s := &t.strips[t.order[next]]
			for z := s.z - 1; z <= s.z+1; z += 2 {
				if z < 0 || z >= t.cells {
					continue
				}
				for i := t.rows[z]; i < t.rows[z+1]; i++ {
					if o := &t.strips[i]; o.region < 0 && o.area == s.area && o.x0 < s.x1 && s.x0 < o.x1 && t.fits(o) {
						t.take(i)
					}
				}
			}
		}
		t.regions = append(t.regions, region{strips: len(t.order)})
	}
}

func (t *Tracer) take(i int32) {
	s := &t.strips[i]
	s.region = int32(len(t.regions))
	for run := s.first; run < s.end; run++ {
		t.owners[run] = s.region
	}
	t.order = append(t.order, i)
	t.cover(s)
}

func (t *Tracer) cover(s *strip) {
	row := t.plan[t.at(0, s.z):]
	for _, r := range t.tile.Runs[s.first:s.end] {
		cells, c := row[r.X0:r.X1], cell{t.mark, r.Y}
		for x := range cells {
			cells[x] = c
		}
	}
}

// fits reports whether a strip is clear of the growing region, and within a step of it wherever they touch.
func (t *Tracer) fits(s *strip) bool {
	if t.plan[t.at(s.x0-1, s.z)].owner == t.mark || t.plan[t.at(s.x1, s.z)].owner == t.mark {
		return false
	}
	mark, step := t.mark, t.step
	for _, r := range t.tile.Runs[s.first:s.end] {
		x, n := int(r.X0), int(r.X1-r.X0)
		before, row, after := t.plan[t.at(x, s.z-1):][:n], t.plan[t.at(x, s.z):][:n], t.plan[t.at(x, s.z+1):][:n]
		for i := range row {
			if row[i].owner == mark ||
				before[i].owner == mark && !ground.Near(before[i].y, r.Y, step) ||
				after[i].owner == mark && !ground.Near(after[i].y, r.Y, step) {
				return false
			}
		}
	}
	return true
}
