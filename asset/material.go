package asset

import (
	"cmp"
	"iter"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Material is a surface in glTF's metallic-roughness model. Each factor
// multiplies its texture. The zero value is opaque matt white. From IOR on, the fields
// are those of the KHR_materials extensions: ior, specular, clearcoat, sheen, transmission and volume.
type Material struct {
	Name string

	BaseColor        opt.Value[math32.Color4] // unset means opaque white
	BaseColorTexture TextureRef               // sRGB colour, with linear alpha

	Metallic                 float32            // 0 to 1
	Roughness                opt.Value[float32] // 0 to 1; unset means 1
	MetallicRoughnessTexture TextureRef         // linear: roughness in green, metallic in blue

	NormalTexture TextureRef         // linear, in tangent space, with green up
	NormalScale   opt.Value[float32] // multiplies the sampled X and Y; unset means 1

	OcclusionTexture  TextureRef         // linear, in red
	OcclusionStrength opt.Value[float32] // 0 to 1; unset means 1

	Emissive        math32.Color // includes any emissive strength, so may exceed 1
	EmissiveTexture TextureRef   // sRGB

	AlphaMode   AlphaMode
	AlphaCutoff opt.Value[float32] // for AlphaMask; unset means 0.5
	DoubleSided bool               // back faces are drawn, with their normals reversed
	Unlit       bool               // the base colour is shown as it is

	// IOR is the index of refraction of what is not metal, at least 1; unset means 1.5.
	// At 0, SpecularColor alone is the reflectance head on.
	IOR opt.Value[float32]

	Specular             opt.Value[float32]      // scales the reflection of what is not metal, 0 to 1; unset means 1
	SpecularTexture      TextureRef              // linear, in alpha
	SpecularColor        opt.Value[math32.Color] // multiplies that reflection head on, and may exceed 1; unset means white
	SpecularColorTexture TextureRef              // sRGB

	Clearcoat                 float32            // the strength of a varnish over all the rest, 0 to 1
	ClearcoatTexture          TextureRef         // linear, in red
	ClearcoatRoughness        float32            // 0 to 1
	ClearcoatRoughnessTexture TextureRef         // linear, in green
	ClearcoatNormalTexture    TextureRef         // as NormalTexture, which the coat does not follow
	ClearcoatNormalScale      opt.Value[float32] // unset means 1

	SheenColor            math32.Color // of the fibres of cloth; black for none
	SheenColorTexture     TextureRef   // sRGB
	SheenRoughness        float32      // 0 to 1
	SheenRoughnessTexture TextureRef   // linear, in alpha

	Transmission        float32    // the share of the diffuse light that passes through instead, 0 to 1
	TransmissionTexture TextureRef // linear, in red

	Thickness           float32                 // of what transmits, in the mesh's units; 0 is a thin wall, which does not refract
	ThicknessTexture    TextureRef              // linear, in green
	AttenuationColor    opt.Value[math32.Color] // what white light becomes over AttenuationDistance; unset means white
	AttenuationDistance float32                 // in metres of the world; 0 means that nothing is absorbed
}

// Textures yields those that have an image.
func (m *Material) Textures() iter.Seq[TextureRef] {
	return func(yield func(TextureRef) bool) {
		for _, ref := range [...]*TextureRef{
			&m.BaseColorTexture, &m.MetallicRoughnessTexture, &m.NormalTexture, &m.OcclusionTexture, &m.EmissiveTexture,
			&m.SpecularTexture, &m.SpecularColorTexture, &m.ClearcoatTexture, &m.ClearcoatRoughnessTexture, &m.ClearcoatNormalTexture,
			&m.SheenColorTexture, &m.SheenRoughnessTexture, &m.TransmissionTexture, &m.ThicknessTexture,
		} {
			if ref.Image != nil && !yield(*ref) {
				return
			}
		}
	}
}

// AlphaMode says what the base colour's alpha does.
type AlphaMode uint8

// The alpha modes.
const (
	AlphaOpaque AlphaMode = iota // nothing
	AlphaMask                    // the surface is absent where alpha is below the cutoff
	AlphaBlend                   // the surface is blended over what is behind it
)

// TextureRef is one use of an image by a material. The zero value is no texture.
type TextureRef struct {
	Image     *Image
	Sampler   Sampler
	UVSet     int // 0 for Mesh.UVs, 1 for Mesh.UVs2
	Transform UVTransform
}

// UVTransform scales, then rotates, then offsets texture coordinates. The zero
// value changes nothing.
type UVTransform struct {
	Offset   math32.Vector2
	Rotation float32        // radians, anticlockwise as seen on the image
	Scale    math32.Vector2 // all zero means 1; a file's zero scale loads as 1e-10
}

// Matrix returns the transform as a matrix that multiplies (u, v, 1).
func (t UVTransform) Matrix() math32.Matrix3 {
	scale := cmp.Or(t.Scale, math32.Vec2(1, 1))
	sin, cos := math32.Sincos(t.Rotation)
	return math32.Mat3Columns(
		math32.Vec3(cos, -sin, 0).Scale(scale.X),
		math32.Vec3(sin, cos, 0).Scale(scale.Y),
		math32.Vec3(t.Offset.X, t.Offset.Y, 1))
}

// Sampler says how an image is read. The zero value repeats and is trilinear.
type Sampler struct {
	MagFilter    Filter // when a texel is larger than a pixel
	MinFilter    Filter // when it is smaller
	MipFilter    Filter // between mipmap levels
	NoMipmaps    bool   // only the full-size image is read
	WrapU, WrapV Wrap
}

// Filter says how neighbouring texels or mipmap levels are combined.
type Filter uint8

// The filters.
const (
	FilterLinear Filter = iota
	FilterNearest
)

// Wrap says what lies beyond the edge of an image.
type Wrap uint8

// The wrap modes.
const (
	WrapRepeat Wrap = iota
	WrapClamp       // the edge texel
	WrapMirror      // the image again, reflected each time
)

// imagesOf lists the images that the materials use, in order of first use.
func imagesOf(materials []*Material) []*Image {
	var images []*Image
	for _, m := range materials {
		for ref := range m.Textures() {
			images = append(images, ref.Image)
		}
	}
	return distinct(images)
}
