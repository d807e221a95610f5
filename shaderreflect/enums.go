package shaderreflect

import (
	"strconv"
	"strings"
)

// Stage is a shader stage, or several joined with |. The values are those of
// VkShaderStageFlagBits. An execution model that Vulkan lacks is 0.
type Stage uint32

// The stages.
const (
	Vertex Stage = 1 << iota
	TessControl
	TessEvaluation
	Geometry
	Fragment
	Compute
	Task
	Mesh
	RayGeneration
	AnyHit
	ClosestHit
	Miss
	Intersection
	Callable
)

var stageNames = [...]string{
	"vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute", "task", "mesh",
	"ray generation", "any hit", "closest hit", "miss", "intersection", "callable",
}

// String names the stages, such as "vertex" or "vertex|fragment".
func (s Stage) String() string {
	var names []string
	for i, name := range stageNames {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, "|")
}

// ResourceKind says how a resource is bound. The values for descriptors are
// those of VkDescriptorType.
type ResourceKind int32

// The kinds of resource.
const (
	Sampler               ResourceKind = 0
	CombinedImageSampler  ResourceKind = 1
	SampledImage          ResourceKind = 2
	StorageImage          ResourceKind = 3
	UniformTexelBuffer    ResourceKind = 4
	StorageTexelBuffer    ResourceKind = 5
	UniformBuffer         ResourceKind = 6
	StorageBuffer         ResourceKind = 7
	InputAttachment       ResourceKind = 10
	AccelerationStructure ResourceKind = 1000150000

	PushConstant  ResourceKind = -1
	AtomicCounter ResourceKind = -2 // OpenGL only
	PlainUniform  ResourceKind = -3 // OpenGL's uniform outside a block, or a type from an unknown extension
)

var resourceKindNames = map[ResourceKind]string{
	Sampler: "sampler", CombinedImageSampler: "combined image sampler", SampledImage: "sampled image",
	StorageImage: "storage image", UniformTexelBuffer: "uniform texel buffer", StorageTexelBuffer: "storage texel buffer",
	UniformBuffer: "uniform buffer", StorageBuffer: "storage buffer", InputAttachment: "input attachment",
	AccelerationStructure: "acceleration structure", PushConstant: "push constant block",
	AtomicCounter: "atomic counter", PlainUniform: "plain uniform",
}

// String names the kind, such as "uniform buffer".
func (k ResourceKind) String() string {
	if name, ok := resourceKindNames[k]; ok {
		return name
	}
	return "resource kind " + strconv.Itoa(int(k))
}

// Dim is the shape of an image. The values are SPIR-V's.
type Dim uint32

// The shapes of image.
const (
	Dim1D Dim = iota
	Dim2D
	Dim3D
	DimCube
	DimRect
	DimBuffer
	DimSubpass
)

// String returns the shape as it appears in a GLSL type name, such as "2D" or "Cube".
func (d Dim) String() string {
	if d > DimSubpass {
		return "Dim" + strconv.Itoa(int(d))
	}
	return [...]string{"1D", "2D", "3D", "Cube", "2DRect", "Buffer", "Subpass"}[d]
}

// ImageFormat is a value of SPIR-V's Image Format enumeration.
type ImageFormat uint32

var formatNames = [...]string{
	"unknown", "rgba32f", "rgba16f", "r32f", "rgba8", "rgba8_snorm", "rg32f", "rg16f", "r11f_g11f_b10f", "r16f",
	"rgba16", "rgb10_a2", "rg16", "rg8", "r16", "r8", "rgba16_snorm", "rg16_snorm", "rg8_snorm", "r16_snorm",
	"r8_snorm", "rgba32i", "rgba16i", "rgba8i", "r32i", "rg32i", "rg16i", "rg8i", "r16i", "r8i",
	"rgba32ui", "rgba16ui", "rgba8ui", "r32ui", "rgb10_a2ui", "rg32ui", "rg16ui", "rg8ui", "r16ui", "r8ui",
	"r64ui", "r64i",
}

// String returns GLSL's layout qualifier, such as "rgba8".
func (f ImageFormat) String() string {
	if f >= ImageFormat(len(formatNames)) {
		return "format " + strconv.FormatUint(uint64(f), 10)
	}
	return formatNames[f]
}

// Language is a value of SPIR-V's Source Language enumeration.
type Language uint32

// The usual languages of shaders.
const (
	UnknownLanguage Language = 0
	ESSL            Language = 1
	GLSL            Language = 2
	HLSL            Language = 5
	WGSL            Language = 10
	Slang           Language = 11
)

var languageNames = map[Language]string{
	UnknownLanguage: "unknown", ESSL: "ESSL", GLSL: "GLSL", HLSL: "HLSL", WGSL: "WGSL", Slang: "Slang",
}

// String names the language, such as "GLSL".
func (l Language) String() string {
	if name, ok := languageNames[l]; ok {
		return name
	}
	return "language " + strconv.FormatUint(uint64(l), 10)
}

// Flags are the qualifiers of a variable or member.
type Flags uint32

// The qualifiers.
const (
	ReadOnly Flags = 1 << iota
	WriteOnly
	Restrict
	Coherent
	Volatile
	Flat
	NoPerspective
	Centroid
	PerSample
	Patch
	Invariant
	RelaxedPrecision
	PerPrimitive
	PerVertex

	accessFlags = ReadOnly | WriteOnly | Restrict | Coherent | Volatile
)

var flagNames = [...]string{
	"readonly", "writeonly", "restrict", "coherent", "volatile", "flat", "noperspective", "centroid", "sample",
	"patch", "invariant", "mediump", "perprimitiveEXT", "pervertexEXT",
}

// String returns GLSL's qualifiers, such as "readonly restrict"; it is empty for none.
func (f Flags) String() string {
	var names []string
	for i, name := range flagNames {
		if f&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}
