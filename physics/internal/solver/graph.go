package solver

import (
	"math/bits"
	"slices"

	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Class is a kind of constraint with kernels of its own.
type Class = uint8

// Joints come first, so that within a colour contacts have the last word.
const (
	Pivots  Class = iota // joints that only keep two points together
	Hinges               // and fixed joints
	Balls                // with a limit, motor or spring
	Rails                // slider and distance joints
	Targets              // ball joints that are pulled to a rotation
	SixAxes              // joints that may limit or drive any freedom
	Points               // manifolds of one point
	Faces                // manifolds of up to four
	Rollers              // those with rolling resistance
	Belts                // those with a surface that runs, and perhaps rolling resistance
	Classes
)

// Overflow is the colour of constraints that found no other. They are solved one by one.
const Overflow = 32

// Unseated is the Seat of a constraint that is not in the graph.
var Unseated = wide.Seat{Index: -1}

// Graph colours constraints so that no two of a colour move the same body. The
// order within a colour changes no result.
type Graph struct {
	Lists   [Overflow + 1][Classes][]int32
	owners  [Overflow + 1][Classes][]int32 // a moving body of each constraint
	used    []uint32                       // each body's colours
	regions []uint8
	aside   [Overflow + 1][Classes]int32 // how many at the end of each list are set aside
	shelved [Overflow + 1][Classes]int32 // how many of those are in neither part
}

// CopyFrom makes g the same as o, reusing g's memory.
func (g *Graph) CopyFrom(o *Graph) {
	for color := range g.Lists {
		for class, list := range &o.Lists[color] {
			g.Lists[color][class] = append(g.Lists[color][class][:0], list...)
			g.owners[color][class] = append(g.owners[color][class][:0], o.owners[color][class]...)
		}
	}
	g.used = append(g.used[:0], o.used...)
	g.regions = append(g.regions[:0], o.regions...)
}

// Grow makes room for the bodies below n.
func (g *Graph) Grow(n int) {
	for len(g.used) < n {
		g.used, g.regions = append(g.used, 0), append(g.regions, 0)
	}
}

// Pick returns a colour for a constraint on bodies a and b, where 0 stands for
// any body that constraints do not move. Those against such a body are solved
// last, so that nothing is pushed through it.
func (g *Graph) Pick(a, b int32) uint8 {
	free := ^(g.used[a] | g.used[b])
	if free != 0 && (a == 0 || b == 0) {
		return uint8(bits.Len32(free) - 1)
	}
	return uint8(bits.TrailingZeros32(free))
}

// Degree counts the coloured constraints of a dynamic body.
func (g *Graph) Degree(body int32) int { return bits.OnesCount32(g.used[body]) }

// Fits reports whether a constraint on a and b may have a colour.
func (g *Graph) Fits(color uint8, a, b int32) bool {
	return color <= Overflow && (g.used[a]|g.used[b])>>color&1 == 0
}

// Add seats a constraint in a colour that fits.
func (g *Graph) Add(id int32, class Class, color uint8, a, b int32) wide.Seat {
	g.used[a] |= 1 << color
	g.used[b] |= 1 << color
	g.used[0] = 0
	list, owners := &g.Lists[color][class], &g.owners[color][class]
	if len(*list) == cap(*list) {
		*list = slices.Grow(*list, max(len(*list), min(len(g.used)/2, 1024)))
		*owners = slices.Grow(*owners, cap(*list)-len(*list))
	}
	*list, *owners = append(*list, id), append(*owners, g.Owner(a, b))
	return wide.Seat{Index: int32(len(*list) - 1), Color: color, Class: class}
}

// Part is the constraints that one run of the solver takes.
type Part bool

// The parts.
const (
	Rest  Part = false
	Aside Part = true
)

// SetAside moves a constraint, which is not in Overflow, to the other [Part]. It changes seats with the
// one returned. None may be added or removed until Reunite.
func (g *Graph) SetAside(seat wide.Seat) (now wide.Seat, moved int32) {
	list, owners := g.Lists[seat.Color][seat.Class], g.owners[seat.Color][seat.Class]
	g.aside[seat.Color][seat.Class]++
	now = seat
	now.Index = int32(len(list)) - g.aside[seat.Color][seat.Class]
	list[seat.Index], list[now.Index] = list[now.Index], list[seat.Index]
	owners[seat.Index], owners[now.Index] = owners[now.Index], owners[seat.Index]
	return now, list[seat.Index]
}

// Shelve takes the constraints that are set aside out of both parts, so that others can be.
func (g *Graph) Shelve() { g.shelved = g.aside }

// Reunite makes all constraints the Rest again.
func (g *Graph) Reunite() {
	clear(g.aside[:])
	clear(g.shelved[:])
}

// list returns the constraints of a colour and class that are in a part, and their owners.
func (g *Graph) list(color int, class Class, part Part) (ids, owners []int32) {
	ids, owners = g.Lists[color][class], g.owners[color][class]
	split := len(ids) - int(g.aside[color][class])
	if part == Aside {
		end := len(ids) - int(g.shelved[color][class])
		return ids[split:end], owners[split:end]
	}
	return ids[:split], owners[:split]
}

// Remove frees a seat, and returns the constraint that has moved into it, which
// is the one removed if it was the last.
func (g *Graph) Remove(seat wide.Seat, a, b int32) (moved int32) {
	g.used[a] &^= 1 << seat.Color
	g.used[b] &^= 1 << seat.Color
	list := g.Lists[seat.Color][seat.Class]
	moved = list[len(list)-1]
	list[seat.Index] = moved
	g.Lists[seat.Color][seat.Class] = list[:len(list)-1]
	owners := g.owners[seat.Color][seat.Class]
	owners[seat.Index] = owners[len(owners)-1]
	g.owners[seat.Color][seat.Class] = owners[:len(owners)-1]
	return moved
}
