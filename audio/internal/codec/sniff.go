package codec

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/audio/internal/mp3"
)

const maxTags = 16

// signatures name the formats that are refused. The first match counts.
var signatures = []struct {
	at          int
	magic, name string
}{
	{8, "AIFF", "AIFF"},
	{8, "AIFC", "AIFF-C"},
	{4, "ftyp", "AAC or ALAC in MP4 (M4A)"},
	{0, "ADIF", "AAC"},
	{0, "RIFX", "big-endian WAV (RIFX)"},
	{0, "riff", "Wave64"},
	{8, "XWMA", "xWMA"},
	{8, "AVI ", "AVI"},
	{0, "caff", "Core Audio Format (CAF)"},
	{0, ".snd", "Sun AU"},
	{0, "MThd", "MIDI"},
	{8, "RMID", "MIDI"},
	{0, "wvpk", "WavPack"},
	{0, "MAC ", "Monkey's Audio"},
	{0, "qoaf", "QOA"},
	{0, "#!AMR", "AMR"},
	{0, "\x0b\x77", "AC-3"},
	{0, "\x30\x26\xb2\x75", "Windows Media Audio (WMA)"},
	{0, "\x1a\x45\xdf\xa3", "WebM or Matroska"},
	{0, "Extended Module", "the XM tracker format"},
	{0, "IMPM", "the IT tracker format"},
	{44, "SCRM", "the S3M tracker format"},
	{1080, "M.K.", "the MOD tracker format"},
}

func parse(f *File) (Track, error) {
	if f.size == 0 {
		return nil, errors.New("the file is empty")
	}
	start := int64(0)
	for tags := 0; ; tags++ {
		size := id3Size(f.peek(start, 10))
		if size == 0 {
			break
		}
		if tags == maxTags {
			return nil, fmt.Errorf("more than %d ID3 tags", maxTags)
		}
		start += size
	}
	head := f.peek(start, 2048)
	if has(head, 8, "WAVE") && (has(head, 0, "RIFF") || has(head, 0, "RF64") || has(head, 0, "BW64")) {
		return parseWAV(f, start+12)
	}
	if has(head, 0, "OggS") {
		return parseVorbis(f, start)
	}
	if has(head, 0, "fLaC") {
		return parseFLAC(f, start+4)
	}
	if has(head, 0, "version https://git-lfs") {
		return nil, errors.New("it is a Git LFS pointer, not a sound; run git lfs pull")
	}
	if name := foreignFormat(head); name != "" {
		return nil, unsupported(name)
	}
	return parseMP3(f, start)
}

func foreignFormat(head []byte) string {
	if len(head) >= 4 && mp3.ReadHeader(head).Valid() {
		return "" // a signature further in would be chance
	}
	if len(head) >= 2 && head[0] == 0xff && head[1]&0xf6 == 0xf0 {
		return "AAC (ADTS)"
	}
	for _, s := range signatures {
		if has(head, s.at, s.magic) {
			return s.name
		}
	}
	return ""
}

// id3Size returns the length of the ID3v2 tag that b begins, or 0.
func id3Size(b []byte) int64 {
	if len(b) < 10 || !has(b, 0, "ID3") || (b[6]|b[7]|b[8]|b[9])&0x80 != 0 {
		return 0
	}
	size := 10 + (int64(b[6])<<21 | int64(b[7])<<14 | int64(b[8])<<7 | int64(b[9]))
	if hasFooter := b[5]&0x10 != 0; hasFooter {
		size += 10
	}
	return size
}

func has(b []byte, at int, text string) bool {
	return len(b) >= at+len(text) && string(b[at:at+len(text)]) == text
}
