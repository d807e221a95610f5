package property

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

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
	return grouped("", Struct, len(list), func(i int) Field { return m.field(Words(list[i].Path), list[i].Path) })
}

func grouped(label string, kind Kind, length int, child func(int) Field) Field {
	return Field{Label: label, group: &group{kind: kind, length: length, child: child}}
}

type parameters struct {
	doc    *document.Document
	handle library.Material
	values *material.Values
}

func (m parameters) field(label, path string) Field {
	p, err := m.values.Shader().Parameter(path)
	if err != nil {
		return grouped(label, Opaque, 0, nil)
	}
	element := func(i int) Field { return m.field(strconv.Itoa(i), fmt.Sprintf("%s[%d]", path, i)) }
	switch t := p.Type; t.Kind {
	case shaderreflect.KindStruct:
		return grouped(label, Struct, len(t.Members), func(i int) Field {
			return m.field(Words(t.Members[i].Name), path+"."+t.Members[i].Name)
		})
	case shaderreflect.KindArray, shaderreflect.KindMatrix:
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
	case shaderreflect.KindVector:
		switch {
		case p.Hint.Color && t.Len == 3 && t.Elem.String() == "float":
			return number[math32.Color](m, label, p, path)
		case p.Hint.Color && t.Len == 4 && t.Elem.String() == "float":
			return number[math32.Color4](m, label, p, path)
		}
		return grouped(label, Vector, t.Len, element)
	}
	return m.scalar(label, p, path)
}

func (m parameters) scalar(label string, p material.Parameter, path string) Field {
	if p.Hint.Bool {
		return number[bool](m, label, p, path)
	}
	switch p.Type.String() {
	case "float":
		return number[float32](m, label, p, path)
	case "double":
		return number[float64](m, label, p, path)
	case "int":
		return number[int32](m, label, p, path)
	case "uint":
		return number[uint32](m, label, p, path)
	case "int64_t":
		return number[int64](m, label, p, path)
	case "uint64_t":
		return number[uint64](m, label, p, path)
	}
	return grouped(label, Opaque, 0, nil)
}

func number[T material.Value](m parameters, label string, p material.Parameter, path string) Field {
	param, err := material.Find[T](m.values, path)
	if err != nil {
		return grouped(label, Opaque, 0, nil)
	}
	value := param.Get()
	f := loose(label, reflect.ValueOf(&value).Elem(), func() error {
		return m.doc.EditMaterial(m.handle, func(v *material.Values) error { return material.Set(v, path, value) })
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
