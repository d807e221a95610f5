// Package gltf reads the container, JSON and binary arrays of glTF 2.0. It knows
// nothing of what they mean.
package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// Document is the part of the glTF schema that is in use. Names follow the
// specification, and a pointer is nil where a property is absent.
type Document struct {
	Header

	Scene       *Int
	Scenes      []Scene
	Nodes       []Node
	Meshes      []Mesh
	Materials   []Material
	Textures    []Texture
	Samplers    []Sampler
	Images      []Image
	Accessors   []Accessor
	BufferViews []BufferView
	Buffers     []Buffer
	Skins       []Skin
	Animations  []Animation
	Cameras     []Camera

	ExtensionsUsed []string
	Extensions     struct {
		Punctual struct{ Lights []Light } `json:"KHR_lights_punctual"`
	}
}

// Header is what decides whether the rest can be read.
type Header struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsRequired []string
}

// Scene lists root nodes.
type Scene struct {
	Name  string
	Nodes List[Int]
}

// Node is one element of the hierarchy.
type Node struct {
	Name                                 string
	Children                             List[Int]
	Mesh, Skin, Camera                   *Int
	Matrix, Translation, Rotation, Scale List[float32]
	Weights                              List[float32]
	Extensions                           struct {
		Punctual struct{ Light *Int } `json:"KHR_lights_punctual"`
		LOD      LOD                  `json:"MSFT_lod"`

		Instancing struct{ Attributes map[string]*Int } `json:"EXT_mesh_gpu_instancing"`
	}
}

// LOD lists the nodes that are coarser and coarser stand-ins for one.
type LOD struct {
	IDs       List[Int]
	Malformed bool
}

// UnmarshalJSON never fails, since the model can be drawn without its levels.
func (l *LOD) UnmarshalJSON(text []byte) error {
	var known struct{ IDs List[Int] }
	l.Malformed = json.Unmarshal(text, &known) != nil
	l.IDs = known.IDs
	return nil
}

// Mesh is a list of primitives.
type Mesh struct {
	Name       string
	Primitives []Primitive
	Weights    List[float32]
	Extras     MeshExtras
}

// MeshExtras is where exporters agree to put the names of morph targets.
type MeshExtras struct{ TargetNames []string }

// UnmarshalJSON never fails, since extras may hold anything.
func (e *MeshExtras) UnmarshalJSON(text []byte) error {
	var known struct{ TargetNames []string }
	if json.Unmarshal(text, &known) == nil {
		*e = known
	}
	return nil
}

// Skin lists the nodes that are joints.
type Skin struct {
	Name                string
	Joints              List[Int]
	InverseBindMatrices *Int
}

// Animation is a clip.
type Animation struct {
	Name     string
	Channels []Channel
	Samplers []AnimationSampler
}

// Channel applies a sampler to a node.
type Channel struct {
	Sampler *Int
	Target  struct {
		Node *Int
		Path string
	}
}

// AnimationSampler pairs times with values.
type AnimationSampler struct {
	Input, Output *Int
	Interpolation string
}

// Camera is a projection.
type Camera struct {
	Name, Type  string
	Perspective *struct {
		AspectRatio, YFov, ZNear float32
		ZFar                     Reach
	}
	Orthographic *struct {
		XMag, YMag, ZNear float32
		ZFar              Reach
	}
}

// Light is a light of KHR_lights_punctual.
type Light struct {
	Name, Type string
	Color      List[float32]
	Intensity  *float32
	Range      Reach
	Spot       struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
}

// Primitive is geometry for one draw.
type Primitive struct {
	Attributes              map[string]*Int
	Indices, Material, Mode *Int
	Targets                 []map[string]*Int
}

// Material is a metallic-roughness surface.
type Material struct {
	Name                 string
	PBRMetallicRoughness struct {
		BaseColorFactor                            List[float32]
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *TextureInfo
	}
	NormalTexture, OcclusionTexture, EmissiveTexture *TextureInfo

	EmissiveFactor List[float32]
	AlphaMode      string
	AlphaCutoff    *float32
	DoubleSided    bool
	Extensions     MaterialExtensions
}

// TextureInfo is a material's use of a texture.
type TextureInfo struct {
	Index           *Int
	TexCoord        Int
	Scale, Strength *float32
	Extensions      struct {
		Transform struct {
			Offset, Scale List[float32]
			Rotation      float32
			TexCoord      *Int
		} `json:"KHR_texture_transform"`
	}
}

// Texture pairs an image with a sampler.
type Texture struct {
	Sampler, Source *Int
	Extensions      struct {
		WebP struct{ Source *Int } `json:"EXT_texture_webp"`
	}
}

// Sampler holds OpenGL's codes for filters and wrap modes.
type Sampler struct{ MagFilter, MinFilter, WrapS, WrapT Int }

// Image locates an encoded picture.
type Image struct {
	Name, URI  string
	BufferView *Int
}

// Location is a place in a buffer view.
type Location struct {
	BufferView *Int
	ByteOffset Int
}

// Accessor is a typed array.
type Accessor struct {
	Location

	ComponentType, Count Int
	Normalized           bool
	Type                 string
	Sparse               *Sparse
}

// Sparse replaces some elements of an accessor.
type Sparse struct {
	Count   Int
	Indices struct {
		Location

		ComponentType Int
	}
	Values Location
}

// BufferView is a range of a buffer.
type BufferView struct {
	Buffer, ByteOffset, ByteLength, ByteStride Int

	Extensions struct {
		EXT *Compressed `json:"EXT_meshopt_compression"`
		KHR *Compressed `json:"KHR_meshopt_compression"`
	}
}

// Buffer locates binary data.
type Buffer struct {
	URI        string
	ByteLength Int
}

// Int is an integer that may be written as 100, 100.0 or 1e2. It is at most 2^53
// in size, so sums and small multiples of Ints cannot overflow.
type Int int64

// UnmarshalJSON refuses anything but a whole number.
func (i *Int) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	f, err := strconv.ParseFloat(string(text), 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > 1<<53 {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.40s", bytes.Join(bytes.Fields(text[:min(len(text), 160)]), []byte(" "))), Type: reflect.TypeFor[Int]()}
	}
	*i = Int(f)
	return nil
}

// Or returns *i, or fallback if the property is absent.
func (i *Int) Or(fallback Int) Int {
	if i == nil {
		return fallback
	}
	return *i
}

// Reach is a distance for which exporters write the largest float64 to mean no limit.
type Reach float64

// Or returns r, or beyond if it is too large for a float32.
func (r Reach) Or(beyond float32) float32 {
	if r > math.MaxFloat32 {
		return beyond
	}
	return float32(max(r, -math.MaxFloat32))
}

// List is an array of numbers that refuses null, which is how JavaScript writes
// NaN and which would otherwise be read as 0.
type List[T Int | float32] []T

// UnmarshalJSON treats a null in place of the whole array as absent.
func (l *List[T]) UnmarshalJSON(text []byte) error {
	if text[0] == '[' && bytes.Contains(text, []byte("null")) {
		return &json.UnmarshalTypeError{Value: "null", Type: reflect.TypeFor[T]()}
	}
	return json.Unmarshal(text, (*[]T)(l))
}

// At returns list[i], or an error that calls the elements kind.
func At[T any](list []T, i Int, kind string) (*T, error) {
	if i < 0 || i >= Int(len(list)) {
		return nil, fmt.Errorf("%s %d does not exist: the file has %d", kind, i, len(list))
	}
	return &list[i], nil
}
