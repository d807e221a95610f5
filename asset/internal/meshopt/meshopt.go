// Package meshopt decodes the bitstreams of glTF's EXT_meshopt_compression and KHR_meshopt_compression.
package meshopt

import (
	"errors"
	"fmt"
	"math"
)

// Stream is a compressed buffer view. Names and values are the extension's.
type Stream struct {
	Mode, Filter  string
	Count, Stride int64
	Data          []byte
}

const maxStride = 256

var (
	errShort    = errors.New("the compressed data is cut short")
	errLeftOver = errors.New("the compressed data does not end with its last element")
)

// Size returns the bytes that s decodes to. It refuses a count that the data is too short to hold.
func (s *Stream) Size() (int64, error) {
	if s.Count < 0 || s.Count > math.MaxInt32 {
		return 0, fmt.Errorf("count %d is outside 0 to %d", s.Count, math.MaxInt32)
	}
	least, err := s.leastData()
	if err != nil {
		return 0, err
	}
	if int64(len(s.Data)) < least {
		return 0, fmt.Errorf("%w: %d bytes cannot hold %d elements", errShort, len(s.Data), s.Count)
	}
	_, err = s.filter()
	return s.Count * s.Stride, err
}

func (s *Stream) leastData() (int64, error) {
	switch {
	case len(s.Data) == 0:
		return 1, nil
	case s.Mode == "ATTRIBUTES":
		if s.Stride < 4 || s.Stride > maxStride || s.Stride%4 != 0 {
			return 0, fmt.Errorf("byteStride %d is not a multiple of 4 from 4 to %d", s.Stride, maxStride)
		}
		return leastAttributeData(s.Data[0], s.Count, int(s.Stride)), s.checkHeader(attributesV0, attributesV1)
	case s.Mode != "TRIANGLES" && s.Mode != "INDICES":
		return 0, fmt.Errorf("mode %.20q is none of ATTRIBUTES, TRIANGLES and INDICES", s.Mode)
	case s.Stride != 2 && s.Stride != 4:
		return 0, fmt.Errorf("byteStride %d is neither 2 nor 4, as indices need", s.Stride)
	case s.Mode == "INDICES":
		return 1 + s.Count + indicesTail, s.checkHeader(indicesHeader, indicesHeader)
	case s.Count%3 != 0:
		return 0, fmt.Errorf("count %d is not a whole number of triangles", s.Count)
	}
	return 1 + s.Count/3 + trianglesTail, s.checkHeader(trianglesHeader, trianglesHeader)
}

func (s *Stream) checkHeader(oldest, newest byte) error {
	if first := s.Data[0]; first < oldest || first > newest {
		return fmt.Errorf("the compressed data starts with %#x, which is no known version of %s", first, s.Mode)
	}
	return nil
}

// Decode returns the elements, filtered. A caller that limits memory asks [Stream.Size] first.
func (s *Stream) Decode() ([]byte, error) {
	size, err := s.Size()
	if err != nil {
		return nil, err
	}
	out, stride := make([]byte, size), int(s.Stride)
	switch s.Mode {
	case "TRIANGLES":
		return out, decodeTriangles(out, s.Data, stride)
	case "INDICES":
		return out, decodeIndices(out, s.Data, stride)
	}
	if err := decodeAttributes(out, s.Data, stride); err != nil {
		return nil, err
	}
	if filter, _ := s.filter(); filter != nil {
		filter(out)
	}
	return out, nil
}
