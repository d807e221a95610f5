// Package textfile turns the bytes of a text file into UTF-8.
package textfile

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a copy of data without its byte-order mark, converted if that is UTF-16's.
// Bytes that are not UTF-8 are kept, for the caller to refuse or pass over.
func Decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // none of its decoders fails
	// A UTF-16 file ends in half a character once a shell or a tool has added a newline.
	if replacement := []byte("\ufffd"); !bytes.HasSuffix(data, replacement) {
		text = bytes.TrimSuffix(text, replacement)
	}
	return text
}
