package lights2d

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/math32"
)

const (
	levels   = 12
	coarser  = 8       // each level's cells are this many times as wide as the last's
	lastCell = 1 << 30 // all beyond it share it
)

// grid finds entities by their boxes. It is a hierarchical hash grid: each is in one
// cell, that of its least corner, at the first level whose cells are as large as it.
type grid struct {
	finest  float32                     // the side of the first level's cells
	cells   [levels]map[cell]ecs.Entity // the first of each one's list
	members side.Table[member]
	round   uint64
	found   []ecs.Entity // in this round
}

type cell struct{ x, y int32 }

type member struct {
	entity, previous, next ecs.Entity
	place                  place
	box                    math32.Box2
	level                  int
	cell                   cell
	round                  uint64 // the last that found it
}

func cellAt(p math32.Vector2, side float32) cell {
	number := func(x float32) int32 {
		return int32(min(max(math.Floor(float64(x)/float64(side)), -lastCell), lastCell))
	}
	return cell{number(p.X), number(p.Y)}
}

// put adds or moves an entity. One whose box is not finite, or is larger than any cell, is left out.
func (g *grid) put(e ecs.Entity, at place, box math32.Box2) {
	level, side, size := 0, g.finest, box.Size()
	for ; level < levels && !(max(size.X, size.Y) <= side); level++ {
		side *= coarser
	}
	if level == levels || !box.Min.IsFinite() {
		g.remove(e)
		return
	}
	m, c := g.members.At(e), cellAt(box.Min, side)
	if m.entity != e || m.level != level || m.cell != c {
		g.remove(m.entity)
		if g.cells[level] == nil {
			g.cells[level] = map[cell]ecs.Entity{}
		}
		*m = member{entity: e, next: g.cells[level][c], level: level, cell: c}
		if g.cells[level][c] = e; m.next != ecs.None {
			g.members.At(m.next).previous = e
		}
	}
	m.place, m.box = at, box
}

func (g *grid) remove(e ecs.Entity) {
	m := g.members.Get(e)
	if e == ecs.None || m.entity != e {
		return
	}
	switch {
	case m.previous != ecs.None:
		g.members.At(m.previous).next = m.next
	case m.next != ecs.None:
		g.cells[m.level][m.cell] = m.next
	default:
		delete(g.cells[m.level], m.cell)
	}
	if m.next != ecs.None {
		g.members.At(m.next).previous = m.previous
	}
	*g.members.At(e) = member{}
}

// begin starts a round of searches, which finds each entity once.
func (g *grid) begin() { g.round, g.found = g.round+1, g.found[:0] }

func (g *grid) search(box math32.Box2) {
	if !box.Min.IsFinite() || !box.Max.IsFinite() {
		return
	}
	side := g.finest
	for _, cells := range g.cells {
		from, to := cellAt(box.Min, side), cellAt(box.Max, side)
		if side *= coarser; (float64(to.x)-float64(from.x)+2)*(float64(to.y)-float64(from.y)+2) > float64(len(cells)) {
			for _, first := range cells {
				g.searchCell(first, box)
			}
			continue
		}
		for y := from.y - 1; y <= to.y; y++ {
			for x := from.x - 1; x <= to.x; x++ {
				g.searchCell(cells[cell{x, y}], box)
			}
		}
	}
}

func (g *grid) searchCell(e ecs.Entity, box math32.Box2) {
	for e != ecs.None {
		m := g.members.At(e)
		if m.round != g.round && m.box.Min.X <= box.Max.X && box.Min.X <= m.box.Max.X && m.box.Min.Y <= box.Max.Y && box.Min.Y <= m.box.Max.Y {
			m.round, g.found = g.round, append(g.found, e)
		}
		e = m.next
	}
}

// end returns what the round found, in an order that does not depend on the maps'.
func (g *grid) end() []ecs.Entity {
	slices.SortFunc(g.found, func(a, b ecs.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
	return g.found
}
