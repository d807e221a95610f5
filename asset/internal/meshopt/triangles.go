package meshopt

import "encoding/binary"

const (
	trianglesHeader = 0xe1
	trianglesTail   = 16 // a table of the commonest bytes that describe two vertices
)

// fifo remembers the last 16 things pushed. One that never was reads as zero.
type fifo[T any] struct {
	items  [16]T
	pushed uint
}

func (f *fifo[T]) push(item T) {
	f.items[f.pushed&15] = item
	f.pushed++
}

func (f *fifo[T]) recent(age byte) T { return f.items[(f.pushed-1-uint(age))&15] }

type edge struct{ from, to uint32 }

type triangleDecoder struct {
	byteReader
	next, last uint32 // the lowest index yet to be used, and the last that was spelt out
	edges      fifo[edge]
	vertices   fifo[uint32]
}

func decodeTriangles(out, data []byte, stride int) error {
	count, tail := len(out)/stride/3, len(data)-trianglesTail
	d, table := triangleDecoder{byteReader: byteReader{data: data[1+count : tail]}}, data[tail:]
	for _, code := range data[1 : 1+count] {
		var a, b, c uint32
		if code < 0xf0 {
			shared := d.edges.recent(code >> 4)
			a, b = shared.from, shared.to
			switch vertex := code & 15; {
			case vertex == 0:
				c = d.fresh()
				d.vertices.push(c)
			case vertex < 13:
				c = d.vertices.recent(vertex)
			default:
				c = d.nearLast(vertex)
				d.vertices.push(c)
			}
		} else {
			a, b, c = d.unconnected(code, table)
			d.edges.push(edge{b, a})
		}
		d.edges.push(edge{c, b})
		d.edges.push(edge{a, c})
		if stride == 2 {
			binary.LittleEndian.PutUint32(out[:6], a&0xffff|b<<16)
			binary.LittleEndian.PutUint16(out[4:6], uint16(c))
		} else {
			binary.LittleEndian.PutUint64(out[:12], uint64(a)|uint64(b)<<32)
			binary.LittleEndian.PutUint32(out[8:12], c)
		}
		out = out[3*stride:]
	}
	return d.finish()
}

func (d *triangleDecoder) fresh() uint32 {
	d.next++
	return d.next - 1
}

// nearLast reads the index below the last, the one above it, or one at a distance that the data gives.
func (d *triangleDecoder) nearLast(code byte) uint32 {
	switch code {
	case 13:
		d.last--
	case 14:
		d.last++
	default:
		d.last += unzigzag(d.varint())
	}
	return d.last
}

// unconnected reads a triangle that shares no recent edge.
func (d *triangleDecoder) unconnected(code byte, table []byte) (a, b, c uint32) {
	others := table[code&15]
	if code >= 0xfe {
		if others = d.byte(); others == 0 {
			d.next = 0
		}
	}
	if code == 0xff {
		a = d.nearLast(15)
	} else {
		a = d.fresh()
	}
	b, newB := d.corner(others >> 4)
	c, newC := d.corner(others & 15)
	if d.vertices.push(a); newB {
		d.vertices.push(b)
	}
	if newC {
		d.vertices.push(c)
	}
	return a, b, c
}

func (d *triangleDecoder) corner(code byte) (index uint32, isNew bool) {
	switch code {
	case 0:
		return d.fresh(), true
	case 15:
		return d.nearLast(15), true
	}
	return d.vertices.recent(code - 1), false
}
