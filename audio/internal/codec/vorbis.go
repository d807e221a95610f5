package codec

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"slices"

	"github.com/jfreymuth/vorbis"
)

const (
	maxCommentPacket = 32 << 20 // it may hold a cover picture
	maxPacket        = 256 << 10
)

// vorbisSpeakers gives each channel's bit in a WAV channel mask (Vorbis I, 4.3.9).
var vorbisSpeakers = map[int][]int{
	3: {0, 2, 1}, 4: {0, 1, 4, 5}, 5: {0, 2, 1, 4, 5}, 6: {0, 2, 1, 4, 5, 3}, 7: {0, 2, 1, 9, 10, 8, 3}, 8: {0, 2, 1, 9, 10, 4, 5, 3},
}

// vorbisTrack leaves the packets to the library, and reads the pages itself so as to seek exactly.
// Its times count all that is decoded, which is more than is heard.
type vorbisTrack struct {
	info       Info
	serial     uint32
	channels   int // in the file
	downmix    [][2]float32
	blockSizes [2]int
	long       []bool    // for each mode
	headers    [2][]byte // identification and setup
	skip       int64     // frames before the sound begins
	// Each is a packet that gives no samples when decoding starts from it, and the time that those of the next begin.
	marks []mark[oggPlace]
}

func (v *vorbisTrack) Info() Info { return v.info }

func parseVorbis(f *File, start int64) (Track, error) {
	first, err := findVorbis(f, start)
	if err != nil {
		return nil, err
	}
	v := &vorbisTrack{serial: first.serial}
	r := &oggReader{file: f, serial: v.serial}
	if err := r.enter(first.at); err != nil {
		return nil, err
	}
	tags, err := v.readHeaders(r)
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the Vorbis headers are incomplete; the file is damaged or cut short")
	}
	if err != nil {
		return nil, err
	}
	if err := v.index(r); err != nil {
		return nil, err
	}
	tags.setLoop(&v.info)
	return v, nil
}

func (v *vorbisTrack) readHeaders(r *oggReader) (tags comments, err error) {
	header := func(kind string, limit int) ([]byte, error) {
		packet, _, err := r.next(limit)
		if err == nil && !has(packet, 0, kind+"vorbis") {
			err = io.EOF
		}
		return packet, err
	}
	packet, err := header("\x01", maxPacket)
	if err != nil {
		return tags, err
	}
	if err := v.identify(packet); err != nil {
		return tags, err
	}
	if packet, err = header("\x03", maxCommentPacket); err != nil {
		return tags, err
	}
	if tags, err = readComments(FromBytes(packet), 7, int64(len(packet)), v.info.Rate); err != nil {
		return tags, err
	}
	if packet, err = header("\x05", maxPacket); err != nil {
		return tags, err
	}
	if v.headers[1], v.long, err = checkSetup(packet, v.channels); err != nil {
		return tags, err
	}
	return tags, v.prepare(new(vorbis.Decoder))
}

func (v *vorbisTrack) identify(b []byte) error {
	const size = 30
	if len(b) < size {
		return io.EOF
	}
	v.headers[0], v.channels = slices.Clone(b[:size]), int(b[11])
	v.info.Rate, v.info.Channels = int(min(le.Uint32(b[12:]), 1<<30)), min(v.channels, 2)
	v.blockSizes = [2]int{1 << (b[28] & 15), 1 << (b[28] >> 4)}
	switch short, long := v.blockSizes[0], v.blockSizes[1]; {
	case le.Uint32(b[7:]) != 0:
		return unsupported(fmt.Sprintf("Vorbis version %d", le.Uint32(b[7:])))
	case v.channels < 1 || v.channels > maxChannels:
		return fmt.Errorf("a Vorbis stream with %d channels, outside 1 to %d", v.channels, maxChannels)
	case short < 64 || short > long || long > 8192:
		return fmt.Errorf("a Vorbis stream with blocks of %d and %d frames, outside 64 to 8192", short, long)
	}
	if v.channels > 2 {
		v.downmix = downmix(v.channels, 0)
		for c, speaker := range vorbisSpeakers[v.channels] {
			v.downmix[c] = shares[speaker]
		}
	}
	return CheckRate(v.info.Rate)
}

func (v *vorbisTrack) prepare(d *vorbis.Decoder) error {
	err := guard(func() error { return errors.Join(d.ReadHeader(v.headers[0]), d.ReadHeader(v.headers[1])) })
	if err != nil {
		return errSetup
	}
	return nil
}

// blockSize returns 0 for a packet that holds no sound, which decoders pass over.
func (v *vorbisTrack) blockSize(packet []byte) int {
	if len(packet) == 0 || packet[0]&1 != 0 {
		return 0
	}
	switch mode := int(packet[0]>>1) & (1<<bits.Len(uint(len(v.long)-1)) - 1); {
	case mode >= len(v.long):
		return 0
	case v.long[mode]:
		return v.blockSizes[1]
	}
	return v.blockSizes[0]
}

// index adds up the packets, so that the length is exact and any place can be sought.
// The granule positions only trim the two ends (Vorbis I, A.2).
func (v *vorbisTrack) index(r *oggReader) error {
	var time, end, origin int64 // origin is the granule position of time 0
	previous, placed := 0, false
	for {
		packet, from, err := r.next(maxPacket)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if size := v.blockSize(packet); size > 0 {
			if previous > 0 {
				time += int64(previous+size) / 4
			}
			previous, end, r.begun = size, time, true
			if v.marks, err = addMark(v.marks, time, from); err != nil {
				return err
			}
		}
		if !r.begun || !r.closesPage() {
			continue
		}
		if granule := min(r.page.granule, 1<<62); r.page.flags&pageEnds != 0 {
			end = min(time, granule-origin)
		} else if !placed && time > 0 {
			origin, placed = granule-time, true
		}
	}
	v.skip = max(-origin, 0)
	v.info.Frames = max(end-v.skip, 0)
	// Some encoders never mark the last page, so ending with a whole one is enough.
	v.info.Truncated = r.page.flags&pageEnds == 0 && (r.page.end < r.file.size || len(r.packet) > 0 || !r.begun)
	return r.checkEnd()
}
