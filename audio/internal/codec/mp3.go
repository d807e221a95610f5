package codec

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/audio/internal/mp3"
)

const (
	maxMP3Size   = 1 << 30
	maxMP3Frames = 1 << 22   // about 30 hours at 44100 Hz
	maxLeadIn    = 256 << 10 // bytes of padding or junk before the first frame
	decoderDelay = 529       // samples by which the filter banks lag
)

type mp3Track struct {
	info    Info
	first   mp3.Header
	offsets []uint32 // of each frame
	skip    int64    // decoded samples before the sound begins
}

func (m *mp3Track) Info() Info { return m.info }

// parseMP3 finds every frame, so that the length is exact and any place can be sought.
func parseMP3(f *File, start int64) (Track, error) {
	at, first := findFrame(f, start, start+maxLeadIn, 0)
	switch opening := mp3.ReadHeader(f.peek(start, 4)); {
	case first == 0 && opening.Valid() && opening.Layer() == 3 && opening.Free():
		return nil, unsupported("MP3 with a free bit rate")
	case first == 0 && (start > 0 || opening.Valid() && opening.Layer() == 3):
		return nil, errors.New("MP3 with no whole frame; the file is damaged or cut short")
	case first == 0:
		return nil, fmt.Errorf("not WAV, MP3, Ogg Vorbis or FLAC: it begins with %q", f.peek(0, 8))
	case first.Layer() != 3:
		return nil, unsupported([]string{"MPEG Layer I (MP1)", "MPEG Layer II (MP2)"}[first.Layer()-1])
	case f.size > maxMP3Size:
		return nil, fmt.Errorf("MP3 of %d bytes, past the limit of %d", f.size, maxMP3Size)
	}
	tag, tagged := readEncoderTag(f.peek(at, first.Size()))
	if tagged {
		at += int64(first.Size())
	}
	m := &mp3Track{first: first, info: Info{Rate: first.Rate(), Channels: 1}}
	if err := m.index(f, at); err != nil {
		return nil, err
	}
	count, samples := int64(len(m.offsets)), int64(first.Samples())
	end := count * samples
	if tag.gapless {
		m.skip = tag.delay + decoderDelay
		// A file that has been cut short has lost its padding already.
		if count >= tag.frames {
			end -= max(tag.padding-decoderDelay, 0)
		}
	}
	m.info.Frames = max(end-m.skip, 0)
	return m, nil
}

func (m *mp3Track) index(f *File, at int64) error {
	for {
		h := mp3.ReadHeader(f.peek(at, 4))
		if !h.Follows(m.first) {
			if at, h = findFrame(f, at+id3Size(f.peek(at, 10)), f.size, m.first); h == 0 {
				return nil
			}
		}
		if at+int64(h.Size()) > f.size {
			return nil
		}
		if len(m.offsets) == maxMP3Frames {
			return fmt.Errorf("MP3 with more than %d frames", maxMP3Frames)
		}
		m.info.Channels = max(m.info.Channels, h.Channels())
		m.offsets = append(m.offsets, uint32(at))
		at += int64(h.Size())
	}
}

// findFrame searches for a frame that others follow, in the stream of like unless that is zero.
func findFrame(f *File, from, to int64, like mp3.Header) (int64, mp3.Header) {
	for at := from; at < min(to, f.size) && f.err == nil; at++ {
		h := mp3.ReadHeader(f.peek(at, 4))
		if h.Follows(h) && (like == 0 || h.Follows(like)) && beginsRun(f, at, h, at == from) {
			return at, h
		}
	}
	return 0, 0
}

// beginsRun reports whether two more frames follow h, or the sound ends first.
// Where a frame was expected anyway, less is proof enough.
func beginsRun(f *File, at int64, h mp3.Header, expected bool) bool {
	next := h
	for found := 1; found < 3; found++ {
		at += int64(next.Size())
		b := f.peek(at, 4)
		if next = mp3.ReadHeader(b); !next.Follows(h) {
			ends := at == f.size || has(b, 0, "TAG") || has(b, 0, "APET")
			return ends && (expected || found > 1) || expected && found > 1
		}
	}
	return true
}

// encoderTag is what a first frame that holds no sound says of the rest.
type encoderTag struct {
	gapless                bool
	frames, delay, padding int64
}

// readEncoderTag reads a Xing or Info frame with its LAME extension, and recognises a VBRI one.
func readEncoderTag(frame []byte) (tag encoderTag, ok bool) {
	h := mp3.ReadHeader(frame)
	at := 4 + h.SideSize() // encoders do not move it for a checksum
	if len(frame) < at+12 || !has(frame, at, "Xing") && !has(frame, at, "Info") {
		return tag, has(frame, 36, "VBRI")
	}
	present := frame[at+7]
	at += 8
	if present&1 != 0 {
		tag.frames = int64(binary.BigEndian.Uint32(frame[at:]))
	}
	for field, size := range [...]int{4, 4, 100, 4} { // frames, bytes, seek table, quality
		at += size * int(present>>field&1)
	}
	if named := len(frame) >= at+24 && frame[at] != 0; named {
		b := frame[at+21:]
		tag.gapless = true
		tag.delay, tag.padding = int64(b[0])<<4|int64(b[1]>>4), int64(b[1]&15)<<8|int64(b[2])
	}
	return tag, true
}
