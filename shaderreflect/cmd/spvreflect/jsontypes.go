package main

import (
	"slices"
	"strings"

	"github.com/ingot3d/ingot/shaderreflect"
)

// typeTable holds each struct, and whatever a pointer leads to, under "_" and its id.
type typeTable map[string]item

// use returns the keys that say that something is of type t, and enters the types they name.
func (table typeTable) use(t *shaderreflect.Type) item {
	var pending []*shaderreflect.Type // not recursion: pointers can chain any number of structs
	it := reference(t, &pending)
	for i := 0; i < len(pending); i++ {
		key := idName(pending[i].ID)
		if _, entered := table[key]; !entered {
			table[key] = tableEntry(pending[i], &pending)
		}
	}
	return it
}

// reference describes t, adding to pending the entry of the table that it names.
func reference(t *shaderreflect.Type, pending *[]*shaderreflect.Type) item {
	var it item
	it.Array, it.IsLiteral = dimensions(t)
	named := t.Base()
	switch {
	case t.Kind == shaderreflect.KindPointer:
		it.Pointer, named = true, t.Elem
	case named.Kind != shaderreflect.KindStruct && named.Kind != shaderreflect.KindPointer:
		it.Type = glslName(named)
		return it
	}
	it.Type, *pending = idName(named.ID), append(*pending, named)
	return it
}

func tableEntry(t *shaderreflect.Type, pending *[]*shaderreflect.Type) item {
	var it item
	if t.Kind == shaderreflect.KindPointer || t.Base() != t {
		it = reference(t, pending)
		it.ArrayStride = new(t.Stride)
	}
	it.Name = glslName(t.Base())
	for i, m := range t.Members {
		member := reference(m.Type, pending)
		member.Name, member.Semantic, member.Offset = memberName(t, i), m.Semantic, new(m.Offset)
		member.Location, member.Component = given(m.Location), m.Component
		base := m.Type.Base()
		if m.Type.Kind != shaderreflect.KindMatrix && m.Type.Stride != 0 {
			member.ArrayStride = new(m.Type.Stride)
		}
		if base.Kind == shaderreflect.KindMatrix {
			member.MatrixStride, member.RowMajor = base.Stride, base.RowMajor
		}
		it.Members = append(it.Members, member)
	}
	return it
}

// dimensions run innermost first. A specialized length is given as its constant's result id.
func dimensions(t *shaderreflect.Type) (lengths []uint32, literal []bool) {
	for base := t.Base(); t != base; t = t.Elem {
		length := t.LenConstantID
		if length == 0 {
			length = uint32(t.Len)
		}
		lengths, literal = append(lengths, length), append(literal, t.LenConstantID == 0)
	}
	slices.Reverse(lengths)
	slices.Reverse(literal)
	return lengths, literal
}

// glslName spells a type as spirv-cross does.
func glslName(t *shaderreflect.Type) string {
	if t.Kind == shaderreflect.KindImage {
		return strings.Replace(t.String(), "textureBuffer", "samplerBuffer", 1)
	}
	return t.String()
}
