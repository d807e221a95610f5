package render

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/math32"
)

// Sheet is a grid of equal cells in an image, numbered from 0 along each row. Lengths are in pixels.
type Sheet struct {
	Width, Height int // of a cell
	Columns       int // 0 means that all are in one row
	Left, Top     int // where the first cell starts
	Spacing       int // between cells
}

// Cell returns a cell's rectangle, for [Sprite.Source].
func (s Sheet) Cell(n int) math32.Box2 {
	column, row := n, 0
	if s.Columns > 0 {
		column, row = n%s.Columns, n/s.Columns
	}
	return math32.Rect(float32(s.Left+column*(s.Width+s.Spacing)), float32(s.Top+row*(s.Height+s.Spacing)), float32(s.Width), float32(s.Height))
}

// Flipbook is an animation through a run of a sheet's cells. It holds no time of its own, so any number of sprites can share one.
type Flipbook struct {
	Sheet    Sheet
	First    int     // the cell to start at
	Count    int     // of cells; 0 means 1
	Rate     float32 // cells a second; 0 means 10, and a negative one plays from the last to the first
	Once     bool    // stays at its end, and does not loop
	PingPong bool    // goes there and back
	Holds    Holds   // for cells of unequal length
}

// Holds says how many times as long as usual each of a flipbook's first 32 cells lasts; 0 means 1.
// With Holds{3, 1, 2} at a Rate of 10, they last 0.3, 0.1 and 0.2 seconds.
type Holds [32]uint8

// Source returns the rectangle to show at a time since the start, for [Sprite.Source].
func (f Flipbook) Source(seconds float32) math32.Box2 { return f.Sheet.Cell(f.Cell(seconds)) }

// Cell returns the number of the cell to show at a time since the start. Before the start it is the first that is shown.
func (f Flipbook) Cell(seconds float32) int {
	beats := f.beats()
	beat := math.Floor(float64(seconds * f.speed()))
	if f.Once {
		beat = min(beat, float64(beats-1))
	}
	n := 0
	if beat = math.Mod(beat, float64(beats)); beat > 0 {
		n = int(beat)
	}
	if f.Holds == (Holds{}) {
		return f.First + f.cellAt(n)
	}
	step := 0
	for n -= f.hold(f.cellAt(0)); n >= 0; n -= f.hold(f.cellAt(step)) {
		step++
	}
	return f.First + f.cellAt(step)
}

// cellAt returns the cell, counted from First, that a round shows at one of its steps.
func (f *Flipbook) cellAt(step int) int {
	count := max(f.Count, 1)
	if step >= count {
		step = 2*(count-1) - step
	}
	if f.Rate < 0 {
		return count - 1 - step
	}
	return step
}

func (f *Flipbook) hold(cell int) int {
	if cell < len(f.Holds) {
		return max(int(f.Holds[cell]), 1)
	}
	return 1
}

// beats returns the length of a round, in cells of the usual length.
func (f *Flipbook) beats() int {
	beats := f.steps()
	if f.Holds == (Holds{}) {
		return beats
	}
	for cell := range min(max(f.Count, 1), len(f.Holds)) {
		extra := f.hold(cell) - 1
		// On the way back it is shown again, unless it is at the turn or starts the next round.
		if beats += extra; f.PingPong && f.Count > 1 && cell != f.cellAt(f.Count-1) && (f.Once || cell != f.cellAt(0)) {
			beats += extra
		}
	}
	return beats
}

// Duration returns the seconds that one round takes.
func (f Flipbook) Duration() float32 { return float32(f.beats()) / f.speed() }

func (f *Flipbook) speed() float32 { return math32.Abs(cmp.Or(f.Rate, DefaultFlipbookRate)) }

func (f *Flipbook) steps() int {
	switch {
	case f.Count < 2 || !f.PingPong:
		return max(f.Count, 1)
	case f.Once:
		return 2*f.Count - 1
	}
	return 2*f.Count - 2 // the next round shows the first cell
}
