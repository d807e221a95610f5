package ecs

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// CodecOptions are those of [NewCodec]. Each func may be nil, and may give new
// answers in a later call of the codec.
type CodecOptions struct {
	// Types lists component and resource types for [Codec.Decode], beyond those in
	// the world's [World.ComponentTypes] and [World.Resources].
	Types func() []reflect.Type

	// References picks out the named integer types that are handles.
	References func(reflect.Type) (Reference, bool)

	// Ignore picks out the component and resource types whose values are left out of
	// [Codec.Hash] and [Codec.Compare]. They are stored, and having one still counts.
	Ignore func(reflect.Type) bool
}

// A Reference translates an integer handle, whose number differs between
// processes, to and from a name that does not. Zero is never translated, and
// answers are reused only within one call of the codec.
type Reference struct {
	Name func(handle uint64) (string, error)
	Find func(name string) (uint64, error)
}

// A Codec stores, hashes and compares snapshots. The zero value has no options. It
// is used by one goroutine at a time, and not from within its own callbacks.
//
// It walks every field, unexported ones too, except those tagged `ecs:"transient"`,
// and those tagged `ecs:"shared"` that hold a pointer, slice, map, interface, func
// or channel. A [Cloner] is walked as well, unless it has its own AppendBinary and
// UnmarshalBinary and embeds nothing. A pointer that a walk meets is left out of
// the hash, and is an error to store; so is storing a [unique.Handle] of anything
// but string. A [time.Time] is hashed as an instant, and stored with its zone.
type Codec struct {
	options CodecOptions
	schemas schemas
	encoder encoder
}

// NewCodec returns a codec with options.
func NewCodec(options CodecOptions) *Codec { return &Codec{options: options} }

// The stored form is the magic, the version, the names, the body and a checksum.
// The body refers to each name by its digest.
const (
	storedMagic   = "ingotecs"
	storedVersion = 1
	checksumSize  = 8

	maxStoredTables  = 1 << 16
	maxStoredNesting = 1000
	maxRetiredSlots  = 1 << 16
)

// Hash returns a digest of s: entities and those to come, order of iteration,
// hierarchy, components, resources, and kept and attached state. It is the same in
// every process, on amd64 and arm64 alike, and treats all NaNs as one. It is not
// cryptographic. Once the codec has met every type, it allocates nothing.
func (c *Codec) Hash(s *Snapshot) uint64 {
	e := c.begin(true)
	e.snapshot(s)
	e.flush()
	return e.digest.sum()
}

// Append adds the stored form of s to dst. It is for one build of a program: types
// are matched by name, and must have the same fields. After an error it returns dst.
func (c *Codec) Append(dst []byte, s *Snapshot) ([]byte, error) {
	if s.world == nil {
		return dst, errors.New("ecs: cannot store an empty snapshot; fill it with World.Save")
	}
	if len(s.tables) > maxStoredTables {
		return dst, fmt.Errorf("ecs: cannot store a snapshot of %d tables; the limit is %d", len(s.tables), maxStoredTables)
	}
	e := c.begin(false)
	if e.snapshot(s); e.err != nil {
		return dst, fmt.Errorf("ecs: cannot store the snapshot: %w", e.err)
	}
	start := len(dst)
	dst = binary.LittleEndian.AppendUint32(append(dst, storedMagic...), storedVersion)
	dst = binary.AppendUvarint(dst, uint64(len(e.names)))
	for _, name := range slices.Sorted(maps.Values(e.names)) {
		dst = appendString(dst, name)
	}
	dst = append(dst, e.out...)
	return binary.LittleEndian.AppendUint64(dst, digestOf(dst[start:])), nil
}

// Decode fills into with what [Codec.Append] stored, as a snapshot of w. Once
// restored, w has the same entities and order of iteration as the world that was
// saved, and goes on as that would. Decode does not keep data.
//
// A field that is not stored takes the value that it has now in w: in the same
// entity's component, the resource or the kept value. It is zero if there is none,
// and within slices, maps and attachments. State that w keeps or has attached and the
// bytes lack is restored as [Keep] and [Attachment] describe.
//
// It is an error, which leaves w and into unchanged, if the bytes are damaged, name
// a type or state that w lacks or has with other fields, or a [Scope] is open.
func (c *Codec) Decode(data []byte, w *World, into *Snapshot) error {
	if len(w.scopes) > 0 {
		return errInScope
	}
	w.init()
	c.schemas.refresh(c.options.References)
	d := snapshotDecoder{decoder: decoder{schemas: &c.schemas}, world: w}
	if c.options.Types != nil {
		d.listed = c.options.Types()
	}
	if d.read(data); d.err != nil {
		return fmt.Errorf("ecs: cannot decode the snapshot: %w", d.err)
	}
	*into = d.bind()
	return nil
}

func (c *Codec) begin(hashing bool) *encoder {
	c.schemas.refresh(c.options.References)
	c.encoder.reset(&c.schemas, hashing, c.options.Ignore)
	return &c.encoder
}
