package ecs

import "math/bits"

// A run is a chunk of a query. Its rows match, and have the same components of those fetched.
type run struct {
	Chunk
	missing uint64 // by index in query.fetched: the optional sparse components that they lack
}

// A pageCursor is a position among the runs of one page, for a query that names a sparse component.
type pageCursor struct {
	run
	block  uint
	rest   uint64 // the matching rows of block that are yet to come
	blocks uint64 // the later blocks that may have some
}

func (q *query) beginPage(p *page) pageCursor {
	return pageCursor{run: run{Chunk: Chunk{page: p}}, blocks: q.matcher.blocks(p)}
}

func (q *query) nextBlock(c *pageCursor) {
	c.block = uint(bits.TrailingZeros64(c.blocks))
	c.blocks &= c.blocks - 1
	c.rest = q.matcher.rows(c.page, c.block)
}

func (q *query) nextRun(c *pageCursor) bool {
	for c.rest == 0 {
		if c.blocks == 0 {
			return false
		}
		q.nextBlock(c)
	}
	offset := uint(bits.TrailingZeros64(c.rest))
	c.start = int(c.block*blockRows + offset)
	c.missing = 0
	for c.end = c.start; ; offset = 0 {
		n := bits.TrailingZeros64(^(q.alike(c) >> offset))
		c.rest &^= lowBits(n) << offset
		c.end += n
		if int(offset)+n < blockRows || c.blocks&(2<<c.block) == 0 {
			return true
		}
		q.nextBlock(c)
	}
}

// alike returns the rows of c.rest that have the same optional components as the run's
// first, and notes those that it lacks.
func (q *query) alike(c *pageCursor) uint64 {
	rows := c.rest
	for _, i := range q.optionalSparse {
		optional := q.fetched[i]
		if present := optional.presence(c.page.base.page(), c.block); optional.has(c.first()) {
			rows &= present
		} else {
			rows &^= present
			c.missing |= 1 << i
		}
	}
	return rows
}

// count returns the number of rows that match in a page of a table that does.
func (m *matcher) count(p *page) int {
	if len(m.perRow) == 0 {
		return len(p.entities)
	}
	n := 0
	for blocks := m.blocks(p); blocks != 0; blocks &= blocks - 1 {
		n += bits.OnesCount64(m.rows(p, uint(bits.TrailingZeros64(blocks))))
	}
	return n
}
