package asset

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/cube"
	"github.com/ingot3d/ingot/math32"
)

// ColorTable is a look-up table (LUT) for colour grading. A colour goes through Curve and then Grid, and
// either may be empty. Its colours are as a display takes them, in sRGB, with red, green and blue as X, Y and Z.
type ColorTable struct {
	Name string
	// Curve, a 1D table of up to 65536 entries, maps each channel by itself.
	Curve ColorSamples
	// Grid, a 3D table, has Size cubed entries, of which red varies fastest and blue slowest. Size is at most 129.
	Grid ColorSamples
}

// ColorSamples are the results for evenly spaced colours.
type ColorSamples struct {
	Size     int            // along each axis: 0 for no table, or at least 2
	Min, Max math32.Vector3 // the colours of the first and last entries; those beyond are clamped
	Entries  []math32.Vector3
}

// Validate reports why a table cannot be applied. Loaded tables are valid.
func (t *ColorTable) Validate() error {
	if err := t.Curve.validate(t.Curve.Size, cube.MaxCurve); err != nil {
		return fmt.Errorf("%s: Curve: %w", label("colour table", t.Name), err)
	}
	if err := t.Grid.validate(t.Grid.Size*t.Grid.Size*t.Grid.Size, cube.MaxSide); err != nil {
		return fmt.Errorf("%s: Grid: %w", label("colour table", t.Name), err)
	}
	return nil
}

func (s *ColorSamples) validate(entries, most int) error {
	switch span := s.Max.Sub(s.Min); {
	case s.Size < 0 || s.Size == 1 || s.Size > most:
		return fmt.Errorf("the size is %d; give 0, or from 2 to %d", s.Size, most)
	case len(s.Entries) != entries:
		return fmt.Errorf("it has %d entries, but a size of %d needs %d", len(s.Entries), s.Size, entries)
	case s.Size > 0 && !(span.IsFinite() && span.MinComponent() >= 1/cube.MaxValue):
		return fmt.Errorf("the domain is from %v to %v; each maximum must be above its minimum", s.Min, s.Max)
	case slices.ContainsFunc(s.Entries, func(v math32.Vector3) bool { return !v.IsFinite() }):
		return fmt.Errorf("one of its %d entries is not finite", entries)
	}
	return nil
}

// Apply looks a colour up in a valid table, with linear interpolation in the curve and tetrahedral in the grid.
func (t *ColorTable) Apply(c math32.Vector3) math32.Vector3 {
	if s := &t.Curve; s.Size > 0 {
		cell, share := s.locate(c)
		along := func(axis int) math32.Vector3 { return s.Entries[cell[axis]].Lerp(s.Entries[cell[axis]+1], share[axis]) }
		c = math32.Vec3(along(0).X, along(1).Y, along(2).Z)
	}
	if s := &t.Grid; s.Size > 0 {
		cell, share := s.locate(c)
		stride := [...]int{1, s.Size, s.Size * s.Size}
		at := cell[0] + cell[1]*stride[1] + cell[2]*stride[2]
		c = s.Entries[at]
		for range 3 { // along the cell's edges to its far corner, by the largest share first
			axis := slices.Index(share[:], max(share[0], share[1], share[2]))
			c = c.AddScaled(s.Entries[at+stride[axis]].Sub(s.Entries[at]), share[axis])
			at, share[axis] = at+stride[axis], -1
		}
	}
	return c
}

// locate returns for each channel the entry below it, and how far it is towards the next.
func (s *ColorSamples) locate(c math32.Vector3) (cell [3]int, share [3]float32) {
	c = c.Sub(s.Min).Div(s.Max.Sub(s.Min))
	for axis, x := range [...]float32{c.X, c.Y, c.Z} {
		if x > 0 {
			x = min(x, 1) * float32(s.Size-1)
			cell[axis] = min(int(x), s.Size-2)
			share[axis] = x - float32(cell[axis])
		}
	}
	return cell, share
}
