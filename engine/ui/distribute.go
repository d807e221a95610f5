package ui

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// distribute sets the slots of the children that are shown, so that they fill
// room if any can grow, and fit in it as far as they can shrink.
func (b *Box) distribute(room float32, spanOf func(i int) Span) {
	if b.slots == nil {
		b.slots = new([]float32)
	}
	*b.slots = slices.Grow((*b.slots)[:0], b.Len())[:b.Len()]
	share(*b.slots, room, func(i int) (Span, float32) {
		if b.Child(i).Hidden() {
			return Span{}, 0
		}
		return spanOf(i), b.growth(b.Child(i))
	})
}

func (b *Box) growth(c *Node) float32 {
	grow, own := length(c.Style().Grow), c.Style().Width
	if b.flow() == FlowDown {
		own = c.Style().Height
	}
	if s, ok := c.Widget().(interface{ isSpacer() bool }); ok && s.isSpacer() && grow == 0 && length(own) == 0 {
		return 1
	}
	return grow
}

func (b *Box) isSpacer() bool { return b.kind == spacerBox }

// share divides room among slots, by the span and the growth of each.
func share(slots []float32, room float32, ask func(i int) (Span, float32)) {
	var total Span
	var growth float32
	for i := range slots {
		s, grow := ask(i)
		total, growth = total.Plus(s), growth+grow
	}
	spare, weights := room-total.Natural, growth
	if spare < 0 {
		weights = total.Natural - total.Least
		spare = max(spare, -weights)
	}
	// Rounding the running sum leaves no pixel over.
	var passed, given float32
	for i := range slots {
		s, grow := ask(i)
		if slots[i] = s.Natural; weights == 0 {
			continue
		}
		if spare < 0 {
			grow = s.Natural - s.Least
		}
		passed += grow
		due := math32.Round(spare * passed / weights)
		slots[i], given = slots[i]+due-given, due
	}
}
