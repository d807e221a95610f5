package bmfont

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	infoBlock = 1 + iota
	commonBlock
	pagesBlock
	charsBlock
	kerningBlock
)

// readBinary takes what follows the signature.
func (f *Font) readBinary(data []byte) error {
	if len(data) == 0 || data[0] != 3 {
		return errors.New("only version 3 of binary BMFont files is supported; export it again, or as text")
	}
	for data = data[1:]; len(data) > 0; {
		if len(data) < 5 || int64(binary.LittleEndian.Uint32(data[1:])) > int64(len(data)-5) {
			return fmt.Errorf("damaged: the file ends inside block %d", data[0])
		}
		end := 5 + int(binary.LittleEndian.Uint32(data[1:]))
		if !f.readBlock(data[0], data[5:end]) {
			return fmt.Errorf("damaged: block %d is of the wrong kind or size", data[0])
		}
		data = data[end:]
	}
	return nil
}

func (f *Font) readBlock(kind byte, b []byte) bool {
	switch {
	case kind == infoBlock && len(b) >= 14:
		f.Size = signed(b)
		f.Name, _, _ = strings.Cut(string(b[14:]), "\x00")
		// Writers disagree on the order of the flags' bits, but only a code page has a number.
		if b[3] != 0 && b[2]&0x42 == 0 {
			f.codePage = strconv.Itoa(int(b[3]))
		}
	case kind == commonBlock && len(b) >= 15:
		f.LineHeight, f.Base = unsigned(b), unsigned(b[2:])
		f.Contents = [4]Content{Content(b[12]), Content(b[13]), Content(b[14]), Content(b[11])}
	case kind == pagesBlock:
		f.Pages = strings.SplitN(strings.TrimSuffix(string(b), "\x00"), "\x00", MaxPages+1)
	case kind == charsBlock && len(b)%20 == 0:
		for c := range slices.Chunk(b, 20) {
			f.Chars = append(f.Chars, Char{
				ID: letter(c), X: unsigned(c[4:]), Y: unsigned(c[6:]), Width: unsigned(c[8:]), Height: unsigned(c[10:]),
				XOffset: signed(c[12:]), YOffset: signed(c[14:]), Advance: signed(c[16:]), Page: int(c[18]), Channels: int(c[19]),
			})
		}
	case kind == kerningBlock && len(b)%10 == 0:
		for k := range slices.Chunk(b, 10) {
			f.Kerning[[2]rune{letter(k), letter(k[4:])}] = signed(k[8:])
		}
	default:
		return false
	}
	return true
}

func unsigned(b []byte) int { return int(binary.LittleEndian.Uint16(b)) }
func signed(b []byte) int   { return int(int16(binary.LittleEndian.Uint16(b))) }
func letter(b []byte) rune  { return rune(binary.LittleEndian.Uint32(b)) }
