package wire

import "bytes"

// Delta writes a frame as its change from another: a bit for each seat that differs, and then
// for each of those a bit for each of its bytes that does, and those bytes.
func (w *Writer) Delta(from, to []byte, seatSize int) {
	seats := w.mask(len(to) / seatSize)
	for seat := range len(to) / seatSize {
		a, b := from[seat*seatSize:][:seatSize], to[seat*seatSize:][:seatSize]
		if bytes.Equal(a, b) {
			continue
		}
		w.Data[seats+seat/8] |= 1 << (seat % 8)
		changed := w.mask(seatSize)
		for i := range b {
			if a[i] != b[i] {
				w.Data[changed+i/8] |= 1 << (i % 8)
				w.Data = append(w.Data, b[i])
			}
		}
	}
}

func (w *Writer) mask(bits int) (at int) {
	at = len(w.Data)
	for range (bits + 7) / 8 {
		w.Data = append(w.Data, 0)
	}
	return at
}

// Delta applies such a change to a frame. The first byte of each seat may be at most mostStatus.
func (r *Reader) Delta(frame []byte, seatSize int, mostStatus byte) {
	count := len(frame) / seatSize
	seats := r.Take((count + 7) / 8)
	for seat := 0; seat < count && r.Err == nil; seat++ {
		if seats[seat/8]>>(seat%8)&1 == 0 {
			continue
		}
		part, changed := frame[seat*seatSize:][:seatSize], r.Take((seatSize+7)/8)
		for i := 0; i < seatSize && r.Err == nil; i++ {
			if changed[i/8]>>(i%8)&1 != 0 {
				copy(part[i:], r.Take(1))
			}
		}
		if part[0] > mostStatus {
			r.Fail()
		}
	}
}
