package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
)

// The component types.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

const maxStride = 252

// componentSize is in bytes, and 0 for an unknown type.
func componentSize(componentType Int) Int {
	switch componentType {
	case signedByte, unsignedByte:
		return 1
	case signedShort, unsignedShort:
		return 2
	case unsignedInt, float:
		return 4
	}
	return 0
}

func isUnsigned(componentType Int) bool {
	return componentType == unsignedByte || componentType == unsignedShort || componentType == unsignedInt
}

var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}

// Vectors decodes an accessor whose type is one of types. Each element is given
// to convert as four numbers, of which those it lacks are 0, 0, 0, 1.
func Vectors[T any](f *File, index Int, convert func(x, y, z, w float32) T, types ...string) ([]T, error) {
	a, err := At(f.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if !slices.Contains(types, a.Type) {
		return nil, fmt.Errorf("accessor %d has type %.20q where %s is needed", index, a.Type, types[0])
	}
	width, size := widths[a.Type], int(componentSize(a.ComponentType))
	out, err := decode(f, a, Int(width), func(element []byte) T {
		v := [4]float32{3: 1}
		for c := range v[:width] {
			v[c] = a.component(element[size*c:])
		}
		return convert(v[0], v[1], v[2], v[3])
	})
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return out, nil
}

// Numbers decodes an accessor of the type SCALAR, VEC3, VEC4 or MAT4 as one flat list.
func (f *File) Numbers(index Int, kind string) ([]float32, error) {
	a, err := At(f.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if a.Type != kind {
		return nil, fmt.Errorf("accessor %d has type %.20q where %s is needed", index, a.Type, kind)
	}
	var out []float32
	switch kind {
	case "SCALAR":
		out, err = decode(f, a, 1, a.component)
	case "VEC3":
		out, err = decodeFlat[[3]float32](f, a)
	case "VEC4":
		out, err = decodeFlat[[4]float32](f, a)
	default:
		out, err = decodeFlat[[16]float32](f, a)
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return out, nil
}

func decodeFlat[T [3]float32 | [4]float32 | [16]float32](f *File, a *Accessor) ([]float32, error) {
	var zero T
	width, size := len(zero), int(componentSize(a.ComponentType))
	elements, err := decode(f, a, Int(width), func(element []byte) (v T) {
		for c := range width {
			v[c] = a.component(element[size*c:])
		}
		return v
	})
	out := make([]float32, 0, width*len(elements))
	for _, v := range elements {
		for c := range width {
			out = append(out, v[c])
		}
	}
	return out, err
}

func (a *Accessor) component(data []byte) float32 {
	if a.ComponentType == float {
		return math.Float32frombits(binary.LittleEndian.Uint32(data))
	}
	return integerToFloat(data, a.ComponentType, a.Normalized)
}

// Indices decodes an accessor of unsigned integers.
func (f *File) Indices(index Int) ([]uint32, error) {
	a, err := At(f.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if a.Type != "SCALAR" || !isUnsigned(a.ComponentType) {
		return nil, fmt.Errorf("accessor %d has type %.20q and componentType %d where unsigned SCALAR integers are needed",
			index, a.Type, a.ComponentType)
	}
	out, err := decode(f, a, 1, func(element []byte) uint32 { return unsigned(element, a.ComponentType) })
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return out, nil
}

func unsigned(data []byte, componentType Int) uint32 {
	switch componentType {
	case unsignedByte:
		return uint32(data[0])
	case unsignedShort:
		return uint32(binary.LittleEndian.Uint16(data))
	}
	return binary.LittleEndian.Uint32(data)
}

func integerToFloat(data []byte, componentType Int, normalized bool) float32 {
	var value, full float32
	switch componentType {
	case signedByte:
		value, full = float32(int8(data[0])), math.MaxInt8
	case signedShort:
		value, full = float32(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	default:
		value, full = float32(unsigned(data, componentType)), float32(uint64(1)<<(8*componentSize(componentType))-1)
	}
	if normalized {
		return max(value/full, -1)
	}
	return value
}

// decode checks an accessor against its data and the budget, and only then
// allocates and fills its elements.
func decode[T any](f *File, a *Accessor, width Int, read func(element []byte) T) ([]T, error) {
	size := width * componentSize(a.ComponentType)
	switch {
	case size == 0:
		return nil, fmt.Errorf("componentType %d is unknown", a.ComponentType)
	case a.Count < 0 || a.Count > math.MaxInt32:
		return nil, fmt.Errorf("count %d is outside 0 to %d", a.Count, math.MaxInt32)
	}
	// With no buffer view, every element is read from the same zeros.
	data, stride := make([]byte, size), Int(0)
	if a.BufferView != nil {
		var err error
		if data, stride, err = f.locate(a.Location, a.Count, size); err != nil {
			return nil, err
		}
	}
	if err := f.root.Budget.Expand(int64(a.Count) * int64(reflect.TypeFor[T]().Size())); err != nil {
		return nil, err
	}
	out := make([]T, a.Count)
	for i := range out {
		out[i] = read(data[Int(i)*stride:])
	}
	if a.Sparse != nil {
		if err := applySparse(f, a.Sparse, size, out, read); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	return out, nil
}

func applySparse[T any](f *File, s *Sparse, size Int, out []T, read func(element []byte) T) error {
	switch {
	case s.Count < 0 || s.Count > Int(len(out)):
		return fmt.Errorf("count %d is outside 0 to %d", s.Count, len(out))
	case !isUnsigned(s.Indices.ComponentType):
		return fmt.Errorf("indices have componentType %d, which is not an unsigned integer", s.Indices.ComponentType)
	}
	indices, indexStride, err := f.locate(s.Indices.Location, s.Count, componentSize(s.Indices.ComponentType))
	if err != nil {
		return fmt.Errorf("indices: %w", err)
	}
	values, valueStride, err := f.locate(s.Values, s.Count, size)
	if err != nil {
		return fmt.Errorf("values: %w", err)
	}
	for i := range s.Count {
		target := unsigned(indices[i*indexStride:], s.Indices.ComponentType)
		if Int(target) >= Int(len(out)) {
			return fmt.Errorf("index %d is past the %d elements", target, len(out))
		}
		out[target] = read(values[i*valueStride:])
	}
	return nil
}

// locate returns data that is sure to hold count elements of the given size.
func (f *File) locate(at Location, count, size Int) (data []byte, stride Int, err error) {
	if at.BufferView == nil {
		return nil, 0, errors.New("bufferView is missing")
	}
	if data, stride, err = f.view(*at.BufferView); err != nil {
		return nil, 0, err
	}
	if stride == 0 {
		stride = size
	}
	switch {
	case stride < size || stride > maxStride:
		return nil, 0, fmt.Errorf("buffer view %d has byteStride %d, outside %d to %d", *at.BufferView, stride, size, maxStride)
	case count == 0:
		return nil, stride, nil
	case at.ByteOffset < 0 || at.ByteOffset+(count-1)*stride+size > Int(len(data)):
		return nil, 0, fmt.Errorf("%d elements from offset %d do not fit in the %d bytes of buffer view %d",
			count, at.ByteOffset, len(data), *at.BufferView)
	}
	return data[at.ByteOffset:], stride, nil
}
