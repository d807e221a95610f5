// Package wire reads and writes the values of netplay's messages and replays.
package wire

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode"
)

// ErrMalformed is for bytes that end early, or hold a value that is out of range.
var ErrMalformed = errors.New("it is cut short or malformed")

// Writer appends values to Data.
type Writer struct{ Data []byte }

// Begin empties it, and writes the kind of a message.
func (w *Writer) Begin(kind byte) *Writer {
	w.Data = append(w.Data[:0], kind)
	return w
}

// Uint writes a varint.
func (w *Writer) Uint(n uint64) *Writer {
	w.Data = binary.AppendUvarint(w.Data, n)
	return w
}

// Int writes one that is not negative.
func (w *Writer) Int(n int) *Writer { return w.Uint(uint64(n)) }

// Bool writes 0 or 1.
func (w *Writer) Bool(b bool) *Writer {
	if b {
		return w.Uint(1)
	}
	return w.Uint(0)
}

// Hash writes eight bytes.
func (w *Writer) Hash(h uint64) *Writer {
	w.Data = binary.LittleEndian.AppendUint64(w.Data, h)
	return w
}

// Bytes writes a length and then the bytes.
func (w *Writer) Bytes(data []byte) *Writer {
	w.Int(len(data))
	w.Data = append(w.Data, data...)
	return w
}

// Text is Bytes for a string.
func (w *Writer) Text(s string) *Writer {
	w.Int(len(s))
	w.Data = append(w.Data, s...)
	return w
}

// Reader takes values from the front of Data. After the first that is wrong it gives zeros, and Err is set.
type Reader struct {
	Data []byte
	Err  error
	// Short says that the first fault was to end early.
	Short bool
}

// Fail marks the data as malformed.
func (r *Reader) Fail() { r.Data, r.Err = nil, ErrMalformed }

// Done returns Err, which it sets if anything is left.
func (r *Reader) Done() error {
	if len(r.Data) > 0 {
		r.Fail()
	}
	return r.Err
}

// Take returns the next n bytes, or nil.
func (r *Reader) Take(n int) []byte {
	if n > len(r.Data) {
		r.Short = r.Short || r.Err == nil
		r.Fail()
		return nil
	}
	taken := r.Data[:n:n]
	r.Data = r.Data[n:]
	return taken
}

// Uint reads a varint of at most most.
func (r *Reader) Uint(most uint64) uint64 {
	n, size := binary.Uvarint(r.Data)
	if size <= 0 || n > most {
		r.Short = r.Short || size == 0 && r.Err == nil
		r.Fail()
		return 0
	}
	r.Data = r.Data[size:]
	return n
}

// Count reads a step's number or a time. Sums of a few do not overflow, and each is exact as a float64.
func (r *Reader) Count() uint64 { return r.Uint(1 << 52) }

// Int is Uint for an int.
func (r *Reader) Int(most int) int { return int(r.Uint(uint64(most))) }

// Bool reads 0 or 1.
func (r *Reader) Bool() bool { return r.Uint(1) == 1 }

// Hash reads eight bytes.
func (r *Reader) Hash() uint64 {
	if b := r.Take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Bytes reads at most most of them, and does not copy them.
func (r *Reader) Bytes(most int) []byte { return r.Take(r.Int(most)) }

// Text reads a string of at most most bytes, and makes it [Printable].
func (r *Reader) Text(most int) string { return Printable(string(r.Bytes(most))) }

// Printable returns text as valid UTF-8 on one line, fit to show or log. It is no longer than it was.
func Printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, strings.ToValidUTF8(text, "?"))
}
