package codec

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/mewkiz/flac/frame"
)

type flacDecoder struct {
	*flacTrack
	bytes    flacBytes
	frame    *frame.Frame // nil at first, and after a failure
	from, to int64        // the times that it holds
}

func (t *flacTrack) Decoder(f *File) Decoder {
	return &flacDecoder{flacTrack: t, bytes: flacBytes{file: f}}
}

func (d *flacDecoder) Decode(at int64, left, right []float32) error {
	scale := 1 / float32(int(1)<<(d.format.bits-1))
	for done := 0; done < len(left); {
		time := at + int64(done)
		if err := d.reach(time); err != nil {
			return cmp.Or(d.bytes.file.err, err)
		}
		n := min(len(left)-done, int(d.to-time))
		if d.downmix != nil {
			clear(left[done:][:n])
			clear(right[done:][:n])
		}
		for c, subframe := range d.frame.Subframes {
			out := [2][]float32{left, right}[c%2][done:]
			for i, sample := range subframe.Samples[time-d.from:][:n] {
				v := min(max(float32(sample)*scale, -1), 1) // only a faulty encoder goes past that
				if d.downmix == nil {
					out[i] = v
				} else {
					left[done+i] += v * d.downmix[c][0]
					right[done+i] += v * d.downmix[c][1]
				}
			}
		}
		done += n
	}
	return nil
}

// reach leaves the samples of a time in frame.
func (d *flacDecoder) reach(time int64) error {
	if m := markBefore(d.marks, time); d.frame == nil || time < d.from || m.time > d.to {
		d.bytes.at, d.from, d.to = m.place, m.time, m.time
	}
	for d.to <= time {
		if err := d.decodeFrame(); err != nil {
			return err
		}
	}
	return nil
}

// decodeFrame wraps io.ErrUnexpectedEOF if the file ends in the frame.
func (d *flacDecoder) decodeFrame() error {
	d.frame = nil
	b, at := &d.bytes, d.bytes.at
	h, ok := readFLACHeader(b.file.peek(at, maxFLACHeader), d.format)
	if !ok || h.format != d.format {
		return errFLACFrame(at)
	}
	altered := b.begin(h)
	var f *frame.Frame
	err := guard(func() (err error) {
		if f, err = frame.New(b); err != nil {
			return err
		}
		f.BitsPerSample = uint8(d.format.bits)
		return f.Parse()
	})
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the FLAC frame at byte %d: %w", at, err)
	}
	// With another header the library finds the wrong checksum, which is the last thing that it looks at.
	if err != nil && (!altered || !endsFrame(b.file, at, b.at)) || !d.isWhole(f, h) {
		return errFLACFrame(at)
	}
	d.frame, d.from, d.to = f, d.to, d.to+int64(h.frames)
	return nil
}

func (d *flacDecoder) isWhole(f *frame.Frame, h flacHeader) bool {
	if f == nil || len(f.Subframes) != d.format.channels {
		return false
	}
	for _, s := range f.Subframes {
		if s == nil || len(s.Samples) != h.frames {
			return false
		}
	}
	return true
}

// flacBytes gives the library a frame, a byte or two at a time.
type flacBytes struct {
	file   *File
	at     int64
	limit  int64
	unread []byte // what comes at at, as far as it has been fetched
	header [maxFLACHeader]byte
}

// begin reports whether it has altered the frame's header. The library prints to
// the standard logger for every frame at two of the rates, so it is not told of those.
func (b *flacBytes) begin(h flacHeader) (altered bool) {
	b.unread, b.limit = b.header[:copy(b.header[:], b.file.peek(b.at, h.size))], b.at+maxFLACFrame
	if rate := b.header[2] & 15; rate != 2 && rate != 7 {
		return false
	}
	b.header[2] &^= 15
	b.header[h.size-1] = byte(flacHeaderCRC.update(0, b.header[:h.size-1]) >> 24)
	return true
}

func (b *flacBytes) Read(p []byte) (int, error) {
	if len(b.unread) == 0 {
		if b.at > b.limit {
			return 0, errors.New("the frame is too long")
		}
		if b.unread = b.file.peek(b.at, 4096); len(b.unread) == 0 {
			return 0, io.ErrUnexpectedEOF
		}
	}
	n := copy(p, b.unread)
	b.unread, b.at = b.unread[n:], b.at+int64(n)
	return n, nil
}
