package physics

import (
	"fmt"
	"hash/crc32"

	"github.com/ingot3d/ingot/physics/internal/wire"
)

// ShapeNames lets a stored snapshot refer to shapes that its reader already has, such
// as a level's mesh. Each is stored as its name and a checksum of its contents, which is
// worked out once for each Shape. With the zero value, no shape has a name.
type ShapeNames struct {
	// Name is asked once about each shape of a body, and each part of a compound that
	// has no name. A shape for which it returns false is stored whole.
	Name func(*Shape) (name []byte, ok bool)
	// Find returns the shape that the snapshot will share. It is an error if its
	// contents differ from those of the one that was named. Find may keep name.
	Find func(name []byte) (*Shape, error)
}

func (n ShapeNames) of(s *Shape) (name []byte, ok bool) {
	if n.Name == nil {
		return nil, false
	}
	return n.Name(s)
}

// checksum is the CRC-32 of the shape as version 2 stores it, in every later version too.
func (s *Shape) checksum() uint32 {
	if sum := s.sum.Load(); sum != 0 {
		return uint32(sum)
	}
	a := archive{World: &World{state: state{shapes: []*Shape{nil, s}}}, version: 2}
	a.writeShapes()
	sum := crc32.ChecksumIEEE(a.Data)
	s.sum.Store(1<<32 | uint64(sum))
	return sum
}

func (a *archive) codeName(name *[]byte, sum *uint32) {
	wire.List(&a.Codec, name, 1, func(b *byte) { wire.Byte(&a.Codec, b) })
	wire.Word(&a.Codec, sum)
}

func (a *archive) writeName(name []byte, s *Shape) {
	kind, sum := storedName, s.checksum()
	wire.Byte(&a.Codec, &kind)
	a.codeName(&name, &sum)
}

func (a *archive) readName() (find func() (*Shape, error)) {
	var name []byte
	var sum uint32
	a.codeName(&name, &sum)
	return func() (*Shape, error) {
		if a.names.Find == nil {
			return nil, fmt.Errorf("it refers to the shape %.100q by name; read it with UnmarshalWith and a ShapeNames.Find", name)
		}
		s, err := a.names.Find(name)
		switch {
		case err != nil:
			a.findErr = fmt.Errorf("it refers to the shape %.100q: %w", name, err)
			return nil, a.findErr
		case checkShape(s) != nil:
			return nil, fmt.Errorf("it refers to the shape %.100q, for which Find gave none", name)
		case s.checksum() != sum:
			return nil, fmt.Errorf("the shape %.100q is not the one that it was saved with", name)
		}
		return s, nil
	}
}
