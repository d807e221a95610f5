package codec

import (
	"encoding/binary"
	"io"

	gomp3 "github.com/hajimehoshi/go-mp3"
)

const (
	// A frame's data may begin this many bytes back, in the bodies of earlier frames.
	maxReservoir = 511
	// The filter banks remember less than this many frames.
	settlingFrames = 2
	// No more frames than this are read to fill the reservoir.
	maxPrimingFrames = 32
)

// mp3Decoder hands go-mp3 one frame at a time. That library's own Seek goes
// back too little for the bit reservoir, and a damaged frame stops it or makes it panic.
type mp3Decoder struct {
	*mp3
	file      *File
	decoder   *gomp3.Decoder // nil when it must be primed
	input     frameReader
	frame     []byte
	reservoir []byte // the last bodies
	next      int    // the frame after the one in pcm; -1 at first
	pcm       []byte // 16-bit stereo, whatever the file has
}

type frameReader struct{ rest []byte }

func (r *frameReader) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		return 0, io.EOF
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

func (m *mp3) Decoder(f *File) Decoder {
	return &mp3Decoder{mp3: m, file: f, next: -1, pcm: make([]byte, 4*m.first.samples())}
}

func (d *mp3Decoder) Decode(at int64, left, right []float32) error {
	const scale = 1.0 / 32767
	samples := int64(d.first.samples())
	for done := 0; done < len(left); {
		from := at + d.skip + int64(done)
		if d.reach(int(from / samples)); d.file.err != nil {
			return d.file.err
		}
		pcm := d.pcm[4*(from%samples):]
		n := min(len(left)-done, len(pcm)/4)
		for i := range n {
			left[done+i] = float32(int16(le.Uint16(pcm[4*i:]))) * scale
			if d.info.Channels == 2 {
				right[done+i] = float32(int16(le.Uint16(pcm[4*i+2:]))) * scale
			}
		}
		done += n
	}
	return nil
}

// reach leaves the samples of frame i in pcm. Those of a damaged frame are silence.
func (d *mp3Decoder) reach(i int) {
	if d.next == i+1 {
		return
	}
	if d.next != i {
		d.next, d.decoder = max(i-settlingFrames, 0), nil
	}
	for ; d.next <= i; d.next++ {
		if d.decoder == nil {
			d.prime(d.next)
		}
		if !d.feed(d.next, false) {
			clear(d.pcm)
			d.decoder = nil
		}
	}
}

// prime fills the bit reservoir for frame i.
func (d *mp3Decoder) prime(i int) {
	const overhead = 4 + 2 + 32 // the most that a frame holds beside its body
	from := i
	for from > 0 && i-from < maxPrimingFrames && int(d.offsets[i]-d.offsets[from])-(i-from)*overhead < maxReservoir {
		from--
	}
	d.reservoir = d.reservoir[:0]
	for ; from < i; from++ {
		d.feed(from, true)
	}
}

// feed decodes frame i into pcm. A muted frame only adds its body to the reservoir.
func (d *mp3Decoder) feed(i int, muted bool) (ok bool) {
	at := int64(d.offsets[i])
	b, _ := d.file.exactly(at, 4)
	h := readHeader(b)
	if !h.follows(d.first) || h.size() < h.bodyStart() {
		return false
	}
	b, err := d.file.exactly(at, h.size())
	if err != nil {
		return false
	}
	d.frame = append(d.frame[:0], b...)
	d.frame[3] &^= 3 // emphasis, which go-mp3 ignores but for refusing one value
	side := d.frame[h.sideStart():h.bodyStart()]
	back := int(side[0])
	if h.version() == mpeg1 {
		back = back<<1 | int(side[1]>>7)
	}
	// A file cut from a longer one begins with frames whose data is gone.
	if muted || back > len(d.reservoir) {
		clear(side)
		if side[0] = 0xff; h.version() == mpeg1 { // reaching back all the way keeps the whole reservoir
			side[1] = 0x80
		}
	}
	kept := min(len(d.reservoir), maxReservoir)
	d.reservoir = append(append(d.reservoir[:0], d.reservoir[len(d.reservoir)-kept:]...), b[h.bodyStart():]...)
	if h.version() == mpeg25 || h.rate() == 22050 {
		d.repack(i, h)
	}
	return d.decode()
}

// repack rewrites frame i as the largest of MPEG-2, with padding between its own data and
// that of later frames. go-mp3 takes some frames at 22050 Hz to be a byte shorter than they are.
// It also refuses MPEG-2.5, whose bands at 11025 and 12000 Hz are those of 16000 Hz.
func (d *mp3Decoder) repack(i int, h header) {
	const padded, bitrateBits, largest, rateBits = 1 << 9, 15 << 12, 14 << 12, 3 << 10
	packed := readHeader(d.frame)&^(bitrateBits|padded) | largest
	if h.version() == mpeg25 {
		packed = packed&^rateBits | 2<<10 | mpeg2<<19
	}
	binary.BigEndian.PutUint32(d.frame, uint32(packed))
	later := 0
	if i+1 < len(d.offsets) {
		if next := d.file.peek(int64(d.offsets[i+1]), 7); len(next) == 7 {
			later = min(int(next[readHeader(next).sideStart()]), len(d.reservoir))
		}
	}
	d.frame = d.frame[:max(min(len(d.frame), packed.size())-later, h.bodyStart())]
	d.frame = append(d.frame, make([]byte, packed.size()-later-len(d.frame))...)
	d.frame = append(d.frame, d.reservoir[len(d.reservoir)-later:]...)
}

func (d *mp3Decoder) decode() (ok bool) {
	defer func() {
		if recover() != nil {
			d.decoder, ok = nil, false
		}
	}()
	d.input.rest = d.frame
	if d.decoder == nil {
		var err error
		if d.decoder, err = gomp3.NewDecoder(&d.input); err != nil {
			return false
		}
	}
	_, err := io.ReadFull(d.decoder, d.pcm)
	return err == nil
}
