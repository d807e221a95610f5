package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/render/internal/bmfont"
)

const maxFontBytes = 256 << 20

var (
	errTooLarge = errors.New("larger than the limit of 256 MiB; subset the font")
	errCutShort = errors.New("damaged: the file ends inside its list of tables")
)

// foreign lists the signatures of files that are mistaken for fonts we read.
var foreign = []struct{ signature, name string }{
	{"wOF2", "WOFF2"},
	{"%!", "PostScript Type 1"},
	{"\x80\x01", "PostScript Type 1"},
	{"typ1", "PostScript Type 1"},
	{"STARTFONT", "BDF"},
	{"\x01fcp", "PCF"},
	{"PK\x03\x04", "a ZIP archive"},
	{"version https://git-lfs", "a Git LFS pointer"},
}

// checkFile checks that a file has the font, and that its tables lie within the
// file: the parser allocates whatever length they claim.
func checkFile(data []byte, index int) error {
	if len(data) > maxFontBytes {
		return errTooLarge
	}
	if len(data) == 0 {
		return errors.New("the file is empty")
	}
	if bmfont.Is(data) {
		return errors.New("a BMFont font has its pages in other files; use LoadFont")
	}
	for _, f := range foreign {
		if bytes.HasPrefix(data, []byte(f.signature)) {
			return fmt.Errorf("%s is not supported; use a TTF, OTF or WOFF file", f.name)
		}
	}
	count, collection := 1, bytes.HasPrefix(data, []byte("ttcf"))
	if collection {
		if len(data) < 12 || uint32At(data, 8) > int64(len(data)-12)/4 {
			return errCutShort
		}
		count = int(uint32At(data, 8))
	}
	if index < 0 || index >= count {
		return fmt.Errorf("no font at index %d: the file has %d", index, count)
	}
	start := 0
	if collection {
		start = int(min(uint32At(data, 12+4*index), int64(len(data))))
	}
	return checkTables(data, start)
}

// directory says where the fields of a list of tables are.
type directory struct{ count, first, stride, offset, stored, unpacked int }

func checkTables(data []byte, start int) error {
	header := data[start:]
	var d directory
	switch string(header[:min(4, len(header))]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
		d = directory{count: 4, first: 12, stride: 16, offset: 8, stored: 12, unpacked: 12}
	case "wOFF":
		d = directory{count: 12, first: 44, stride: 20, offset: 4, stored: 8, unpacked: 12}
	default:
		return errors.New("not a TTF, OTF or WOFF font")
	}
	if len(header) < d.first {
		return errCutShort
	}
	count := int(binary.BigEndian.Uint16(header[d.count:]))
	if len(header) < d.first+count*d.stride {
		return errCutShort
	}
	var total int64
	for i := range count {
		entry := header[d.first+i*d.stride:]
		if end := uint32At(entry, d.offset) + uint32At(entry, d.stored); end > int64(len(data)) {
			return fmt.Errorf("damaged: table %q ends at byte %d of %d", entry[:4], end, len(data))
		}
		if total += uint32At(entry, d.unpacked); total > maxFontBytes {
			return errTooLarge
		}
	}
	return nil
}

func uint32At(data []byte, at int) int64 { return int64(binary.BigEndian.Uint32(data[at:])) }
