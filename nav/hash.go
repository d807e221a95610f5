package nav

import "math"

// hash is a running hash that is the same on every machine.
type hash uint64

func (h hash) add(v uint64) hash {
	h = (h ^ hash(v) + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	return h ^ h>>29
}

func (h hash) floats(values ...float32) hash {
	for _, v := range values {
		h = h.add(uint64(math.Float32bits(v)))
	}
	return h
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
