package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"

	"github.com/ingot3d/ingot/math32"
)

// filter returns what rewrites decoded elements in place, or nil if nothing does.
func (s *Stream) filter() (func([]byte), error) {
	switch name, narrow, wide := s.Filter, s.Stride == 4, s.Stride == 8; {
	case name == "" || name == "NONE":
		return nil, nil
	case s.Mode != "ATTRIBUTES":
	case name == "OCTAHEDRAL" && narrow:
		return octahedral8, nil
	case name == "OCTAHEDRAL" && wide:
		return octahedral16, nil
	case name == "QUATERNION" && wide:
		return quaternions, nil
	case name == "EXPONENTIAL":
		return exponentials, nil
	case name == "COLOR" && narrow:
		return colors8, nil
	case name == "COLOR" && wide:
		return colors16, nil
	}
	return nil, fmt.Errorf("there is no filter %.20q for %s with byteStride %d", s.Filter, s.Mode, s.Stride)
}

func short(e []byte, i int) int32 { return int32(int16(binary.LittleEndian.Uint16(e[2*i:]))) }

func putShort(e []byte, i int, v int32) { binary.LittleEndian.PutUint16(e[2*i:], uint16(v)) }

// rounded returns the nearest integer to a product below 2²² in size. Adding 1.5 x 2²³ leaves that in the mantissa.
func rounded(v, scale float32) int32 {
	const shifter, shifterBits = 3 << 22, 0x4b400000
	return int32(math.Float32bits(float32(v*scale)+shifter) - shifterBits)
}

func scaled(v int32, scale float32) int32 { return rounded(float32(v), scale) }

// unfold returns the point of an octahedron, whose corners are at one, for a point of the square that it flattens to.
func unfold(u, v, one int32) (x, y, z int32) {
	signU, signV := u>>31, v>>31
	z = one - (u ^ signU - signU) - (v ^ signV - signV)
	fold := min(z, 0)
	return u + (fold ^ signU - signU), v + (fold ^ signV - signV), z
}

func length(x, y, z int32) float32 {
	return math32.Sqrt(float32(max(int64(x)*int64(x)+int64(y)*int64(y)+int64(z)*int64(z), 1)))
}

func octahedral8(data []byte) {
	for ; len(data) >= 4; data = data[4:] {
		x, y, z := unfold(int32(int8(data[0])), int32(int8(data[1])), int32(int8(data[2])))
		scale := math.MaxInt8 / length(x, y, z)
		data[0], data[1], data[2] = byte(scaled(x, scale)), byte(scaled(y, scale)), byte(scaled(z, scale))
	}
}

func octahedral16(data []byte) {
	for ; len(data) >= 8; data = data[8:] {
		x, y, z := unfold(short(data, 0), short(data, 1), short(data, 2))
		scale := math.MaxInt16 / length(x, y, z)
		putShort(data, 0, scaled(x, scale))
		putShort(data, 1, scaled(y, scale))
		putShort(data, 2, scaled(z, scale))
	}
}

// quaternions restores the largest component, whose place is in the low bits of the fourth number.
func quaternions(data []byte) {
	for ; len(data) >= 8; data = data[8:] {
		last := short(data, 3)
		scale := 1 / math.Sqrt2 / float32(last|3)
		x, y, z := float32(short(data, 0))*scale, float32(short(data, 1))*scale, float32(short(data, 2))*scale
		w := math32.Sqrt(max(1-float32(x*x)-float32(y*y)-float32(z*z), 0))
		for i, v := range [...]float32{w, x, y, z} {
			putShort(data, (int(last)+i)&3, rounded(v, math.MaxInt16))
		}
	}
}

func exponentials(data []byte) {
	for ; len(data) >= 4; data = data[4:] {
		v := int32(binary.LittleEndian.Uint32(data))
		const bias, mantissaBits = 127, 23
		power := math.Float32frombits(uint32(max(v>>24+bias, 0)) << mantissaBits)
		binary.LittleEndian.PutUint32(data, math.Float32bits(power*float32(v<<8>>8)))
	}
}

// fromYCoCg returns channels from 0 to full. The highest bit of alpha marks how many bits the numbers have.
func fromYCoCg(y, co, cg int32, alpha uint16, full float32) [4]int32 {
	one := int32(1)<<max(bits.Len16(alpha), 1) - 1
	a, scale := int32(alpha)&(one>>1), full/float32(one)
	return [4]int32{scaled(y+co-cg, scale), scaled(y+cg, scale), scaled(y-co-cg, scale), scaled(a<<1|a&1, scale)}
}

func colors8(data []byte) {
	for ; len(data) >= 4; data = data[4:] {
		for i, v := range fromYCoCg(int32(data[0]), int32(int8(data[1])), int32(int8(data[2])), uint16(data[3]), math.MaxUint8) {
			data[i] = byte(v)
		}
	}
}

func colors16(data []byte) {
	for ; len(data) >= 8; data = data[8:] {
		for i, v := range fromYCoCg(short(data, 0)&0xffff, short(data, 1), short(data, 2), uint16(short(data, 3)), math.MaxUint16) {
			putShort(data, i, v)
		}
	}
}
