package physics

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/ingot3d/ingot/physics/internal/wire"
)

// A stored snapshot is the magic, the version, the sections that archive.world
// lists, and a CRC-32 of all that. It holds no index of a pair or a manifold,
// so equal worlds give equal bytes.
//
// Only the latest version is written, and all are read by the same code. To add
// a field anywhere, raise version, code the field if archive.version is that or
// later, and otherwise give it its default. The least sizes given to lists must
// stay those of version 1.
const (
	magic          = "INGOTPHY"
	version        = 2
	headerSize     = len(magic) + 4
	maxStoredBytes = 1<<31 - 1
)

// MarshalBinary returns the snapshot, with its shapes, as bytes that every later version can read.
func (s *Snapshot) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// AppendBinary is [Snapshot.MarshalBinary], appending to data.
func (s *Snapshot) AppendBinary(data []byte) ([]byte, error) { return s.AppendWith(data, ShapeNames{}) }

// AppendWith is [Snapshot.AppendBinary], but refers to the shapes that have names instead
// of storing them. If there are any, only [Snapshot.UnmarshalWith] can read the result.
func (s *Snapshot) AppendWith(data []byte, names ShapeNames) ([]byte, error) {
	if err := s.check(); err != nil {
		return data, err
	}
	a := archive{World: &World{state: s.state}, version: version, names: names}
	a.Data = binary.LittleEndian.AppendUint32(append(data, magic...), a.version)
	if a.world(); len(a.Data)-len(data) > maxStoredBytes-4 {
		a.Require(false, "it would be larger than 2 GiB")
	}
	if a.Err != nil {
		return data, invalid("the snapshot cannot be stored: " + a.Err.Error())
	}
	return binary.LittleEndian.AppendUint32(a.Data, crc32.ChecksumIEEE(a.Data[len(data):])), nil
}

// UnmarshalBinary reads up to 2 GiB, in time and memory in proportion to their
// number. On an error, which wraps [ErrSnapshot], s is as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error { return s.UnmarshalWith(data, ShapeNames{}) }

// UnmarshalWith is [Snapshot.UnmarshalBinary] for bytes that may refer to shapes by name.
// Its error also wraps any from names.Find.
func (s *Snapshot) UnmarshalWith(data []byte, names ShapeNames) error {
	end := len(data) - 4
	if end < headerSize || string(data[:len(magic)]) != magic {
		return fmt.Errorf("%w: it does not begin as one does", ErrSnapshot)
	}
	stored := binary.LittleEndian.Uint32(data[len(magic):])
	switch {
	case stored == 0 || stored > version:
		return fmt.Errorf("%w: it is of version %d, and this module reads up to %d", ErrSnapshot, stored, version)
	case len(data) > maxStoredBytes:
		return fmt.Errorf("%w: it is larger than 2 GiB", ErrSnapshot)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return fmt.Errorf("%w: it is damaged or cut short, for its checksum is wrong", ErrSnapshot)
	}
	a := archive{World: &World{}, Codec: wire.Codec{Data: data[headerSize:end], Reading: true}, version: stored, names: names}
	a.init(settings{})
	if a.world(); !a.Require(len(a.Data) == 0, "it has bytes left over") {
		return fmt.Errorf("%w: %w", ErrSnapshot, cmp.Or(a.findErr, errors.New(a.Err.Error())))
	}
	s.state = a.state
	return nil
}

// archive writes its world, or reads into one that is empty.
type archive struct {
	*World
	wire.Codec
	version uint32           // of the bytes
	table   []*Shape         // that have been read
	numbers map[*Shape]int32 // of those that have been written
	names   ShapeNames
	findErr error // the only cause that is wrapped, since bad bytes are not ErrInvalid
}

func (a *archive) world() {
	for _, section := range [...]func(){
		a.codeSettings, a.codeShapes, a.codeBodies, a.codeDrives, a.codeControllers, a.codeJoints, a.codePairs, a.codeSlips, a.codeExits,
	} {
		if a.Err == nil {
			section()
		}
	}
}

func (a *archive) codeSettings() {
	substeps := uint8(a.substeps)
	wire.Byte(&a.Codec, &substeps)
	a.substeps = int(substeps)
	a.Vectors(&a.gravity)
	a.Floats(&a.maxSpeed, &a.substep)
	a.Bools(&a.noSleep)
	wire.Long(&a.Codec, &a.steps)
	a.Check(a.check())
	a.Check(checkOptional("the last substep", a.substep, minStep/128, 1))
}

// codeFree codes the order in which the slots that are not alive will be used again.
func (a *archive) codeFree(free *[]int32, slots int, alive func(i int32) bool) {
	listed := make([]bool, slots)
	wire.List(&a.Codec, free, 4, func(i *int32) {
		if wire.Word(&a.Codec, i); a.Require(*i > 0 && int(*i) < slots && !alive(*i) && !listed[*i], "it lists a slot as free that is not") {
			listed[*i] = true
		}
	})
	for i := int32(1); int(i) < slots; i++ {
		a.Require(listed[i] || alive(i), "it has a slot that is neither used nor free")
	}
}
