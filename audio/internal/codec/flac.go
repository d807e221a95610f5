package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

const (
	blockStreamInfo  = 0
	blockApplication = 2
	blockComments    = 4
)

var be = binary.BigEndian

// flacTrack (RFC 9639) leaves the frames to the library. It reads the metadata itself,
// so that nothing is allocated for a picture, or for a size that a block only declares.
type flacTrack struct {
	info     Info
	format   flacFormat
	downmix  [][2]float32
	declared int64         // frames; 0 if the encoder did not know
	marks    []mark[int64] // offsets of FLAC frames
}

type flacFormat struct{ rate, channels, bits int }

func (t *flacTrack) Info() Info { return t.info }

func parseFLAC(f *File, at int64) (Track, error) {
	t := &flacTrack{}
	var tags comments
	for blocks, last := 0, false; !last; blocks++ {
		head := f.peek(at, 4)
		if blocks == maxChunks {
			return nil, fmt.Errorf("FLAC with more than %d metadata blocks", maxChunks)
		}
		if len(head) < 4 || at+4+int64(be.Uint32(head)&0xffffff) > f.size || blocks == 0 && head[0]&0x7f != blockStreamInfo {
			return nil, errors.New("FLAC with incomplete metadata; the file is damaged or cut short")
		}
		kind, size := head[0]&0x7f, int64(be.Uint32(head)&0xffffff)
		last, at = head[0]&0x80 != 0, at+4
		var err error
		switch body := f.peek(at, int(min(size, 1024))); {
		case blocks == 0:
			err = t.readStreamInfo(body)
		case kind == blockComments:
			tags, err = readComments(f, at, at+size, t.info.Rate)
		case kind == blockApplication && has(body, 0, "riffsmpl") && len(body) > 12: // kept from a WAV
			t.info.readSamplerLoop(body[12:])
		}
		if err != nil {
			return nil, err
		}
		at += size
	}
	if t.format.channels > 2 {
		t.downmix = downmix(t.format.channels, tags.speakers)
	}
	if err := t.index(f, at); err != nil {
		return nil, err
	}
	tags.setLoop(&t.info)
	return t, nil
}

func (t *flacTrack) readStreamInfo(b []byte) error {
	if len(b) < 34 {
		return fmt.Errorf("FLAC whose STREAMINFO has only %d bytes; the file is damaged", len(b))
	}
	v := be.Uint64(b[10:])
	t.format = flacFormat{rate: int(v >> 44), channels: int(v>>41&7) + 1, bits: int(v>>36&31) + 1}
	t.declared, t.info.Rate, t.info.Channels = int64(v&(1<<36-1)), t.format.rate, min(t.format.channels, 2)
	if t.format.bits < 4 || t.format.bits > 24 {
		return unsupported(fmt.Sprintf("%d-bit FLAC", t.format.bits))
	}
	return CheckRate(t.info.Rate)
}

// index finds every frame by its header, so that the length is exact whatever was declared, and any place can be sought.
func (t *flacTrack) index(f *File, at int64) error {
	h, ok := readFLACHeader(f.peek(at, maxFLACHeader), t.format)
	if !ok || h.format != t.format {
		if t.info.Truncated = t.declared > 0; f.size-at < maxFLACHeader {
			return nil
		}
		return errFLACFrame(at)
	}
	for time := int64(0); ; {
		var err error
		if t.marks, err = addMark(t.marks, time, at); err != nil {
			return err
		}
		nextAt, next := t.findNext(f, at, h)
		if nextAt == 0 {
			return t.measure(f, at, time)
		}
		time, at, h = time+int64(h.frames), nextAt, next
	}
}

// findNext returns the frame after the one at an offset, or 0. A frame does not give its size. Other bytes
// pass for the next header, with its checksum, number, format and length, about once in 2^45.
func (t *flacTrack) findNext(f *File, at int64, h flacHeader) (int64, flacHeader) {
	for from := at + int64(h.size); ; {
		b := f.peek(from, 1024)
		if len(b) == 0 {
			return 0, h
		}
		i := bytes.Index(b, h.sync())
		if i < 0 {
			from += max(int64(len(b))-1, 1)
			continue
		}
		from += int64(i)
		next, ok := readFLACHeader(f.peek(from, maxFLACHeader), t.format)
		if ok && next.format == t.format && next.follows(h) && (next.frames == h.frames || endsFrame(f, at, from)) {
			return from, next
		}
		from++
	}
}

// endsFrame reports whether the bytes between two offsets end in their own checksum.
func endsFrame(f *File, at, end int64) bool {
	if end-at > maxFLACFrame {
		return false
	}
	var sum uint32
	for ; at < end; at += maxPeek {
		sum = flacFrameCRC.update(sum, f.peek(at, int(min(end-at, maxPeek))))
	}
	return sum == 0
}

// measure decodes the last frame found, to tell a whole file from one that is cut short or damaged.
func (t *flacTrack) measure(f *File, at, time int64) error {
	d := &flacDecoder{flacTrack: t, bytes: flacBytes{file: f, at: at}, to: time}
	err := d.decodeFrame()
	t.info.Frames = d.to
	t.info.Truncated = err != nil || d.to < t.declared
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	if err != nil {
		return err
	}
	rest := f.peek(d.bytes.at, maxFLACHeader)
	switch h, ok := readFLACHeader(rest, t.format); {
	case ok && h.format != t.format:
		return unsupported("FLAC that changes its rate, channels or depth part way")
	case has(rest, 0, "fLaC"):
		return unsupported("chained FLAC (several recordings in one file)")
	case len(rest) < maxFLACHeader, d.to == t.declared, has(rest, 0, "TAG"), has(rest, 0, "APETAGEX"), has(rest, 0, "ID3"):
		return nil
	}
	return errFLACFrame(d.bytes.at)
}

func errFLACFrame(at int64) error {
	return fmt.Errorf("the FLAC frame at byte %d cannot be decoded; the file is damaged", at)
}
