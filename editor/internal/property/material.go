package property

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Material returns a Struct of the parameters that a material's shader has now,
// so asking in every frame follows a hot reload. It is empty if h is not alive.
func Material(d *document.Document, h library.Material) Field {
	m := parameters{d, h, d.Scene().Assets().Material(h)}
	var list []material.Parameter
	if m.values != nil {
		list = m.values.Shader().Parameters()
	}
	return grouped("", Struct, len(list), func(i int) Field { return m.field(Words(list[i].Path), list[i]) })
}

func grouped(label string, kind Kind, length int, child func(int) Field) Field {
	return Field{Label: label, group: &group{kind: kind, length: length, child: child}}
}

type parameters struct {
	doc    *document.Document
	handle library.Material
	values *material.Values
}

// inner describes a part of a parameter. The shader cannot, within a runtime array.
func (m parameters) inner(outer material.Parameter, suffix string, t *shaderreflect.Type) material.Parameter {
	if p, err := m.values.Shader().Parameter(outer.Path + suffix); err == nil {
		return p
	}
	return material.Parameter{Path: outer.Path + suffix, Type: t, Hint: outer.Hint}
}

func (m parameters) field(label string, p material.Parameter) Field {
	path := p.Path
	element := func(i int) Field { return m.field(strconv.Itoa(i), m.inner(p, fmt.Sprintf("[%d]", i), p.Type.Elem)) }
	switch t := p.Type; t.Kind {
	case shaderreflect.KindStruct:
		return grouped(label, Struct, len(t.Members), func(i int) Field {
			return m.field(Words(t.Members[i].Name), m.inner(p, "."+t.Members[i].Name, t.Members[i].Type))
		})
	case shaderreflect.KindArray:
		return grouped(label, Array, t.Len, element)
	case shaderreflect.KindRuntimeArray:
		f := grouped(label, Slice, m.values.Length(path), element)
		f.group.resize = func(length int) Change {
			return func() error {
				return m.doc.EditMaterial(m.handle, func(v *material.Values) error { return v.SetLength(path, length) })
			}
		}
		return f
	case shaderreflect.KindSampledImage, shaderreflect.KindImage, shaderreflect.KindSampler:
		return m.texture(label, path)
	}
	return m.numeric(label, p)
}

func (m parameters) numeric(label string, p material.Parameter) Field {
	name := p.Type.String()
	switch {
	case p.Hint.Bool:
		name = strings.NewReplacer("uint", "bool", "uvec", "bvec").Replace(name)
	case p.Hint.Color && (name == "vec3" || name == "vec4"):
		name = "color" + name[3:]
	case p.Type.Kind == shaderreflect.KindMatrix && p.Type.Scalar().String() == "float":
		name = "floats" + strconv.Itoa(p.Type.Len*p.Type.Elem.Len)
	}
	read := numbers[name]
	if read == nil {
		return grouped(label, Opaque, 0, nil)
	}
	f := read(m, label, p)
	if p.Type.Kind == shaderreflect.KindMatrix && f.group == nil {
		rows := p.Type.Elem.Len
		return grouped(label, Array, p.Type.Len, func(column int) Field {
			return grouped("Column "+strconv.Itoa(column), Vector, rows, func(row int) Field { return f.Child(column*rows + row) })
		})
	}
	return f
}

// numbers has the Go type for each of GLSL's, for colours, and for matrices by their size.
var numbers = map[string]func(m parameters, label string, p material.Parameter) Field{
	"float": number[float32], "vec2": number[[2]float32], "vec3": number[[3]float32], "vec4": number[[4]float32],
	"int": number[int32], "ivec2": number[[2]int32], "ivec3": number[[3]int32], "ivec4": number[[4]int32],
	"uint": number[uint32], "uvec2": number[[2]uint32], "uvec3": number[[3]uint32], "uvec4": number[[4]uint32],
	"bool": number[bool], "bvec2": number[[2]bool], "bvec3": number[[3]bool], "bvec4": number[[4]bool],
	"double": number[float64], "int64_t": number[int64], "uint64_t": number[uint64],
	"color3": number[math32.Color], "color4": number[math32.Color4],
	"floats4": number[[4]float32], "floats6": number[[6]float32], "floats8": number[[8]float32],
	"floats9": number[[9]float32], "floats12": number[[12]float32], "floats16": number[[16]float32],
}

func number[T material.Value](m parameters, label string, p material.Parameter) Field {
	param, err := material.Find[T](m.values, p.Path)
	if err != nil {
		return grouped(label, Opaque, 0, nil)
	}
	value := param.Get()
	f := loose(label, reflect.ValueOf(&value).Elem(), func() error {
		return m.doc.EditMaterial(m.handle, func(v *material.Values) error { return material.Set(v, p.Path, value) })
	})
	f.Hint.Min, f.Hint.Max = p.Hint.Min.Or(-math.MaxFloat32), p.Hint.Max.Or(math.MaxFloat32)
	return f
}

func (m parameters) texture(label, path string) Field {
	reference, _ := m.values.Texture(path)
	texture, _ := reference.(library.Texture)
	return loose(label, reflect.ValueOf(&texture).Elem(), func() error {
		return m.doc.EditMaterial(m.handle, func(v *material.Values) error {
			if texture == 0 {
				return v.SetTexture(path, nil)
			}
			return v.SetTexture(path, texture)
		})
	})
}
