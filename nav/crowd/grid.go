package crowd

import (
	"math/bits"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

const maxNeighbors = 8

// grid finds bodies by place. It wraps round, so its size depends on their number and not on the world's.
type grid struct {
	shift    int     // the side is 1 << shift cells
	density  float32 // cells to a metre
	widest   float32 // radius
	starts   []int32 // of each cell's entries, and one past the last
	entries  []entry
	standing []int32 // by cell, those at rest whose goal is in it
}

type entry struct {
	position  vec
	feet, top float32
	radiusSq  float32
	body      int32
}

// neighbors are the nearest bodies, nearest first. The measure is the power of a point, so that a wide body counts as nearer.
type neighbors struct {
	count  int
	bodies [maxNeighbors]int32
	powers [maxNeighbors]float32
}

func (g *grid) coordinate(x float32) int { return int(int64(math32.Floor(x * g.density))) }

func (g *grid) cell(p vec) int {
	mask := 1<<g.shift - 1
	return g.coordinate(p.Y)&mask<<g.shift | g.coordinate(p.X)&mask
}

// standingAt estimates how many have stopped at or near a goal.
func (g *grid) standingAt(goal vec) int32 { return g.standing[g.cell(goal)] }

func (g *grid) fill(bodies []body) {
	var reach float32
	count := 0
	g.widest = 0
	for i := range bodies {
		if b := &bodies[i]; b.role != absent {
			reach, count, g.widest = reach+b.reach, count+1, max(g.widest, b.radius)
		}
	}
	g.shift, g.density = max((bits.Len(uint(count))+2)/2, 2), 1.5*float32(count)/max(reach, 0.01)
	cells := 1 << (2 * g.shift)
	g.starts, g.entries = slices.Grow(g.starts[:0], cells+1)[:cells+1], slices.Grow(g.entries[:0], count)[:count]
	g.standing = slices.Grow(g.standing[:0], cells)[:cells]
	clear(g.starts)
	clear(g.standing)
	for i := range bodies {
		if b := &bodies[i]; b.role != absent {
			b.cell = int32(g.cell(b.position))
			if g.starts[b.cell]++; b.role == resting && b.hasGoal {
				g.standing[g.cell(b.goal)]++
			}
		}
	}
	var total int32
	for i, n := range g.starts {
		total += n
		g.starts[i] = total
	}
	for i := range bodies {
		if b := &bodies[i]; b.role != absent {
			g.starts[b.cell]--
			g.entries[g.starts[b.cell]] = entry{b.position, b.feet, b.feet + b.height, b.radius * b.radius, int32(i)}
		}
	}
}

// find lists the other bodies on about the same floor whose sides are within reach of b's middle.
func (g *grid) find(found *neighbors, b *body, self int32, reach float32) {
	side, limit := 1<<g.shift, reach*reach
	span := math32.Sqrt(float32(reach*reach) + float32(g.widest*g.widest))
	left, near := g.coordinate(b.position.X-span), g.coordinate(b.position.Y-span)
	width, depth := min(g.coordinate(b.position.X+span)-left+1, side), min(g.coordinate(b.position.Y+span)-near+1, side)
	left &= side - 1
	for z := range depth {
		row := g.starts[(near+z)&(side-1)<<g.shift:]
		limit = found.scan(g.entries[row[left]:row[min(left+width, side)]], b, self, limit)
		if left+width > side {
			limit = found.scan(g.entries[row[0]:row[left+width-side]], b, self, limit)
		}
	}
}

func (n *neighbors) scan(entries []entry, b *body, self int32, limit float32) float32 {
	for i := range entries {
		e := &entries[i]
		power := e.position.Sub(b.position).LengthSq() - e.radiusSq
		if power >= limit || e.body == self || e.top <= b.feet || e.feet >= b.feet+b.height {
			continue
		}
		at := min(n.count, maxNeighbors-1)
		for n.count = at + 1; at > 0 && n.powers[at-1] > power; at-- {
			n.bodies[at], n.powers[at] = n.bodies[at-1], n.powers[at-1]
		}
		if n.bodies[at], n.powers[at] = e.body, power; n.count == maxNeighbors {
			limit = n.powers[maxNeighbors-1]
		}
	}
	return limit
}
