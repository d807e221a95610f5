package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf16"
)

// Text returns a text file as UTF-8, without its byte-order mark. A file with a
// UTF-16 mark is converted.
func Text(data []byte) []byte {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	default:
		return bytes.TrimPrefix(data, []byte{0xef, 0xbb, 0xbf})
	}
	units := make([]uint16, len(data)/2-1)
	for i := range units {
		units[i] = order.Uint16(data[2+2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// CheckPresent reports a file that stands in for contents which never arrived.
func CheckPresent(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs.")):
		return errors.New("the file is a Git LFS pointer; run git lfs pull")
	}
	return nil
}
