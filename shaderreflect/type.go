package shaderreflect

import (
	"strconv"
	"strings"
)

// Kind says what a [Type] is.
type Kind uint8

// The kinds of type.
const (
	KindUnknown Kind = iota // declared by an extension that this package passes over
	KindVoid
	KindBool // GLSL compilers store a block's bool as a KindUint
	KindInt
	KindUint
	KindFloat
	KindVector
	KindMatrix
	KindArray
	KindRuntimeArray
	KindStruct
	KindPointer // a buffer reference; the one way in which types form a cycle
	KindImage
	KindSampler
	KindSampledImage
	KindAccelerationStructure
)

var kindNames = [...]string{
	"unknown", "void", "bool", "int", "uint", "float", "vector", "matrix", "array", "runtime array", "struct", "pointer",
	"image", "sampler", "sampled image", "acceleration structure",
}

// String names the kind, such as "runtime array".
func (k Kind) String() string {
	if int(k) < len(kindNames) {
		return kindNames[k]
	}
	return "kind " + strconv.Itoa(int(k))
}

// Type is a node of the type tree. Sizes, strides and offsets are in bytes and
// are those of the module's explicit layout: a type that has none, such as that
// of a stage input, has zero strides and offsets.
type Type struct {
	ID   uint32 // SPIR-V result id, shared by one matrix type in its several layouts
	Kind Kind
	// RowMajor says that a matrix is stored row after row.
	RowMajor bool
	// Block says that a struct is a buffer, push constant, input or output block.
	Block bool
	Name  string // of a struct, or of a float that is not IEEE 754's, such as "bfloat16_t"

	// Elem is a vector's component, a matrix's column, an array's element, a
	// pointer's target or an image's texel component.
	Elem *Type
	// Len counts a vector's components, a matrix's columns or an array's elements.
	Len int
	// LenConstantID is [Extent.ConstantID] for an array's length.
	LenConstantID uint32
	// Stride separates an array's elements, or a matrix's columns (rows, if RowMajor).
	// A pointer has one if the shader can index it.
	Stride int
	// Size of a struct reaches to the end of its furthest member, without
	// trailing padding. A runtime array's is 0.
	Size int

	Members []Member
	Image   ImageInfo // for KindImage and KindSampledImage

	depth       int32 // of the tree below, up to the nearest pointers
	bufferBlock bool  // a storage buffer, as SPIR-V before 1.3 marks one
}

// Member is a field of a struct.
type Member struct {
	Name      string
	Type      *Type
	Offset    int // from the start of the struct
	Location  int // in a stage's input or output block; otherwise -1
	Component int
	BuiltIn   BuiltIn
	Flags     Flags
	Semantic  string // as written in HLSL, if the compiler kept it
}

// ImageInfo describes an image type.
type ImageInfo struct {
	Dim          Dim
	Depth        bool // sampled with comparison, as by sampler2DShadow
	Arrayed      bool
	Multisampled bool
	Storage      bool        // read and written without a sampler
	Format       ImageFormat // 0 if the shader names none
}

// Base returns t without its array dimensions.
func (t *Type) Base() *Type {
	for t.Kind == KindArray || t.Kind == KindRuntimeArray {
		t = t.Elem
	}
	return t
}

// Scalar returns the component of a vector or matrix, and any other type itself.
func (t *Type) Scalar() *Type {
	for t.Kind == KindVector || t.Kind == KindMatrix {
		t = t.Elem
	}
	return t
}

// Member returns the member with the given name, or nil.
func (t *Type) Member(name string) *Member {
	for i := range t.Members {
		if t.Members[i].Name == name {
			return &t.Members[i]
		}
	}
	return nil
}

// String spells the type as GLSL does, such as "vec3", "Light[4]" or "sampler2DShadow".
func (t *Type) String() string {
	switch t.Kind {
	case KindVoid:
		return "void"
	case KindBool, KindInt, KindUint, KindFloat:
		name, _ := t.scalarName()
		return name
	case KindVector:
		_, prefix := t.Elem.scalarName()
		return prefix + "vec" + strconv.Itoa(t.Len)
	case KindMatrix:
		_, prefix := t.Scalar().scalarName()
		if t.Len == t.Elem.Len {
			return prefix + "mat" + strconv.Itoa(t.Len)
		}
		return prefix + "mat" + strconv.Itoa(t.Len) + "x" + strconv.Itoa(t.Elem.Len)
	case KindArray, KindRuntimeArray:
		return t.arrayName()
	case KindPointer:
		return t.Elem.String() + "*"
	case KindImage, KindSampledImage:
		return t.imageName()
	case KindSampler:
		return "sampler"
	case KindAccelerationStructure:
		return "accelerationStructureEXT"
	}
	if t.Name != "" {
		return t.Name
	}
	return "_" + strconv.Itoa(int(t.ID))
}

// scalarName also returns the prefix of the scalar's vectors and images.
func (t *Type) scalarName() (name, prefix string) {
	switch {
	case t.Kind == KindBool:
		return "bool", "b"
	case t.Kind == KindFloat && t.Name != "":
		return t.Name, strings.Replace(strings.TrimSuffix(t.Name, "_t"), "float", "f", 1)
	case t.Kind == KindFloat && t.Size == 8:
		return "double", "d"
	case t.Kind == KindFloat:
		name = "float"
	case t.Kind == KindInt:
		name, prefix = "int", "i"
	case t.Kind == KindUint:
		name, prefix = "uint", "u"
	default:
		return "", ""
	}
	if t.Size == 4 {
		return name, prefix
	}
	bits := strconv.Itoa(t.Size * 8)
	return name + bits + "_t", name[:1] + bits
}

func (t *Type) arrayName() string {
	var b strings.Builder
	b.WriteString(t.Base().String())
	for ; t.Kind == KindArray || t.Kind == KindRuntimeArray; t = t.Elem {
		b.WriteByte('[')
		if t.Kind == KindArray {
			b.WriteString(strconv.Itoa(t.Len))
		}
		b.WriteByte(']')
	}
	return b.String()
}

func (t *Type) imageName() string {
	_, name := t.Elem.scalarName()
	switch {
	case t.Image.Dim == DimSubpass:
		name += "subpassInput"
	case t.Kind == KindSampledImage:
		name += "sampler" + t.Image.Dim.String()
	case t.Image.Storage:
		name += "image" + t.Image.Dim.String()
	default:
		name += "texture" + t.Image.Dim.String()
	}
	if t.Image.Multisampled {
		name += "MS"
	}
	if t.Image.Arrayed {
		name += "Array"
	}
	if t.Image.Depth && t.Kind == KindSampledImage {
		name += "Shadow"
	}
	return name
}
