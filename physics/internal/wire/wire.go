// Package wire writes or reads little-endian values through the same calls, so
// that a format is described once.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Codec appends to Data, or if Reading consumes it. After the first error it reads zeros.
type Codec struct {
	Data    []byte
	Reading bool
	Err     error
}

var errShort = errors.New("it ends too soon")

// Check records err if it is the first, and reports whether all is well.
func (c *Codec) Check(err error) bool {
	if c.Err == nil {
		c.Err = err
	}
	return c.Err == nil
}

// Require is Check for a condition.
func (c *Codec) Require(ok bool, otherwise string) bool {
	if !ok && c.Err == nil {
		c.Err = errors.New(otherwise)
	}
	return c.Err == nil
}

// word writes v in size bytes, or returns what it reads.
func (c *Codec) word(v uint64, size int) uint64 {
	var bytes [8]byte
	if !c.Reading {
		binary.LittleEndian.PutUint64(bytes[:], v)
		c.Data = append(c.Data, bytes[:size]...)
		return v
	}
	if len(c.Data) < size {
		c.Check(errShort)
	}
	if c.Err != nil {
		return 0
	}
	c.Data = c.Data[copy(bytes[:size], c.Data):]
	return binary.LittleEndian.Uint64(bytes[:])
}

// set leaves alone what is being written, which other goroutines may be reading.
func set[T any](c *Codec, to *T, v T) {
	if c.Reading {
		*to = v
	}
}

// Byte codes one byte.
func Byte[T ~uint8](c *Codec, v *T) { set(c, v, T(c.word(uint64(*v), 1))) }

// Word codes four bytes.
func Word[T ~uint32 | ~int32](c *Codec, v *T) { set(c, v, T(c.word(uint64(*v), 4))) }

// Long codes eight bytes.
func Long[T ~uint64](c *Codec, v *T) { set(c, v, T(c.word(uint64(*v), 8))) }

// Bools codes a byte for each.
func (c *Codec) Bools(values ...*bool) {
	for _, v := range values {
		var b uint64
		if *v {
			b = 1
		}
		set(c, v, c.word(b, 1) != 0)
	}
}

// Bits codes up to eight in one byte, from its lowest bit.
func (c *Codec) Bits(values ...*bool) {
	var b uint64
	for i, v := range values {
		if *v {
			b |= 1 << i
		}
	}
	b = c.word(b, 1)
	for i, v := range values {
		set(c, v, b>>i&1 != 0)
	}
}

// Floats codes numbers, and refuses to read one that is not finite.
func (c *Codec) Floats(values ...*float32) {
	for _, v := range values {
		f := math.Float32frombits(uint32(c.word(uint64(math.Float32bits(*v)), 4)))
		if c.Require(!c.Reading || math32.IsFinite(f), "it holds a number that is not finite") {
			set(c, v, f)
		}
	}
}

// Bounds is Floats for numbers that may be infinite.
func (c *Codec) Bounds(values ...*float32) {
	for _, v := range values {
		f := math.Float32frombits(uint32(c.word(uint64(math.Float32bits(*v)), 4)))
		if c.Require(!math.IsNaN(float64(f)), "it holds a bound that is not a number") {
			set(c, v, f)
		}
	}
}

// Array codes each of a fixed number of floats.
func (c *Codec) Array(values []float32) {
	for i := range values {
		c.Floats(&values[i])
	}
}

// Vectors codes X, Y and Z of each.
func (c *Codec) Vectors(values ...*math32.Vector3) {
	for _, v := range values {
		c.Floats(&v.X, &v.Y, &v.Z)
	}
}

// Quaternion codes X, Y, Z and W.
func (c *Codec) Quaternion(q *math32.Quaternion) { c.Floats(&q.X, &q.Y, &q.Z, &q.W) }

// Unit is Quaternion for one that must have unit length.
func (c *Codec) Unit(q *math32.Quaternion) {
	c.Quaternion(q)
	c.Require(math32.Abs(q.Dot(*q)-1) < 1e-3, "it holds a rotation that is not of unit length")
}

// Optional codes whether a value is set, and then the value if it is.
func Optional[T any](c *Codec, o *opt.Value[T], code func(*T)) {
	v, present := o.Get()
	if c.Bools(&present); present {
		code(&v)
		set(c, o, opt.Of(v))
	}
}

// Count codes the length of a list whose items take at least size bytes each,
// and refuses one that the bytes left could not hold.
func (c *Codec) Count(n, size int) int {
	n = int(c.word(uint64(n), 4))
	if c.Reading && (n < 0 || n > len(c.Data)/size) {
		c.Check(fmt.Errorf("it declares %d items with %d bytes left", n, len(c.Data)))
		return 0
	}
	return n
}

// List codes a length and then each item, of at least size bytes.
func List[T any](c *Codec, list *[]T, size int, code func(*T)) {
	if n := c.Count(len(*list), size); c.Reading && n > 0 {
		*list = make([]T, n)
	}
	for i := 0; i < len(*list) && c.Err == nil; i++ {
		code(&(*list)[i])
	}
}
