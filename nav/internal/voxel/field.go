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

// noSurface is the surface of a span that has no walkable triangle in it.
const noSurface = math.MinInt32 / 2

// span is a solid stretch of a column.
type span struct {
	low, high int32
	surface   int32 // the height of the highest walkable or blocked triangle in it
	next      int32 // the span above, or 0
	area      uint8 // of that triangle
}

// Field is the scratch memory for one tile at a time.
type Field struct {
	Config
	border, width int

	columns   []int32 // the lowest span of each, or 0
	spans     []span  // the first is unused
	low, high []float64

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
		spans: make([]span, 1, width*width+1), floors: make([]floor, 1, width*width+1),
		low: make([]float64, width+2), high: make([]float64, width+2),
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

// insert merges s into a column. The result does not depend on the order of insertion.
func (f *Field) insert(column int, s span) {
	link := &f.columns[column]
	for *link != 0 {
		old := &f.spans[*link]
		if old.low > s.high {
			break
		}
		if old.high < s.low {
			link = &old.next
			continue
		}
		old.absorb(&s)
		for old.next != 0 && f.spans[old.next].low <= old.high {
			above := &f.spans[old.next]
			old.absorb(above)
			old.next = above.next
		}
		return
	}
	s.next, *link = *link, int32(len(f.spans))
	f.spans = append(f.spans, s)
}

func (s *span) absorb(o *span) {
	s.low, s.high = min(s.low, o.low), max(s.high, o.high)
	if o.surface > s.surface || o.surface == s.surface && o.area > s.area {
		s.surface, s.area = o.surface, o.area
	}
}
