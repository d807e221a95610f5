package ecs

import "math/bits"

const (
	blockRows  = 64
	pageBlocks = maxPageRows / blockRows
	allBits    = ^uint64(0)
)

// lowBits returns a word with its lowest n bits set, or all of them if n is over 63.
func lowBits(n int) uint64 { return 1<<uint(n) - 1 }

// A rowSet is a set of rows of one page: a word for each block of 64 rows, and a
// summary word with a bit for each block.
type rowSet struct {
	page    *page
	queued  bool   // listed in its journal's queue
	summary uint64 // a block's bit is set exactly when the block is not zero
	blocks  [pageBlocks]uint64
}

// locate returns a row's block and its bit there.
func locate(row int) (block uint, bit uint64) {
	return uint(row) % maxPageRows / blockRows, 1 << (uint(row) % blockRows)
}

func (s *rowSet) has(row int) bool {
	return s.blocks[uint(row)/blockRows%pageBlocks]>>(uint(row)%blockRows)&1 != 0
}

func (s *rowSet) add(row int) {
	block, bit := locate(row)
	s.blocks[block] |= bit
	s.summary |= 1 << block
}

func (s *rowSet) remove(row int) {
	block, bit := locate(row)
	s.removeBits(block, bit)
}

func (s *rowSet) removeBits(block uint, mask uint64) {
	if s.blocks[block] &^= mask; s.blocks[block] == 0 {
		s.summary &^= 1 << block
	}
}

// addRange adds the rows from start up to end, which must be greater.
func (s *rowSet) addRange(start, end int) {
	first, firstBit := locate(start)
	last, lastBit := locate(end - 1)
	mask := ^(firstBit - 1)
	for block := first; block < last; block++ {
		s.blocks[block] |= mask
		mask = allBits
	}
	s.blocks[last] |= mask & (lastBit<<1 - 1)
	s.summary |= (2<<last - 1) &^ (1<<first - 1)
}

func (s *rowSet) addAll(other *rowSet) {
	s.summary |= other.summary
	for rest := other.summary; rest != 0; rest &= rest - 1 {
		block := bits.TrailingZeros64(rest)
		s.blocks[block] |= other.blocks[block]
	}
}

func (s *rowSet) clear() {
	for ; s.summary != 0; s.summary &= s.summary - 1 {
		s.blocks[bits.TrailingZeros64(s.summary)] = 0
	}
}

func (s *rowSet) len() int {
	n := 0
	for rest := s.summary; rest != 0; rest &= rest - 1 {
		n += bits.OnesCount64(s.blocks[bits.TrailingZeros64(rest)])
	}
	return n
}

// run is like takeRun, and leaves the rows in the set.
func (s *rowSet) run(from int) (start, end int) {
	start = s.first(from)
	for end = start; end < maxPageRows; {
		n := bits.TrailingZeros64(^(s.blocks[end/blockRows] >> (uint(end) % blockRows)))
		if end += n; n == 0 || end%blockRows != 0 {
			break
		}
	}
	return start, end
}

// takeRun removes the first run of consecutive rows at or after from, and
// returns its bounds. They are equal if there is none.
func (s *rowSet) takeRun(from int) (start, end int) {
	start = s.first(from)
	for end = start; end < maxPageRows; {
		block, bit := locate(end)
		n := bits.TrailingZeros64(^(s.blocks[block] >> (uint(end) % blockRows)))
		s.removeBits(block, bit<<uint(n)-bit)
		if end += n; n == 0 || end%blockRows != 0 {
			break
		}
	}
	return start, end
}

// first returns the lowest row at or after from, or maxPageRows.
func (s *rowSet) first(from int) int {
	if from == maxPageRows {
		return from
	}
	block, bit := locate(from)
	word := s.blocks[block] &^ (bit - 1)
	if word == 0 {
		later := s.summary &^ (2<<block - 1)
		if later == 0 {
			return maxPageRows
		}
		block = uint(bits.TrailingZeros64(later))
		word = s.blocks[block]
	}
	return int(block)*blockRows + bits.TrailingZeros64(word)
}
