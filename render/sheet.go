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
}

// Source returns the rectangle to show at a time since the start, for [Sprite.Source].
func (f Flipbook) Source(seconds float32) math32.Box2 { return f.Sheet.Cell(f.Cell(seconds)) }

// Cell returns the number of the cell to show at a time since the start. Before the start it is the first that is shown.
func (f Flipbook) Cell(seconds float32) int {
	count, steps := max(f.Count, 1), f.steps()
	step := math.Floor(float64(seconds * f.speed()))
	if f.Once {
		step = min(step, float64(steps-1))
	}
	n := 0
	if step = math.Mod(step, float64(steps)); step > 0 {
		n = int(step)
	}
	if n >= count {
		n = 2*(count-1) - n
	}
	if f.Rate < 0 {
		n = count - 1 - n
	}
	return f.First + n
}

// Duration returns the seconds that one round takes.
func (f Flipbook) Duration() float32 { return float32(f.steps()) / f.speed() }

func (f Flipbook) speed() float32 { return math32.Abs(cmp.Or(f.Rate, DefaultFlipbookRate)) }

func (f Flipbook) steps() int {
	switch {
	case f.Count < 2 || !f.PingPong:
		return max(f.Count, 1)
	case f.Once:
		return 2*f.Count - 1
	}
	return 2*f.Count - 2 // the next round shows the first cell
}
