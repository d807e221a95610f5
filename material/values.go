package material

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/ingot3d/ingot/shaderreflect"
)

// Reference is a texture, sampler or buffer in whatever form the renderer takes,
// such as a pointer or a handle. This package only keeps it. Nil means not set.
type Reference = any

// Values holds the parameters of one descriptor set of a shader: the bytes of
// each block, packed as the GPU reads them, and a reference for each descriptor.
// Any number of goroutines may read it while none writes.
//
// A path names a block's member ("tint", "lights[2].color"), a texture
// ("albedo", "layers[1]") or a whole block. Where two blocks share a member's
// name, the block's name or instance name goes first ("Water.tint").
type Values struct {
	layout           *setLayout
	data             []byte
	written          []bool // for each four bytes of data: set, and so no longer following the default
	references       []Reference
	sized            []int // the numbers of the bindings that SetLength was called for; never written in place
	state            StateOverride
	changes          uint64
	referenceChanges uint64
}

// setLayout says where each binding of a set is kept in a Values.
type setLayout struct {
	scope
	storage           []storage // beside bindings
	declared          []Binding // the shader's own; in the scope's, runtime arrays may have lengths
	number            int
	bytes, references int
	defaults          func() []byte
}

type storage struct {
	offset, size int // of the first block; those of an array follow it
	reference    int
}

func newSetLayout(s *Shader, set int, bindings []Binding) *setLayout {
	l := &setLayout{scope: newScope(s, bindings, fmt.Sprintf(" in set %d", set)), number: set, declared: bindings}
	for _, b := range bindings {
		size := roundUp(b.Size)
		l.storage = append(l.storage, storage{l.bytes, size, l.references})
		l.bytes += size * b.Count
		l.references += b.Count
	}
	l.defaults = sync.OnceValue(func() []byte {
		data := make([]byte, l.bytes)
		for i, b := range bindings {
			for n := range b.Count {
				s.writeDefaults(data[l.storage[i].offset+n*l.storage[i].size:], b.Type.Base())
			}
		}
		return data
	})
	return l
}

// roundUp pads a block to whole vec4s, which is how some drivers read it.
func roundUp(size int) int { return (size + 15) &^ 15 }

// NewValues returns the shader's own parameters, at the defaults written in its GLSL and otherwise zero.
func NewValues(s *Shader) *Values { return NewSetValues(s, s.materialSet) }

// NewSetValues is [NewValues] for any set, so that a renderer can fill its own
// sets by name. A set that the shader does not use has no parameters.
func NewSetValues(s *Shader, set int) *Values { return s.set(set).newValues() }

func (l *setLayout) newValues() *Values {
	return &Values{
		layout: l, data: slices.Clone(l.defaults()), written: make([]bool, l.bytes/4), references: make([]Reference, l.references),
		changes: 1, referenceChanges: 1,
	}
}

// Clone returns a copy that changes on its own. What the references point at is
// shared, and each [Param] goes on writing to the original.
func (v *Values) Clone() *Values {
	c := *v
	c.data, c.written, c.references = slices.Clone(v.data), slices.Clone(v.written), slices.Clone(v.references)
	return &c
}

// Shader returns the shader that the values are for.
func (v *Values) Shader() *Shader { return v.layout.shader }

// Bindings returns the layout of the values' set.
func (v *Values) Bindings() []Binding { return v.layout.declared }

// Changes returns a number that starts at 1 and grows whenever a value, a
// reference or the state changes. Setting what is already there is no change.
func (v *Values) Changes() uint64 { return v.changes }

// ReferenceChanges is [Values.Changes] for references alone: while it stays the
// same, descriptors need no rewriting.
func (v *Values) ReferenceChanges() uint64 { return v.referenceChanges }

func (v *Values) storage(binding, element int) (storage, bool) {
	for i := range v.layout.bindings {
		if b := &v.layout.bindings[i]; b.Binding == binding {
			s := v.layout.storage[i]
			if endsInRuntimeArray(v.layout.declared[i]) {
				s.size = b.Size // a shader takes the array's length from its buffer's
			}
			return s, element >= 0 && element < b.Count
		}
	}
	return storage{}, false
}

// Bytes returns the contents of the block at a binding number, padded to a
// multiple of 16 bytes unless it ends in a runtime array;
// element is 0 unless the binding is an array. It is empty
// if there is no such block. The memory is v's own: copy it, and do not write to it.
func (v *Values) Bytes(binding, element int) []byte {
	s, ok := v.storage(binding, element)
	if !ok {
		return nil
	}
	start := s.offset + element*s.size
	return v.data[start : start+s.size : start+s.size]
}

// SetBytes replaces what [Values.Bytes] returns, for a renderer that reads a block
// back from the GPU. What does not fit is left out, and what data lacks is kept.
func (v *Values) SetBytes(binding, element int, data []byte) {
	s, ok := v.storage(binding, element)
	if ok && (&plan{{packed: s.offset + element*s.size, size: min(s.size, len(data))}}).store(v, data) {
		v.changes++
	}
}

// Reference returns what was set for a descriptor, or nil. For a texture, nil
// asks for the stand-in that [Hint.Texture] names; for a block, for [Values.Bytes].
func (v *Values) Reference(binding, element int) Reference {
	s, ok := v.storage(binding, element)
	if !ok {
		return nil
	}
	return v.references[s.reference+element]
}

// SetTexture sets a texture, an image or a separate sampler. Nil unsets it.
func (v *Values) SetTexture(path string, texture Reference) error {
	return v.setReference(path, false, texture)
}

// Texture returns what [Values.SetTexture] set, or nil.
func (v *Values) Texture(path string) (Reference, error) { return v.getReference(path, false) }

// SetBuffer has a block read from one of the renderer's buffers instead of from v's bytes. Nil unsets it.
func (v *Values) SetBuffer(path string, buffer Reference) error {
	return v.setReference(path, true, buffer)
}

// Buffer returns what [Values.SetBuffer] set, or nil.
func (v *Values) Buffer(path string) (Reference, error) { return v.getReference(path, true) }

func (v *Values) findReference(path string, block bool) (*Reference, error) {
	l := v.layout
	p, err := l.resolve(path)
	switch {
	case err != nil:
		return nil, err
	case p.inBlock && block:
		return nil, errorIn(l.shader.name, "%q is a member of a block; SetBuffer takes the block's name, %q", path, l.bindings[p.binding].Name)
	case p.inBlock:
		return nil, errorIn(l.shader.name, "%q is %s, a member of the block %s; use Set and Get for it", path, p.typ, l.bindings[p.binding].Name)
	case p.typ.Kind == shaderreflect.KindArray:
		return nil, errorIn(l.shader.name, "%q is %s; name one element, such as %q", path, p.typ, path+"[0]")
	case block && p.typ.Kind != shaderreflect.KindStruct:
		return nil, errorIn(l.shader.name, "%q is %s, not a block; use SetTexture", path, p.typ)
	case !block && p.typ.Kind == shaderreflect.KindStruct:
		return nil, errorIn(l.shader.name, "%q is a block, not a texture; use SetBuffer, or Set for its members", path)
	}
	return v.referenceAt(p), nil
}

func (v *Values) getReference(path string, block bool) (Reference, error) {
	r, err := v.findReference(path, block)
	if err != nil {
		return nil, err
	}
	return *r, nil
}

func (v *Values) setReference(path string, block bool, to Reference) error {
	r, err := v.findReference(path, block)
	if err != nil {
		return err
	}
	if !sameReference(*r, to) {
		*r = to
		v.changes++
		v.referenceChanges++
	}
	return nil
}

func sameReference(a, b Reference) bool {
	return (b == nil || reflect.ValueOf(b).Comparable()) && a == b
}

// SetStateOverride replaces parts of the state that the shader's pragmas give,
// for this material alone. It replaces any earlier override.
func (v *Values) SetStateOverride(o StateOverride) {
	if o != v.state {
		v.state = o
		v.changes++
	}
}

// StateOverride returns what [Values.SetStateOverride] set.
func (v *Values) StateOverride() StateOverride { return v.state }

// State returns the state of one of the shader's programs with the override applied.
func (v *Values) State(p *Program) State { return v.state.state(p.declared) }
