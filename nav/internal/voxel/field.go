// Package voxel turns the triangles over one tile into the ground on which an agent fits.
// Its unit is a cell sideways, and a cell's height upwards.
package voxel

import (
	"math"

	"github.com/ingot3d/ingot/nav/internal/ground"
)

// Config is the size of a tile and of the agent.
type Config struct {
	Cells        int
	Radius       float64
	Height, Step int32
}

// Border is how far outside a tile a triangle can still change it.
func (c Config) Border() int { return int(math.Ceil(c.Radius)) + 2 }

// surface is the height of a walkable or blocked triangle, then its area in the low byte. The greater one wins.
type surface int64

const noSurface surface = math.MinInt32 / 2 << 8

func (s surface) height() int32 { return int32(s >> 8) }

func (s surface) area() uint8 { return uint8(s) }

// span is a solid stretch of a column.
type span struct {
	surface   surface // the highest in it
	low, high int32
	next      int32 // the span above, or 0
}

// Field is the scratch memory for one tile at a time.
type Field struct {
	Config
	border, width int

	columns    []int32 // the lowest span of each, or 0
	spans      []span  // the first is unused
	rows, cols []band  // of the triangle in hand

	floors []floor // the first is unused
	firsts []int32 // column i has floors[firsts[i]:firsts[i+1]]
	queue  []seed
	runs   []ground.Run
}

// New returns an empty field.
func New(c Config) *Field {
	width := c.Cells + 2*c.Border()
	return &Field{
		Config: c, border: c.Border(), width: width,
		columns: make([]int32, width*width), firsts: make([]int32, width*width+1),
		spans: make([]span, 1, 3*width*width), floors: make([]floor, 1, 2*width*width),
		rows: make([]band, width), cols: make([]band, width),
	}
}

// Ground returns the runs of the triangles added so far, and empties the field.
// The next call reuses the slice.
func (f *Field) Ground() []ground.Run {
	f.findFloors()
	f.erode()
	f.gatherRuns()
	clear(f.columns)
	f.spans = f.spans[:1]
	return f.runs
}

func (f *Field) insertRow(first, last int, s span) {
	for column := first; column <= last; column++ {
		if f.columns[column] != 0 {
			f.insert(column, s)
			continue
		}
		f.columns[column] = int32(len(f.spans))
		f.spans = append(f.spans, s)
	}
}

// insert merges s into a column. The result does not depend on the order of insertion.
func (f *Field) insert(column int, s span) {
	spans, link := f.spans, &f.columns[column]
	for *link != 0 && spans[*link].high < s.low {
		link = &spans[*link].next
	}
	if *link == 0 || spans[*link].low > s.high {
		s.next, *link = *link, int32(len(spans))
		f.spans = append(f.spans, s)
		return
	}
	old := &spans[*link]
	old.absorb(s)
	for old.next != 0 && spans[old.next].low <= old.high {
		above := spans[old.next]
		old.absorb(above)
		old.next = above.next
	}
}

func (s *span) absorb(o span) {
	s.low, s.high, s.surface = min(s.low, o.low), max(s.high, o.high), max(s.surface, o.surface)
}
