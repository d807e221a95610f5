package nav

import "math"

// heap is a binary heap of nodes, least estimate first. An entry is the estimate's bits, then the node's index:
// an estimate is never negative, so entries order as integers and no two tie.
type heap []uint64

func (h *heap) push(estimate float32, node int32) {
	entry := uint64(math.Float32bits(estimate))<<32 | uint64(node)
	*h = append(*h, entry)
	h.raise(len(*h)-1, entry)
}

func (h heap) raise(i int, entry uint64) {
	for ; i > 0 && h[(i-1)/2] > entry; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = entry
}

// pop sinks the hole to a leaf before it looks at the last entry, as Floyd does, which needs no unpredictable branch.
func (h *heap) pop() int32 {
	s := *h
	top, n := s[0], len(s)-1
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		child += int(bit(s[child+1] < s[child]))
		s[i], i = s[child], child
	}
	s.raise(i, s[n])
	*h = s[:n]
	return int32(uint32(top))
}
