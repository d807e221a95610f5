package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	maxChunks   = 4096
	maxChannels = 32

	tagPCM        = 1
	tagFloat      = 3
	tagExtensible = 0xfffe
)

var le = binary.LittleEndian

var compressedWAV = map[uint16]string{
	0x02: "Microsoft ADPCM", 0x06: "A-law", 0x07: "mu-law", 0x11: "IMA ADPCM", 0x31: "GSM 6.10",
	0x50: "MPEG Layer II", 0x55: "MP3", 0xff: "AAC", 0x161: "WMA", 0x2000: "AC-3", 0x674f: "Vorbis", 0xf1ac: "FLAC",
}

type wav struct {
	info     Info
	data     int64 // offset of the first frame
	float    bool
	width    int          // bytes in a sample
	channels int          // in the file
	downmix  [][2]float32 // each channel's share of left and right, if there are more than two
}

func (w *wav) Info() Info { return w.info }

// parseWAV walks the chunks from offset at. The size in the RIFF header is wrong too often to limit them.
func parseWAV(f *File, at int64) (Track, error) {
	w := &wav{info: Info{Truncated: isShortRIFF(f, at-12)}}
	var dataSize, longSize int64
	for chunks := 0; ; chunks++ {
		head := f.peek(at, 8)
		if !isChunk(head) {
			break
		}
		if chunks == maxChunks {
			return nil, fmt.Errorf("WAV with more than %d chunks", maxChunks)
		}
		id, size := [4]byte(head), int64(le.Uint32(head[4:]))
		at += 8
		body := f.peek(at, int(min(size, 1024)))
		switch {
		case string(id[:]) == "fmt " && w.width == 0:
			if err := w.readFormat(body); err != nil {
				return nil, err
			}
		case string(id[:]) == "ds64" && len(body) >= 16:
			longSize = int64(min(le.Uint64(body[8:]), math.MaxInt64))
		case string(id[:]) == "smpl":
			w.info.readSamplerLoop(body)
		case string(id[:]) == "data" && w.data == 0:
			size = trueDataSize(f, at, size, longSize)
			w.data, dataSize = at, size
		}
		at += size
		// An odd chunk is followed by a byte of padding, which some writers leave out.
		if size%2 == 1 && (!isWholeChunk(f, at) || isWholeChunk(f, at+1)) {
			at++
		}
	}
	if w.width == 0 {
		return nil, errors.New(`WAV with no "fmt " chunk; the file is damaged or cut short`)
	}
	if w.data == 0 {
		return nil, errors.New(`WAV with no "data" chunk; the file is damaged or cut short`)
	}
	w.info.Frames = dataSize / int64(w.width*w.channels)
	w.info.fitLoop()
	return w, nil
}

func isShortRIFF(f *File, at int64) bool {
	// Programs that write to a pipe give a huge size, and some count the 8 bytes of this header, or a byte of padding.
	const unknown = 0x7fff_0000
	head := f.peek(at, 8)
	return len(head) == 8 && has(head, 0, "RIFF") && le.Uint32(head[4:]) < unknown && int64(le.Uint32(head[4:])) > f.size-at+1
}

// trueDataSize mends the size of a file that was cut short, or whose writer could not go back to fill it in.
func trueDataSize(f *File, at, declared, long int64) int64 {
	rest := f.size - at
	switch {
	case declared == math.MaxUint32 && long > 0:
		return min(long, rest)
	case declared == math.MaxUint32, declared == 0 && !isWholeChunk(f, at):
		return rest
	}
	return min(declared, rest)
}

func isChunk(head []byte) bool {
	if len(head) < 8 {
		return false
	}
	for _, c := range head[:4] {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return true
}

func isWholeChunk(f *File, at int64) bool {
	head := f.peek(at, 8)
	return isChunk(head) && int64(le.Uint32(head[4:])) <= f.size-at-8
}

func (w *wav) readFormat(b []byte) error {
	if len(b) < 16 || le.Uint16(b) == tagExtensible && len(b) < 26 {
		return fmt.Errorf(`WAV whose "fmt " chunk has only %d bytes; the file is damaged or cut short`, len(b))
	}
	tag, align, bits := le.Uint16(b), int(le.Uint16(b[12:])), int(le.Uint16(b[14:]))
	w.channels, w.info.Rate = int(le.Uint16(b[2:])), int(min(le.Uint32(b[4:]), math.MaxInt32))
	var speakers uint32
	if tag == tagExtensible {
		speakers, tag = le.Uint32(b[20:]), le.Uint16(b[24:])
	}
	if name, ok := compressedWAV[tag]; ok {
		return unsupported(name + " in WAV")
	}
	if tag != tagPCM && tag != tagFloat {
		return unsupported(fmt.Sprintf("WAV encoding 0x%04x", tag))
	}
	if w.channels < 1 || w.channels > maxChannels {
		return fmt.Errorf("WAV with %d channels, outside 1 to %d", w.channels, maxChannels)
	}
	w.float, w.width = tag == tagFloat, (bits+7)/8
	if w.float && bits != 32 && bits != 64 {
		return unsupported(fmt.Sprintf("%d-bit float WAV", bits))
	}
	if !w.float && (bits < 1 || bits > 32) {
		return unsupported(fmt.Sprintf("%d-bit integer WAV", bits))
	}
	if w.width == 3 && align == 4*w.channels { // 24 bits at the top of 32
		w.width = 4
	}
	if w.info.Channels = min(w.channels, 2); w.channels > 2 {
		w.downmix = downmix(w.channels, speakers)
	}
	return CheckRate(w.info.Rate)
}

// readSamplerLoop takes the first loop of a sampler chunk, whose end is the last frame played.
func (i *Info) readSamplerLoop(b []byte) {
	const count, first, loopSize = 28, 36, 24
	if len(b) >= first+loopSize && le.Uint32(b[count:]) > 0 {
		i.LoopStart, i.LoopEnd = int64(le.Uint32(b[first+8:])), int64(le.Uint32(b[first+12:]))+1
	}
}
